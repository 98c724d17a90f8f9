#include "common/base/memory.h"
#include "common/dice/contact.h"
#include "common/dice/steps.h"

/* No step is longer, or moves or turns a die further. Its centre cannot then cross a wall that its
 * surface has not met, and the centre is what tells the two sides of a triangle apart. */
#define STEP_TIME_MAX 0.17f
#define STEP_TRAVEL_MAX 0.7f
#define STEP_TURN_MAX 0.4f

#define CONTACT_SLACK 0.03f
#define SPIN_DRAG 0.03f /* while touching; it stands for rolling and drilling friction */
#define ENERGY_ROUNDING 1e-5f

enum { STEPS_MAX = 64, STIRRED_TICKS = 3 };

/* A number for each die, with room for the spare lanes. */
typedef float die_numbers[DIE_GROUPS * LANES];

/* What one step knows of the dice. */
typedef struct {
    float time;
    uint32_t awake;
    die_numbers speeds, spins;
    manifold on_mesh[DICE_COUNT]; /* each with its die's frame and reach */
} step_plan;

static void read_dice(const dice_bodies *bodies, die_groups *dice)
{
    *dice = (die_groups){0};
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        const die_body *die = &bodies->dice[i];
        group_pose *pose = &dice->poses[group_of(i)];
        group_motion *motion = &dice->motions[group_of(i)];
        lanes3_put(&pose->position, i % LANES, die->position);
        lanes3_put(&pose->rotation_xyz, i % LANES,
                   (v3){die->rotation.x, die->rotation.y, die->rotation.z});
        pose->rotation_w[i % LANES] = die->rotation.w;
        lanes3_put(&motion->linear, i % LANES, die->velocity);
        lanes3_put(&motion->angular, i % LANES, die->spin);
    }
}

LANES_INLINE void write_pose(const die_groups *dice, uint32_t i, die_body *die)
{
    const group_pose *pose = &dice->poses[group_of(i)];
    v3 xyz = lanes3_get(&pose->rotation_xyz, i % LANES);
    die->position = lanes3_get(&pose->position, i % LANES);
    die->rotation = (quat){xyz.x, xyz.y, xyz.z, pose->rotation_w[i % LANES]};
}

static void write_dice(const die_groups *dice, dice_bodies *bodies)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_body *die = &bodies->dice[i];
        write_pose(dice, i, die);
        die->velocity = lanes3_get(&dice->motions[group_of(i)].linear, i % LANES);
        die->spin = lanes3_get(&dice->motions[group_of(i)].angular, i % LANES);
    }
}

/* Returns the lengths, after shortening the vectors to `most` if need be. */
LANES_INLINE lanes hold_within(lanes3 *vector, float most)
{
    lanes length = lanes3_length(*vector);
    if (lanes_bits(length > most))
        *vector = lanes3_select(length > most, lanes3_scale(*vector, most / length), *vector);
    return lanes_min(length, lanes_all(most));
}

/* Chooses the step's length so that equal steps would use up the `remaining` time. */
static void plan_step(const dice_physics *physics, const dice_bodies *bodies, die_groups *dice,
                      float remaining, step_plan *plan)
{
    float rate = 1 / STEP_TIME_MAX, rate_max = STEPS_MAX / physics->tick;
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        group_motion *motion = &dice->motions[group];
        lanes_store(plan->speeds + group * LANES,
                    hold_within(&motion->linear, rate_max * STEP_TRAVEL_MAX));
        lanes_store(plan->spins + group * LANES,
                    hold_within(&motion->angular, rate_max * STEP_TURN_MAX));
    }
    plan->awake = 0;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        rate = max_f(rate, max_f(plan->speeds[i] * (1 / STEP_TRAVEL_MAX),
                                 plan->spins[i] * (1 / STEP_TURN_MAX)));
        plan->awake |= (uint32_t)(bodies->dice[i].still_ticks < physics->sleep_ticks) << i;
    }
    float time = plan->time = remaining / (float)(floor_to_int(remaining * rate) + 1);
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_body die;
        write_pose(dice, i, &die);
        float fastest = plan->speeds[i] + time + plan->spins[i] * DIE_CORNER_RADIUS;
        manifold_begin(&plan->on_mesh[i], die_frame_of(&die), CONTACT_SLACK + fastest * time);
    }
}

/* Returns the dice that could meet one die in this step, and gives the reach to each. */
LANES_INLINE uint32_t dice_in_range(const die_groups *dice, const step_plan *plan, uint32_t die,
                                    die_numbers reaches)
{
    lanes3 centre = lanes3_all(plan->on_mesh[die].die.centre);
    lanes3 velocity = lanes3_all(lanes3_get(&dice->motions[group_of(die)].linear, die % LANES));
    uint32_t in_range = 0;
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        uint32_t first = group * LANES;
        /* Even dice that fly together can meet, when something stops the one in front. */
        lanes faster = lanes_max(lanes_load(plan->speeds + first), lanes_all(plan->speeds[die]));
        lanes speed = lanes_max(lanes3_length(lanes3_sub(dice->motions[group].linear, velocity)),
                                faster / 2.0f);
        lanes spin = lanes_load(plan->spins + first) + plan->spins[die];
        lanes reach = CONTACT_SLACK + (speed + spin * DIE_CORNER_RADIUS) * plan->time;
        lanes_store(reaches + first, reach);
        lanes3 apart = lanes3_sub(dice->poses[group].position, centre);
        lanes range = 2 * DIE_CORNER_RADIUS + reach;
        in_range |= lanes_bits(lanes3_dot(apart, apart) <= range * range) << first;
    }
    return in_range & ALL_DICE;
}

/* A die that a moving one touches stays awake long enough to find out whether it lost its rest. */
static void stir(const dice_physics *physics, die_body *die, const die_body *neighbour)
{
    if (neighbour->still_ticks == 0)
        die->still_ticks = MIN(die->still_ticks, physics->sleep_ticks - STIRRED_TICKS);
}

static bool touch_pair(step_plan *plan, uint32_t a, uint32_t b, float reach, contact_list *contacts)
{
    manifold *own = &plan->on_mesh[a], *other = &plan->on_mesh[b], found;
    manifold_begin(&found, own->die, reach);
    LANES_NAME(manifold_add_die)(&found, &other->die);
    if (found.count == 0)
        return false;
    v3 apart = v3_sub(own->die.centre, other->die.centre);
    LANES_NAME(contacts_add_pair)(contacts, &found, a, b, apart);
    /* A blow can hand on half of the faster die's speed within this step. */
    own->reach = max_f(own->reach, other->reach / 2);
    other->reach = max_f(other->reach, own->reach / 2);
    return true;
}

/* Wakes every die that an awake one touches, and so on through a heap. */
static void touch_dice(const dice_physics *physics, dice_bodies *bodies, const die_groups *dice,
                       step_plan *plan, contact_list *contacts)
{
    for (uint32_t done = 0; done != plan->awake;) {
        uint32_t next = (uint32_t)__builtin_ctz(plan->awake & ~done);
        done |= 1u << next;
        die_numbers reaches;
        for (uint32_t left = dice_in_range(dice, plan, next, reaches) & ~done; left;
             left &= left - 1) {
            uint32_t other = (uint32_t)__builtin_ctz(left);
            uint32_t a = MIN(next, other), b = MAX(next, other);
            if (!touch_pair(plan, a, b, reaches[other], contacts))
                continue;
            plan->awake |= 1u << other;
            stir(physics, &bodies->dice[a], &bodies->dice[b]);
            stir(physics, &bodies->dice[b], &bodies->dice[a]);
        }
    }
}

LANES_INLINE lanes kinetic_energy(const group_motion *motion)
{
    return lanes3_dot(motion->linear, motion->linear) / 2.0f +
           lanes3_dot(motion->angular, motion->angular) * (0.5f / DIE_INVERSE_INERTIA);
}

LANES_INLINE void advance(group_pose *pose, group_motion *motion, lanes_mask awake,
                          lanes_mask pressed, float time)
{
    lanes3 shift = lanes3_scale(motion->linear, lanes_all(time));
    /* This makes free flight an exact parabola. */
    shift.y = lanes_select(pressed, shift.y, shift.y + time * time / 2);
    group_move(pose, awake, shift, lanes3_scale(motion->angular, lanes_all(time)));
    lanes3 slowed = lanes3_scale(motion->angular, lanes_all(1 - SPIN_DRAG * time));
    motion->angular = lanes3_select(awake & pressed, slowed, motion->angular);
}

/* Rebounds at several points at once can make energy, as can lifting a die out of an overlap. */
static void shed_gained_energy(die_groups *dice, uint32_t pressed, const lanes *before)
{
    die_numbers gains, energies;
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        lanes_mask counted = group_mask(pressed, group);
        lanes energy = kinetic_energy(&dice->motions[group]);
        lanes gain = energy + dice->poses[group].position.y - before[group];
        lanes_store(gains + group * LANES, lanes_select(counted, gain, (lanes){0}));
        lanes_store(energies + group * LANES, lanes_select(counted, energy, (lanes){0}));
    }
    float gained = 0, kinetic = 0;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        gained += gains[i];
        kinetic += energies[i];
    }
    if (!(gained > ENERGY_ROUNDING && kinetic > 0))
        return;
    lanes share = lanes_all(sqrtf(max_f(1 - gained / kinetic, 0)));
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        group_motion *motion = &dice->motions[group];
        lanes kept = lanes_select(group_mask(pressed, group), share, lanes_all(1));
        *motion =
            (group_motion){lanes3_scale(motion->linear, kept), lanes3_scale(motion->angular, kept)};
    }
}

static void take_step(const dice_physics *physics, const step_plan *plan, contact_list *contacts,
                      dice_bodies *bodies, die_groups *dice, dice_blows *blows)
{
    lanes energies[DIE_GROUPS];
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        lanes *rising = &dice->motions[group].linear.y;
        energies[group] = kinetic_energy(&dice->motions[group]) + dice->poses[group].position.y;
        *rising = lanes_select(group_mask(plan->awake, group), *rising - plan->time, *rising);
    }
    uint32_t pressed =
        LANES_NAME(contacts_hold)(contacts, dice, bodies, physics->friction, plan->time);
    for (uint32_t group = 0; group < DIE_GROUPS; group++)
        advance(&dice->poses[group], &dice->motions[group], group_mask(plan->awake, group),
                group_mask(pressed, group), plan->time);
    LANES_NAME(contacts_rebound)(contacts, dice, bodies, physics, plan->time, blows);
    pressed |= LANES_NAME(contacts_separate)(contacts, dice);
    shed_gained_energy(dice, pressed, energies);
}

dice_blows LANES_NAME(steps_take)(const dice_physics *physics, const dice_static_mesh *mesh,
                                  dice_bodies *bodies)
{
    dice_blows blows = {0};
    die_groups dice;
    read_dice(bodies, &dice);
    for (float remaining = physics->tick; remaining > 0;) {
        step_plan plan;
        contact_list contacts;
        contacts.count = 0;
        plan_step(physics, bodies, &dice, remaining, &plan);
        touch_dice(physics, bodies, &dice, &plan, &contacts);
        static_mesh_touch(mesh, plan.on_mesh, plan.awake);
        LANES_NAME(contacts_add_static_mesh)(&contacts, plan.on_mesh);
        take_step(physics, &plan, &contacts, bodies, &dice, &blows);
        remaining -= plan.time;
    }
    write_dice(&dice, bodies);
    return blows;
}
