/* Places for the game: a full table where there is room, and else the level's own furniture or a
 * small table. None blocks a way. */
#pragma once

#include "server/import/spawn/surface.h"

/* Adds spots on or beside the floor that `walk` reached, the nearest to its start first. They keep
 * clear of the level's spawns, and of the tables and bowls that it has already. */
void table_spots_find(level *target, const surface *ground, const flood *walk);

/* The largest kind that fits at a place that someone chose. */
table_spot_kind table_spots_kind_at(const surface *ground, v3 place);

/* How far `place` is from the edge of the nearest table or bowl on its storey; may be INFINITY. */
float table_spots_distance_m(const level *source, v3 place);
