/* The settings that change what a world does. A recording holds them, so none is secret. */
#pragma once

#include "common/character/character_config.h"
#include "common/model/dice_config.h"
#include "common/model/evening.h"

/* The top-level keys that world_config_read handles, for a caller's list of known keys. */
#define WORLD_CONFIG_KEYS                                                                 \
    "character", "dice", "game", "table", "max_players", "name", "tables", "sky", "pace", \
        "host_runs_games", "share_recording"

typedef struct {
    character_config character;
    dice_config dice;
    evening_settings evening;
    bool table; /* a level with no bowl gets the built-in table */
    uint32_t players_max;
} world_config;

world_config world_config_default(void);
/* Applies those keys of `object`, and ignores the rest. */
void world_config_read(json_file *file, const cJSON *object, world_config *config);
/* What world_config_read turns back into the same settings. The caller owns it. */
cJSON *world_config_write(const world_config *config);
