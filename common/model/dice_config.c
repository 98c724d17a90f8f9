#include "common/model/dice_config.h"

dice_config dice_config_default(void)
{
    return (dice_config){.size_m = 0.05f,
                         .mass_kg = 0.15f,
                         .friction = 0.13f,
                         .restitution = 0.7f,
                         .gravity_mps2 = 9.82f};
}

void dice_config_read(json_file *file, const cJSON *object, dice_config *config)
{
    static const char *const keys[] = {"size",    "mass",  "friction", "restitution",
                                       "gravity", "model", NULL};
    json_known_keys(file, object, keys);
    json_float(file, object, "size", 0.016f, 0.2f, &config->size_m);
    json_float(file, object, "mass", 0.0001f, 1000, &config->mass_kg);
    json_float(file, object, "friction", 0, 2, &config->friction);
    json_float(file, object, "restitution", 0, 1, &config->restitution);
    json_float(file, object, "gravity", 0.5f, 100, &config->gravity_mps2);
}

cJSON *dice_config_write(const dice_config *config)
{
    cJSON *object = cJSON_CreateObject();
    json_add_float(object, "size", config->size_m);
    json_add_float(object, "mass", config->mass_kg);
    json_add_float(object, "friction", config->friction);
    json_add_float(object, "restitution", config->restitution);
    json_add_float(object, "gravity", config->gravity_mps2);
    return object;
}
