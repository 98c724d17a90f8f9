/* Points and transforms in double precision: a model in map coordinates needs it. */
#pragma once

#include "common/math/vector.h"

typedef struct {
    double x, y, z;
} d3;

/* The images of the three axes, and of the origin. */
typedef struct {
    d3 x, y, z, origin;
} affine;

#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})
/* Stands a model that was made with Z up on its feet. */
#define AFFINE_Z_UP ((affine){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}})

static inline d3 d3_add(d3 a, d3 b)
{
    return (d3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline d3 d3_sub(d3 a, d3 b)
{
    return (d3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline d3 d3_scale(d3 a, double k)
{
    return (d3){a.x * k, a.y * k, a.z * k};
}

static inline double d3_dot(d3 a, d3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double d3_length(d3 a)
{
    return sqrt(d3_dot(a, a));
}

static inline d3 d3_cross(d3 a, d3 b)
{
    return (d3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Square to the triangle, and as long as twice its area. */
static inline d3 d3_face(d3 a, d3 b, d3 c)
{
    return d3_cross(d3_sub(b, a), d3_sub(c, a));
}

/* False for NaN, and for what would overflow a float. */
static inline bool d3_fits_float(d3 a)
{
    return fabs(a.x) < 1e38 && fabs(a.y) < 1e38 && fabs(a.z) < 1e38;
}

static inline d3 d3_from_v3(v3 a)
{
    return (d3){a.x, a.y, a.z};
}

static inline v3 d3_to_v3(d3 a)
{
    return (v3){(float)a.x, (float)a.y, (float)a.z};
}

static inline d3 affine_direction(const affine *m, d3 a)
{
    return d3_add(d3_add(d3_scale(m->x, a.x), d3_scale(m->y, a.y)), d3_scale(m->z, a.z));
}

static inline d3 affine_point(const affine *m, d3 a)
{
    return d3_add(affine_direction(m, a), m->origin);
}

/* `inner` first, then `outer`. */
affine affine_compose(const affine *outer, const affine *inner);
/* Scales, then turns by the quaternion (x, y, z, w), then moves. */
affine affine_from_parts(const double move[3], const double turn[4], const double scale[3]);
affine affine_scaled(const affine *m, double k); /* `m`, then a scale */
bool affine_mirrors(const affine *m);
/* Carries normals, though not their length. */
affine affine_for_normals(const affine *m);
