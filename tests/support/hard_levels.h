/* Meshes that exporters and scanners really make, on which a step is slow without a collision mesh.
 * Each has ground near y = 0, and a fence round the part that can be walked. */
#pragma once

#include "common/level/level.h"

typedef struct {
    level model; /* every triangle has its own vertices */
    size_t vertex_capacity, index_capacity;
} triangle_soup;

void soup_add(triangle_soup *soup, v3 a, v3 b, v3 c);
void soup_add_quad(triangle_soup *soup, v3 a, v3 b, v3 c, v3 d);
/* A quadrilateral from `origin`, cut into `cuts` by `cuts`. */
void soup_add_grid(triangle_soup *soup, v3 origin, v3 across, v3 along, int cuts);
/* Gives it one ordinary part. The caller frees the level. */
level soup_finish(triangle_soup *soup);

/* NULL after the last. */
const char *hard_level_name(size_t index);
/* `size` is 1 for the benchmark's; less gives a smaller patch of the same density. */
level hard_level(size_t index, float size);
