/* The bits of pose_delta_serialize, made for a whole room at once to be copied into snapshots. */
#pragma once

#include "common/math/simd.h"
#include "proto/snapshot/snapshot_pose.h"
#include "proto/wire/bit_run.h"

enum { POSE_BLOCK_SLOTS = SIMD_LANES_MAX };

/* Packed poses, laid out for SIMD. */
typedef struct {
    int32_t feet[3][POSE_BLOCK_SLOTS];
    int16_t velocity[3][POSE_BLOCK_SLOTS];
    int16_t facing[POSE_BLOCK_SLOTS], state[POSE_BLOCK_SLOTS];
} pose_block;

static inline uint32_t pose_blocks_for(uint32_t slots)
{
    return (slots + POSE_BLOCK_SLOTS - 1) / POSE_BLOCK_SLOTS;
}

void pose_blocks_put(pose_block *blocks, uint32_t slot, const packed_pose *pose);
packed_pose pose_blocks_get(const pose_block *blocks, uint32_t slot);

/* Most fit in the head. Zeros in the rare case that one does not fit in both. */
typedef struct {
    bit_run head, tail;
} pose_code;

/* Codes every slot of the blocks against its pose of `age_ticks` ago, or against nothing for 0. */
SIMD_DECLARE(void, pose_codes_make,
             (const pose_block *baselines, uint32_t age_ticks, const pose_block *poses,
              uint32_t block_count, pose_code *codes));
