#include "client/app/hosting/hosting.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"

#include <sodium.h>
#include <stdlib.h>

enum { TOKEN_BYTES = 24, RESTARTS_MAX = 4 };
#define STEADY_NS (60 * SECOND_NS) /* after a run this long, earlier crashes no longer count */

struct hosting {
    bool open;
    room_launch launch; /* of the next run */
    room_process *process;
    bool port_refused;
    bool stopping; /* that run, because we asked */
    uint32_t revision_seen, restarts;
    uint64_t started_ns;
    room_report report;
    last_evening last;
};

hosting *hosting_create(void)
{
    hosting *h = memory_zeroed(1, sizeof *h);
    h->last = last_evening_recall();
    return h;
}

void hosting_destroy(hosting *h)
{
    if (!h)
        return;
    room_process_destroy(h->process);
    sodium_memzero(h, sizeof *h);
    free(h);
}

void hosting_open(hosting *h, const room_launch *launch, evening_choice evening)
{
    uint8_t token[TOKEN_BYTES];
    randombytes_buf(token, sizeof token);
    h->launch = *launch;
    bytes_to_hex(h->launch.admin_token, token, sizeof token);
    h->launch.auto_resume = evening != EVENING_NEW;
    text_copy(h->launch.resume, PATH_BYTES, evening == EVENING_LAST ? h->last.recording : "");
    h->report = (room_report){0};
    h->restarts = 0;
    h->port_refused = false;
    h->open = true;
}

static void stop_run(hosting *h)
{
    h->stopping = h->process != NULL;
    if (h->process)
        room_process_ask_to_stop(h->process);
}

void hosting_set_open_port(hosting *h, bool open_port)
{
    h->port_refused = false;
    h->revision_seen = 0;
    if (!h->open || open_port == h->launch.open_port)
        return;
    h->launch.open_port = open_port;
    text_copy(h->launch.resume, PATH_BYTES, h->report.recording);
    stop_run(h);
}

static void note_evening(hosting *h, bool cut_short)
{
    if (!h->report.recording[0])
        return;
    last_evening_remember(h->report.recording, cut_short);
    h->last = last_evening_recall();
}

void hosting_close(hosting *h, bool cut_short)
{
    if (!h->open)
        return;
    h->open = false;
    note_evening(h, cut_short);
    stop_run(h);
}

static hosting_news end_run(hosting *h, process_state state, const error_info *error)
{
    bool asked = h->stopping, had_opened = room_process_report(h->process)->revision > 0;
    room_process_destroy(h->process);
    h->process = NULL;
    h->stopping = false;
    if (asked)
        return HOSTING_NOTHING_NEW;
    /* A room that cannot open its ports goes on without. */
    if (!had_opened && h->launch.open_port) {
        log_warning("%s", error->message);
        h->launch.open_port = false;
        h->port_refused = true;
        return HOSTING_NOTHING_NEW;
    }
    h->restarts = clock_now_ns() - h->started_ns > STEADY_NS ? 0 : h->restarts;
    if (state == PROCESS_FAILED && (had_opened || h->restarts > 0) &&
        h->restarts++ < RESTARTS_MAX) {
        log_warning("%s. Starting it again", error->message);
        h->launch.auto_resume = true;
        h->launch.resume[0] = '\0';
        return HOSTING_NOTHING_NEW;
    }
    hosting_close(h, state == PROCESS_FAILED);
    return state == PROCESS_FAILED ? HOSTING_FAILED : HOSTING_CLOSED;
}

hosting_news hosting_poll(hosting *h, error_info *error)
{
    if (h->open && !h->process) {
        h->process = room_process_start(&h->launch, error);
        h->revision_seen = 0;
        h->started_ns = clock_now_ns();
        h->open = h->process != NULL;
        return h->open ? HOSTING_NOTHING_NEW : HOSTING_FAILED;
    }
    if (!h->process)
        return HOSTING_NOTHING_NEW;
    process_state state = room_process_poll(h->process, error);
    if (state != PROCESS_RUNNING)
        return end_run(h, state, error);
    const room_report *report = room_process_report(h->process);
    if (h->stopping || report->revision == h->revision_seen)
        return HOSTING_NOTHING_NEW;
    h->report = *report;
    if (h->port_refused) {
        h->report.network.open_port = true;
        h->report.network.port = PORT_REFUSED;
    }
    h->revision_seen = report->revision;
    note_evening(h, true);
    return HOSTING_LINKS;
}

const room_report *hosting_report(const hosting *h)
{
    return &h->report;
}

const char *hosting_admin_token(const hosting *h)
{
    return h->launch.admin_token;
}

const last_evening *hosting_last_evening(const hosting *h)
{
    return &h->last;
}
