/* The courtyard's materials, and the textures that code paints for them. */
#pragma once

#include "common/level/level.h"

/* Each is also the index of its material. The textured ones come first. */
typedef enum {
    SURFACE_BRICK,
    SURFACE_GRANITE,
    SURFACE_FLOOR_TILE,
    SURFACE_ROOF,
    SURFACE_PLANKS,
    SURFACE_LATTICE,
    SURFACE_PAINT,
    SURFACE_GLOW,
    SURFACE_WATER,
    SURFACE_COUNT
} surface;

/* How often its texture repeats in a metre; 0 when it has none. */
float surface_repeats_per_m(surface kind);
/* Gives `out` every material and texture. */
void surfaces_install(level *out);
