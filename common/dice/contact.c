#include "common/dice/contact.h"

#include <string.h>

#define ALLOWED_OVERLAP 0.004f
#define SEPARATION_SHARE 0.7f
#define SEPARATION_MAX 0.3f
#define BOUNCE_SPEED_MIN 0.4f
#define SETTLED_IMPULSE 0.0001f
#define SETTLED_REBOUND 0.01f

#define SOLVER_INLINE static inline __attribute__((always_inline))

enum { ALL_DICE = (1 << DICE_COUNT) - 1 };
enum { HOLD_PASSES = 10, REBOUND_PASSES = 6, SEPARATION_PASSES = 4 };

typedef struct {
    v3 linear, angular;
} motion;

SOLVER_INLINE v3 relative_velocity(const dice_contact *contact, const motion *dice)
{
    const motion *own = &dice[contact->die];
    v3 velocity = v3_add(own->linear, v3_cross(own->angular, contact->arm));
    if (contact->other == CONTACT_STATIC_MESH)
        return velocity;
    const motion *other = &dice[contact->other];
    return v3_sub(velocity, v3_add(other->linear, v3_cross(other->angular, contact->other_arm)));
}

SOLVER_INLINE void apply(const dice_contact *contact, motion *dice, v3 impulse)
{
    motion *own = &dice[contact->die];
    own->linear = v3_add(own->linear, impulse);
    own->angular =
        v3_add_scaled(own->angular, v3_cross(contact->arm, impulse), DIE_INVERSE_INERTIA);
    if (contact->other == CONTACT_STATIC_MESH)
        return;
    motion *other = &dice[contact->other];
    other->linear = v3_sub(other->linear, impulse);
    other->angular =
        v3_add_scaled(other->angular, v3_cross(contact->other_arm, impulse), -DIE_INVERSE_INERTIA);
}

static void read_motion(const dice_bodies *bodies, motion *dice)
{
    for (int i = 0; i < DICE_COUNT; i++)
        dice[i] = (motion){bodies->dice[i].velocity, bodies->dice[i].spin};
}

static void write_motion(const motion *dice, dice_bodies *bodies)
{
    for (int i = 0; i < DICE_COUNT; i++) {
        bodies->dice[i].velocity = dice[i].linear;
        bodies->dice[i].spin = dice[i].angular;
    }
}

SOLVER_INLINE void add_contact(contact_list *list, const manifold_point *point, uint32_t die,
                               uint32_t other, v3 other_arm)
{
    float lever = v3_dot(point->arm, point->arm) + v3_dot(other_arm, other_arm);
    float along = v3_dot(point->arm, point->normal), other_along = v3_dot(other_arm, point->normal);
    /* Friction takes the lightest mass of any direction, so it needs no tangent axes. */
    float yielding = (other == CONTACT_STATIC_MESH ? 1.0f : 2.0f) + DIE_INVERSE_INERTIA * lever;
    float unturned = DIE_INVERSE_INERTIA * (along * along + other_along * other_along);
    list->items[list->count++] =
        (dice_contact){.die = die,
                       .other = other,
                       .members = (1u << die | 1u << other) & ALL_DICE,
                       .key = (die * (DICE_COUNT + 1) + other) * MANIFOLD_CELL_LIMIT + point->cell,
                       .gap = point->gap,
                       .normal = point->normal,
                       .arm = point->arm,
                       .other_arm = other_arm,
                       .normal_mass = 1 / (yielding - unturned),
                       .sliding_mass = 1 / yielding};
}

void contacts_add_pair(contact_list *list, const dice_bodies *bodies, const manifold *found,
                       uint32_t die, uint32_t other)
{
    v3 apart = v3_sub(bodies->dice[die].position, bodies->dice[other].position);
    for (uint32_t i = 0; i < found->count; i++) {
        const manifold_point *point = &found->points[i];
        add_contact(list, point, die, other,
                    v3_add_scaled(v3_add(apart, point->arm), point->normal, -point->gap));
    }
}

/* The dice take turns, so that the processor can work on several contacts at once. */
void contacts_add_static_mesh(contact_list *list, const manifold found[DICE_COUNT])
{
    uint32_t waiting = 0;
    for (uint32_t die = 0; die < DICE_COUNT; die++)
        waiting |= (uint32_t)(found[die].count > 0) << die;
    for (uint32_t i = 0; waiting; i++) {
        for (uint32_t left = waiting; left; left &= left - 1) {
            uint32_t die = (uint32_t)__builtin_ctz(left);
            add_contact(list, &found[die].points[i], die, CONTACT_STATIC_MESH, (v3){0});
            waiting ^= (uint32_t)(found[die].count == i + 1) << die;
        }
    }
}

/* Returns the square of the impulse that it applied. */
SOLVER_INLINE float solve_contact(dice_contact *contact, motion *dice, float friction)
{
    v3 velocity = relative_velocity(contact, dice);
    float parting = v3_dot(velocity, contact->normal);
    float push = max_f(contact->push + (contact->least_speed - parting) * contact->normal_mass, 0);
    if (push == 0 && contact->push == 0)
        return 0;

    v3 sliding = v3_add_scaled(velocity, contact->normal, -parting);
    v3 drag = v3_add_scaled(contact->drag, sliding, -contact->sliding_mass);
    float most = friction * push, squared = v3_dot(drag, drag);
    if (squared > most * most)
        drag = v3_scale(drag, most / sqrtf(squared));

    v3 impulse = v3_add_scaled(v3_sub(drag, contact->drag), contact->normal, push - contact->push);
    contact->push = push;
    contact->drag = drag;
    apply(contact, dice, impulse);
    return v3_dot(impulse, impulse);
}

/* Each pass visits only the dice that the one before changed by more than `enough`. */
static void solve(contact_list *list, motion *dice, uint32_t unsettled, float friction, int passes,
                  float enough)
{
    for (int pass = 0; pass < passes && unsettled; pass++) {
        uint32_t changed = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            dice_contact *contact = &list->items[i];
            if (contact->members & (unsettled | changed))
                changed |=
                    solve_contact(contact, dice, friction) > enough * enough ? contact->members : 0;
        }
        unsettled = changed;
    }
}

static void warm_start(contact_list *list, const dice_bodies *bodies, motion *dice, float step)
{
    uint64_t unused = ((uint64_t)1 << bodies->load_count) - 1;
    for (uint32_t i = 0; i < list->count; i++) {
        dice_contact *contact = &list->items[i];
        for (uint64_t left = unused; left; left &= left - 1) {
            const dice_load *load = &bodies->loads[__builtin_ctzll(left)];
            if (load->key != contact->key || !(v3_dot(load->force, contact->normal) > 0))
                continue;
            v3 impulse = v3_scale(load->force, step);
            contact->push = v3_dot(impulse, contact->normal);
            contact->drag = v3_add_scaled(impulse, contact->normal, -contact->push);
            apply(contact, dice, impulse);
            unused ^= left & -left;
            break;
        }
    }
}

/* `closing` includes a whole step's gravity, of which a die gains only what its gap allows. */
static float approach_speed(const dice_contact *contact, float closing, float step)
{
    if (contact->other != CONTACT_STATIC_MESH)
        return closing;
    float before = max_f(closing - contact->normal.y * step, 0);
    return sqrtf(max_f(before * before + 2 * contact->normal.y * max_f(contact->gap, 0), 0));
}

uint32_t contacts_hold(contact_list *list, dice_bodies *bodies, float friction, float step)
{
    motion dice[DICE_COUNT];
    read_motion(bodies, dice);
    float rate = 1 / step;
    for (uint32_t i = 0; i < list->count; i++) {
        dice_contact *contact = &list->items[i];
        float closing = -v3_dot(relative_velocity(contact, dice), contact->normal);
        contact->approach = closing > BOUNCE_SPEED_MIN ? approach_speed(contact, closing, step) : 0;
        contact->least_speed = -max_f(contact->gap, 0) * rate;
    }
    warm_start(list, bodies, dice, step);
    solve(list, dice, ALL_DICE, friction, HOLD_PASSES, SETTLED_IMPULSE);
    write_motion(dice, bodies);

    uint32_t pressed = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        dice_contact *contact = &list->items[i];
        contact->gap += v3_dot(relative_velocity(contact, dice), contact->normal) * step;
        if (contact->push > 0)
            pressed |= contact->members;
    }
    return pressed;
}

/* A blow says nothing about the next step's loads, so the dice in `struck` start cold. */
static void remember_loads(const contact_list *list, dice_bodies *bodies, uint32_t struck,
                           float rate)
{
    memset(bodies->loads, 0, bodies->load_count * sizeof *bodies->loads);
    bodies->load_count = 0;
    for (uint32_t i = 0; i < list->count && bodies->load_count < DICE_LOADS_MAX; i++) {
        const dice_contact *contact = &list->items[i];
        if (contact->push == 0 || contact->members & struck)
            continue;
        v3 impulse = v3_add_scaled(contact->drag, contact->normal, contact->push);
        bodies->loads[bodies->load_count++] = (dice_load){contact->key, v3_scale(impulse, rate)};
    }
}

void contacts_rebound(contact_list *list, dice_bodies *bodies, float friction, float restitution,
                      float step, dice_blows *blows)
{
    float rate = 1 / step;
    uint32_t struck = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        dice_contact *contact = &list->items[i];
        contact->least_speed = -max_f(contact->gap, 0) * rate;
        if (contact->push == 0 || contact->approach <= BOUNCE_SPEED_MIN)
            continue;
        contact->least_speed = restitution * contact->approach;
        struck |= contact->members;
        float *blow = contact->other == CONTACT_STATIC_MESH ? blows->on_mesh : blows->on_die;
        blow[contact->die] = max_f(blow[contact->die], contact->approach);
    }
    remember_loads(list, bodies, struck, rate);
    if (!struck)
        return;
    motion dice[DICE_COUNT];
    read_motion(bodies, dice);
    solve(list, dice, struck, friction, REBOUND_PASSES, SETTLED_REBOUND);
    write_motion(dice, bodies);
}

uint32_t contacts_separate(contact_list *list, dice_bodies *bodies)
{
    uint32_t moved = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].gap < -2 * ALLOWED_OVERLAP)
            moved |= list->items[i].members;
    if (!moved)
        return 0;

    /* The same solve with no friction, whose velocities are read as displacements. */
    for (uint32_t i = 0; i < list->count; i++) {
        dice_contact *contact = &list->items[i];
        float excess = -contact->gap - ALLOWED_OVERLAP;
        contact->least_speed = min_f(min_f(excess, excess * SEPARATION_SHARE), SEPARATION_MAX);
        contact->push = 0;
        contact->drag = (v3){0};
    }
    motion shifts[DICE_COUNT] = {0};
    solve(list, shifts, moved, 0, SEPARATION_PASSES, ALLOWED_OVERLAP / 8);
    for (int i = 0; i < DICE_COUNT; i++) {
        if (v3_dot(shifts[i].linear, shifts[i].linear) > 0) {
            die_move(&bodies->dice[i], shifts[i].linear, shifts[i].angular);
            moved |= 1u << i;
        }
    }
    return moved;
}

void die_move(die_body *die, v3 shift, v3 turn)
{
    die->position = v3_add(die->position, shift);
    /* tan(a/2) to third order, for a turn of a radians. */
    v3 axis = v3_scale(turn, 0.5f + v3_dot(turn, turn) * (1.0f / 24));
    die->rotation = quat_unit(quat_mul((quat){axis.x, axis.y, axis.z, 1}, die->rotation));
}
