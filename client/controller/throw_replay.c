#include "client/controller/throw_replay.h"

#include "client/present/picture_query.h"
#include "common/base/memory.h"
#include "common/dice/dice.h"

#include <stdlib.h>

#define SPEED 0.35
#define LEAD_IN_S 0.8 /* while the camera comes to the bowl */
#define LINGER_S 2.5
#define FRAME_MAX_S 0.25 /* a stalled frame skips nothing */

struct throw_replay {
    uint8_t table;
    screen_reroll outcome;
    dice_poses *ticks;
    size_t tick_count, capacity;
    double time_s;
    room_picture picture;
    view_snapshot poses;
};

static void keep_tick(throw_replay *self, const dice_state *state)
{
    self->ticks =
        memory_reserve(self->ticks, &self->capacity, self->tick_count + 1, sizeof *self->ticks);
    self->ticks[self->tick_count] = (dice_poses){0};
    dice_view(state, &self->ticks[self->tick_count++]);
}

throw_replay *throw_replay_create(const room_picture *picture, const results_throw *throw)
{
    const throw_result *result = &throw->result;
    if (!picture->level || !picture_has_bowl(picture, result->table) || !throw_can_replay(result))
        return NULL;
    throw_replay *self = memory_zeroed(1, sizeof *self);
    const bowl_site *bowl = &picture->layout->bowls[result->table];
    dice_solver *solver = dice_solver_create(&picture->layout->dice);
    dice_solver_set_bowl(solver, bowl, picture->level->solid,
                         table_set_prop(picture->tables, bowl->kind));
    dice_state state = {0};
    dice_report report = {0};
    dice_throw(solver, &state, result->origin.strength, result->origin.seed);
    for (keep_tick(self, &state); !report.finished; keep_tick(self, &state))
        dice_step(solver, &state, &report);
    dice_solver_destroy(solver);

    self->table = result->table;
    self->outcome = (screen_reroll){.throw_id = throw_id(throw), .outcome = report.outcome};
    memcpy(self->outcome.faces, report.faces, DICE_COUNT);
    self->outcome.same =
        report.outcome == result->outcome &&
        (report.outcome != THROW_SCORED || memcmp(report.faces, result->faces, DICE_COUNT) == 0);
    return self;
}

void throw_replay_destroy(throw_replay *self)
{
    if (self)
        free(self->ticks);
    free(self);
}

screen_reroll throw_replay_outcome(const throw_replay *self)
{
    return self->outcome;
}

const room_picture *throw_replay_show(throw_replay *self, const room_picture *live,
                                      double elapsed_s)
{
    self->time_s += fmin(elapsed_s, FRAME_MAX_S);
    size_t last = self->tick_count - 1;
    double tick = fmax(self->time_s - LEAD_IN_S, 0) * SPEED * TICK_HZ;
    if (tick > (double)last + LINGER_S * SPEED * TICK_HZ || !picture_has_bowl(live, self->table))
        return NULL;
    size_t before = MIN((size_t)tick, last);
    const dice_poses *from = &self->ticks[before], *to = &self->ticks[MIN(before + 1, last)];
    float share = (float)(tick - floor(tick));

    self->poses = *live->poses;
    dice_poses *shown = &self->poses.table_dice[self->table];
    *shown = *from;
    shown->visible = self->time_s > LEAD_IN_S;
    for (int i = 0; i < DICE_COUNT; i++)
        shown->dice[i] =
            (die_pose){v3_lerp(from->dice[i].position, to->dice[i].position, share),
                       quat_blend(from->dice[i].rotation, to->dice[i].rotation, share)};
    self->picture = *live;
    self->picture.poses = &self->poses;
    self->picture.viewed_table = self->table;
    return &self->picture;
}
