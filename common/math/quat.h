/* Rotations. cglm's quaternions take SIMD paths whose bits vary by build. */
#pragma once

#include "common/math/vector.h"

typedef struct {
    float x, y, z, w;
} quat;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})

/* `b` first, then `a`. */
static inline quat quat_mul(quat a, quat b)
{
    return (quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline quat quat_conjugate(quat q)
{
    return (quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(quat a, quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline quat quat_unit(quat q)
{
    float squared = quat_dot(q, q);
    if (!(squared > 1e-30f))
        return QUAT_IDENTITY;
    float k = 1.0f / sqrtf(squared);
    return (quat){q.x * k, q.y * k, q.z * k, q.w * k};
}

static inline v3 quat_rotate(quat q, v3 v)
{
    v3 axis = {q.x, q.y, q.z};
    v3 twice = v3_scale(v3_cross(axis, v), 2.0f);
    return v3_add(v3_add_scaled(v, twice, q.w), v3_cross(axis, twice));
}

/* Blends along the shorter way round. */
static inline quat quat_blend(quat a, quat b, float t)
{
    float side = quat_dot(a, b) < 0 ? -1.0f : 1.0f;
    return quat_unit((quat){lerp_f(a.x, side * b.x, t), lerp_f(a.y, side * b.y, t),
                            lerp_f(a.z, side * b.z, t), lerp_f(a.w, side * b.w, t)});
}
