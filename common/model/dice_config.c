#include "common/model/dice_config.h"

#include "common/base/memory.h"

static const struct {
    const char *key;
    size_t offset;
    float min, max;
} fields[] = {
    {"size", offsetof(dice_config, size_m), 0.016f, 0.2f},
    {"mass", offsetof(dice_config, mass_kg), 0.0001f, 1000},
    {"friction", offsetof(dice_config, friction), 0, 2},
    {"restitution", offsetof(dice_config, restitution), 0, 1},
    {"gravity", offsetof(dice_config, gravity_mps2), 0.5f, 100},
};

static float field_value(const dice_config *config, size_t field)
{
    return *(const float *)((const char *)config + fields[field].offset);
}

dice_config dice_config_default(void)
{
    return (dice_config){.size_m = 0.05f,
                         .mass_kg = 0.15f,
                         .friction = 0.13f,
                         .restitution = 0.7f,
                         .gravity_mps2 = 9.82f};
}

bool dice_config_valid(const dice_config *config)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!(field_value(config, i) >= fields[i].min && field_value(config, i) <= fields[i].max))
            return false;
    return true;
}

void dice_config_read(json_file *file, const cJSON *object, dice_config *config)
{
    static const char *const keys[] = {"size",    "mass",  "friction", "restitution",
                                       "gravity", "model", NULL};
    json_known_keys(file, object, keys);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_float(file, object, fields[i].key, fields[i].min, fields[i].max,
                   (float *)((char *)config + fields[i].offset));
}

cJSON *dice_config_write(const dice_config *config)
{
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_add_float(object, fields[i].key, field_value(config, i));
    return object;
}
