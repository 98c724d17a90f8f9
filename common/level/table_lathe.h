/* Turns outlines about a vertical axis: every part of the table is made that way. */
#pragma once

#include "common/level/level.h"

enum { OUTLINE_POINTS_MAX = 64 };

/* Colours are 0xRRGGBB, for the band from this point to the next. */
typedef struct {
    float radius, height;
    uint32_t colour;
    uint32_t teeth; /* unless 0, a row of triangles in this colour hangs from the next point */
} outline_point;

/* The visible side is on the left, going along it with the radius growing to the right. */
typedef struct {
    outline_point points[OUTLINE_POINTS_MAX];
    uint32_t count;
} outline;

void outline_add(outline *shape, float radius, float height, uint32_t colour);

/* Appends triangles with normals and colours to `mesh`. Bends under 40° are shaded smooth. */
void lathe_turn(level *mesh, const outline *shape, v3 axis, uint32_t segments);
