/* The collision mesh while it is made: triangles over the level's own vertices. A triangle keeps
 * its slot when its corners change, and leaves it empty when it is dropped. */
#pragma once

#include "common/level/level.h"
#include "server/import/assembly/affine.h"

#define NO_INDEX UINT32_MAX

typedef struct {
    level *source;
    uint32_t (*corners)[3];
    bool *approximate; /* by slot: it has used up too much of the error to be recut as well */
    uint32_t slot_count, triangle_count;
    size_t slot_capacity, vertex_capacity;
} draft_mesh;

/* The triangles of the parts for which `wanted` is true, welded, and without copies. */
draft_mesh draft_mesh_create(level *source, const bool *wanted);
void draft_mesh_destroy(draft_mesh *mesh);

void draft_mesh_drop(draft_mesh *mesh, uint32_t slot);
/* Appends the corners to the level's vertices. */
void draft_mesh_add(draft_mesh *mesh, const triangle *shape);
/* Closes up the empty slots, and returns a tree that the caller owns. */
octree *draft_mesh_octree(draft_mesh *mesh);

static inline bool draft_mesh_holds(const draft_mesh *mesh, uint32_t slot)
{
    return mesh->corners[slot][0] != NO_INDEX;
}

static inline d3 draft_mesh_corner(const draft_mesh *mesh, uint32_t slot, int corner)
{
    return d3_from_v3(mesh->source->positions[mesh->corners[slot][corner]]);
}
