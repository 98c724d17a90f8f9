/* Finds sky domes, sky boxes and painted horizons by their shape, in any unit and either way up: a
 * single skin that surrounds the rest of the model and keeps well clear of it. */
#pragma once

#include "common/level/level.h"

/* Makes their triangles PART_BACKDROP. */
void backdrop_find(level *target);
/* Shrinks the backdrop toward the origin until it is within LEVEL_REACH_M. */
void backdrop_bring_within_reach(level *target);
