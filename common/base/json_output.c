/* JSON lines for other programs. */
#include "common/base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

cJSON *json_create_float(float value)
{
    if (!isfinite(value))
        return cJSON_CreateNull();
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value)
            break;
    }
    return cJSON_CreateRaw(text);
}

cJSON *json_create_floats(const float *values, size_t count)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, json_create_float(values[i]));
    return list;
}

void json_add_float(cJSON *object, const char *key, float value)
{
    cJSON_AddItemToObject(object, key, json_create_float(value));
}

void json_add_hash(cJSON *object, const char *key, uint64_t hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, text);
}

void json_print_line(FILE *out, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    if (text)
        fprintf(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(value);
}
