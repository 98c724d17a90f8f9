/* Smoothing and angles for the rigs, and the bridge from our vectors to cglm's. */
#pragma once

#include "common/math/vector.h"

#include <cglm/cglm.h>

/* A v3 as a temporary vec3. */
#define VEC3(v) ((vec3){(v).x, (v).y, (v).z})

static inline v3 v3_from(const vec3 v)
{
    return (v3){v[0], v[1], v[2]};
}

/* The share of the remaining way to go in `elapsed_s`, so as to go 99% of it in `lag_s`. */
static inline float lag_share(float lag_s, float elapsed_s)
{
    return lag_s > 0 ? 1 - powf(0.01f, elapsed_s / lag_s) : 1;
}

/* From -180 to 180. */
static inline float degrees_wrapped(float degrees)
{
    return remainderf(degrees, 360);
}

static inline float degrees_toward(float from, float to, float step_max)
{
    return degrees_wrapped(from + glm_clamp(degrees_wrapped(to - from), -step_max, step_max));
}

static inline float degrees_blend(float from, float to, float share)
{
    return degrees_wrapped(from + degrees_wrapped(to - from) * share);
}

static inline float degrees_from_heading(uint16_t heading)
{
    return degrees_wrapped((float)heading * (360.0f / 65536));
}

static inline float yaw_of(v3 direction)
{
    return glm_deg(atan2f(direction.x, direction.z));
}

static inline float pitch_of(v3 direction)
{
    return glm_deg(atan2f(direction.y, hypotf(direction.x, direction.z)));
}
