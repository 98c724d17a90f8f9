/* The room's figures, posted by the tick a few times a second for other threads to read. */
#pragma once

#include "server/ops/overload.h"
#include "server/ops/tick_stats.h"
#include "server/room/room.h"

#include <uv.h>

typedef struct {
    uint64_t posted_ns; /* 0 until the first tick */
    tick_stats ticks;
    room_stats room;
    link_counters link;
    recorder_status recording;
    overload_status overload;
} metrics;

typedef struct {
    uv_mutex_t lock;
    metrics latest;
} metrics_board;

void metrics_board_init(metrics_board *board);
void metrics_board_destroy(metrics_board *board);
void metrics_post(metrics_board *board, const metrics *now);
void metrics_read(metrics_board *board, metrics *out);

/* `processor_ns` is what the process has used. */
load_sample metrics_load(const metrics *figures, uint64_t processor_ns);
/* False before the first tick, and once ticks have stalled for two seconds. */
bool metrics_ticking(const metrics *figures, uint64_t now_ns);
/* Appends them in Prometheus's text format. */
void metrics_write(const metrics *figures, byte_buffer *out);
