#include "server/ops/overload.h"

#include "common/base/duration.h"
#include "common/base/memory.h"
#include "common/math/scalar.h"

#include <stdio.h>

/* A room whose ticks need more than this share of their time has none left to catch up in. */
#define BUSY_SHARE 0.8
#define LATE_SHARE 0.25

enum { SECONDS_TO_WARN = 2, SECONDS_TO_CLEAR = 5 };

const char *const overload_cause_ids[OVERLOAD_COUNT] = {"none", "world", "network", "machine"};

static load_sample difference(const load_sample *now, const load_sample *then)
{
    return (load_sample){now->now_ns - then->now_ns,
                         now->ticks - then->ticks,
                         now->late_ticks - then->late_ticks,
                         now->skipped_ticks - then->skipped_ticks,
                         now->world_ns - then->world_ns,
                         now->network_ns - then->network_ns,
                         now->processor_ns - then->processor_ns};
}

/* The clock runs on while other programs have the processor, so processor time decides whether the
 * room's own work is at fault. */
static overload_cause judge(const load_sample *span)
{
    double missed = (double)(span->late_ticks + span->skipped_ticks);
    if (missed < LATE_SHARE * (double)(span->ticks + span->skipped_ticks))
        return OVERLOAD_NONE;
    uint64_t worked_ns = MIN(span->world_ns + span->network_ns, span->processor_ns);
    if ((double)worked_ns < BUSY_SHARE * (double)span->ticks * SECOND_NS / TICK_HZ)
        return OVERLOAD_MACHINE;
    return span->world_ns >= span->network_ns ? OVERLOAD_WORLD : OVERLOAD_NETWORK;
}

static void describe(overload_status *status, const load_sample *span)
{
    double tick_ms = (double)span->ticks * MILLISECOND_NS;
    char *text = status->text;
    if (status->cause == OVERLOAD_NONE)
        snprintf(text, OVERLOAD_TEXT_BYTES, "the room is keeping up again");
    else if (status->cause == OVERLOAD_WORLD)
        snprintf(text, OVERLOAD_TEXT_BYTES,
                 "the room is falling behind: simulating the level, players and dice takes %.0f ms "
                 "of each tick's 16.7. Look for hot_spots with moonroom-import inspect, or admit "
                 "fewer players",
                 (double)span->world_ns / tick_ms);
    else if (status->cause == OVERLOAD_NETWORK)
        snprintf(
            text, OVERLOAD_TEXT_BYTES,
            "the room is falling behind: serving its clients takes %.0f ms of each tick's 16.7. "
            "Admit fewer, or use a faster machine",
            (double)span->network_ns / tick_ms);
    else
        snprintf(
            text, OVERLOAD_TEXT_BYTES,
            "the room is falling behind: the machine gives it too little processor time. Close "
            "other programs, or raise the container's limit");
}

bool overload_update(overload_watch *self, const load_sample *now)
{
    if (self->second_began.now_ns == 0)
        self->second_began = *now;
    load_sample span = difference(now, &self->second_began);
    if (span.now_ns < SECOND_NS || span.ticks == 0)
        return false;
    self->second_began = *now;

    overload_cause verdict = judge(&span);
    /* A room that is behind for changing reasons is still behind. */
    bool continues = self->status.cause == OVERLOAD_NONE
                         ? (verdict == OVERLOAD_NONE) == (self->latest == OVERLOAD_NONE)
                         : verdict == self->latest;
    self->latest_seconds = continues ? self->latest_seconds + 1 : 1;
    self->latest = verdict;
    uint32_t needed = self->status.cause == OVERLOAD_NONE ? SECONDS_TO_WARN : SECONDS_TO_CLEAR;
    if (verdict == self->status.cause || self->latest_seconds < needed)
        return false;
    self->status.cause = verdict;
    describe(&self->status, &span);
    return true;
}
