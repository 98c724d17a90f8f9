#include "client/app/frame_clock.h"

#include "common/math/scalar.h"
#include "common/platform/clock.h"

#define WARM_UP_S 3.0

frame_clock frame_clock_start(void)
{
    return (frame_clock){clock_now_ns()};
}

static double seconds_until(const frame_clock *clock, uint64_t now_ns)
{
    return (double)(now_ns - clock->now_ns) / (double)SECOND_NS;
}

void frame_clock_advance(frame_clock *clock, bool showing)
{
    uint64_t now_ns = clock_now_ns();
    double elapsed_s = clock->elapsed_s = seconds_until(clock, now_ns);
    clock->now_ns = now_ns;
    clock->time_s += elapsed_s;
    clock->frame_s = lerp_f(clock->frame_s, (float)elapsed_s, min_f((float)elapsed_s * 2, 1));
    if (clock->shown_s > WARM_UP_S) {
        clock->timed_frames++;
        clock->timed_s += elapsed_s;
    }
    clock->shown_s += showing ? elapsed_s : 0;
}

void frame_clock_forget(frame_clock *clock)
{
    clock->now_ns = clock_now_ns();
}

void frame_clock_rest(const frame_clock *clock, double frame_s)
{
    double spare_s = frame_s - seconds_until(clock, clock_now_ns());
    if (spare_s > 0.002)
        clock_sleep_ms((uint32_t)(spare_s * 1000));
}
