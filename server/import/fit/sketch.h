/* A small copy of what there is to see of a model, to cast rays at before its unit is known. */
#pragma once

#include "common/collide/query.h"
#include "common/level/level.h"

#define SKETCH_SIDE 1000.0f /* every sketch is this long, and lies round the origin */

typedef struct {
    triangle *triangles;
    uint32_t count;
    octree *tree;
    bounds model_box;
    double model_units; /* to one of the sketch's */
} sketch;

/* A dense model is thinned. One that is all backdrop, or of absurd size, gives no triangles. */
sketch sketch_create(const level *source);
void sketch_destroy(sketch *model);

/* How far along the unit vector `way` the first surface is; INFINITY if none is within `most`.
 * `normal` may be NULL. */
float sketch_ray(const sketch *model, v3 from, v3 way, float most, v3 *normal);
/* Whether the surface at `point` shows only its back toward `normal`. */
bool sketch_shows_back(const sketch *model, v3 point, v3 normal);

typedef struct {
    const triangle *shape;
    v3 normal;
    v3 point; /* somewhere on it */
    float area;
} sketch_sample;

/* Picks up to `wanted` of the triangles whose normal along `way` is from `least` to `most`, and
 * returns how many. With `by_size` longer ones are likelier, and may come more than once. */
uint32_t sketch_pick(const sketch *model, v3 way, float least, float most, bool by_size,
                     sketch_sample *samples, uint32_t wanted);
