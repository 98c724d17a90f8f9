#include "server/cli/host_options.h"

#include "common/bake/fit_options.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "server/cli/data_folder.h"
#include "server/cli/language.h"
#include "server/cli/saved_setup.h"

#include <stdlib.h>

#define PROGRAM "moonroom-server host"
#define NOT_GIVEN UINT32_MAX

enum { PLAYERS_PER_TABLE = 12 }; /* allowed for, unless the host sets a limit */

/* What is NULL, zero or NOT_GIVEN leaves the config file's value. */
typedef struct {
    settings_flags shared;
    const char *level, *name, *bind, *public_address, *http_bind, *data_dir;
    const char *public_url, *trusted_proxy;
    fit_flags fit;
    uint32_t port, web_port, http_port, players_max, recordings_limit_mb, log_level, log_format;
    uint32_t tables, sky, language;
    bool no_web, open_port, no_record, auto_resume;
} host_flags;

static bool parse(int argc, char **argv, host_flags *flags, host_options *options, int *exit_status)
{
    const option table[] = {
        {"--level", "FILE", "a model, a .zip or a .mrl (default: the courtyard)",
         .text = &flags->level},
        FIT_OPTIONS(flags->fit),
        {"--name", "NAME", "the room's name", .text = &flags->name},
        {"--tables", "N", "how many tables, each with its own game (default: 1)",
         .count = &flags->tables, .min = 1, .max = TABLES_MAX},
        {"--sky", "night|dusk|day", "the time of day (default: night)", .choice = &flags->sky,
         .choices = sky_ids},
        {"--bind", "ADDR", "listen on one address or adapter (default: all)", .text = &flags->bind},
        {"--port", "N", "the UDP port; 0 picks a free one (default: 7815)", .count = &flags->port,
         .max = UINT16_MAX},
        {"--public-address", "HOST[:PORT]", "the address to put in the invite",
         .text = &flags->public_address},
        {"--web-port", "N", "the page's TCP port (default: the UDP port's number)",
         .count = &flags->web_port, .max = UINT16_MAX},
        {"--no-web", NULL, "serve neither the page nor its socket", .flag = &flags->no_web},
        {"--public-url", "URL", "the link to give to guests, behind a proxy or a tunnel",
         .text = &flags->public_url},
        {"--trusted-proxy", "ADDR[/BITS],...", "believe these proxies about guests' addresses",
         .text = &flags->trusted_proxy},
        {"--open-port", NULL, "ask the router to forward the room's ports",
         .flag = &flags->open_port},
        {"--max-players", "N", "how many may play (default: 64, or 12 a table)",
         .count = &flags->players_max, .min = 1, .max = PLAYERS_MAX},
        {"--data-dir", "DIR", "keep the key, bans, level and recordings here",
         .text = &flags->data_dir},
        {"--record", "FILE", "record here, not into the data folder",
         .text = &options->record_path},
        {"--no-record", NULL, "record nothing", .flag = &flags->no_record},
        {"--recordings-limit-mb", "N", "delete the oldest recordings beyond this size",
         .count = &flags->recordings_limit_mb, .max = NOT_GIVEN - 1},
        {"--resume", "FILE", "carry on from where a recording ends", .text = &options->resume_path},
        {"--auto-resume", NULL, "carry on if the data folder's last room did not close",
         .flag = &flags->auto_resume},
        {"--ticks", "N", "stop after this many, at 60 a second", .count = &options->ticks, .min = 1,
         .max = UINT32_MAX},
        {"--http-port", "N", "serve /healthz and /metrics", .count = &flags->http_port,
         .max = UINT16_MAX},
        {"--http-bind", "ADDR", "serve them on this address (default: 127.0.0.1)",
         .text = &flags->http_bind},
        {"--agones", NULL, "report to the Agones sidecar", .flag = &options->agones},
        {"--agones-wait", "SECONDS", "end an allocated room that nobody joins (default: 300)",
         .count = &options->agones_wait_s, .min = 1, .max = 86400},
        {"--hide-token", NULL,
         "do not print the token or the console's link: for when output goes to a log",
         .flag = &options->hide_token},
        {"--lang", "en|zh", "the language of errors and warnings (default: the system's)",
         .choice = &flags->language, .choices = language_ids},
        {"--log-level", "LEVEL", "debug, info, warning or error (default: info)",
         .choice = &flags->log_level, .choices = log_level_names},
        {"--log-format", "text|json", "the form of logs on standard error",
         .choice = &flags->log_format, .choices = log_format_names},
        {"--json", NULL, "print the invite and the digest as JSON", .flag = &options->json},
        SETTINGS_OPTIONS(flags->shared),
        {0}};
    const command_line line = {
        .program = PROGRAM,
        .summary = "Opens a room and prints its invite. MOONROOM_PASSWORD sets a password, and\n"
                   "MOONROOM_ADMIN_TOKEN the administrator's token.",
        .examples = "moonroom-server host\n"
                    "MOONROOM_PASSWORD=mooncake moonroom-server host --level house.glb\n"
                    "moonroom-server host --tables 30 --auto-resume\n"
                    "moonroom-server host --resume evening.mrec",
        .options = table};
    parsed_arguments parsed;
    bool ok = options_parse(&line, argc, argv, &parsed);
    *exit_status = parsed.exit_status;
    if (ok && flags->no_record && options->record_path) {
        *exit_status =
            options_usage_error(PROGRAM, "--record and --no-record contradict each other");
        return false;
    }
    return ok;
}

static bool override_text(const char *source, const char *value, char *out, size_t capacity,
                          error_info *error)
{
    if (!value || !*value)
        return true;
    text_copy(out, capacity, value);
    return strlen(value) < capacity ||
           error_set(error, "%s must be at most %zu bytes long", source, capacity - 1);
}

static bool override_texts(const host_flags *flags, room_settings *s, error_info *error)
{
    if (flags->level && !*flags->level)
        return error_set(error, "--level names no file");
    return override_text("MOONROOM_PASSWORD", getenv("MOONROOM_PASSWORD"), s->password,
                         SECRET_BYTES, error) &&
           override_text("MOONROOM_ADMIN_TOKEN", getenv("MOONROOM_ADMIN_TOKEN"), s->admin_token,
                         SECRET_BYTES, error) &&
           override_text("--level", flags->level, s->level, PATH_BYTES, error) &&
           override_text("--data-dir", flags->data_dir, s->data_dir, PATH_BYTES, error) &&
           override_text("--bind", flags->bind, s->bind, HOST_TEXT_BYTES, error) &&
           override_text("--public-url", flags->public_url, s->public_url, HOST_TEXT_BYTES,
                         error) &&
           override_text("--trusted-proxy", flags->trusted_proxy, s->trusted_proxy, HOST_TEXT_BYTES,
                         error) &&
           override_text("--http-bind", flags->http_bind, s->http_bind, HOST_TEXT_BYTES, error) &&
           override_text("--public-address", flags->public_address, s->public_address,
                         HOST_TEXT_BYTES, error);
}

static bool override_count(uint32_t value, uint32_t *out)
{
    if (value != NOT_GIVEN)
        *out = value;
    return value != NOT_GIVEN;
}

static void override_values(const host_flags *flags, host_options *options)
{
    room_settings *s = &options->settings;
    evening_settings *evening = &s->world.evening;
    options->level_from_flag = flags->level != NULL;
    if (flags->name)
        text_clean(memset(evening->name, 0, NAME_BYTES), NAME_BYTES, flags->name,
                   strlen(flags->name));
    override_count(flags->port, &s->port);
    if (flags->tables != NOT_GIVEN)
        evening->tables = (uint8_t)flags->tables;
    if (flags->sky != NOT_GIVEN)
        evening->sky = (uint8_t)flags->sky;
    if (!override_count(flags->players_max, &s->world.players_max) && !s->has_players_max)
        s->world.players_max = MIN(
            MAX(s->world.players_max, evening->tables * (uint32_t)PLAYERS_PER_TABLE), PLAYERS_MAX);
    s->auto_resume |= flags->auto_resume;
    override_count(flags->log_level, &s->log_level);
    s->has_web_port |= override_count(flags->web_port, &s->web_port);
    s->no_web = flags->no_web || (s->no_web && flags->web_port == NOT_GIVEN);
    s->open_port |= flags->open_port;
    s->has_http |= override_count(flags->http_port, &s->http_port);
    s->has_recordings_limit |= override_count(flags->recordings_limit_mb, &s->recordings_limit_mb);
    if (flags->log_format != NOT_GIVEN)
        s->log_json = flags->log_format;
    s->record = options->record_path || (s->record && !flags->no_record);
}

/* The config is applied twice, since it may say where the saved set-up is. */
static bool read_files(const host_flags *flags, host_options *options, error_info *error)
{
    room_settings *settings = &options->settings;
    const char *path = flags->shared.config_path;
    json_file *config = path ? file_read_json(path, error) : NULL;
    if (path && !config)
        return false;
    *settings = settings_default();
    if (config)
        settings_read(config, json_root(config), path, settings);
    char folder[PATH_BYTES];
    const char *wanted = flags->data_dir && *flags->data_dir ? flags->data_dir : settings->data_dir;
    bool read = (!config || json_ok(config, error)) && data_folder_make(folder, wanted, error);

    *settings = settings_default();
    settings->world.evening.pace = true;
    read = read && saved_setup_read(folder, settings, options->setup_path, error);
    memcpy(options->saved_password, settings->password, SECRET_BYTES);
    if (config)
        settings_read(config, json_root(config), path, settings);
    json_close(config);
    settings_apply_flags(&flags->shared, settings);
    return read;
}

bool host_options_read(int argc, char **argv, host_options *options, int *exit_status)
{
    host_flags flags = {.port = NOT_GIVEN,
                        .web_port = NOT_GIVEN,
                        .tables = NOT_GIVEN,
                        .sky = NOT_GIVEN,
                        .language = language_chosen(),
                        .http_port = NOT_GIVEN,
                        .players_max = NOT_GIVEN,
                        .recordings_limit_mb = NOT_GIVEN,
                        .log_level = NOT_GIVEN,
                        .log_format = NOT_GIVEN};
    if (!parse(argc, argv, &flags, options, exit_status))
        return false;
    language_choose(flags.language);
    error_info error;
    if (!read_files(&flags, options, &error) ||
        !override_texts(&flags, &options->settings, &error)) {
        *exit_status = error_report(&error);
        return false;
    }
    if (!fit_flags_apply(&flags.fit, &options->settings.fit, &error)) {
        *exit_status = options_usage_error(PROGRAM, "%s", error.message);
        return false;
    }
    override_values(&flags, options);
    return true;
}
