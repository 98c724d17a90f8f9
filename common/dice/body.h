/* The state of six rigid cubes.
 *
 * The physics works in die units: half an edge, gravity and a die's mass are all 1. A die is the
 * cube from -1 to 1, and every tolerance means the same at any size. */
#pragma once

#include "common/math/quat.h"
#include "common/model/game_state.h"

enum { DICE_LOADS_MAX = 48 };

#define DIE_INVERSE_INERTIA 1.5f /* about every axis */
#define DIE_CORNER_RADIUS 1.7320508f

typedef struct {
    v3 position;
    quat rotation;
    v3 velocity, spin;
    /* It has stayed close to this pose for still_ticks. */
    v3 anchor_position;
    quat anchor_rotation;
    uint32_t still_ticks;
} die_body;

/* The force that a contact bore, from which the next solve starts. */
typedef struct {
    uint32_t key;
    v3 force;
} dice_load;

typedef struct {
    die_body dice[DICE_COUNT];
    uint32_t load_count;
    dice_load loads[DICE_LOADS_MAX]; /* zero from load_count on */
} dice_bodies;

/* A die's place, with its own axes as the bowl sees them. */
typedef struct {
    v3 centre;
    v3 axes[3];
} die_frame;

static inline die_frame die_frame_of(const die_body *die)
{
    quat q = die->rotation;
    float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (die_frame){die->position,
                       {{1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
                        {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
                        {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y}}};
}

/* Both turn a direction, and do not move it. */
static inline v3 die_to_local(const die_frame *die, v3 v)
{
    return (v3){v3_dot(die->axes[0], v), v3_dot(die->axes[1], v), v3_dot(die->axes[2], v)};
}

static inline v3 die_from_local(const die_frame *die, v3 v)
{
    return v3_add_scaled(v3_add_scaled(v3_scale(die->axes[0], v.x), die->axes[1], v.y),
                         die->axes[2], v.z);
}

/* How far a die reaches along a direction given in its own axes. */
static inline float die_extent(v3 local)
{
    return abs_f(local.x) + abs_f(local.y) + abs_f(local.z);
}

/* The axis of the face that looks most nearly along a local direction, or against it. */
static inline uint32_t die_major_axis(v3 local)
{
    float x = abs_f(local.x), y = abs_f(local.y), z = abs_f(local.z);
    return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}
