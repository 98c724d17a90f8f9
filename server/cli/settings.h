/* The room config file, and the flags that host, sim and roll share. */
#pragma once

#include "common/base/file.h"
#include "common/base/options.h"
#include "server/sim/throw_source.h"
#include "server/sim/world_config.h"

typedef struct {
    const char *config_path;
    uint64_t seed;
    uint32_t rules;
    bool has_seed, has_rules;
} settings_flags;

/* Entries for a table of options. */
/* clang-format off */
#define SETTINGS_OPTIONS(flags)                                                                   \
    {"--config", "FILE", "read the room's settings from a JSON file",                             \
     .text = &(flags).config_path},                                                               \
    {"--seed", "N", "make the throws repeatable, and so predictable",                             \
     .serial = &(flags).seed, .given = &(flags).has_seed},                                        \
    {"--rules", "xiamen|simple", "the table of ranks (default: xiamen)",                          \
     .choice = &(flags).rules, .choices = rank_table_ids, .given = &(flags).has_rules}
/* clang-format on */

typedef struct {
    world_config world;
    char die_model[PATH_BYTES]; /* empty for the built-in die */
    uint64_t seed;
    bool has_seed;
} room_settings;

/* The defaults, then the config file, then the flags. */
bool settings_load(const settings_flags *flags, room_settings *settings, error_info *error);
throw_source settings_throw_source(const room_settings *settings);
