#include "common/character/character_config.h"

#include "common/base/memory.h"

#include <string.h>

typedef struct {
    const char *key;
    size_t offset;
    float min, max;
} setting;

static const setting SETTINGS[] = {
    {"radius", offsetof(character_config, radius_m), 0.05f, 5},
    {"height", offsetof(character_config, height_m), 0.1f, 20},
    {"step_height", offsetof(character_config, step_height_m), 0, 5},
    {"max_slope", offsetof(character_config, max_slope_degrees), 0, 89},
    {"walk_speed", offsetof(character_config, walk_speed_mps), 0, 100},
    {"run_speed", offsetof(character_config, run_speed_mps), 0, 100},
    {"gravity", offsetof(character_config, gravity_mps2), 0.1f, 200},
    {"jump_speed", offsetof(character_config, jump_speed_mps), 0, 100},
};

static const char *const PRESETS[] = {"natural", "arcade", NULL};

static float value_of(const character_config *config, const setting *which)
{
    float value;
    memcpy(&value, (const char *)config + which->offset, sizeof value);
    return value;
}

character_config character_config_preset(character_preset preset)
{
    character_config config = {.preset = preset,
                               .radius_m = 0.35f,
                               .height_m = 1.8f,
                               .step_height_m = 0.45f,
                               .max_slope_degrees = 50,
                               .walk_speed_mps = 4,
                               .run_speed_mps = 7,
                               .gravity_mps2 = 20,
                               .jump_speed_mps = 6.6f,
                               .collide_players = true};
    if (preset == CHARACTER_ARCADE) {
        config.height_m = 1.35f;
        config.walk_speed_mps = config.run_speed_mps = 6.25f;
        config.gravity_mps2 = 30;
        config.jump_speed_mps = 15;
    }
    return config;
}

bool character_config_valid(const character_config *config)
{
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        float value = value_of(config, &SETTINGS[i]);
        if (!(value >= SETTINGS[i].min && value <= SETTINGS[i].max))
            return false;
    }
    return config->preset <= CHARACTER_ARCADE && config->collide_players <= 1 &&
           config->height_m >= 2 * config->radius_m;
}

static void check_proportions(json_file *file, const cJSON *object, const character_config *config)
{
    if (config->height_m >= 2 * config->radius_m)
        return;
    const cJSON *height = json_member(object, "height"), *radius = json_member(object, "radius");
    if (height)
        json_fail(file, height, "must be from %g (twice the radius) to 20, not %g",
                  2 * config->radius_m, config->height_m);
    else if (radius)
        json_fail(file, radius, "must be from 0.05 to %g (half the height), not %g",
                  config->height_m / 2, config->radius_m);
}

void character_config_read(json_file *file, const cJSON *object, character_config *config)
{
    if (!object)
        return;
    const char *keys[COUNT_OF(SETTINGS) + 3] = {"preset", "collide_players"};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        keys[i + 2] = SETTINGS[i].key;
    json_known_keys(file, object, keys);

    uint32_t preset;
    if (json_choice(file, object, "preset", PRESETS, &preset))
        *config = character_config_preset(preset);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        float value;
        if (json_float(file, object, SETTINGS[i].key, SETTINGS[i].min, SETTINGS[i].max, &value))
            memcpy((char *)config + SETTINGS[i].offset, &value, sizeof value);
    }
    bool collide;
    if (json_bool(file, object, "collide_players", &collide))
        config->collide_players = collide;
    check_proportions(file, object, config);
}

cJSON *character_config_write(const character_config *config)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "preset", PRESETS[config->preset]);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        json_add_float(object, SETTINGS[i].key, value_of(config, &SETTINGS[i]));
    cJSON_AddBoolToObject(object, "collide_players", config->collide_players != 0);
    return object;
}
