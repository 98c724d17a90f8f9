#include "server/cli/host_options.h"

#include "common/bake/fit_options.h"
#include "common/base/text.h"
#include "common/platform/log.h"

#include <stdlib.h>

#define PROGRAM "moonroom-server host"
#define NOT_GIVEN UINT32_MAX

/* What is NULL, zero or NOT_GIVEN leaves the config file's value. */
typedef struct {
    settings_flags shared;
    const char *level, *name, *bind, *public_address, *http_bind, *data_dir;
    const char *public_url, *trusted_proxy;
    fit_flags fit;
    uint32_t port, web_port, http_port, players_max, recordings_limit_mb, log_level, log_format;
    bool no_web, open_port, no_record;
} host_flags;

static bool parse(int argc, char **argv, host_flags *flags, host_options *options, int *exit_status)
{
    const option table[] = {
        {"--level", "FILE", "a model, a .zip or a .mrl (default: the courtyard)",
         .text = &flags->level},
        FIT_OPTIONS(flags->fit),
        {"--name", "NAME", "the room's name", .text = &flags->name},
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
        {"--max-players", "N", "how many may play (default: 64)", .count = &flags->players_max,
         .min = 1, .max = PLAYERS_MAX},
        {"--data-dir", "DIR", "keep the key, bans, level and recordings here",
         .text = &flags->data_dir},
        {"--record", "FILE", "record here, not into the data folder",
         .text = &options->record_path},
        {"--no-record", NULL, "record nothing", .flag = &flags->no_record},
        {"--recordings-limit-mb", "N", "delete the oldest recordings beyond this size",
         .count = &flags->recordings_limit_mb, .max = NOT_GIVEN - 1},
        {"--resume", "FILE", "carry on from where a recording ends", .text = &options->resume_path},
        {"--ticks", "N", "stop after this many, at 60 a second", .count = &options->ticks, .min = 1,
         .max = UINT32_MAX},
        {"--http-port", "N", "serve /healthz and /metrics", .count = &flags->http_port,
         .max = UINT16_MAX},
        {"--http-bind", "ADDR", "serve them on this address (default: 127.0.0.1)",
         .text = &flags->http_bind},
        {"--agones", NULL, "report to the Agones sidecar", .flag = &options->agones},
        {"--agones-wait", "SECONDS", "end an allocated room that nobody joins (default: 300)",
         .count = &options->agones_wait_s, .min = 1, .max = 86400},
        {"--hide-token", NULL, "do not print a new token: for when output goes to a log",
         .flag = &options->hide_token},
        {"--log-level", "LEVEL", "debug, info, warning or error (default: info)",
         .choice = &flags->log_level, .choices = log_level_names},
        {"--log-format", "text|json", "the form of logs on standard error",
         .choice = &flags->log_format, .choices = log_format_names},
        {"--json", NULL, "print the invite and the final hash as JSON", .flag = &options->json},
        SETTINGS_OPTIONS(flags->shared),
        {0}};
    const command_line line = {
        .program = PROGRAM,
        .summary = "Opens a room and prints its invite. MOONROOM_PASSWORD sets a password, and\n"
                   "MOONROOM_ADMIN_TOKEN the administrator's token.",
        .examples = "moonroom-server host\n"
                    "MOONROOM_PASSWORD=mooncake moonroom-server host --level house.glb\n"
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
    options->level_from_flag = flags->level != NULL;
    if (flags->name)
        text_clean(s->name, NAME_BYTES, flags->name, strlen(flags->name));
    override_count(flags->port, &s->port);
    override_count(flags->players_max, &s->world.players_max);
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

bool host_options_read(int argc, char **argv, host_options *options, int *exit_status)
{
    host_flags flags = {.port = NOT_GIVEN,
                        .web_port = NOT_GIVEN,
                        .http_port = NOT_GIVEN,
                        .players_max = NOT_GIVEN,
                        .recordings_limit_mb = NOT_GIVEN,
                        .log_level = NOT_GIVEN,
                        .log_format = NOT_GIVEN};
    if (!parse(argc, argv, &flags, options, exit_status))
        return false;
    error_info error;
    if (!settings_load(&flags.shared, &options->settings, &error) ||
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
