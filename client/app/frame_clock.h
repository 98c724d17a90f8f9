/* The window's time, and the pace of its frames. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t now_ns;
    double elapsed_s;       /* since the frame before */
    double time_s, shown_s; /* since the start, and since there was something to show */
    float frame_s;          /* smoothed */
    uint32_t timed_frames;  /* since warming up, for the rate that a screenshot reports */
    double timed_s;
} frame_clock;

frame_clock frame_clock_start(void);
void frame_clock_advance(frame_clock *clock, bool showing);
/* The next frame does not count the time that this one has taken so far. */
void frame_clock_forget(frame_clock *clock);
/* Where swapping does not wait for the display, nothing else would stop us using a whole core. */
void frame_clock_rest(const frame_clock *clock, double frame_s);
