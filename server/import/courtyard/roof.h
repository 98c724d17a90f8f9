/* Tiled roofs with swallowtail ridges. */
#pragma once

#include "server/import/courtyard/mason.h"

/* The ridge runs along X, centred on x = 0. */
typedef struct {
    float half_length;
    float ridge_z, half_span;
    float eave_y, rise;
    float sweep; /* how far the ends curve up */
} roof;

/* The height of the tiles above a point. */
float roof_height(const roof *shape, float x, float z);
void roof_build(mason *m, const roof *shape);
