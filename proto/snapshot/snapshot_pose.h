/* Players and dice as the whole numbers that snapshots carry. */
#pragma once

#include "common/model/view.h"

enum {
    POSE_STEPS_PER_M = 128,
    POSE_STEPS_PER_MPS = 8,
    POSE_REACH_STEPS = 1 << 22,
    POSE_SPEED_STEPS_MAX = 4095,
    POSE_TELEPORTS_SHIFT = 2, /* within `state`, above the flags */
    POSE_STATE_MAX = 63,
};

/* No padding, so that memcmp compares two. A player who is not present is all zeros but `state`. */
typedef struct {
    int32_t feet[3];
    int16_t velocity[3]; /* nothing vertical while grounded */
    uint8_t facing;      /* the top bits of a heading */
    uint8_t state;       /* the flags of a player_pose, and the low bits of its teleports */
} packed_pose;

packed_pose pose_pack(const player_pose *pose);
player_pose pose_unpack(const packed_pose *pose);

/* What a pose adds to an earlier one. Without a baseline, that one is all zeros and of age 0. */
typedef struct {
    bool state_differs;
    uint8_t state;
    int32_t velocity[3];
    int32_t feet[3]; /* beyond where the mean of the two velocities leads */
    int32_t facing;
} pose_delta;

pose_delta pose_delta_between(const packed_pose *baseline, uint32_t age_ticks,
                              const packed_pose *pose);
/* Any delta is safe: the result is held within range. */
packed_pose pose_delta_apply(const packed_pose *baseline, uint32_t age_ticks,
                             const pose_delta *delta);

/* A delta says which of its parts follow, and each is a varint of a fixed order. */
enum { POSE_PART_STEERED = 1, POSE_PART_VERTICAL = 2, POSE_PART_TURNED = 4 };
enum { POSE_PART_BITS = 3, POSE_STATE_BITS = 6 };
enum { POSE_STEER_ORDER = 3, POSE_RISE_ORDER = 2, POSE_TURN_ORDER = 3 };

static inline uint32_t pose_ground_order(uint32_t parts, bool has_baseline)
{
    return has_baseline ? 1 + (parts & POSE_PART_STEERED) : 11;
}

static inline uint32_t pose_height_order(bool has_baseline)
{
    return has_baseline ? 4 : 8;
}

/* Needs no baseline, so a reader can skip players that it does not keep. */
void pose_delta_serialize(wire *w, pose_delta *delta, bool has_baseline);

typedef struct {
    int32_t position[3];  /* in 256ths of a die's edge */
    uint16_t largest;     /* the quaternion's component that is left out, and is positive */
    uint16_t rotation[3]; /* the other three */
} packed_die;

packed_die die_pack(const die_pose *die, float die_size_m);
die_pose die_unpack(const packed_die *die, float die_size_m);
void packed_die_serialize(wire *w, packed_die *die);
