/* The room's figures, posted by the tick a few times a second for other threads to read. */
#pragma once

#include "server/ops/tick_stats.h"
#include "server/room/room.h"

#include <uv.h>

typedef struct {
    uint64_t posted_ns; /* 0 until the first tick */
    tick_stats ticks;
    room_stats room;
    link_counters link;
    recorder_status recording;
} vitals;

typedef struct {
    uv_mutex_t lock;
    vitals latest;
} vitals_board;

void vitals_board_init(vitals_board *board);
void vitals_board_destroy(vitals_board *board);
void vitals_post(vitals_board *board, const vitals *now);
void vitals_read(vitals_board *board, vitals *out);

/* False before the first tick, and once ticks have stalled for two seconds. */
bool vitals_ticking(const vitals *figures, uint64_t now_ns);
/* Appends them in Prometheus's text format. */
void vitals_write_metrics(const vitals *figures, byte_buffer *out);
