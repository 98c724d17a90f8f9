/* Triangles laid out for the lane kernels, eight at a time. */
#pragma once

#include "common/dice/manifold.h"
#include "common/math/simd.h"

enum { BLOCK_WIDTH = SIMD_LANES_MAX, STATIC_MESH_LEVELS_MAX = 8 };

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
} static_mesh_block;

/* Slot i of node n at level 0 bounds block 8n + i, and at a higher level that node of the level
 * below. The last level is one node. With no levels there is a single block. */
typedef struct {
    const static_mesh_block *blocks;
    const block_bounds *levels[STATIC_MESH_LEVELS_MAX];
    uint32_t level_count;
} static_mesh_tree;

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
/* Adds contacts with the triangles that overlap `box`, in their order. */
SIMD_DECLARE(void, static_mesh_tree_touch,
             (const static_mesh_tree *tree, const bounds *box, manifold *contacts));
