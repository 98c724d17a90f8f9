/* What a player can reach from a level's first spawn, by walking, jumping up and dropping. */
#pragma once

#include "server/import/spawn/surface.h"

typedef struct {
    surface ground; /* all of the level, or the part of a wide one round the spawn */
    flood reached;
} reach;

/* The level has triangles, all within LEVEL_REACH_M. With no spawn, nothing is reached. */
reach reach_find(const level *source);
void reach_destroy(reach *found); /* accepts a zeroed one */

/* Of every storey as seen from above, with a coarser count of what lies beyond `ground`. */
double reach_area_m2(const reach *found, const level *source);
/* Whether a player can come that near. True beyond `ground`, where it is not known. */
bool reach_comes_within(const reach *found, v3 point, float distance_m);
