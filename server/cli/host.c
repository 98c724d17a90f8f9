#include "server/cli/commands.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/math/simd.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/stop.h"
#include "server/cli/host_parts.h"
#include "server/ops/ticker.h"
#include "server/recording/record_folder.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HOUSEKEEPING_TICKS = TICK_HZ / 6 };
#define FAREWELL_NS (500 * MILLISECOND_NS)

typedef struct {
    host_options options;
    host_parts parts;
    uv_loop_t loop;
    uv_work_t pruning;
    ticker clock;
    overload_watch overload;
    uint32_t ticks_run;
    bool stop_asked;
} host;

/* The router has given the room another address, or taken it back. */
static void print_new_links(const host *h)
{
    const room_links *links = room_network_links(h->parts.network);
    if (h->options.json) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddStringToObject(line, "event", "links");
        room_links_describe(links, line);
        json_print_line(stdout, line);
    } else {
        room_links_print(links, stdout);
    }
    fflush(stdout);
}

static void watch_load(host *h, metrics *now)
{
    load_sample totals = metrics_load(now, clock_processor_ns());
    const overload_status *status = &h->overload.status;
    if (overload_update(&h->overload, &totals)) {
        if (status->cause == OVERLOAD_NONE)
            log_info("%s", status->text);
        else
            log_warning("%s", status->text);
        room_set_overload(h->parts.room, status->cause, status->text);
    }
    now->overload = *status;
}

static void keep_house(host *h, uint64_t now_ns)
{
    host_parts *parts = &h->parts;
    metrics now = {.posted_ns = now_ns,
                   .ticks = h->clock.stats,
                   .room = room_statistics(parts->room),
                   .link = link_count(parts->link)};
    if (parts->recorder)
        now.recording = recorder_get_status(parts->recorder);
    watch_load(h, &now);
    metrics_post(&parts->board, &now);

    room_listing listing = {.protocol = PROTOCOL_VERSION_OLDEST,
                            .players = (uint16_t)now.room.players,
                            .players_max = (uint16_t)now.room.players_max,
                            .password = h->options.settings.password[0],
                            .locked = now.room.locked};
    text_copy(listing.name, NAME_BYTES, h->options.settings.world.evening.name);
    if (room_network_update(parts->network, listing, now_ns) && h->ticks_run > 0)
        print_new_links(h);
    h->stop_asked |= parts->agones && agones_finished(parts->agones);
}

static bool on_tick(void *context, uint64_t now_ns)
{
    host *h = context;
    room_tick(h->parts.room, now_ns);
    if (h->ticks_run++ % HOUSEKEEPING_TICKS == 0)
        keep_house(h, now_ns);
    return !h->stop_asked && !stop_requested() && h->ticks_run != h->options.ticks;
}

static void prune_recordings(uv_work_t *work)
{
    const host *h = work->data;
    record_folder_prune(h->parts.folder.recordings,
                        (uint64_t)h->options.settings.recordings_limit_mb << 20);
}

static bool shows_token(const host *h)
{
    return h->parts.folder.token_origin == TOKEN_NEW && !h->options.hide_token &&
           !h->options.agones;
}

static void print_listening(const host *h)
{
    const host_parts *parts = &h->parts;
    const room_links *links = room_network_links(parts->network);
    if (!h->options.json) {
        room_links_print(links, stdout);
        if (shows_token(h))
            printf("Administrator's token, shown only this once: %s\n", parts->folder.admin_token);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "event", "listening");
    room_links_describe(links, line);
    cJSON_AddStringToObject(line, "simd", simd_name());
    if (parts->monitor)
        cJSON_AddNumberToObject(line, "http_port", monitor_port(parts->monitor));
    if (parts->recorder &&
        utf8_valid(recorder_path(parts->recorder), strlen(recorder_path(parts->recorder))))
        cJSON_AddStringToObject(line, "recording", recorder_path(parts->recorder));
    if (shows_token(h))
        cJSON_AddStringToObject(line, "admin_token", parts->folder.admin_token);
    json_print_line(stdout, line);
}

static void log_opening(const host *h)
{
    const host_parts *parts = &h->parts;
    const world *w = parts->start.world;
    char uploaded[PATH_BYTES];
    view_setup setup;
    world_setup(w, &setup);
    log_info("up to %u players; %u triangles; SIMD path %s", world_settings(w)->players_max,
             world_level(w)->contents.triangle_count, simd_name());
    if (room_marker_resumed_path(parts->marker))
        log_info("resumed at tick %u, with the level, rules and player limit of %s", world_tick(w),
                 room_marker_resumed_path(parts->marker));
    if (parts->level_was_uploaded && level_server_saved_level(parts->folder.path, uploaded))
        log_info("the level is the last one uploaded; delete %s to forget it", uploaded);
    if (parts->recorder)
        log_info("recording to %s", recorder_path(parts->recorder));
    if (parts->monitor)
        log_info("/healthz and /metrics are on TCP port %u", monitor_port(parts->monitor));
    if (parts->folder.token_origin != TOKEN_GIVEN)
        log_info("the administrator's token is in %s", parts->folder.token_path);
    if (setup.bowl.kind == BOWL_NONE && world_settings(w)->table)
        log_warning("there is no room for the table near the spawn, so there is no game here");
    if (h->options.settings.has_seed)
        log_warning("whoever knows the seed can predict every throw");
}

static void print_stopped(const host *h, uint32_t ticks, uint64_t hash)
{
    char digest[MREC_DIGEST_TEXT_BYTES];
    bool recorded = h->options.settings.record;
    mrec_digest_format(&h->parts.digest, digest);
    if (!h->options.json) {
        printf("Stopped at tick %u, with hash %016" PRIx64 "\n", ticks, hash);
        if (recorded)
            printf("Digest, for `replay --expect`: %s\n", digest);
        return;
    }
    const tick_stats *stats = &h->clock.stats;
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "event", "stopped");
    cJSON_AddNumberToObject(line, "ticks", ticks);
    json_add_hash(line, "hash", hash);
    cJSON_AddItemToObject(line, "digest",
                          recorded ? cJSON_CreateString(digest) : cJSON_CreateNull());
    json_add_float(line, "tick_p50_ms", (float)tick_stats_percentile_ns(stats, 0.5) / 1e6f);
    json_add_float(line, "tick_p99_ms", (float)tick_stats_percentile_ns(stats, 0.99) / 1e6f);
    json_add_float(line, "tick_max_ms", (float)stats->longest_ns / 1e6f);
    cJSON_AddNumberToObject(line, "late_ticks", (double)stats->late);
    json_print_line(stdout, line);
}

static void say_farewell(host_parts *parts)
{
    uint64_t start_ns = uv_hrtime();
    room_close(parts->room);
    while (link_closing(parts->link) && uv_hrtime() - start_ns < FAREWELL_NS) {
        link_event ignored;
        while (link_poll(parts->link, uv_hrtime(), &ignored)) {
        }
        link_flush(parts->link);
        uv_sleep(5);
    }
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

static int run_room(host *h)
{
    uv_loop_init(&h->loop);
    stop_catch(STOP_REPEAT_IGNORED);
    room_network_settle(h->parts.network);
    keep_house(h, uv_hrtime());
    print_listening(h);
    fflush(stdout);
    log_opening(h);
    h->pruning.data = h;
    if (h->options.settings.has_recordings_limit)
        uv_queue_work(&h->loop, &h->pruning, prune_recordings, NULL);
    ticker_start(&h->clock, &h->loop, on_tick, h);
    uv_run(&h->loop, UV_RUN_DEFAULT);

    uint32_t ticks = world_tick(h->parts.start.world);
    uint64_t hash = world_hash(h->parts.start.world);
    error_info error;
    say_farewell(&h->parts);
    int status = host_parts_end_recording(&h->parts, &error) ? EXIT_DONE : error_report(&error);
    host_parts_close(&h->parts);
    print_stopped(h, ticks, hash);
    fflush(stdout);

    uv_walk(&h->loop, close_handle, NULL);
    uv_run(&h->loop, UV_RUN_DEFAULT);
    uv_loop_close(&h->loop);
    return status;
}

static int open_and_run(host *h)
{
    program_survive_closed_pipes();
    const room_settings *settings = &h->options.settings;
    log_configure(settings->log_level, settings->log_json ? LOG_JSON : LOG_PLAIN);
    error_info error;
    if (!host_parts_open(&h->parts, &h->options, &error)) {
        host_parts_close(&h->parts);
        return error_report(&error);
    }
    log_configure(settings->log_level, settings->log_json ? LOG_JSON : LOG_TIMED);
    return run_room(h);
}

int host_command(int argc, char **argv)
{
    host *h = memory_zeroed(1, sizeof *h);
    int status;
    if (host_options_read(argc, argv, &h->options, &status))
        status = open_and_run(h);
    free(h);
    return status;
}
