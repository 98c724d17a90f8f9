#include "server/ops/ticker.h"

#include "common/base/memory.h"
#include "common/math/scalar.h"
#include "common/platform/log.h"
#include "proto/transport/transport.h"

/* A short stall is made up, a few ticks at a time so that signals are still seen. After a longer
 * one, such as a laptop's sleep, the room carries on from the present. */
enum { TICKS_PER_WAKE_MAX = 4, BEHIND_TICKS_MAX = TICK_HZ };

static uint64_t due_ns(const ticker *clock, uint64_t tick)
{
    return clock->start_ns + tick / TICK_HZ * SECOND_NS + tick % TICK_HZ * SECOND_NS / TICK_HZ;
}

static void skip_lost_time(ticker *clock, uint64_t now)
{
    if (now < due_ns(clock, clock->next + BEHIND_TICKS_MAX))
        return;
    uint64_t lost = (now - due_ns(clock, clock->next)) / (SECOND_NS / TICK_HZ + 1);
    log_warning("the room fell %.1f s behind, and carries on from now", (double)lost / TICK_HZ);
    clock->next += lost;
    clock->stats.skipped += lost;
}

static void on_timer(uv_timer_t *timer)
{
    ticker *clock = timer->data;
    uint64_t now = uv_hrtime();
    skip_lost_time(clock, now);
    for (int i = 0; i < TICKS_PER_WAKE_MAX && now >= due_ns(clock, clock->next); i++) {
        clock->stats.late += now >= due_ns(clock, ++clock->next);
        uint64_t began = now;
        bool goes_on = clock->tick(clock->context, now);
        now = uv_hrtime();
        tick_stats_add(&clock->stats, now - began);
        if (!goes_on)
            return;
    }
    /* libuv counts whole milliseconds from its cached time, and a timeout of 0 starves I/O. */
    uint64_t due = due_ns(clock, clock->next), wait_ns = due > now ? due - now : 0;
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_timer, MAX((wait_ns + MILLISECOND_NS - 1) / MILLISECOND_NS, 1), 0);
}

void ticker_start(ticker *clock, uv_loop_t *loop, ticker_callback *tick, void *context)
{
    clock->tick = tick;
    clock->context = context;
    clock->start_ns = uv_hrtime();
    uv_timer_init(loop, &clock->timer);
    clock->timer.data = clock;
    uv_timer_start(&clock->timer, on_timer, 0, 0);
}
