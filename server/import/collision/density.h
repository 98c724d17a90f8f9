/* What a step costs in each place: how many triangles' bounds reach into the cell, a little larger
 * than a player, that holds the place. A cell is counted when it is first asked for. */
#pragma once

#include "common/collide/octree.h"

typedef struct {
    uint64_t key; /* 0 for an unused entry */
    v3 place;     /* the first that was asked for */
    uint32_t triangles;
} density_cell;

/* Set the first two fields, and leave the rest zero. */
typedef struct {
    const octree *tree;
    uint32_t count_max; /* counting stops here */
    density_cell *cells;
    size_t capacity, used;
} density_map;

uint64_t density_key(v3 place);
uint32_t density_at(density_map *map, v3 place);
/* Counts every cell that holds a triangle's first corner or its middle, and returns the most. */
uint32_t density_survey(density_map *map);
void density_free(density_map *map);
