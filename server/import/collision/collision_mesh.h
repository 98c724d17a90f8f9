/* A step costs as much as the triangles near the player. Where they are many, this gives a level
 * simpler, unseen ones for players, the camera and the dice. docs/collision.md states the errors.
 */
#pragma once

#include "common/level/level.h"

/* Leaves a level that is light everywhere as it is. With `all_bowl`, the whole model is kept exact
 * enough for dice. Returns false if no place can be a hot spot. */
bool collision_mesh_add(level *target, bool all_bowl);
/* Gives a level its own triangles back. */
void collision_mesh_remove(level *target);
