/* Whether the room is falling behind its 60 ticks a second, and why. It judges a second at a time,
 * and one bad or good second changes nothing. */
#pragma once

#include "proto/messages/message_kinds.h"

enum { OVERLOAD_TEXT_BYTES = 256 };

/* Totals, which only rise. */
typedef struct {
    uint64_t now_ns;
    uint64_t ticks, late_ticks, skipped_ticks;
    uint64_t world_ns, network_ns; /* on the clock, within ticks */
    uint64_t processor_ns;         /* that the process was given */
} load_sample;

typedef struct {
    overload_cause cause;
    char text[OVERLOAD_TEXT_BYTES]; /* the last change, with its remedy */
} overload_status;

/* Zero is a room that has just started. */
typedef struct {
    overload_status status;
    load_sample second_began;
    overload_cause latest;
    uint32_t latest_seconds; /* for how long `latest` has been the verdict */
} overload_watch;

extern const char *const overload_cause_ids[OVERLOAD_COUNT];

/* Call it a few times a second. True when the status has changed. */
bool overload_update(overload_watch *self, const load_sample *now);
