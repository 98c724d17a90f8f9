/* A level's solid triangles as a grid of columns, each holding the ranges of height that are
 * filled. A triangle fills every column that it touches, so the thinnest wall leaves no gap. */
#pragma once

#include "common/level/level.h"

typedef struct {
    float low, high;
    float floor_y; /* the top of its highest walkable slope, or -INFINITY */
    float rise;    /* of that slope, across the column */
    bool faces_up; /* whether that slope is wound to be seen from above */
} span;

typedef struct {
    float cell_m, west, north; /* the last two are the least x and z */
    uint32_t width, depth;     /* in columns, which are numbered along x first */
    uint32_t *first;           /* a column's spans run from its entry to the next one, upward */
    span *spans;
} heightfield;

/* Covers `area` along x and z. The cells are larger than asked where triangles are piled so deep
 * that it would take too long. */
heightfield heightfield_create(const level *source, bounds area, float cell_m,
                               float floor_normal_y);
void heightfield_destroy(heightfield *field);

/* False outside the grid. */
bool heightfield_column_at(const heightfield *field, v3 point, uint32_t *column);
v3 heightfield_point(const heightfield *field, uint32_t column, float y); /* in its middle */

static inline uint32_t heightfield_span_count(const heightfield *field)
{
    return field->first[(size_t)field->width * field->depth];
}

/* The clear height over a span of that column; INFINITY under the sky. */
static inline float heightfield_headroom(const heightfield *field, uint32_t column, uint32_t number)
{
    return number + 1 < field->first[column + 1]
               ? field->spans[number + 1].low - field->spans[number].high
               : INFINITY;
}
