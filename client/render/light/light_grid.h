/* The light that does not move, worked out once on a coarse grid: the level's lamps, with their
 * shadows, and how much of the sky each place sees. A pixel then costs one look-up, however many
 * lamps there are. */
#pragma once

#include "common/level/loaded_level.h"

typedef struct {
    v3 origin; /* the low corner of the first cell */
    float cell_m;
    int size[3];
    /* X varies fastest, then Y. Red, green and blue hold the square root of half the lamplight, and
     * alpha the share of the sky. The outermost cells are open sky. */
    uint8_t (*cells)[4];
} light_grid;

typedef struct light_bake light_bake;

/* `extra` are more lamps than the level's own. */
light_bake *light_bake_start(const level *source, const level_light *extra, uint32_t extra_count);
/* Does a few milliseconds of the work, on the level that it started with. The last call returns
 * the grid, which belongs to the bake, and the others NULL. */
const light_grid *light_bake_continue(light_bake *work, const loaded_level *place);
void light_bake_destroy(light_bake *work); /* accepts NULL */
