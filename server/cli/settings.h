/* The room config file, and the flags that host, sim and roll share. */
#pragma once

#include "common/level/level_fit.h"
#include "common/platform/file.h"
#include "common/platform/options.h"
#include "proto/messages/message_kinds.h"
#include "server/sim/throw_source.h"
#include "server/sim/world_config.h"

enum { HOST_TEXT_BYTES = 264 };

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
    bool has_seed, has_players_max;

    /* The rest is for `host`. Empty text and zero select a default. */
    char level[PATH_BYTES];
    level_fit fit;
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
    char bind[HOST_TEXT_BYTES], public_address[HOST_TEXT_BYTES], http_bind[HOST_TEXT_BYTES];
    char public_url[HOST_TEXT_BYTES], trusted_proxy[HOST_TEXT_BYTES];
    uint32_t port, http_port, web_port;
    bool has_http, has_web_port, no_web, open_port;
    char data_dir[PATH_BYTES];
    bool record, auto_resume;
    uint32_t recordings_limit_mb;
    bool has_recordings_limit;
    uint32_t upload_limit_mb;
    uint32_t spectators_max, connections_per_address, away_s;
    uint32_t log_level;
    bool log_json;
} room_settings;

room_settings settings_default(void);
/* Applies a config object, which may be NULL. Its paths are relative to the file `path`. */
void settings_read(json_file *file, const cJSON *object, const char *path, room_settings *settings);
void settings_apply_flags(const settings_flags *flags, room_settings *settings);
/* Reads a key that names a file beside `path`. */
bool settings_read_path(json_file *file, const cJSON *object, const char *key, const char *path,
                        char out[PATH_BYTES]);

/* Reads the key "scale": a number, or "auto". */
void settings_read_scale(json_file *file, const cJSON *object, level_fit *fit);

/* The defaults, then the config file, then the flags. */
bool settings_load(const settings_flags *flags, room_settings *settings, error_info *error);
throw_source settings_throw_source(const room_settings *settings);
/* Leaves *model NULL when the settings name none. */
bool settings_load_die_model(const room_settings *settings, loaded_level **model,
                             error_info *error);
/* The level that the settings name, or else the courtyard. */
loaded_level *settings_load_level(const room_settings *settings, bool needs_spawn,
                                  error_info *error);
