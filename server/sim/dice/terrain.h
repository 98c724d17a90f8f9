/* The triangles that dice can touch, in die units about the middle of the rim.
 *
 * Those in a region round the bowl are prepared once. Outside it, or when there are more than the
 * capacity, they are read from the octrees on every step, which gives the same contacts. */
#pragma once

#include "common/collide/query.h"
#include "server/sim/dice/manifold.h"

typedef struct dice_terrain dice_terrain;

dice_terrain *terrain_create(uint32_t capacity_triangles);
void terrain_destroy(dice_terrain *terrain); /* accepts NULL */

/* Borrows the scene's trees, whose `prop_origin` becomes the origin. Does not allocate. */
void terrain_set(dice_terrain *terrain, const collide_scene *scene, float unit_m, bounds region);
void terrain_touch(const dice_terrain *terrain, manifold *contacts);
/* The share of the way from one point to the other that is clear: 1 when nothing is between. */
float terrain_sight(const dice_terrain *terrain, v3 from, v3 to);
