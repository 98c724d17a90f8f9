/* The places where a step is still slow. */
#pragma once

#include "common/level/level.h"
#include "server/import/warnings.h"

/* In one of density.h's cells: about four times what a character's cache holds. */
enum { HOT_SPOT_TRIANGLES = 1000 };

void hot_spots_find(level *target);
void hot_spots_warn(const level *target, warning_list *warnings);
