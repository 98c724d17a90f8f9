#include "client/session/session_internal.h"

#include "client/session/live/tick_clock.h"
#include "common/base/memory.h"

#include <stdlib.h>

#define STANDING_MPS_MOST 1.0f

void display_destroy(display *shown)
{
    if (!shown)
        return;
    table_destroy(shown->table);
    prediction_free(&shown->prediction);
    free(shown->tracks);
    free(shown);
}

void display_begin(session *s)
{
    display *shown = s->display;
    shown->ready = shown->ready && s->lost_ns;
    table_destroy(shown->table);
    shown->table = table_create(s->setup.die_size_m);
    free(shown->tracks);
    shown->tracks = NULL;
    shown->track_capacity = 0;
    memset(&shown->dice, 0, sizeof shown->dice);
    prediction_begin(&shown->prediction, &s->setup.character,
                     table_character_scene(shown->table, &s->setup.bowl, s->level->solid));
}

void display_add_pose(session *s, uint16_t slot, uint32_t tick, const player_pose *pose)
{
    display *shown = s->display;
    size_t had = shown->track_capacity;
    if (slot >= had) {
        shown->tracks =
            memory_reserve(shown->tracks, &shown->track_capacity, slot + 1u, sizeof(track));
        memset(shown->tracks + had, 0, (shown->track_capacity - had) * sizeof(track));
    }
    track_add(&shown->tracks[slot], tick, pose, s->stream.period_ticks);
}

static void find_bystanders(session *s, v3 feet)
{
    display *shown = s->display;
    prediction *self = &shown->prediction;
    const character_config *body = &s->setup.character;
    float lead_s =
        (float)(self->tick - MIN(self->tick, s->stream.tick) + SNAPSHOT_PERIOD_TICKS_MAX) * TICK_S;
    float reach_m = 2 * body->radius_m + body->run_speed_mps * lead_s;
    size_t slot_count = body->collide_players ? MIN(shown->track_capacity, s->roster_count) : 0;

    self->bystander_count = 0;
    for (size_t slot = 0; slot < slot_count && self->bystander_count < BYSTANDERS_MAX; slot++) {
        const player_pose *other = track_latest(&shown->tracks[slot]);
        if (slot != s->status.slot && other->flags & POSE_PRESENT &&
            v3_within(other->velocity, STANDING_MPS_MOST) &&
            v3_distance(other->feet, feet) < reach_m)
            self->bystanders[self->bystander_count++] = other->feet;
    }
}

/* A room whose characters have another form is still playable, without prediction. */
float display_correct(session *s, const snapshot_head *head, bool teleported)
{
    character_state exact;
    memcpy(&exact, head->own.words, sizeof exact);
    if (s->no_predict || s->status.slot == SLOT_NONE || !head->own.present ||
        head->own.word_count * 4 != sizeof exact || !character_state_valid(&exact))
        return 0;
    find_bystanders(s, character_feet(&exact));
    return prediction_correct(&s->display->prediction, &s->stream.inputs, head->tick, &exact,
                              teleported);
}

static void place_self(session *s, uint64_t now_ns, float elapsed_s)
{
    prediction *self = &s->display->prediction;
    const stream *flow = &s->stream;
    if (!self->started || s->status.slot >= s->roster_count)
        return;
    double clock = flow->input_clock + ticks_of_ns(now_ns - flow->input_clock_ns);
    player_pose *pose = &s->display->poses.players[s->status.slot];
    pose->teleports = flow->own_pose.teleports;
    prediction_pose(self, clamp_f((float)(clock - self->tick), 0, 1), elapsed_s, pose);
}

static void compose(session *s, uint64_t now_ns)
{
    display *shown = s->display;
    stream *flow = &s->stream;
    double elapsed_ticks = shown->ready ? ticks_of_ns(now_ns - shown->drawn_ns) : 0;
    shown->ready = true;
    shown->drawn_ns = now_ns;
    stream_advance_view_clock(flow, now_ns);
    session_show_due_game(s);

    view_snapshot *poses = &shown->poses;
    poses->tick = (uint32_t)fmin(fmax(flow->view_clock, 0), UINT32_MAX);
    poses->epoch = s->setup.epoch;
    poses->dice = dice_track_at(&shown->dice, flow->view_clock);
    poses->slot_count = (uint32_t)s->roster_count;
    for (uint32_t slot = 0; slot < poses->slot_count; slot++) {
        poses->players[slot] = (player_pose){0};
        if (slot < shown->track_capacity && s->roster[slot].in_use)
            poses->players[slot] = track_advance(&shown->tracks[slot], flow->view_clock,
                                                 elapsed_ticks, flow->period_ticks);
    }
    place_self(s, now_ns, (float)elapsed_ticks * TICK_S);
}

bool session_picture(session *s, uint64_t now_ns, room_picture *picture)
{
    display *shown = s->display;
    if (!shown || !s->level)
        return false;
    if (s->phase == PHASE_LIVE)
        compose(s, MAX(now_ns, MAX(s->now_ns, shown->drawn_ns)));
    else if (s->status.state != SESSION_RECONNECTING || !shown->ready)
        return false;
    *picture = (room_picture){.setup = &s->setup,
                              .level = s->level,
                              .die_model = s->die_model,
                              .table = shown->table,
                              .game = &shown->game,
                              .roster = s->roster,
                              .poses = &shown->poses,
                              .self = s->status.slot < shown->poses.slot_count ? s->status.slot
                                                                               : SLOT_NONE};
    return true;
}
