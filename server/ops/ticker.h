/* Calls a function 60 times a second on a libuv loop, with no drift. */
#pragma once

#include "server/ops/tick_stats.h"

#include <stdbool.h>
#include <uv.h>

/* Returns false to stop the ticker. */
typedef bool ticker_callback(void *context, uint64_t now_ns);

typedef struct {
    uv_timer_t timer;
    ticker_callback *tick;
    void *context;
    uint64_t start_ns, next; /* tick `next` is due next / 60 seconds after the start */
    tick_stats stats;
} ticker;

/* The timer is the loop's to close. */
void ticker_start(ticker *clock, uv_loop_t *loop, ticker_callback *tick, void *context);
