/* Another player, drawn smoothly from poses that come at any rate, late, or not at all.
 *
 * Each track has its own clock, which runs further behind the less often its player is sent. When
 * the poses run out it carries on in a straight line, and whenever news changes where the player
 * should be drawn, the difference fades away instead of showing. */
#pragma once

#include "common/model/view.h"

enum { TRACK_SAMPLES = 20 };

typedef struct {
    uint32_t tick;
    player_pose pose;
} track_sample;

/* Zero is empty. */
typedef struct {
    track_sample samples[TRACK_SAMPLES]; /* oldest first */
    uint32_t count;
    float interval_ticks; /* between poses lately */
    bool drawn;
    double tick;
    v3 error;
} track;

/* Poses may come in any order. `period_ticks` is the time between snapshots. */
void track_add(track *t, uint32_t tick, const player_pose *pose, uint32_t period_ticks);
/* `tick` is where a player who is in every snapshot should be drawn now. */
player_pose track_advance(track *t, double tick, double elapsed_ticks, uint32_t period_ticks);

/* One that is not present, while the track is empty. */
static inline const player_pose *track_latest(const track *t)
{
    return &t->samples[t->count ? t->count - 1 : 0].pose;
}

static inline uint16_t heading_blend(uint16_t from, uint16_t to, float fraction)
{
    return (uint16_t)(from + round_to_int((float)(int16_t)(to - from) * fraction));
}
