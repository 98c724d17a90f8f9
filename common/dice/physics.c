#include "common/dice/physics.h"

#include "common/base/memory.h"

/* No step is longer, or moves or turns a die further. Its centre cannot then cross a wall that its
 * surface has not met, and the centre is what tells the two sides of a triangle apart. */
#define STEP_TIME_MAX 0.17f
#define STEP_TRAVEL_MAX 0.7f
#define STEP_TURN_MAX 0.4f

#define CONTACT_SLACK 0.03f
#define SPIN_DRAG 0.03f /* while touching; it stands for rolling and drilling friction */
#define ENERGY_ROUNDING 1e-5f
#define STILL_DISTANCE 0.02f
#define SLEEP_TIME 5.0f

enum { STEPS_MAX = 64, SLEEP_TICKS_MIN = 18, STIRRED_TICKS = 3 };

/* What one step knows of the dice. Sets are a bit a die. */
typedef struct {
    float time;
    uint32_t awake;
    die_frame frames[DICE_COUNT];
    float speeds[DICE_COUNT], spins[DICE_COUNT];
    float reaches[DICE_COUNT];
} step_plan;

dice_physics physics_from_config(const dice_config *config)
{
    float unit_m = config->size_m / 2;
    float tick = TICK_S * sqrtf(config->gravity_mps2 / unit_m);
    return (dice_physics){.unit_m = unit_m,
                          .unit_mps = sqrtf(config->gravity_mps2 * unit_m),
                          .tick = tick,
                          .friction = config->friction,
                          .restitution = config->restitution,
                          .sleep_ticks =
                              (uint32_t)MAX(round_to_int(SLEEP_TIME / tick), SLEEP_TICKS_MIN)};
}

static float kinetic_energy(const die_body *die)
{
    return v3_dot(die->velocity, die->velocity) / 2 +
           v3_dot(die->spin, die->spin) * (0.5f / DIE_INVERSE_INERTIA);
}

float die_energy(const die_body *die)
{
    return kinetic_energy(die) + die->position.y;
}

/* Returns the length, after shortening the vector to `most` if need be. */
static float hold_within(v3 *vector, float most)
{
    float length = v3_length(*vector);
    if (length > most)
        *vector = v3_scale(*vector, most / length);
    return min_f(length, most);
}

/* Chooses the step's length so that equal steps would use up the `remaining` time. */
static void plan_step(const dice_physics *physics, dice_bodies *bodies, float remaining,
                      step_plan *plan)
{
    float rate = 1 / STEP_TIME_MAX, rate_max = STEPS_MAX / physics->tick;
    plan->awake = 0;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_body *die = &bodies->dice[i];
        plan->frames[i] = die_frame_of(die);
        plan->speeds[i] = hold_within(&die->velocity, rate_max * STEP_TRAVEL_MAX);
        plan->spins[i] = hold_within(&die->spin, rate_max * STEP_TURN_MAX);
        rate = max_f(rate, max_f(plan->speeds[i] * (1 / STEP_TRAVEL_MAX),
                                 plan->spins[i] * (1 / STEP_TURN_MAX)));
        if (die->still_ticks < physics->sleep_ticks)
            plan->awake |= 1u << i;
    }
    float time = plan->time = remaining / (float)(floor_to_int(remaining * rate) + 1);
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        plan->reaches[i] =
            CONTACT_SLACK + (plan->speeds[i] + time + plan->spins[i] * DIE_CORNER_RADIUS) * time;
}

static bool touch_pair(const dice_bodies *bodies, const step_plan *plan, uint32_t a, uint32_t b,
                       manifold *found)
{
    /* Even dice that fly together can meet, when something stops the one in front. */
    float speed = max_f(v3_distance(bodies->dice[a].velocity, bodies->dice[b].velocity),
                        max_f(plan->speeds[a], plan->speeds[b]) / 2);
    found->reach = CONTACT_SLACK +
                   (speed + (plan->spins[a] + plan->spins[b]) * DIE_CORNER_RADIUS) * plan->time;
    v3 apart = v3_sub(bodies->dice[a].position, bodies->dice[b].position);
    float range = 2 * DIE_CORNER_RADIUS + found->reach;
    if (v3_dot(apart, apart) > range * range)
        return false;
    found->die = plan->frames[a];
    found->count = 0;
    manifold_add_die(found, &plan->frames[b]);
    return found->count > 0;
}

/* A die that a moving one touches stays awake long enough to find out whether it lost its rest. */
static void stir(const dice_physics *physics, die_body *die, const die_body *neighbour)
{
    if (neighbour->still_ticks == 0)
        die->still_ticks = MIN(die->still_ticks, physics->sleep_ticks - STIRRED_TICKS);
}

/* Wakes every die that an awake one touches, and so on through a heap. */
static void touch_dice(const dice_physics *physics, dice_bodies *bodies, step_plan *plan,
                       contact_list *contacts)
{
    manifold found;
    for (uint32_t done = 0; done != plan->awake;) {
        uint32_t next = (uint32_t)__builtin_ctz(plan->awake & ~done);
        done |= 1u << next;
        for (uint32_t other = 0; other < DICE_COUNT; other++) {
            uint32_t a = MIN(next, other), b = MAX(next, other);
            if (done >> other & 1 || !touch_pair(bodies, plan, a, b, &found))
                continue;
            contacts_add_pair(contacts, bodies, &found, a, b);
            plan->awake |= 1u << other;
            stir(physics, &bodies->dice[a], &bodies->dice[b]);
            stir(physics, &bodies->dice[b], &bodies->dice[a]);
            /* A blow can hand on half of the faster die's speed within this step. */
            plan->reaches[a] = max_f(plan->reaches[a], plan->reaches[b] / 2);
            plan->reaches[b] = max_f(plan->reaches[b], plan->reaches[a] / 2);
        }
    }
}

static void touch_static_mesh(const dice_static_mesh *mesh, const step_plan *plan,
                              contact_list *contacts)
{
    manifold found[DICE_COUNT];
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        found[i].die = plan->frames[i];
        found[i].reach = plan->reaches[i];
        found[i].count = 0;
        if (plan->awake >> i & 1)
            static_mesh_touch(mesh, &found[i]);
    }
    contacts_add_static_mesh(contacts, found);
}

static void advance(die_body *die, bool pressed, float time)
{
    v3 shift = v3_scale(die->velocity, time);
    if (!pressed)
        shift.y += time * time / 2; /* which makes free flight an exact parabola */
    die_move(die, shift, v3_scale(die->spin, time));
    if (pressed)
        die->spin = v3_scale(die->spin, 1 - SPIN_DRAG * time);
}

/* Rebounds at several points at once can make energy, as can lifting a die out of an overlap. */
static void shed_gained_energy(dice_bodies *bodies, uint32_t pressed, const float *before)
{
    float gained = 0, kinetic = 0;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        if (pressed >> i & 1) {
            gained += die_energy(&bodies->dice[i]) - before[i];
            kinetic += kinetic_energy(&bodies->dice[i]);
        }
    }
    if (!(gained > ENERGY_ROUNDING && kinetic > 0))
        return;
    float share = sqrtf(max_f(1 - gained / kinetic, 0));
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        if (pressed >> i & 1) {
            bodies->dice[i].velocity = v3_scale(bodies->dice[i].velocity, share);
            bodies->dice[i].spin = v3_scale(bodies->dice[i].spin, share);
        }
    }
}

static void take_step(const dice_physics *physics, const step_plan *plan, contact_list *contacts,
                      dice_bodies *bodies, dice_blows *blows)
{
    float energies[DICE_COUNT];
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        energies[i] = die_energy(&bodies->dice[i]);
        if (plan->awake >> i & 1)
            bodies->dice[i].velocity.y -= plan->time;
    }
    uint32_t pressed = contacts_hold(contacts, bodies, physics->friction, plan->time);
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        if (plan->awake >> i & 1)
            advance(&bodies->dice[i], pressed >> i & 1, plan->time);
    contacts_rebound(contacts, bodies, physics->friction, physics->restitution, plan->time, blows);
    pressed |= contacts_separate(contacts, bodies);
    shed_gained_energy(bodies, pressed, energies);
}

/* Stillness goes by distance, not speed: a die that teeters slowly is still on its way. */
static void count_stillness(const dice_physics *physics, die_body *die)
{
    v3 drift = v3_sub(die->position, die->anchor_position);
    quat turn = quat_mul(die->rotation, quat_conjugate(die->anchor_rotation));
    float squared =
        v3_dot(drift, drift) + 4 * (turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    if (squared > STILL_DISTANCE * STILL_DISTANCE) {
        die->anchor_position = die->position;
        die->anchor_rotation = die->rotation;
        die->still_ticks = 0;
    } else if (++die->still_ticks >= physics->sleep_ticks) {
        die->still_ticks = physics->sleep_ticks;
        die->velocity = die->spin = (v3){0};
    }
}

dice_blows physics_tick(const dice_physics *physics, const dice_static_mesh *mesh,
                        contact_list *scratch, dice_bodies *bodies)
{
    dice_blows blows = {0};
    float remaining = physics->tick;
    while (remaining > 0) {
        step_plan plan;
        plan_step(physics, bodies, remaining, &plan);
        scratch->count = 0;
        touch_dice(physics, bodies, &plan, scratch);
        touch_static_mesh(mesh, &plan, scratch);
        take_step(physics, &plan, scratch, bodies, &blows);
        remaining -= plan.time;
    }
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        count_stillness(physics, &bodies->dice[i]);
    return blows;
}

bool physics_at_rest(const dice_physics *physics, const dice_bodies *bodies)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        if (bodies->dice[i].still_ticks < physics->sleep_ticks)
            return false;
    return true;
}
