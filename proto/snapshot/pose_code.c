#include "proto/snapshot/pose_code.h"

void pose_blocks_put(pose_block *blocks, uint32_t slot, const packed_pose *pose)
{
    pose_block *block = &blocks[slot / POSE_BLOCK_SLOTS];
    uint32_t lane = slot % POSE_BLOCK_SLOTS;
    for (int axis = 0; axis < 3; axis++) {
        block->feet[axis][lane] = pose->feet[axis];
        block->velocity[axis][lane] = pose->velocity[axis];
    }
    block->facing[lane] = pose->facing;
    block->state[lane] = pose->state;
}

packed_pose pose_blocks_get(const pose_block *blocks, uint32_t slot)
{
    const pose_block *block = &blocks[slot / POSE_BLOCK_SLOTS];
    uint32_t lane = slot % POSE_BLOCK_SLOTS;
    packed_pose pose = {.facing = (uint8_t)block->facing[lane],
                        .state = (uint8_t)block->state[lane]};
    for (int axis = 0; axis < 3; axis++) {
        pose.feet[axis] = block->feet[axis][lane];
        pose.velocity[axis] = block->velocity[axis][lane];
    }
    return pose;
}
