#include "server/cli/settings.h"

#include "common/bake/level_source.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "proto/secure/invite.h"
#include "server/courtyard/courtyard.h"

room_settings settings_default(void)
{
    return (room_settings){.world = world_config_default(),
                           .port = DEFAULT_PORT,
                           .record = true,
                           .log_level = LOG_INFO};
}

bool settings_read_path(json_file *file, const cJSON *object, const char *key, const char *path,
                        char out[PATH_BYTES])
{
    const char *name;
    if (!json_string(file, object, key, &name))
        return false;
    if (!*name || !path_beside(out, path, name)) {
        json_fail(file, json_member(object, key), "must be a path of 1 to %d bytes",
                  PATH_BYTES - 1);
        return false;
    }
    /* A file written on Windows. */
    if (!file_exists(out))
        for (char *c = out; (c = strchr(c, '\\'));)
            *c = '/';
    return true;
}

void settings_read_scale(json_file *file, const cJSON *object, level_fit *fit)
{
    const char *word = cJSON_GetStringValue(json_member(object, "scale"));
    float scale;
    if (word && text_equal_nocase(word, "auto")) {
        *fit = (level_fit){.automatic = true};
    } else if (json_float(file, object, "scale", 1e-6f, 1e6f, &scale)) {
        /* Through its decimal form, so that 0.2 bakes the same level here as in moonroom-import. */
        char decimal[32];
        snprintf(decimal, sizeof decimal, "%.7g", scale);
        *fit = (level_fit){0};
        text_to_number(decimal, &fit->scale);
    }
}

/* Kept byte for byte, unlike a label, and never quoted in an error. */
static void read_secret(json_file *file, const cJSON *object, const char *key, char *out)
{
    const char *secret;
    if (!json_string(file, object, key, &secret))
        return;
    if (strlen(secret) >= SECRET_BYTES)
        json_fail(file, json_member(object, key), "must be at most %d bytes long",
                  SECRET_BYTES - 1);
    text_copy(out, SECRET_BYTES, secret);
}

static void read_network(json_file *file, const cJSON *object, room_settings *settings)
{
    json_label(file, object, "bind", settings->bind, HOST_TEXT_BYTES);
    json_uint(file, object, "port", 0, UINT16_MAX, &settings->port);
    json_label(file, object, "public_address", settings->public_address, HOST_TEXT_BYTES);
    json_label(file, object, "public_url", settings->public_url, HOST_TEXT_BYTES);
    json_label(file, object, "trusted_proxy", settings->trusted_proxy, HOST_TEXT_BYTES);
    settings->has_web_port |=
        json_uint(file, object, "web_port", 0, UINT16_MAX, &settings->web_port);
    bool web;
    if (json_bool(file, object, "web", &web))
        settings->no_web = !web;
    json_bool(file, object, "open_port", &settings->open_port);
    json_label(file, object, "http_bind", settings->http_bind, HOST_TEXT_BYTES);
    settings->has_http |= json_uint(file, object, "http_port", 0, UINT16_MAX, &settings->http_port);
    read_secret(file, object, "password", settings->password);
    read_secret(file, object, "admin_token", settings->admin_token);
    json_uint(file, object, "max_spectators", 1, 1024, &settings->spectators_max);
    json_uint(file, object, "max_connections_per_address", 1, 4095,
              &settings->connections_per_address);
    json_uint(file, object, "away_seconds", 1, 86400, &settings->away_s);
    json_uint(file, object, "upload_limit_mb", 1, LEVEL_BYTES_MAX >> 20,
              &settings->upload_limit_mb);
}

void settings_read(json_file *file, const cJSON *object, const char *path, room_settings *settings)
{
    json_known_keys(file, object,
                    (const char *const[]){WORLD_CONFIG_KEYS,
                                          "seed",
                                          "level",
                                          "scale",
                                          "bind",
                                          "port",
                                          "public_address",
                                          "public_url",
                                          "trusted_proxy",
                                          "web_port",
                                          "web",
                                          "open_port",
                                          "http_bind",
                                          "http_port",
                                          "password",
                                          "admin_token",
                                          "max_spectators",
                                          "max_connections_per_address",
                                          "away_seconds",
                                          "upload_limit_mb",
                                          "data_dir",
                                          "record",
                                          "auto_resume",
                                          "recordings_limit_mb",
                                          "log_level",
                                          "log_format",
                                          NULL});
    world_config_read(file, object, &settings->world);
    settings_read_path(file, json_member(object, "dice"), "model", path, settings->die_model);
    settings->has_seed |= json_u64(file, object, "seed", &settings->seed);
    settings->has_players_max |= json_member(object, "max_players") != NULL;
    settings_read_path(file, object, "level", path, settings->level);
    settings_read_scale(file, object, &settings->fit);
    read_network(file, object, settings);

    settings_read_path(file, object, "data_dir", path, settings->data_dir);
    json_bool(file, object, "record", &settings->record);
    json_bool(file, object, "auto_resume", &settings->auto_resume);
    settings->has_recordings_limit |= json_uint(file, object, "recordings_limit_mb", 0, UINT32_MAX,
                                                &settings->recordings_limit_mb);
    json_choice(file, object, "log_level", log_level_names, &settings->log_level);
    uint32_t format;
    if (json_choice(file, object, "log_format", log_format_names, &format))
        settings->log_json = format;
}

void settings_apply_flags(const settings_flags *flags, room_settings *settings)
{
    if (flags->has_seed) {
        settings->seed = flags->seed;
        settings->has_seed = true;
    }
    if (flags->has_rules)
        settings->world.evening.rules.ranks = (uint8_t)flags->rules;
}

bool settings_load(const settings_flags *flags, room_settings *settings, error_info *error)
{
    *settings = settings_default();
    if (flags->config_path) {
        json_file *file = file_read_json(flags->config_path, error);
        if (!file)
            return false;
        settings_read(file, json_root(file), flags->config_path, settings);
        bool ok = json_ok(file, error);
        json_close(file);
        if (!ok)
            return false;
    }
    settings_apply_flags(flags, settings);
    return true;
}

throw_source settings_throw_source(const room_settings *settings)
{
    return settings->has_seed ? throw_source_from_seed(settings->seed) : throw_source_from_system();
}

bool settings_load_die_model(const room_settings *settings, loaded_level **model, error_info *error)
{
    *model = NULL;
    if (!settings->die_model[0])
        return true;
    *model = level_source_load_with(settings->die_model, &(level_source_options){.no_floor = true},
                                    LEVEL_SIMULATED, error);
    return *model || error_prefix(error, "dice.model");
}

loaded_level *settings_load_level(const room_settings *settings, bool needs_spawn,
                                  error_info *error)
{
    const char *path = settings->level;
    if (!*path)
        return courtyard_load(settings->world.evening.tables, LEVEL_SIMULATED);
    level_source_options options = {.fit = settings->fit, .no_floor = !needs_spawn};
    loaded_level *loaded = level_source_load_with(path, &options, LEVEL_SIMULATED, error);
    if (loaded && needs_spawn && loaded->contents.spawn_count == 0) {
        error_format(error,
                     "%s: there is no floor with room to stand on: mark a spawn, or check "
                     "--scale with moonroom-import inspect",
                     path);
        loaded_level_release(loaded);
        return NULL;
    }
    return loaded;
}
