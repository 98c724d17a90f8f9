/* A position on the room's timeline that follows a noisy target without jerks: it runs a little
 * fast or slow until it is there. */
#pragma once

#include "common/math/scalar.h"

static inline double ticks_of_ns(uint64_t ns)
{
    return (double)ns * (TICK_HZ / 1e9);
}

/* Where a clock at `tick` is after `elapsed` ticks of real time, when it should then be at
 * `target`. It never runs backwards, unless it is more than `leap` out: then it goes straight
 * there. */
static inline double tick_clock_follow(double tick, double elapsed, double target, double leap)
{
    const double pull_per_tick = 0.05, pace_change_most = 0.25;
    double error = target - (tick + elapsed);
    if (fabs(error) > leap)
        return target;
    double change =
        fmin(fabs(error) * fmin(elapsed * pull_per_tick, 1), elapsed * pace_change_most);
    return tick + elapsed + copysign(change, error);
}
