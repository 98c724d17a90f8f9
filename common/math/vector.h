/* Three floats passed by value. A plain struct stays in registers, where cglm's union does not. */
#pragma once

#include "common/math/scalar.h"

typedef struct {
    float x, y, z;
} v3;

typedef struct {
    v3 min, max;
} bounds;

static inline v3 v3_add(v3 a, v3 b)
{
    return (v3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline v3 v3_sub(v3 a, v3 b)
{
    return (v3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline v3 v3_scale(v3 a, float k)
{
    return (v3){a.x * k, a.y * k, a.z * k};
}

static inline v3 v3_negate(v3 a)
{
    return (v3){-a.x, -a.y, -a.z};
}

/* a + b * k */
static inline v3 v3_add_scaled(v3 a, v3 b, float k)
{
    return v3_add(a, v3_scale(b, k));
}

static inline v3 v3_lerp(v3 a, v3 b, float t)
{
    return v3_add_scaled(a, v3_sub(b, a), t);
}

static inline float v3_dot(v3 a, v3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline v3 v3_cross(v3 a, v3 b)
{
    return (v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float v3_length(v3 a)
{
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance(v3 a, v3 b)
{
    return v3_length(v3_sub(a, b));
}

/* The unit vector along `a`, or `fallback` when it is too short to have a direction. */
static inline v3 v3_unit_or(v3 a, v3 fallback)
{
    float squared = v3_dot(a, a);
    return squared > 1e-30f ? v3_scale(a, 1.0f / sqrtf(squared)) : fallback;
}

static inline v3 v3_min(v3 a, v3 b)
{
    return (v3){min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z)};
}

static inline v3 v3_max(v3 a, v3 b)
{
    return (v3){max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z)};
}

/* True when every component is within `limit` of zero, which NaN is not. */
static inline bool v3_within(v3 a, float limit)
{
    return abs_f(a.x) <= limit && abs_f(a.y) <= limit && abs_f(a.z) <= limit;
}

static inline bounds bounds_empty(void)
{
    return (bounds){{3e38f, 3e38f, 3e38f}, {-3e38f, -3e38f, -3e38f}};
}

static inline bounds bounds_include(bounds box, v3 point)
{
    return (bounds){v3_min(box.min, point), v3_max(box.max, point)};
}

static inline bounds bounds_grow(bounds box, float margin)
{
    v3 by = {margin, margin, margin};
    return (bounds){v3_sub(box.min, by), v3_add(box.max, by)};
}

static inline bool bounds_overlap(bounds a, bounds b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool bounds_enclose(bounds outer, bounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}
