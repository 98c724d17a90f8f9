/* The triangles that dice can touch, in die units about the middle of the rim.
 *
 * Those in a region round the bowl are prepared once. Outside it, or when there are more than the
 * capacity, they are read from the octrees on every step, which gives the same contacts. */
#pragma once

#include "common/collide/query.h"
#include "common/dice/manifold.h"

typedef struct dice_static_mesh dice_static_mesh;

dice_static_mesh *static_mesh_create(uint32_t capacity_triangles);
void static_mesh_destroy(dice_static_mesh *mesh); /* accepts NULL */

/* Borrows the scene's trees, whose `prop_origin` becomes the origin. Does not allocate. */
void static_mesh_set(dice_static_mesh *mesh, const collide_scene *scene, float unit_m,
                     bounds region);
void static_mesh_touch(const dice_static_mesh *mesh, manifold *contacts);
/* The share of the way from one point to the other that is clear: 1 when nothing is between. */
float static_mesh_sight(const dice_static_mesh *mesh, v3 from, v3 to);
