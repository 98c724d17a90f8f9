/* The dice side by side, one to a lane, for the *_lanes.c files. Die i is in lane i % LANES of
 * group i / LANES. A set of dice is a bit a die. */
#pragma once

#include "common/dice/body.h"
#include "common/math/lanes.h"

enum { DIE_GROUPS = (DICE_COUNT + LANES - 1) / LANES, ALL_DICE = (1 << DICE_COUNT) - 1 };

typedef struct {
    lanes3 linear, angular;
} group_motion;

typedef struct {
    lanes3 position;
    lanes3 rotation_xyz;
    lanes rotation_w;
} group_pose;

/* Spare lanes hold zeros, and are in no set. */
typedef struct {
    group_pose poses[DIE_GROUPS];
    group_motion motions[DIE_GROUPS];
} die_groups;

LANES_INLINE uint32_t group_of(uint32_t die)
{
    return DIE_GROUPS > 1 ? die / LANES : 0;
}

LANES_INLINE lanes_mask group_mask(uint32_t dice, uint32_t group)
{
    return lanes_from_bits(dice >> group * LANES);
}

/* As die_to_local and die_extent, for many directions and one die. */
LANES_INLINE lanes3 lanes_to_local(const die_frame *die, lanes3 v)
{
    return (lanes3){lanes3_dot(lanes3_all(die->axes[0]), v),
                    lanes3_dot(lanes3_all(die->axes[1]), v),
                    lanes3_dot(lanes3_all(die->axes[2]), v)};
}

LANES_INLINE lanes lanes_extent(lanes3 local)
{
    return lanes_abs(local.x) + lanes_abs(local.y) + lanes_abs(local.z);
}

LANES_INLINE void group_move(group_pose *pose, lanes_mask moving, lanes3 shift, lanes3 turn)
{
    /* tan(a/2) to third order, for a turn of a radians. */
    lanes3 a = lanes3_scale(turn, 0.5f + lanes3_dot(turn, turn) * (1.0f / 24));
    /* The quaternion (a, 1) times the rotation, made unit again as by quat_unit. */
    lanes3 b = pose->rotation_xyz;
    lanes w = pose->rotation_w;
    lanes3 xyz = {b.x + a.x * w + a.y * b.z - a.z * b.y, b.y - a.x * b.z + a.y * w + a.z * b.x,
                  b.z + a.x * b.y - a.y * b.x + a.z * w};
    w = w - a.x * b.x - a.y * b.y - a.z * b.z;
    lanes squared = lanes3_dot(xyz, xyz) + w * w, unit = 1.0f / lanes_sqrt(squared);
    lanes_mask sound = squared > 1e-30f;
    xyz = lanes3_select(sound, lanes3_scale(xyz, unit), lanes3_all((v3){0}));
    w = lanes_select(sound, w * unit, lanes_all(1));
    *pose = (group_pose){lanes3_select(moving, lanes3_add(pose->position, shift), pose->position),
                         lanes3_select(moving, xyz, b), lanes_select(moving, w, pose->rotation_w)};
}
