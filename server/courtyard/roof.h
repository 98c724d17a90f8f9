/* Tiled roofs with swallowtail ridges. */
#pragma once

#include "server/courtyard/mesh_builder.h"

/* The ridge runs along X, centred on x = 0. */
typedef struct {
    float half_length;
    float ridge_z, half_span;
    float eave_y, rise;
    float sweep; /* how far the ends curve up */
} roof;

/* The height of the tiles above a point. */
float roof_height(const roof *shape, float x, float z);
void roof_build(mesh_builder *m, const roof *shape);
