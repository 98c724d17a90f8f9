#include "client/session/live/track.h"

#include "client/session/live/tick_clock.h"

#define INTERVAL_TICKS_MOST 45.0f
#define COAST_TICKS_LEAST 20.0f
#define COAST_RISE_TICKS 4.0f /* no floor is looked for, so a fall is not carried far */
#define LEAP_TICKS 120.0
#define FADE_PER_S 4.0f
#define FADED_ERROR_MOST_M 20.0f
#define SET_OFF_MPS_LEAST 2.0f

static bool at_rest(const player_pose *pose)
{
    return v3_within(pose->velocity, 0);
}

static bool continuous(const player_pose *a, const player_pose *b)
{
    return a->flags & b->flags & POSE_PRESENT && a->teleports == b->teleports;
}

/* A cubic through both poses. Next to a stop its tangent is shortened, or it would overshoot. */
static player_pose blend(const player_pose *a, const player_pose *b, float span_s, float t)
{
    v3 chord = v3_sub(b->feet, a->feet);
    v3 leaving = v3_scale(a->velocity, span_s), arriving = v3_scale(b->velocity, span_s);
    float tangent = v3_length(v3_add(leaving, arriving)), tangent_most = 3 * v3_length(chord);
    if ((at_rest(a) || at_rest(b)) && tangent > tangent_most) {
        leaving = v3_scale(leaving, tangent_most / tangent);
        arriving = v3_scale(arriving, tangent_most / tangent);
    }
    if ((a->flags | b->flags) & POSE_GROUNDED)
        leaving.y = arriving.y = chord.y;

    player_pose pose = t < 0.5f ? *a : *b;
    pose.feet = v3_add_scaled(a->feet, chord, t * t * (3 - 2 * t));
    pose.feet = v3_add_scaled(pose.feet, leaving, t * (1 - t) * (1 - t));
    pose.feet = v3_add_scaled(pose.feet, arriving, t * t * (t - 1));
    pose.velocity = v3_lerp(a->velocity, b->velocity, t);
    pose.facing = heading_blend(a->facing, b->facing, t);
    return pose;
}

/* At full speed for as long as a lost packet or two would explain, and then slowing to a stop. */
static player_pose coast(const player_pose *last, float ticks, float interval_ticks)
{
    float steady = max_f(COAST_TICKS_LEAST, 2 * interval_ticks);
    float pace = ticks > steady ? expf(1 - ticks / steady) : 1;
    float covered = ticks > steady ? steady * (2 - pace) : ticks;
    player_pose pose = *last;
    pose.feet = v3_add_scaled(last->feet, last->velocity, covered * TICK_S);
    pose.feet.y = last->feet.y + last->velocity.y * min_f(ticks, COAST_RISE_TICKS) * TICK_S;
    pose.velocity = v3_scale(last->velocity, pace);
    return pose;
}

static player_pose pose_at(const track *t, double tick)
{
    uint32_t next = t->count;
    while (next > 0 && t->samples[next - 1].tick > tick)
        next--;
    if (next == 0)
        return t->samples[0].pose;

    const track_sample *a = &t->samples[next - 1];
    float since = (float)(tick - a->tick);
    if (next == t->count || !continuous(&a->pose, &a[1].pose))
        return coast(&a->pose, since, t->interval_ticks);
    float span = (float)(a[1].tick - a->tick);
    return blend(&a->pose, &a[1].pose, span * TICK_S, since / span);
}

static void hide_change(track *t, const player_pose *before)
{
    player_pose after = pose_at(t, t->tick);
    t->error = v3_add(t->error, v3_sub(before->feet, after.feet));
    if (!t->drawn || !continuous(before, &after) || v3_length(t->error) > FADED_ERROR_MOST_M)
        t->error = (v3){0};
}

static void insert(track *t, uint32_t tick, player_pose pose)
{
    uint32_t at = t->count;
    while (at > 0 && t->samples[at - 1].tick > tick)
        at--;
    if (at > 0 && t->samples[at - 1].tick == tick)
        return;
    if (t->count < TRACK_SAMPLES) {
        memmove(t->samples + at + 1, t->samples + at, (t->count++ - at) * sizeof *t->samples);
        t->samples[at] = (track_sample){tick, pose};
    } else if (at > 0) {
        memmove(t->samples, t->samples + 1, (at - 1) * sizeof *t->samples);
        t->samples[at - 1] = (track_sample){tick, pose};
    }
}

/* Someone at rest is not sent, so the gap before their next pose was mostly spent standing. */
static void note_gap(track *t, uint32_t tick, const player_pose *pose, uint32_t period_ticks)
{
    track_sample last = t->samples[t->count - 1];
    if (tick <= last.tick || !continuous(&last.pose, pose))
        return;
    float gap = min_f((float)(tick - last.tick), INTERVAL_TICKS_MOST);
    if (!at_rest(&last.pose)) {
        t->interval_ticks = lerp_f(t->interval_ticks, gap, gap > t->interval_ticks ? 0.4f : 0.15f);
        return;
    }
    float speed_mps = max_f(v3_length(pose->velocity), SET_OFF_MPS_LEAST);
    float under_way = 1.5f * v3_distance(last.pose.feet, pose->feet) / speed_mps * TICK_HZ;
    insert(t, tick - (uint32_t)min_f(max_f(under_way, (float)period_ticks), gap), last.pose);
}

void track_add(track *t, uint32_t tick, const player_pose *pose, uint32_t period_ticks)
{
    player_pose before = pose_at(t, t->tick);
    if (t->count > 0)
        note_gap(t, tick, pose, period_ticks);
    insert(t, tick, *pose);
    hide_change(t, &before);
}

player_pose track_advance(track *t, double tick, double elapsed_ticks, uint32_t period_ticks)
{
    if (t->count == 0)
        return (player_pose){0};
    double target = tick - max_f(t->interval_ticks - (float)period_ticks, 0);
    player_pose before = pose_at(t, t->tick);
    t->tick = t->drawn ? tick_clock_follow(t->tick, elapsed_ticks, target, LEAP_TICKS) : target;
    t->drawn = true;

    player_pose pose = pose_at(t, t->tick);
    float kept = continuous(&before, &pose) ? expf(-FADE_PER_S * TICK_S * (float)elapsed_ticks) : 0;
    t->error = v3_within(t->error, 1e-4f) ? (v3){0} : v3_scale(t->error, kept);
    pose.feet = v3_add(pose.feet, t->error);
    return pose;
}
