/* Covers any heap of triangles in a plane with few, stout trapezoids.
 *
 * The plane is read in rows of 4 mm. What the triangles touch in a row is cut at the borders of
 * square tiles, and each run grows a trapezoid for as long as its ends lie on straight lines. So
 * the cover is within 8 mm of the triangles, and closes only gaps of under a centimetre. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double x, y;
} plane_point;

typedef struct {
    plane_point corners[3];
} plane_triangle;

typedef struct {
    plane_point corners[4]; /* in order round it */
} trapezoid;

typedef struct {
    trapezoid *items;
    size_t count, capacity;
} trapezoid_list;

/* Reorders the triangles. It is quickest when they lie along x. False if it would need more steps
 * than *steps_left, which it counts down, or more than `count_max` trapezoids. The caller frees
 * `cover` either way. */
bool trapezoid_cover(plane_triangle *triangles, size_t count, size_t count_max, int64_t *steps_left,
                     trapezoid_list *cover);
