/* Decides which triangles are drawn from the front only.
 *
 * Downloads are full of single walls that were meant to be seen from both sides, whatever their
 * materials say. So a back is hidden only where it would cover something else: on a wall that has
 * another face for its other side, and on the inside-out hull that gives an object an outline. */
#pragma once

#include "common/level/level.h"

enum { SIDES_TRIANGLES_MAX = 2000000 }; /* a larger level shows every back */

/* Takes MATERIAL_FRONT_ONLY as leave to hide backs, and leaves it set only where they are hidden.
 */
void sides_decide(level *target);
