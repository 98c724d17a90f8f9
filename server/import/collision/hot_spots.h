/* The places where a step is still slow. */
#pragma once

#include "common/level/level.h"
#include "server/import/warnings.h"

/* In one of density.h's cells: about as many as a character's cache holds. */
enum { HOT_SPOT_TRIANGLES = 1000 };

/* Lists the worst that a player can come near from the first spawn. In a level with no spawn,
 * it lists the worst of all. */
void hot_spots_find(level *target);
void hot_spots_warn(const level *target, warning_list *warnings);
