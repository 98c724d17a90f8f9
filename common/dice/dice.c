#include "common/dice/dice.h"

#include "common/base/memory.h"
#include "common/dice/hand.h"
#include "common/dice/physics.h"

#include <stdlib.h>

#define TIMEOUT 400.0f /* in die units: 20 s for the default die */
/* A lost die gets a tenth of that to land, if there is anything to land on. */
#define LOST_SHARE 10
#define STATE_VALUE_MAX 1e7f

enum { CACHED_TRIANGLES = 1 << 17, TIMEOUT_TICKS_MIN = 20 * TICK_HZ };

struct dice_solver {
    dice_physics physics;
    uint32_t timeout_ticks;
    dice_static_mesh *mesh;
    bowl_interior interior;
};

dice_solver *dice_solver_create(const dice_config *config)
{
    dice_solver *solver = memory_zeroed(1, sizeof *solver);
    solver->physics = physics_from_config(config);
    solver->timeout_ticks =
        (uint32_t)clamp_f(TIMEOUT / solver->physics.tick, TIMEOUT_TICKS_MIN, DICE_THROW_TICKS_MAX);
    solver->mesh = static_mesh_create(CACHED_TRIANGLES);
    return solver;
}

dice_solver *dice_solver_share(dice_solver *first)
{
    dice_solver *solver = memory_copy(first, sizeof *first);
    solver->mesh = static_mesh_share(first->mesh);
    return solver;
}

void dice_solver_destroy(dice_solver *solver)
{
    if (!solver)
        return;
    static_mesh_destroy(solver->mesh);
    free(solver);
}

void dice_solver_set_bowl(dice_solver *solver, const bowl_site *site, const octree *solid,
                          const table_prop *table)
{
    float unit_m = solver->physics.unit_m;
    static_mesh_set(solver->mesh, table && table->kind == site->kind ? table->for_dice : NULL,
                    site->kind == BOWL_NONE ? NULL : solid, site->origin, unit_m,
                    bowl_interior_region(site, unit_m));
    solver->interior = bowl_interior_measure(site, unit_m, solver->mesh);
}

void dice_throw(const dice_solver *solver, dice_state *state, uint32_t strength,
                const uint8_t seed[THROW_SEED_BYTES])
{
    random_state facing = random_from_bytes(seed);
    *state = (dice_state){.rolling = true,
                          .unit_m = solver->physics.unit_m,
                          .random = random_from_bytes(seed + THROW_SEED_BYTES / 2)};
    hand_throw(&solver->interior, (float)MIN(strength, STRENGTH_FULL) / STRENGTH_FULL, &facing,
               &state->random, &state->bodies);
}

void dice_release(const dice_solver *solver, dice_state *state, const die_release dice[DICE_COUNT])
{
    const dice_physics *physics = &solver->physics;
    *state = (dice_state){.rolling = true,
                          .taps = DICE_TAPS_MAX,
                          .unit_m = physics->unit_m,
                          .random = random_from_seed(0)};
    for (int i = 0; i < DICE_COUNT; i++)
        state->bodies.dice[i] =
            (die_body){.position = v3_scale(dice[i].pose.position, 1 / physics->unit_m),
                       .rotation = quat_unit(dice[i].pose.rotation),
                       .velocity = v3_scale(dice[i].velocity, 1 / physics->unit_mps),
                       .spin = v3_scale(dice[i].spin, physics->unit_m / physics->unit_mps)};
}

static void report_impacts(const dice_solver *solver, const float *speeds, bool against_die,
                           dice_report *report)
{
    for (int i = 0; i < DICE_COUNT; i++) {
        if (speeds[i] == 0)
            continue;
        float strength = clamp_f(255 * speeds[i] / hand_hardest_landing(&solver->interior), 1, 255);
        report->impacts[report->impact_count++] =
            (dice_impact){(uint8_t)i, against_die, (uint8_t)strength};
    }
}

static void finish(dice_state *state, throw_outcome outcome, dice_report *report)
{
    state->rolling = false;
    report->finished = true;
    report->outcome = outcome;
    report->taps = (uint8_t)state->taps;
    for (int i = 0; i < DICE_COUNT; i++)
        report->faces[i] = die_top_face(&state->bodies.dice[i]);
}

static void judge_at_rest(const dice_solver *solver, dice_state *state, dice_report *report)
{
    uint32_t cocked = dice_cocked(&state->bodies);
    if (!bowl_interior_holds(&solver->interior, solver->mesh, &state->bodies)) {
        finish(state, THROW_OUT, report);
    } else if (!cocked) {
        finish(state, THROW_SCORED, report);
    } else if (state->taps == DICE_TAPS_MAX) {
        finish(state, THROW_COCKED, report);
    } else {
        hand_tap(&solver->interior, cocked, state->taps++, &state->random, &state->bodies);
        report->tapped = true;
    }
}

static bool any_lost(const dice_solver *solver, const dice_state *state)
{
    for (int i = 0; i < DICE_COUNT; i++)
        if (bowl_interior_lost(&solver->interior, &state->bodies.dice[i]))
            return true;
    return false;
}

void dice_step(dice_solver *solver, dice_state *state, dice_report *report)
{
    *report = (dice_report){0};
    if (!state->rolling)
        return;
    dice_blows blows = physics_tick(&solver->physics, solver->mesh, &state->bodies);
    report_impacts(solver, blows.on_mesh, false, report);
    report_impacts(solver, blows.on_die, true, report);
    state->ticks++;
    state->ticks_lost = any_lost(solver, state) ? state->ticks_lost + 1 : 0;

    if (physics_at_rest(&solver->physics, &state->bodies))
        judge_at_rest(solver, state, report);
    else if (state->ticks_lost >= solver->timeout_ticks / LOST_SHARE)
        finish(state, THROW_OUT, report);
    else if (state->ticks >= solver->timeout_ticks)
        finish(state, state->ticks_lost ? THROW_OUT : THROW_TIMEOUT, report);
}

dice_report dice_simulate(const dice_config *config, const bowl_site *site, const octree *solid,
                          const table_prop *table, const throw_origin *origin)
{
    dice_solver *solver = dice_solver_create(config);
    dice_solver_set_bowl(solver, site, solid, table);
    dice_state state;
    dice_report report;
    dice_throw(solver, &state, origin->strength, origin->seed);
    do
        dice_step(solver, &state, &report);
    while (!report.finished);
    dice_solver_destroy(solver);
    return report;
}

bool dice_rolling(const dice_state *state)
{
    return state->rolling;
}

void dice_view(const dice_state *state, dice_poses *poses)
{
    poses->visible = state->unit_m > 0;
    poses->moving = state->rolling;
    for (int i = 0; i < DICE_COUNT; i++) {
        const die_body *die = &state->bodies.dice[i];
        poses->dice[i] = (die_pose){v3_scale(die->position, state->unit_m),
                                    poses->visible ? die->rotation : QUAT_IDENTITY};
    }
}

static bool body_valid(const die_body *die, bool thrown)
{
    float length = quat_dot(die->rotation, die->rotation);
    return v3_within(die->position, STATE_VALUE_MAX) && v3_within(die->velocity, STATE_VALUE_MAX) &&
           v3_within(die->spin, STATE_VALUE_MAX) &&
           v3_within(die->anchor_position, STATE_VALUE_MAX) &&
           abs_f(length - (thrown ? 1.0f : 0.0f)) < 0.001f &&
           quat_dot(die->anchor_rotation, die->anchor_rotation) < 1.001f;
}

bool dice_state_valid(const dice_state *state)
{
    bool thrown = state->unit_m > 0;
    bool valid = state->rolling <= (uint32_t)thrown && state->taps <= DICE_TAPS_MAX &&
                 state->ticks <= DICE_THROW_TICKS_MAX && state->ticks_lost <= state->ticks &&
                 state->unit_m >= 0 && state->unit_m <= 1 &&
                 state->bodies.load_count <= DICE_LOADS_MAX;
    for (int i = 0; i < DICE_COUNT; i++)
        valid = valid && body_valid(&state->bodies.dice[i], thrown);
    for (int i = 0; i < DICE_LOADS_MAX; i++)
        valid = valid && v3_within(state->bodies.loads[i].force, STATE_VALUE_MAX);
    return valid;
}
