#include "client/controller/throw_replay.h"

#include "client/present/picture_query.h"
#include "client/present/wording.h"
#include "common/base/memory.h"
#include "common/dice/dice.h"

#include <stdlib.h>

#define SPEED 0.35
#define LEAD_IN_S 0.8 /* while the camera comes to the bowl */
#define LINGER_S 2.5
#define FRAME_MAX_S 0.25 /* a stalled frame skips nothing */

struct throw_replay {
    outbox *out;
    screen_reroll outcome;
    uint8_t table;
    dice_poses *ticks;
    size_t tick_count, capacity;

    bool showing, recording;
    double time_s;
    room_picture picture;
    view_snapshot poses;
};

throw_replay *throw_replay_create(outbox *out)
{
    throw_replay *self = memory_zeroed(1, sizeof *self);
    self->out = out;
    return self;
}

void throw_replay_destroy(throw_replay *self)
{
    free(self->ticks);
    free(self);
}

static void keep_tick(throw_replay *self, const dice_state *state)
{
    self->ticks =
        memory_reserve(self->ticks, &self->capacity, self->tick_count + 1, sizeof *self->ticks);
    self->ticks[self->tick_count] = (dice_poses){0};
    dice_view(state, &self->ticks[self->tick_count++]);
}

static void roll(throw_replay *self, const room_picture *picture, const results_throw *throw)
{
    const throw_result *result = &throw->result;
    const bowl_site *bowl = &picture->layout->bowls[result->table];
    dice_solver *solver = dice_solver_create(&picture->layout->dice);
    dice_solver_set_bowl(solver, bowl, picture->level->solid,
                         table_set_prop(picture->tables, bowl->kind));
    dice_state state = {0};
    dice_report report = {0};
    dice_throw(solver, &state, result->origin.strength, result->origin.seed);
    self->tick_count = 0;
    for (keep_tick(self, &state); !report.finished; keep_tick(self, &state))
        dice_step(solver, &state, &report);
    dice_solver_destroy(solver);

    self->table = result->table;
    self->outcome = (screen_reroll){.throw_id = throw_id(throw), .outcome = report.outcome};
    memcpy(self->outcome.faces, report.faces, DICE_COUNT);
    self->outcome.same =
        report.outcome == result->outcome &&
        (report.outcome != THROW_SCORED || memcmp(report.faces, result->faces, DICE_COUNT) == 0);
}

bool throw_replay_apply(throw_replay *self, const screen *s, ui_action action)
{
    const results_throw *throw = screen_find_throw(s, action.index);
    if (self->showing || !throw || !throw_can_replay(&throw->result))
        return false;
    if (!s->picture->level || !picture_has_bowl(s->picture, throw->result.table)) {
        outbox_toast(self->out,
                     s->picture->level ? SAY(REFUSAL_NO_SUCH_TABLE) : SAY(REROLL_NEEDS_LEVEL),
                     TONE_PLAIN);
        return false;
    }
    roll(self, s->picture, throw);
    if (action.kind == DO_RESIMULATE)
        return false;
    if (!self->outcome.same) {
        outbox_toast(self->out, SAY(REROLL_DIFFERS), TONE_ALERT);
        return false;
    }
    self->showing = true;
    self->time_s = 0;
    self->recording = action.kind == DO_SAVE_CLIP && s->abilities & SHELL_CAN_RECORD_CLIP;
    if (self->recording)
        outbox_ask(self->out, SHELL_START_CLIP, 0, "");
    throw_replay_update(self, s, 0);
    return true;
}

void throw_replay_stop(throw_replay *self, const screen *s)
{
    if (self->recording)
        outbox_ask(self->out, SHELL_END_CLIP, 0, file_name(s, TEXT_SLOW_MOTION, ""));
    self->showing = self->recording = false;
}

static dice_poses dice_at(const throw_replay *self, double tick)
{
    size_t last = self->tick_count - 1, before = MIN((size_t)tick, last);
    const dice_poses *from = &self->ticks[before], *to = &self->ticks[MIN(before + 1, last)];
    float share = (float)(tick - floor(tick));
    dice_poses blended = *from;
    blended.visible = tick > 0;
    for (int i = 0; i < DICE_COUNT; i++)
        blended.dice[i] =
            (die_pose){v3_lerp(from->dice[i].position, to->dice[i].position, share),
                       quat_blend(from->dice[i].rotation, to->dice[i].rotation, share)};
    return blended;
}

void throw_replay_update(throw_replay *self, const screen *s, double elapsed_s)
{
    if (!self->showing)
        return;
    self->time_s += fmin(elapsed_s, FRAME_MAX_S);
    double tick = fmax(self->time_s - LEAD_IN_S, 0) * SPEED * TICK_HZ;
    if (!s->picture || !picture_has_bowl(s->picture, self->table) ||
        tick > (double)self->tick_count + LINGER_S * SPEED * TICK_HZ) {
        throw_replay_stop(self, s);
        return;
    }
    self->poses = *s->picture->poses;
    self->poses.table_dice[self->table] = dice_at(self, tick);
    self->picture = *s->picture;
    self->picture.poses = &self->poses;
    self->picture.viewed_table = self->table;
}

screen_reroll throw_replay_outcome(const throw_replay *self)
{
    return self->outcome;
}

const room_picture *throw_replay_picture(const throw_replay *self)
{
    return self->showing ? &self->picture : NULL;
}
