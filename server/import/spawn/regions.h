/* Finds the part of a level that the model is about.
 *
 * Area alone would choose a roof, the inside of a plinth, or the far end of a ground plane. So the
 * floor is split into regions that can be walked, and each is judged by what stands on it, what is
 * over it and what is under it. */
#pragma once

#include "server/import/spawn/surface.h"

/* An open tile among the things of the best region; TILE_NONE if there is no floor. */
uint32_t regions_best_tile(const surface *ground);
