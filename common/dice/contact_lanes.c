#include "common/base/memory.h"
#include "common/dice/contact.h"

#define ALLOWED_OVERLAP 0.004f
#define SEPARATION_SHARE 0.7f
#define SEPARATION_MAX 0.3f
#define BOUNCE_SPEED_MIN 0.4f
#define SETTLED_IMPULSE 0.0001f
#define SETTLED_REBOUND 0.01f

enum { HOLD_PASSES = 10, REBOUND_PASSES = 6, SEPARATION_PASSES = 4 };
enum { KEYS_A_DIE = (DICE_COUNT + 1) * MANIFOLD_CELL_LIMIT };

#define ZERO ((lanes){0})

LANES_INLINE bool on_mesh(const contact_batch *batch)
{
    return batch->other == CONTACT_STATIC_MESH;
}

/* A constant where one group holds all the dice, which keeps their motion in registers. */
LANES_INLINE uint32_t own_group(const contact_batch *batch)
{
    return DIE_GROUPS > 1 ? batch->group : 0;
}

/* The dice in some of a batch's contacts. */
LANES_INLINE uint32_t dice_in(const contact_batch *batch, lanes_mask contacts)
{
    uint32_t bits = lanes_bits(contacts);
    return on_mesh(batch) ? bits << own_group(batch) * LANES : bits ? batch->members : 0;
}

/* The contacts in a batch that any of some dice are in. */
LANES_INLINE lanes_mask contacts_of(const contact_batch *batch, uint32_t dice)
{
    dice &= batch->members;
    return group_mask(on_mesh(batch) ? dice : (uint32_t)(dice != 0) << batch->die,
                      own_group(batch));
}

LANES_INLINE lanes3 velocity_at(const group_motion *motion, lanes3 arm)
{
    return lanes3_add(motion->linear, lanes3_cross(motion->angular, arm));
}

LANES_INLINE lanes3 relative_velocity(const contact_batch *batch, const group_motion *motions)
{
    lanes3 own = velocity_at(&motions[own_group(batch)], batch->arm);
    if (on_mesh(batch))
        return own;
    lanes3 other = velocity_at(&motions[group_of(batch->other)], lanes3_all(batch->other_arm));
    return lanes3_sub(own, lanes3_all(lanes3_get(&other, batch->other % LANES)));
}

LANES_INLINE void change_motion(group_motion *motion, lanes_mask where, lanes3 linear,
                                lanes3 torque, float inverse_inertia)
{
    lanes3 angular = lanes3_add_scaled(motion->angular, torque, lanes_all(inverse_inertia));
    *motion = (group_motion){lanes3_select(where, linear, motion->linear),
                             lanes3_select(where, angular, motion->angular)};
}

/* `where` is not empty. */
LANES_INLINE void apply(const contact_batch *batch, group_motion *motions, lanes_mask where,
                        lanes3 impulse)
{
    group_motion *own = &motions[own_group(batch)];
    change_motion(own, where, lanes3_add(own->linear, impulse), lanes3_cross(batch->arm, impulse),
                  DIE_INVERSE_INERTIA);
    if (on_mesh(batch))
        return;
    group_motion *other = &motions[group_of(batch->other)];
    lanes3 shared = lanes3_all(lanes3_get(&impulse, batch->die % LANES));
    change_motion(other, lanes_from_bits(1u << batch->other % LANES),
                  lanes3_sub(other->linear, shared),
                  lanes3_cross(lanes3_all(batch->other_arm), shared), -DIE_INVERSE_INERTIA);
}

LANES_INLINE contact_batch *add_batch(contact_list *list, uint32_t group, uint32_t other)
{
    contact_batch *batch = &list->batches[list->count++];
    batch->group = group;
    batch->other = other;
    batch->die = batch->members = 0;
    batch->other_arm = (v3){0};
    batch->key = (lanes_mask){0};
    batch->gap = batch->push = ZERO;
    batch->normal = batch->arm = batch->drag = (lanes3){0};
    return batch;
}

LANES_INLINE void put_contact(contact_batch *batch, uint32_t die, const manifold_point *point)
{
    uint32_t lane = die % LANES;
    batch->members |= 1u << die;
    batch->key[lane] =
        (int32_t)(die * KEYS_A_DIE + batch->other * MANIFOLD_CELL_LIMIT + point->cell);
    batch->gap[lane] = point->gap;
    lanes3_put(&batch->normal, lane, point->normal);
    lanes3_put(&batch->arm, lane, point->arm);
}

void LANES_NAME(contacts_add_pair)(contact_list *list, const manifold *found, uint32_t die,
                                   uint32_t other, v3 apart)
{
    for (uint32_t i = 0; i < found->count; i++) {
        const manifold_point *point = &found->points[i];
        contact_batch *batch = add_batch(list, group_of(die), other);
        batch->die = die;
        batch->members = 1u << other;
        batch->other_arm = v3_add_scaled(v3_add(apart, point->arm), point->normal, -point->gap);
        put_contact(batch, die, point);
    }
}

/* First every die's first point, then every die's second, and so on. */
void LANES_NAME(contacts_add_static_mesh)(contact_list *list, const manifold found[DICE_COUNT])
{
    uint32_t waiting = 0;
    for (uint32_t die = 0; die < DICE_COUNT; die++)
        waiting |= (uint32_t)(found[die].count > 0) << die;
    for (uint32_t i = 0; waiting; i++) {
        for (uint32_t group = 0; group < DIE_GROUPS; group++) {
            uint32_t left = waiting & ((1u << LANES) - 1) << group * LANES;
            if (!left)
                continue;
            contact_batch *batch = add_batch(list, group, CONTACT_STATIC_MESH);
            for (; left; left &= left - 1) {
                uint32_t die = (uint32_t)__builtin_ctz(left);
                put_contact(batch, die, &found[die].points[i]);
                waiting ^= (uint32_t)(found[die].count == i + 1) << die;
            }
        }
    }
}

LANES_INLINE void find_masses(contact_batch *batch)
{
    lanes lever = lanes3_dot(batch->arm, batch->arm) + v3_dot(batch->other_arm, batch->other_arm);
    lanes along = lanes3_dot(batch->arm, batch->normal);
    lanes other_along = lanes3_dot(lanes3_all(batch->other_arm), batch->normal);
    /* Friction takes the lightest mass of any direction, so it needs no tangent axes. */
    lanes yielding = (on_mesh(batch) ? 1.0f : 2.0f) + DIE_INVERSE_INERTIA * lever;
    lanes unturned = DIE_INVERSE_INERTIA * (along * along + other_along * other_along);
    batch->normal_mass = 1.0f / (yielding - unturned);
    batch->sliding_mass = 1.0f / yielding;
}

/* Solves the contacts of `dice`. Returns the dice that took an impulse above `enough`. */
LANES_INLINE uint32_t solve_batch(contact_batch *batch, group_motion *motions, uint32_t dice,
                                  float friction, float enough)
{
    lanes3 velocity = relative_velocity(batch, motions);
    lanes parting = lanes3_dot(velocity, batch->normal);
    lanes push = lanes_max(batch->push + (batch->least_speed - parting) * batch->normal_mass, ZERO);
    lanes_mask acting = contacts_of(batch, dice) & ((push != 0) | (batch->push != 0));
    if (!lanes_bits(acting))
        return 0;

    lanes3 sliding = lanes3_add_scaled(velocity, batch->normal, -parting);
    lanes3 drag = lanes3_add_scaled(batch->drag, sliding, -batch->sliding_mass);
    lanes most = friction * push, squared = lanes3_dot(drag, drag);
    drag =
        lanes3_select(squared > most * most, lanes3_scale(drag, most / lanes_sqrt(squared)), drag);

    lanes3 impulse =
        lanes3_add_scaled(lanes3_sub(drag, batch->drag), batch->normal, push - batch->push);
    batch->push = lanes_select(acting, push, batch->push);
    batch->drag = lanes3_select(acting, drag, batch->drag);
    apply(batch, motions, acting, impulse);
    return dice_in(batch, acting & (lanes3_dot(impulse, impulse) > enough * enough));
}

/* Each pass visits only the dice that the one before changed by more than `enough`. */
static void solve(contact_list *list, group_motion *motions, uint32_t unsettled, float friction,
                  int passes, float enough)
{
    group_motion held[DIE_GROUPS];
    for (uint32_t group = 0; group < DIE_GROUPS; group++)
        held[group] = motions[group];
    for (int pass = 0; pass < passes && unsettled; pass++) {
        uint32_t changed = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            contact_batch *batch = &list->batches[i];
            if (!(batch->members & unsettled))
                continue;
            changed |= solve_batch(batch, held, unsettled, friction, enough);
            /* Only a contact between two can unsettle another die. */
            if (!on_mesh(batch))
                unsettled |= changed;
        }
        unsettled = changed;
    }
    for (uint32_t group = 0; group < DIE_GROUPS; group++)
        motions[group] = held[group];
}

/* Gives each load to the first contact of its key that it would push on and that has none yet. */
static void match_loads(contact_list *list, const dice_bodies *bodies, uint8_t *loaded)
{
    memset(loaded, 0, list->count);
    for (uint32_t k = 0; k < bodies->load_count; k++) {
        const dice_load *load = &bodies->loads[k];
        uint32_t lane = load->key / KEYS_A_DIE % LANES;
        for (uint32_t i = 0; i < list->count; i++) {
            contact_batch *batch = &list->batches[i];
            if ((uint32_t)batch->key[lane] != load->key || loaded[i] >> lane & 1 ||
                !(v3_dot(load->force, lanes3_get(&batch->normal, lane)) > 0))
                continue;
            loaded[i] |= (uint8_t)(1u << lane);
            lanes3_put(&batch->drag, lane, load->force);
            break;
        }
    }
}

/* The force of each load is in its contact's `drag`. */
LANES_INLINE void warm_start(contact_batch *batch, group_motion *motions, lanes_mask loaded,
                             float step)
{
    lanes3 impulse = lanes3_scale(batch->drag, lanes_all(step));
    batch->push = lanes_select(loaded, lanes3_dot(impulse, batch->normal), ZERO);
    batch->drag =
        lanes3_select(loaded, lanes3_add_scaled(impulse, batch->normal, -batch->push), (lanes3){0});
    apply(batch, motions, loaded, impulse);
}

/* `closing` includes a whole step's gravity, of which a die gains only what its gap allows. */
LANES_INLINE lanes approach_speed(const contact_batch *batch, lanes closing, float step)
{
    if (!on_mesh(batch))
        return closing;
    lanes before = lanes_max(closing - batch->normal.y * step, ZERO);
    lanes fall = 2.0f * batch->normal.y * lanes_max(batch->gap, ZERO);
    return lanes_sqrt(lanes_max(before * before + fall, ZERO));
}

uint32_t LANES_NAME(contacts_hold)(contact_list *list, die_groups *dice, const dice_bodies *bodies,
                                   float friction, float step)
{
    uint8_t loaded[CONTACT_BATCHES_MAX];
    match_loads(list, bodies, loaded);
    float rate = 1 / step;
    for (uint32_t i = 0; i < list->count; i++) {
        contact_batch *batch = &list->batches[i];
        find_masses(batch);
        lanes closing = -lanes3_dot(relative_velocity(batch, dice->motions), batch->normal);
        batch->approach =
            lanes_select(closing > BOUNCE_SPEED_MIN, approach_speed(batch, closing, step), ZERO);
        batch->least_speed = -lanes_max(batch->gap, ZERO) * rate;
    }
    for (uint32_t i = 0; i < list->count; i++)
        if (loaded[i])
            warm_start(&list->batches[i], dice->motions, lanes_from_bits(loaded[i]), step);
    solve(list, dice->motions, ALL_DICE, friction, HOLD_PASSES, SETTLED_IMPULSE);

    uint32_t pressed = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        contact_batch *batch = &list->batches[i];
        batch->gap += lanes3_dot(relative_velocity(batch, dice->motions), batch->normal) * step;
        pressed |= dice_in(batch, batch->push > 0);
    }
    return pressed;
}

/* A blow says nothing about the next step's loads, so the dice in `struck` start cold. */
static void remember_loads(const contact_list *list, dice_bodies *bodies, uint32_t struck,
                           float rate)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const contact_batch *batch = &list->batches[i];
        lanes3 force = lanes3_scale(lanes3_add_scaled(batch->drag, batch->normal, batch->push),
                                    lanes_all(rate));
        uint32_t steady = lanes_bits((batch->push != 0) & ~contacts_of(batch, struck));
        for (; steady && count < DICE_LOADS_MAX; steady &= steady - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(steady);
            bodies->loads[count++] =
                (dice_load){(uint32_t)batch->key[lane], lanes3_get(&force, lane)};
        }
    }
    for (uint32_t i = count; i < bodies->load_count; i++)
        bodies->loads[i] = (dice_load){0};
    bodies->load_count = count;
}

static void note_blows(const contact_batch *batch, uint32_t hit, dice_blows *blows)
{
    float *hardest = on_mesh(batch) ? blows->on_mesh : blows->on_die;
    for (; hit; hit &= hit - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(hit), die = batch->group * LANES + lane;
        hardest[die] = max_f(hardest[die], batch->approach[lane]);
    }
}

void LANES_NAME(contacts_rebound)(contact_list *list, die_groups *dice, dice_bodies *bodies,
                                  const dice_physics *physics, float step, dice_blows *blows)
{
    float rate = 1 / step;
    uint32_t struck = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        contact_batch *batch = &list->batches[i];
        lanes_mask hit = (batch->push != 0) & (batch->approach > BOUNCE_SPEED_MIN);
        batch->least_speed = lanes_select(hit, physics->restitution * batch->approach,
                                          -lanes_max(batch->gap, ZERO) * rate);
        struck |= dice_in(batch, hit);
        note_blows(batch, lanes_bits(hit), blows);
    }
    remember_loads(list, bodies, struck, rate);
    if (struck)
        solve(list, dice->motions, struck, physics->friction, REBOUND_PASSES, SETTLED_REBOUND);
}

uint32_t LANES_NAME(contacts_separate)(contact_list *list, die_groups *dice)
{
    uint32_t moved = 0;
    for (uint32_t i = 0; i < list->count; i++)
        moved |= dice_in(&list->batches[i], list->batches[i].gap < -2 * ALLOWED_OVERLAP);
    if (!moved)
        return 0;

    /* The same solve with no friction, whose velocities are read as displacements. */
    for (uint32_t i = 0; i < list->count; i++) {
        contact_batch *batch = &list->batches[i];
        lanes excess = -batch->gap - ALLOWED_OVERLAP;
        batch->least_speed =
            lanes_min(lanes_min(excess, excess * SEPARATION_SHARE), lanes_all(SEPARATION_MAX));
        batch->push = ZERO;
        batch->drag = (lanes3){0};
    }
    group_motion shifts[DIE_GROUPS] = {0};
    solve(list, shifts, moved, 0, SEPARATION_PASSES, ALLOWED_OVERLAP / 8);
    for (uint32_t group = 0; group < DIE_GROUPS; group++) {
        const group_motion *shift = &shifts[group];
        lanes_mask shifted = lanes3_dot(shift->linear, shift->linear) > 0;
        group_move(&dice->poses[group], shifted, shift->linear, shift->angular);
        moved |= lanes_bits(shifted) << group * LANES;
    }
    return moved;
}
