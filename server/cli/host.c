#include "server/cli/commands.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/stop.h"
#include "server/cli/host_report.h"
#include "server/cli/saved_setup.h"
#include "server/ops/ticker.h"
#include "server/recording/record_folder.h"

#include <stdlib.h>

enum { STATUS_EVERY_TICKS = TICK_HZ / 6 };
#define DISCONNECT_WAIT_NS (500 * MILLISECOND_NS)

typedef struct {
    host_options options;
    host_parts parts;
    uv_loop_t loop;
    uv_work_t pruning;
    ticker clock;
    overload_watch overload;
    setup_writer setup;
    uint32_t ticks_run, setup_changes_saved;
    bool stop_asked;
} host;

static void share_links(const host_parts *parts)
{
    char web[INVITE_TEXT_BYTES], native[INVITE_TEXT_BYTES];
    room_links_web(room_network_links(parts->network), web);
    room_links_invite(room_network_links(parts->network), native);
    room_set_links(parts->room, web, native);
}

/* A password from the environment or the config is for this run alone. */
static void save_changed_setup(host *h)
{
    const host_parts *parts = &h->parts;
    uint32_t changes = room_setup_changes(parts->room);
    if (changes == h->setup_changes_saved)
        return;
    const char *password = room_password(parts->room);
    if (strcmp(password, h->options.settings.password) == 0)
        password = h->options.saved_password;
    if (setup_writer_save(&h->setup, parts->folder.path, world_settings(parts->start.world),
                          password))
        h->setup_changes_saved = changes;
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

static void update_status(host *h, uint64_t now_ns)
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
                            .password = room_password(parts->room)[0],
                            .locked = now.room.locked};
    text_copy(listing.name, NAME_BYTES, world_settings(parts->start.world)->evening.name);
    if (room_network_update(parts->network, listing, now_ns) && h->ticks_run > 0) {
        share_links(parts);
        host_report_links(parts, &h->options);
    }
    save_changed_setup(h);
    h->stop_asked |= room_close_requested(parts->room);
    h->stop_asked |= parts->agones && agones_finished(parts->agones);
}

static bool on_tick(void *context, uint64_t now_ns)
{
    host *h = context;
    room_tick(h->parts.room, now_ns);
    if (h->ticks_run++ % STATUS_EVERY_TICKS == 0)
        update_status(h, now_ns);
    return !h->stop_asked && !stop_requested() && h->ticks_run != h->options.ticks;
}

static void prune_recordings(uv_work_t *work)
{
    const host *h = work->data;
    record_folder_prune(h->parts.folder.recordings,
                        (uint64_t)h->options.settings.recordings_limit_mb << 20);
}

static void disconnect_clients(host_parts *parts)
{
    uint64_t start_ns = uv_hrtime();
    room_close(parts->room);
    while (link_closing(parts->link) && uv_hrtime() - start_ns < DISCONNECT_WAIT_NS) {
        link_event ignored;
        while (link_poll(parts->link, uv_hrtime(), &ignored)) {
        }
        link_flush(parts->link);
        uv_sleep(5);
    }
}

static int close_room(host *h)
{
    host_parts *parts = &h->parts;
    host_ending ending = {world_tick(parts->start.world), world_hash(parts->start.world),
                          parts->recorder ? &parts->digest : NULL, &h->clock.stats};
    disconnect_clients(parts);
    error_info error;
    int status = host_parts_end_recording(parts, &error) ? EXIT_DONE : error_report(&error);
    if (status != EXIT_DONE)
        host_report_results(parts, &h->options);
    setup_writer_wait(&h->setup);
    save_changed_setup(h);
    setup_writer_wait(&h->setup);
    host_parts_close(parts);
    host_report_stopped(&ending, &h->options);
    return status;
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
    update_status(h, uv_hrtime());
    share_links(&h->parts);
    host_report_opening(&h->parts, &h->options);
    h->pruning.data = h;
    if (h->options.settings.has_recordings_limit)
        uv_queue_work(&h->loop, &h->pruning, prune_recordings, NULL);
    ticker_start(&h->clock, &h->loop, on_tick, h);
    uv_run(&h->loop, UV_RUN_DEFAULT);

    int status = close_room(h);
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
