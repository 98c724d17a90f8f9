#include "client/session/live/room_clocks.h"

#include "client/session/live/tick_clock.h"
#include "common/base/duration.h"
#include "common/base/memory.h"

enum { SPAN_PERIODS_MAX = 4 };

#define LEAP_TICKS 30.0
#define SMOOTHING 0.05f

uint16_t room_clocks_stamp(uint64_t now_ns)
{
    return (uint16_t)(now_ns / MILLISECOND_NS);
}

uint64_t room_clocks_age_ns(uint16_t stamp, uint64_t now_ns)
{
    return (uint16_t)(room_clocks_stamp(now_ns) - stamp) * MILLISECOND_NS;
}

/* One tick more than the room asks, since an input is sampled up to a tick before it is sent. */
static double input_target(const room_clocks *self, uint64_t now_ns)
{
    return ticks_of_ns(now_ns) + self->up.transit + self->buffer_ticks + 1;
}

static double view_target(const room_clocks *self, uint64_t now_ns)
{
    return ticks_of_ns(now_ns) - self->down.transit - self->down.margin;
}

void room_clocks_take_echo(room_clocks *self, const snapshot_head *head, uint64_t now_ns)
{
    uint32_t arrival_tick = head->tick - head->echo.age_ticks;
    if (!head->echo.present || arrival_tick == self->echoed_tick)
        return;
    self->echoed_tick = arrival_tick;
    self->buffer_ticks = (float)head->echo.buffer_steps / BUFFER_STEPS_PER_TICK;

    uint64_t ago_ns = room_clocks_age_ns(head->echo.sent_ms, now_ns);
    jitter_gauge_add(&self->up, arrival_tick - (ticks_of_ns(now_ns) - ticks_of_ns(ago_ns)), 0);
    float round_trip_s = max_f((float)ago_ns / SECOND_NS - (float)head->echo.age_ticks * TICK_S, 0);
    self->round_trip_s = lerp_f(self->round_trip_s, round_trip_s, self->running ? SMOOTHING : 1);
}

void room_clocks_time_snapshot(room_clocks *self, uint32_t tick, uint32_t period_ticks,
                               uint64_t now_ns)
{
    if (tick != self->timed_tick) {
        uint32_t span = self->timed_tick ? tick - self->timed_tick : period_ticks;
        jitter_gauge_add(&self->down, ticks_of_ns(now_ns) - tick,
                         (float)MIN(span, SPAN_PERIODS_MAX * period_ticks));
        self->timed_tick = tick;
    }
    if (self->running || self->up.samples == 0)
        return;
    self->running = true;
    self->input_tick = input_target(self, now_ns);
    self->view_tick = view_target(self, now_ns);
    self->input_ns = self->view_ns = now_ns;
}

static double advance(double *tick, uint64_t *since_ns, double target, uint64_t now_ns)
{
    if (now_ns > *since_ns) {
        *tick = tick_clock_follow(*tick, ticks_of_ns(now_ns - *since_ns), target, LEAP_TICKS);
        *since_ns = now_ns;
    }
    return *tick;
}

double room_clocks_input(room_clocks *self, uint64_t now_ns)
{
    return advance(&self->input_tick, &self->input_ns, input_target(self, now_ns), now_ns);
}

double room_clocks_view(room_clocks *self, uint64_t now_ns)
{
    return advance(&self->view_tick, &self->view_ns, view_target(self, now_ns), now_ns);
}
