#include "proto/snapshot/snapshot_pose.h"

enum { DIE_STEPS_PER_EDGE = 256, ROTATION_STEPS = 1023 /* each way from zero */ };

#define SQRT_HALF 0.70710678f

_Static_assert(sizeof(packed_pose) == 20 && sizeof(packed_die) == 20, "no padding");

static int32_t within(int64_t value, int32_t limit)
{
    return (int32_t)(value > limit ? limit : value < -limit ? -limit : value);
}

static int32_t steps_of(float value, float steps_per_unit, int32_t limit)
{
    return within(round_to_int(value * steps_per_unit), limit);
}

packed_pose pose_pack(const player_pose *pose)
{
    uint8_t teleports = (uint8_t)(pose->teleports << POSE_TELEPORTS_SHIFT & POSE_STATE_MAX);
    if (!(pose->flags & POSE_PRESENT))
        return (packed_pose){.state = teleports};

    float rise_mps = pose->flags & POSE_GROUNDED ? 0 : pose->velocity.y;
    const float feet[3] = {pose->feet.x, pose->feet.y, pose->feet.z};
    const float velocity[3] = {pose->velocity.x, rise_mps, pose->velocity.z};
    packed_pose packed = {.facing = (uint8_t)((pose->facing + 128) >> 8),
                          .state = teleports | (pose->flags & (POSE_PRESENT | POSE_GROUNDED))};
    for (int axis = 0; axis < 3; axis++) {
        packed.feet[axis] = steps_of(feet[axis], POSE_STEPS_PER_M, POSE_REACH_STEPS);
        packed.velocity[axis] =
            (int16_t)steps_of(velocity[axis], POSE_STEPS_PER_MPS, POSE_SPEED_STEPS_MAX);
    }
    return packed;
}

player_pose pose_unpack(const packed_pose *pose)
{
    v3 feet = {(float)pose->feet[0], (float)pose->feet[1], (float)pose->feet[2]};
    v3 velocity = {pose->velocity[0], pose->velocity[1], pose->velocity[2]};
    return (player_pose){.feet = v3_scale(feet, 1.0f / POSE_STEPS_PER_M),
                         .velocity = v3_scale(velocity, 1.0f / POSE_STEPS_PER_MPS),
                         .facing = (uint16_t)(pose->facing << 8),
                         .flags = pose->state & (POSE_PRESENT | POSE_GROUNDED),
                         .teleports = pose->state >> POSE_TELEPORTS_SHIFT};
}

static int64_t expected_feet(const packed_pose *baseline, uint32_t age_ticks, int axis,
                             int32_t velocity)
{
    int64_t twice_mean = baseline->velocity[axis] + velocity;
    return baseline->feet[axis] +
           twice_mean * age_ticks * POSE_STEPS_PER_M / (2 * POSE_STEPS_PER_MPS * TICK_HZ);
}

pose_delta pose_delta_between(const packed_pose *baseline, uint32_t age_ticks,
                              const packed_pose *pose)
{
    if (!(pose->state & POSE_PRESENT))
        return (pose_delta){.state_differs = true, .state = pose->state};

    pose_delta delta = {.state_differs = pose->state != baseline->state,
                        .facing = (int8_t)(pose->facing - baseline->facing)};
    delta.state = (uint8_t)(delta.state_differs * pose->state);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        delta.velocity[axis] = pose->velocity[axis] - baseline->velocity[axis];
        delta.feet[axis] = (int32_t)(pose->feet[axis] - expected_feet(baseline, age_ticks, axis,
                                                                      pose->velocity[axis]));
    }
    return delta;
}

packed_pose pose_delta_apply(const packed_pose *baseline, uint32_t age_ticks,
                             const pose_delta *delta)
{
    packed_pose pose = {.state = delta->state_differs ? delta->state : baseline->state};
    if (!(pose.state & POSE_PRESENT))
        return pose;

    pose.facing = (uint8_t)(baseline->facing + (uint32_t)delta->facing);
    for (int axis = 0; axis < 3; axis++) {
        int32_t velocity =
            within((int64_t)baseline->velocity[axis] + delta->velocity[axis], POSE_SPEED_STEPS_MAX);
        pose.velocity[axis] = (int16_t)velocity;
        pose.feet[axis] =
            within(expected_feet(baseline, age_ticks, axis, velocity) + delta->feet[axis],
                   POSE_REACH_STEPS);
    }
    return pose;
}

_Static_assert(POSE_STATE_MAX == (1 << POSE_STATE_BITS) - 1, "a state fills its bits");

static uint32_t parts_of(const pose_delta *delta)
{
    return ((delta->velocity[0] | delta->velocity[2]) != 0) * POSE_PART_STEERED +
           ((delta->velocity[1] | delta->feet[1]) != 0) * POSE_PART_VERTICAL +
           (delta->facing != 0) * POSE_PART_TURNED;
}

/* Someone who walks straight on a flat floor takes about ten bits. This is a client's hottest code
 * in a large room, so everything that it calls is inlined. */
__attribute__((flatten)) void pose_delta_serialize(wire *w, pose_delta *delta, bool has_baseline)
{
    wire_bool(w, &delta->state_differs);
    if (delta->state_differs) {
        wire_u8(w, &delta->state, 0, POSE_STATE_MAX);
        if (!(delta->state & POSE_PRESENT))
            return;
    }
    uint32_t parts = parts_of(delta);
    wire_bits(w, &parts, POSE_PART_BITS);
    if (parts & POSE_PART_STEERED) {
        wire_varint(w, &delta->velocity[0], POSE_STEER_ORDER);
        wire_varint(w, &delta->velocity[2], POSE_STEER_ORDER);
    }
    wire_varint(w, &delta->feet[0], pose_ground_order(parts, has_baseline));
    wire_varint(w, &delta->feet[2], pose_ground_order(parts, has_baseline));
    if (parts & POSE_PART_VERTICAL) {
        wire_varint(w, &delta->velocity[1], POSE_RISE_ORDER);
        wire_varint(w, &delta->feet[1], pose_height_order(has_baseline));
    }
    if (parts & POSE_PART_TURNED)
        wire_varint(w, &delta->facing, POSE_TURN_ORDER);
}

packed_die die_pack(const die_pose *die, float die_size_m)
{
    const float position[3] = {die->position.x, die->position.y, die->position.z};
    quat unit = quat_unit(die->rotation);
    const float parts[4] = {unit.x, unit.y, unit.z, unit.w};

    packed_die packed = {0};
    for (uint16_t i = 1; i < 4; i++)
        if (abs_f(parts[i]) > abs_f(parts[packed.largest]))
            packed.largest = i;
    float steps = (parts[packed.largest] < 0 ? -ROTATION_STEPS : ROTATION_STEPS) / SQRT_HALF;
    for (int i = 0; i < 3; i++) {
        packed.position[i] = steps_of(position[i], DIE_STEPS_PER_EDGE / die_size_m, 1 << 28);
        float part = parts[i + (i >= packed.largest)];
        packed.rotation[i] = (uint16_t)(ROTATION_STEPS + steps_of(part, steps, ROTATION_STEPS));
    }
    return packed;
}

die_pose die_unpack(const packed_die *die, float die_size_m)
{
    float parts[4], left = 1;
    for (int i = 0; i < 3; i++) {
        float part = (float)(die->rotation[i] - ROTATION_STEPS) * (SQRT_HALF / ROTATION_STEPS);
        parts[i + (i >= die->largest)] = part;
        left -= part * part;
    }
    parts[die->largest] = sqrtf(max_f(left, 0));
    v3 steps = {(float)die->position[0], (float)die->position[1], (float)die->position[2]};
    return (die_pose){.position = v3_scale(steps, die_size_m / DIE_STEPS_PER_EDGE),
                      .rotation = quat_unit((quat){parts[0], parts[1], parts[2], parts[3]})};
}

static inline void field_serialize(wire *w, uint16_t *field, uint32_t bits, uint32_t max)
{
    uint32_t value = wire_reading(w) ? 0 : *field;
    wire_bits(w, &value, bits);
    if (wire_require(w, value <= max) && wire_reading(w))
        *field = (uint16_t)value;
}

/* A banquet writes each moving die for dozens of clients, so this calls nothing either. */
__attribute__((flatten)) void packed_die_serialize(wire *w, packed_die *die)
{
    for (int axis = 0; axis < 3; axis++)
        wire_varint(w, &die->position[axis], 10);
    field_serialize(w, &die->largest, 2, 3);
    for (int i = 0; i < 3; i++)
        field_serialize(w, &die->rotation[i], 11, 2 * ROTATION_STEPS);
}
