/* Gives a level its spawns and its tables' spots: where the host or the model's marks say, and else
 * on the floor that the model is about. */
#pragma once

#include "common/level/level_fit.h"
#include "server/import/assembly/markers.h"

/* Replaces any that it had. It is left with no spawn if it has no floor. */
void placement_apply(level *target, const marker_list *markers, const level_fit *fit,
                     warning_list *warnings);
