/* Cuts a face of n corners into n - 2 triangles. */
#pragma once

#include "common/base/error.h"
#include "server/import/assembly/affine.h"

#include <stddef.h>

enum { POLYGON_CORNERS_MAX = 1 << 20 };

typedef struct polygon_corner polygon_corner;
typedef struct polygon_box polygon_box;

/* Zero is ready. Keep one for a whole model: it bounds the work that all its faces may cost. */
typedef struct {
    d3 *points;               /* the caller's to fill, after polygon_resize */
    uint32_t (*triangles)[3]; /* the result, as indices into `points` */
    uint32_t count;

    polygon_corner *corners;
    uint32_t *reflex; /* the corners that are not convex */
    polygon_box *boxes;
    uint32_t reflex_count, capacity;
    uint64_t work, work_earned;
} polygon;

/* `count` is 3 or more. */
bool polygon_resize(polygon *face, size_t count, error_info *error);
/* A fan where that covers the face, and otherwise ears, which also keep concave faces true. */
bool polygon_triangulate(polygon *face, error_info *error);
void polygon_destroy(polygon *face);
