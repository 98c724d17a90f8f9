/* Finds where a person would want to start in a level that does not say.
 *
 * Area alone would choose a roof, or the far end of an endless ground plane. So the level votes:
 * points on its walls and objects each step out and drop to the floor beside them. A good place is
 * roomy, is seen from many nearby votes, and is neither a bare roof nor the inside of a solid. */
#pragma once

#include "common/level/level.h"
#include "server/import/spawn/probe.h"

/* `probe` is on the level's solid triangles. False when there is nowhere to stand. */
bool floor_search(const level *source, const floor_probe *probe, v3 *place, uint16_t *facing);
