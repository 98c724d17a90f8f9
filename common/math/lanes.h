/* SIMD lanes, for files named *_lanes.c. The build compiles each of those once for every width,
 * with LANES set to 1, 4 or 8; LANES_NAME gives each build's entry points their own names.
 *
 * Every width gives the same bits as long as no sum runs across lanes, and ties between lanes are
 * broken by item number. */
#pragma once

#include "common/math/simd.h"
#include "common/math/vector.h"

#include <string.h>

#if LANES > 1 && defined(__x86_64__)
#include <immintrin.h>
#elif LANES > 1 && defined(__aarch64__)
#include <arm_neon.h>
#endif

#if LANES == 8
#define LANES_NAME(name) name##_x8
#define LANES_X86(operation) _mm256_##operation##_ps
#elif LANES == 4
#define LANES_NAME(name) name##_x4
#if defined(__x86_64__)
#define LANES_X86(operation) _mm_##operation##_ps
#endif
#else
#define LANES_NAME(name) name##_x1
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

typedef float lanes __attribute__((vector_size(4 * LANES)));
/* What comparing lanes gives: all ones or all zeros in each. */
typedef int32_t lanes_mask __attribute__((vector_size(4 * LANES)));

typedef struct {
    lanes x, y, z;
} lanes3;

LANES_INLINE lanes lanes_all(float value)
{
    return value - (lanes){0};
}

LANES_INLINE lanes lanes_load(const float *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANES_INLINE void lanes_store(float *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

LANES_INLINE lanes lanes_select(lanes_mask mask, lanes yes, lanes no)
{
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (lanes)mask);
#else
    return (lanes)((mask & (lanes_mask)yes) | (~mask & (lanes_mask)no));
#endif
}

/* x86 defines its minimum and maximum as exactly these comparisons; NEON's differ on zeros. */
LANES_INLINE lanes lanes_min(lanes a, lanes b)
{
#ifdef LANES_X86
    return LANES_X86(min)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

LANES_INLINE lanes lanes_max(lanes a, lanes b)
{
#ifdef LANES_X86
    return LANES_X86(max)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

/* The greatest of all the lanes, in every lane. None may be NaN. */
LANES_INLINE lanes lanes_greatest(lanes a)
{
#if LANES == 8
    a = lanes_max(a, (lanes){a[1], a[0], a[3], a[2], a[5], a[4], a[7], a[6]});
    a = lanes_max(a, (lanes){a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]});
    a = lanes_max(a, (lanes){a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]});
#elif LANES == 4
    a = lanes_max(a, (lanes){a[1], a[0], a[3], a[2]});
    a = lanes_max(a, (lanes){a[2], a[3], a[0], a[1]});
#endif
    return a;
}

LANES_INLINE lanes lanes_clamp(lanes value, lanes low, lanes high)
{
    return lanes_min(lanes_max(value, low), high);
}

LANES_INLINE lanes lanes_abs(lanes value)
{
    return (lanes)((lanes_mask)value & INT32_MAX);
}

LANES_INLINE lanes lanes_sqrt(lanes value)
{
#ifdef LANES_X86
    return LANES_X86(sqrt)(value);
#elif LANES == 4 && defined(__aarch64__)
    return vsqrtq_f32(value);
#else
    for (int i = 0; i < LANES; i++)
        value[i] = sqrtf(value[i]);
    return value;
#endif
}

/* Bit i is set when lane i is. */
LANES_INLINE uint32_t lanes_bits(lanes_mask mask)
{
#ifdef LANES_X86
    return (uint32_t)LANES_X86(movemask)((lanes)mask);
#else
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (uint32_t)mask[i] & (1u << i);
    return bits;
#endif
}

/* The reverse of lanes_bits. It ignores the bits past the last lane. */
LANES_INLINE lanes_mask lanes_from_bits(uint32_t bits)
{
    static const int32_t each[] = {1, 2, 4, 8, 16, 32, 64, 128};
    lanes_mask own;
    memcpy(&own, each, sizeof own);
    return (own & (int32_t)bits) == own;
}

LANES_INLINE v3 lanes3_get(const lanes3 *a, uint32_t lane)
{
    return (v3){a->x[lane], a->y[lane], a->z[lane]};
}

LANES_INLINE void lanes3_put(lanes3 *a, uint32_t lane, v3 value)
{
    a->x[lane] = value.x;
    a->y[lane] = value.y;
    a->z[lane] = value.z;
}

LANES_INLINE lanes3 lanes3_all(v3 a)
{
    return (lanes3){lanes_all(a.x), lanes_all(a.y), lanes_all(a.z)};
}

LANES_INLINE lanes3 lanes3_add(lanes3 a, lanes3 b)
{
    return (lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE lanes3 lanes3_sub(lanes3 a, lanes3 b)
{
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE lanes3 lanes3_scale(lanes3 a, lanes k)
{
    return (lanes3){a.x * k, a.y * k, a.z * k};
}

/* a + b * k */
LANES_INLINE lanes3 lanes3_add_scaled(lanes3 a, lanes3 b, lanes k)
{
    return lanes3_add(a, lanes3_scale(b, k));
}

LANES_INLINE lanes lanes3_dot(lanes3 a, lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE lanes lanes3_length(lanes3 a)
{
    return lanes_sqrt(lanes3_dot(a, a));
}

LANES_INLINE lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANES_INLINE lanes3 lanes3_select(lanes_mask mask, lanes3 yes, lanes3 no)
{
    return (lanes3){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                    lanes_select(mask, yes.z, no.z)};
}
