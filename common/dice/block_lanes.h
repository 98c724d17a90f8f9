/* What the *_lanes.c files share that test a die against a block of triangles. */
#pragma once

#include "common/dice/die_group.h"
#include "common/dice/static_mesh_block.h"

#define CUT_DEPTH 0.012f /* a plane that is further into a die cuts it */
/* A die lying across a ridge rests deeper than that, so that the ridge stays in sight. */
#define RIDGE_GIVE 0.016f

/* Normals are in the die's own axes, toward it. */
typedef struct {
    lanes3 normal;
    lanes gap;
} parting;

LANES_INLINE lanes3 load_points(const block_points *points, uint32_t first)
{
    return (lanes3){lanes_load(points->x + first), lanes_load(points->y + first),
                    lanes_load(points->z + first)};
}

LANES_INLINE void store_points(block_points *points, uint32_t first, lanes3 value)
{
    lanes_store(points->x + first, value.x);
    lanes_store(points->y + first, value.y);
    lanes_store(points->z + first, value.z);
}

LANES_INLINE lanes height_over(const block_planes *planes, uint32_t first, lanes3 point)
{
    return lanes3_dot(load_points(&planes->normal, first), point) -
           lanes_load(planes->offset + first);
}

LANES_INLINE lanes sign_of(lanes value)
{
    return lanes_select(value < 0, lanes_all(-1), lanes_all(1));
}

/* Along each triangle's own normal. */
LANES_INLINE parting part_by_face(const die_frame *die, const static_mesh_block *block,
                                  uint32_t first)
{
    lanes height = height_over(&block->face, first, lanes3_all(die->centre));
    lanes3 normal = lanes_to_local(die, load_points(&block->face.normal, first));
    return (parting){lanes3_scale(normal, sign_of(height)),
                     lanes_abs(height) - lanes_extent(normal)};
}

/* The triangles of a block whose planes cut through a die, in the die's own axes. */
typedef struct {
    uint32_t in_reach; /* a bit for each */
    block_points corners[3], normal;
} block_ridges;

void LANES_NAME(ridges_find)(const manifold *contacts, const static_mesh_block *block,
                             uint32_t cutting, block_ridges *ridges);
void LANES_NAME(ridges_add)(manifold *contacts, const block_ridges *ridges, uint32_t slot);
