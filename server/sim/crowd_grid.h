/* A hashed grid that finds the characters near one. Each looks at a bounded number of others, so a
 * heap costs no more than a queue. */
#pragma once

#include "common/character/character.h"
#include "common/math/simd.h"

enum { GRID_LOOKS_IN_A_CELL = 32, GRID_FOUND_MAX = 4 * GRID_LOOKS_IN_A_CELL };

typedef struct {
    float reach_m, rise_m; /* how far across and above another character can matter */
    float cells_per_m;
    uint32_t bucket_mask;
    uint16_t *bucket_ends; /* places, with a zero before them */
    uint16_t *places;      /* by slot */
    /* By place, which is in the order of the buckets. Lanes may be read past the last. */
    uint16_t *slots;
    float *x, *y, *z;
} crowd_grid;

void crowd_grid_init(crowd_grid *grid, const character_config *config, uint32_t slots_max);
void crowd_grid_free(crowd_grid *grid);

void crowd_grid_fill(crowd_grid *grid, const uint16_t *slots, uint32_t count,
                     const character_state *states);

/* They stay in their bucket until the grid is filled again. */
static inline void crowd_grid_move(crowd_grid *grid, uint16_t slot, v3 feet)
{
    uint32_t place = grid->places[slot];
    grid->x[place] = feet.x;
    grid->y[place] = feet.y;
    grid->z[place] = feet.z;
}

static inline uint32_t crowd_grid_bucket(const crowd_grid *grid, int32_t x, int32_t z)
{
    return ((uint32_t)x * 0x9e3779b1u + (uint32_t)z * 0x85ebca77u) >> 16 & grid->bucket_mask;
}

/* Lists the slots of the others within reach, and returns how many. */
SIMD_DECLARE(uint32_t, crowd_grid_find,
             (const crowd_grid *grid, uint16_t slot, uint16_t found[GRID_FOUND_MAX]));
