#pragma once

#include "server/import/assembly/markers.h"

/* Gives a level its spawns and the table's spot: where the markers say, set down on the floor. With
 * no marked spawn that a player can stand on, it finds a few itself, if there is a floor. */
void placement_apply(level *target, const marker_list *markers, warning_list *warnings);
