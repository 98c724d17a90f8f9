/* Arithmetic that gives the same bits on every machine. Of libm, only sqrtf is exact everywhere. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI_F 3.14159265358979f

enum { TICK_HZ = 60 };
#define TICK_S (1.0f / TICK_HZ)

static inline float min_f(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_f(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_f(float value, float low, float high)
{
    return min_f(max_f(value, low), high);
}

static inline float abs_f(float value)
{
    return __builtin_fabsf(value);
}

static inline float lerp_f(float a, float b, float t)
{
    return a + (b - a) * t;
}

/* Both saturate at 2^30 either way, because an out-of-range cast differs between processors. */
static inline int32_t floor_to_int(float value)
{
    float held = clamp_f(value, -0x1p30f, 0x1p30f);
    int32_t whole = (int32_t)held;
    return whole - ((float)whole > held);
}

static inline int32_t round_to_int(float value)
{
    return floor_to_int(value + 0.5f);
}
