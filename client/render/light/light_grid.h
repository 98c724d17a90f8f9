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

/* `extra` is one more lamp, or NULL. The caller frees the cells. */
light_grid light_grid_bake(const loaded_level *place, const level_light *extra);
