/* Two clocks that follow the room's ticks. The input clock runs ahead of the room, by the trip
 * there and the buffer that the room asks for. The view clock runs behind the snapshots, by a
 * margin measured here. Both are set from time stamps, not from how full a buffer is, so neither
 * hunts. */
#pragma once

#include "proto/snapshot/snapshot.h"
#include "proto/wire/jitter_gauge.h"

/* Zero has not started. */
typedef struct {
    bool running;
    jitter_gauge down, up;
    uint32_t timed_tick; /* of the last snapshot that went into `down` */
    uint32_t echoed_tick;
    float buffer_ticks, round_trip_s;
    double input_tick, view_tick;
    uint64_t input_ns, view_ns; /* when they showed those */
} room_clocks;

uint16_t room_clocks_stamp(uint64_t now_ns); /* for an input packet, which the room echoes */
uint64_t room_clocks_age_ns(uint16_t stamp, uint64_t now_ns);
void room_clocks_take_echo(room_clocks *self, const snapshot_head *head, uint64_t now_ns);
/* Once an update, so that what piled up during a long frame counts as one delay. It starts the
 * clocks as soon as it can. */
void room_clocks_time_snapshot(room_clocks *self, uint32_t tick, uint32_t period_ticks,
                               uint64_t now_ns);

/* Both advance their clock, and return the room's tick that it shows. */
double room_clocks_input(room_clocks *self, uint64_t now_ns);
double room_clocks_view(room_clocks *self, uint64_t now_ns);
