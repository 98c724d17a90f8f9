/* Typed, range-checked values out of a json_file. */
#include "common/base/json.h"

#include "common/base/text.h"

#include <math.h>

static bool expect(json_file *file, const cJSON *node, bool holds, const char *what)
{
    if (node && !holds)
        json_fail(file, node, "must be %s", what);
    return node && holds;
}

void json_known_keys(json_file *file, const cJSON *object, const char *const *keys)
{
    if (!expect(file, object, cJSON_IsObject(object), "an object, in { }"))
        return;
    for (const cJSON *member = object->child; member; member = member->next) {
        int known = text_choice(member->string, keys);
        /* Editors add "$schema". */
        if ((known < 0 || strcmp(member->string, keys[known]) != 0) &&
            strcmp(member->string, "$schema") != 0)
            json_fail(file, member, "unknown key; did you mean \"%s\"?",
                      text_nearest(member->string, keys));
    }
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const cJSON *json_object(json_file *file, const cJSON *object, const char *key)
{
    const cJSON *node = json_member(object, key);
    return expect(file, node, cJSON_IsObject(node), "an object, in { }") ? node : NULL;
}

const cJSON *json_array(json_file *file, const cJSON *object, const char *key)
{
    const cJSON *node = json_member(object, key);
    return expect(file, node, cJSON_IsArray(node), "a list, in [ ]") ? node : NULL;
}

bool json_bool(json_file *file, const cJSON *object, const char *key, bool *out)
{
    const cJSON *node = json_member(object, key);
    int value = cJSON_IsBool(node) ? cJSON_IsTrue(node) : -1;
    if (node && cJSON_IsString(node))
        value = text_choice(node->valuestring, (const char *const[]){"false", "true", NULL});
    if (!expect(file, node, value >= 0, "true or false"))
        return false;
    *out = value;
    return true;
}

/* NaN, which is in no range, stands for anything but a number. */
static double number_in(const cJSON *node)
{
    double value;
    if (cJSON_IsNumber(node))
        return node->valuedouble;
    return cJSON_IsString(node) && text_to_number(node->valuestring, &value) ? value : NAN;
}

static bool read_float(json_file *file, const cJSON *node, float min, float max, float *out)
{
    double exact = number_in(node);
    /* Compared as a float, so that a limit such as 0.016 is itself allowed. */
    float value = fabs(exact) < 3e38 ? (float)exact : NAN;
    if (value >= min && value <= max) {
        *out = value;
        return true;
    }
    if (isnan(exact))
        json_fail(file, node, "must be a number from %g to %g", min, max);
    else
        json_fail(file, node, "must be from %g to %g, not %.9g", min, max, exact);
    return false;
}

bool json_float(json_file *file, const cJSON *object, const char *key, float min, float max,
                float *out)
{
    const cJSON *node = json_member(object, key);
    return node && read_float(file, node, min, max, out);
}

bool json_floats(json_file *file, const cJSON *object, const char *key, size_t count, float min,
                 float max, float *out)
{
    const cJSON *list = json_member(object, key);
    if (!list)
        return false;
    if (!cJSON_IsArray(list) || (size_t)cJSON_GetArraySize(list) != count) {
        json_fail(file, list, "must be a list of %zu numbers", count);
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next)
        if (!read_float(file, item, min, max, out++))
            return false;
    return true;
}

bool json_uint(json_file *file, const cJSON *object, const char *key, uint32_t min, uint32_t max,
               uint32_t *out)
{
    const cJSON *node = json_member(object, key);
    if (!node)
        return false;
    double value = number_in(node);
    if (!(value >= min && value <= max && value == floor(value))) {
        json_fail(file, node, "must be a whole number from %u to %u", min, max);
        return false;
    }
    *out = (uint32_t)value;
    return true;
}

bool json_u64(json_file *file, const cJSON *object, const char *key, uint64_t *out)
{
    const cJSON *node = json_member(object, key);
    if (!node)
        return false;
    if (cJSON_IsString(node) && text_to_u64(node->valuestring, out))
        return true;
    double value = number_in(node);
    if (!expect(file, node, value >= 0 && value < 0x1p53 && value == floor(value),
                "a whole number from 0 to 2^64 - 1, in quotes from 2^53 on"))
        return false;
    *out = (uint64_t)value;
    return true;
}

bool json_string(json_file *file, const cJSON *object, const char *key, const char **out)
{
    const cJSON *node = json_member(object, key);
    if (!node || !expect(file, node, cJSON_IsString(node), "text, in double quotes"))
        return false;
    *out = node->valuestring;
    return true;
}

bool json_label(json_file *file, const cJSON *object, const char *key, char *out, size_t capacity)
{
    const char *text;
    if (!json_string(file, object, key, &text))
        return false;
    if (strlen(text) >= capacity) {
        json_fail(file, json_member(object, key), "must be at most %zu bytes long", capacity - 1);
        return false;
    }
    text_clean(out, capacity, text, strlen(text));
    text_trim(out);
    memset(out + strlen(out), 0, capacity - strlen(out));
    return true;
}

bool json_choice(json_file *file, const cJSON *object, const char *key, const char *const *choices,
                 uint32_t *out)
{
    const cJSON *node = json_member(object, key);
    if (!node)
        return false;
    char word[128], list[512];
    text_copy(word, sizeof word, cJSON_IsString(node) ? node->valuestring : "?");
    text_trim(word);
    int index = text_choice(word, choices);
    text_list_choices(list, sizeof list, choices);
    if (!expect(file, node, index >= 0, list))
        return false;
    *out = (uint32_t)index;
    return true;
}
