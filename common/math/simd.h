/* Which build of the lane kernels runs. See lanes.h for how they are written. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SIMD_LANES_MAX = 8 };

/* 1, 4 or 8: the widest that the processor has, unless MOONROOM_SIMD names a narrower one
 * (scalar, sse2, neon or avx2). Every width gives the same bits. */
static inline uint32_t simd_width(void)
{
    extern uint32_t simd_width_in_use;
    return simd_width_in_use;
}

const char *simd_name(void);
/* For tests and benchmarks. False if this processor lacks that width. */
bool simd_select(uint32_t width);

/* SIMD_DECLARE(int, count, (const float *x)) declares each build of a kernel, and
 * SIMD_PICK(count)(x) calls the one in use. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SIMD_DECLARE(result, name, parameters) \
    result name##_x1 parameters;               \
    result name##_x4 parameters;               \
    result name##_x8 parameters
/* NOLINTEND(bugprone-macro-parentheses) */

#if defined(__x86_64__)
#define SIMD_PICK(name) (simd_width() == 8 ? name##_x8 : simd_width() == 4 ? name##_x4 : name##_x1)
#elif defined(__wasm__)
#define SIMD_PICK(name) name##_x1
#else
#define SIMD_PICK(name) (simd_width() == 4 ? name##_x4 : name##_x1)
#endif
