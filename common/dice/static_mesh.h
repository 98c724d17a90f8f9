/* The triangles that dice can touch, in die units about the middle of the rim.
 *
 * Those in a region round the bowl are prepared once. Outside it, or when there are more than the
 * capacity, they are read from the octrees on every step, which gives the same contacts. */
#pragma once

#include "common/collide/query.h"
#include "common/dice/manifold.h"

typedef struct dice_static_mesh dice_static_mesh;

dice_static_mesh *static_mesh_create(uint32_t capacity_triangles);
/* Another mesh in the memory of `first`, which must outlive it. Setting `first` frees that memory,
 * so set the others after it. */
dice_static_mesh *static_mesh_share(dice_static_mesh *first);
void static_mesh_destroy(dice_static_mesh *mesh); /* accepts NULL */

/* The bowl's own tree, which may be NULL, stands at `origin` in the level, which may be too.
 * Borrows both. Does not allocate. */
void static_mesh_set(dice_static_mesh *mesh, const octree *bowl, const octree *solid, v3 origin,
                     float unit_m, bounds region);
/* Adds to the manifolds of `dice`, which has a bit for each. */
void static_mesh_touch(const dice_static_mesh *mesh, manifold *found, uint32_t dice);
/* The share of the way from one point to the other that is clear: 1 when nothing is between. */
float static_mesh_sight(const dice_static_mesh *mesh, v3 from, v3 to);
