#include "server/cli/host_report.h"

#include "common/base/text.h"
#include "common/math/simd.h"
#include "common/platform/log.h"
#include "common/platform/system.h"
#include "common/results/results_export.h"
#include "server/cli/language.h"

#include <inttypes.h>

static cJSON *create_event(const char *name)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "event", name);
    return line;
}

static bool may_show_secrets(const host_options *options)
{
    return !options->hide_token && !options->agones;
}

static bool shows_token(const host_parts *parts, const host_options *options)
{
    return parts->folder.token_origin == TOKEN_NEW && may_show_secrets(options);
}

static void format_console_link(const host_parts *parts, char out[INVITE_LINK_BYTES])
{
    const room_links *links = room_network_links(parts->network);
    invite place;
    invite_options secret = {0};
    error_info ignored;
    (links->has_page ? room_links_web : room_links_invite)(links, out);
    text_copy(secret.admin_token, sizeof secret.admin_token, parts->folder.admin_token);
    if (invite_parse(out, &place, &ignored))
        invite_format_options(out, &place, &secret);
}

/* A pipe or a file may be a log, so it gets the token only once, when that is new. */
static void print_listening_text(const host_parts *parts, const host_options *options)
{
    char console[INVITE_LINK_BYTES];
    format_console_link(parts, console);
    room_links_print(room_network_links(parts->network), stdout);
    if (shows_token(parts, options))
        language_print("Administrator's token, shown only this once: %s",
                       parts->folder.admin_token);
    if (shows_token(parts, options) || (may_show_secrets(options) && system_is_terminal(stdout)))
        language_print("Your console (keep this link to yourself): %s", console);
    else
        language_print("Your console is the link with &admin= and the administrator's token added");
}

static void print_listening_json(const host_parts *parts, const host_options *options)
{
    char console[INVITE_LINK_BYTES];
    cJSON *line = create_event("listening");
    room_links_describe(room_network_links(parts->network), line);
    cJSON_AddStringToObject(line, "simd", simd_name());
    if (parts->monitor)
        cJSON_AddNumberToObject(line, "http_port", monitor_port(parts->monitor));
    if (parts->recorder &&
        utf8_valid(recorder_path(parts->recorder), strlen(recorder_path(parts->recorder))))
        cJSON_AddStringToObject(line, "recording", recorder_path(parts->recorder));
    cJSON_AddBoolToObject(line, "resumed", room_marker_resumed_path(parts->marker) != NULL);
    if (shows_token(parts, options)) {
        format_console_link(parts, console);
        cJSON_AddStringToObject(line, "admin_token", parts->folder.admin_token);
        cJSON_AddStringToObject(line, "console", console);
    }
    json_print_line(stdout, line);
}

static void warn_of_missing_tables(const world *w)
{
    const table_layout *layout = world_layout(w);
    uint32_t placed = table_layout_placed(layout);
    if (placed == 0 && world_settings(w)->table)
        log_warning("there is no room for the table near the spawn, so there is no game here");
    else if (placed > 0 && placed < layout->count)
        log_warning("only %u of the %u tables fit in this level", placed, layout->count);
}

static void log_opening(const host_parts *parts, const host_options *options)
{
    const world *w = parts->start.world;
    char uploaded[PATH_BYTES];
    log_info("up to %u players; %u triangles; SIMD path %s", world_settings(w)->players_max,
             level_triangles(&world_level(w)->contents), simd_name());
    if (room_marker_resumed_path(parts->marker))
        log_info("resumed at tick %u, with the level, rules and player limit of %s", world_tick(w),
                 room_marker_resumed_path(parts->marker));
    if (options->setup_path[0])
        log_info("the set-up saved by the console applies; delete %s to forget it",
                 options->setup_path);
    if (parts->level_was_uploaded && level_server_saved_level(parts->folder.path, uploaded))
        log_info("the level is the last one uploaded; delete %s to forget it", uploaded);
    if (parts->recorder)
        log_info("recording to %s", recorder_path(parts->recorder));
    if (parts->monitor)
        log_info("/healthz and /metrics are on TCP port %u", monitor_port(parts->monitor));
    if (parts->folder.token_origin != TOKEN_GIVEN)
        log_info("the administrator's token is in %s", parts->folder.token_path);
    warn_of_missing_tables(w);
    if (options->settings.has_seed)
        log_warning("whoever knows the seed can predict every throw");
}

void host_report_opening(const host_parts *parts, const host_options *options)
{
    (options->json ? print_listening_json : print_listening_text)(parts, options);
    fflush(stdout);
    log_opening(parts, options);
}

void host_report_links(const host_parts *parts, const host_options *options)
{
    const room_links *links = room_network_links(parts->network);
    if (options->json) {
        cJSON *line = create_event("links");
        room_links_describe(links, line);
        json_print_line(stdout, line);
    } else {
        room_links_print(links, stdout);
    }
    fflush(stdout);
}

void host_report_results(const host_parts *parts, const host_options *options)
{
    byte_buffer text = {0};
    cJSON *event = create_event("results");
    if (options->json)
        results_write_json(parts->start.results, event, &text);
    else
        results_write_csv(parts->start.results, &text);
    fwrite(text.data, 1, text.size, stdout);
    fflush(stdout);
    log_warning("the results are printed on standard output, since the recording may lack some");
    cJSON_Delete(event);
    bytes_free(&text);
}

static void print_stopped_json(const host_ending *ending)
{
    char digest[MREC_DIGEST_TEXT_BYTES];
    const tick_stats *timing = ending->timing;
    cJSON *line = create_event("stopped");
    cJSON_AddNumberToObject(line, "ticks", ending->ticks);
    json_add_hash(line, "hash", ending->hash);
    if (ending->digest)
        cJSON_AddStringToObject(line, "digest", mrec_digest_format(ending->digest, digest));
    else
        cJSON_AddNullToObject(line, "digest");
    json_add_float(line, "tick_p50_ms", (float)tick_stats_percentile_ns(timing, 0.5) / 1e6f);
    json_add_float(line, "tick_p99_ms", (float)tick_stats_percentile_ns(timing, 0.99) / 1e6f);
    json_add_float(line, "tick_max_ms", (float)timing->longest_ns / 1e6f);
    cJSON_AddNumberToObject(line, "late_ticks", (double)timing->late);
    json_print_line(stdout, line);
}

void host_report_stopped(const host_ending *ending, const host_options *options)
{
    char digest[MREC_DIGEST_TEXT_BYTES];
    if (options->json) {
        print_stopped_json(ending);
    } else {
        language_print("Stopped at tick %u, with hash %016" PRIx64, ending->ticks, ending->hash);
        if (ending->digest)
            language_print("Digest, for `replay --expect`: %s",
                           mrec_digest_format(ending->digest, digest));
    }
    fflush(stdout);
}
