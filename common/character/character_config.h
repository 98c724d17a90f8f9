/* The `character.` settings. */
#pragma once

#include "common/base/json.h"

typedef enum { CHARACTER_NATURAL, CHARACTER_ARCADE } character_preset;

/* 32-bit fields only: it travels as words. */
typedef struct {
    uint32_t preset;
    float radius_m, height_m;
    float step_height_m, max_slope_degrees;
    float walk_speed_mps, run_speed_mps;
    float gravity_mps2, jump_speed_mps;
    uint32_t collide_players;
} character_config;

character_config character_config_preset(character_preset preset);
/* For a config that arrived as words. */
bool character_config_valid(const character_config *config);
/* Applies the keys of `object`, which may be NULL, on top of *config. */
void character_config_read(json_file *file, const cJSON *object, character_config *config);
/* What character_config_read turns back into the same bits. The caller owns it. */
cJSON *character_config_write(const character_config *config);
