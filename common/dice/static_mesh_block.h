/* Triangles laid out for the lane kernels, eight at a time. */
#pragma once

#include "common/dice/manifold.h"
#include "common/dice/slice_index.h"

enum { BLOCK_WIDTH = SIMD_LANES_MAX };

typedef struct {
    float x[BLOCK_WIDTH], y[BLOCK_WIDTH], z[BLOCK_WIDTH];
} block_points;

/* A slot that is not in use holds bounds_empty(). */
typedef struct {
    block_points min, max;
} block_bounds;

typedef struct {
    block_points normal;
    float offset[BLOCK_WIDTH];
} block_planes;

typedef struct {
    block_bounds box;
    block_planes face;
    block_planes sides[3]; /* square to the face, through each edge, looking outward */
    block_points corners[3];
    bounds whole;
    float spare[2]; /* so that a block fills whole cache lines */
} static_mesh_block;

static inline v3 block_get(const block_points *points, uint32_t slot)
{
    return (v3){points->x[slot], points->y[slot], points->z[slot]};
}

static inline void block_put(block_points *points, uint32_t slot, v3 value)
{
    points->x[slot] = value.x;
    points->y[slot] = value.y;
    points->z[slot] = value.z;
}

/* Works out the planes from the corners. */
SIMD_DECLARE(void, static_mesh_block_prepare, (static_mesh_block * block));
/* These add contacts in the order of the triangles. The second does so for a set of the dice in
 * `found`, and returns those that it left out because they reach outside the index. */
SIMD_DECLARE(void, static_mesh_block_touch, (const static_mesh_block *block, manifold *contacts));
SIMD_DECLARE(uint32_t, static_mesh_index_touch,
             (const static_mesh_block *blocks, const slice_index *index, manifold *found,
              uint32_t dice));
