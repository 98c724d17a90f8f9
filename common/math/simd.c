#include "common/math/simd.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

/* The one global that the simulation reads. It picks code, and never changes a result. */
uint32_t simd_width_in_use;

static uint32_t widest(void)
{
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return 8;
    return 4;
#elif defined(__wasm__)
    return 1;
#else
    return 4;
#endif
}

__attribute__((constructor)) static void choose_width(void)
{
    static const char *const names[] = {"scalar", "sse2", "neon", "avx2", NULL};
    static const uint32_t widths[] = {1, 4, 4, 8};
    simd_width_in_use = widest();
    const char *wanted = getenv("MOONROOM_SIMD");
    if (!wanted || !*wanted)
        return;
    int index = text_choice(wanted, names);
    if (index < 0 || !simd_select(widths[index]))
        fprintf(stderr, "warning: MOONROOM_SIMD is not a width of this processor; using %s\n",
                simd_name());
}

const char *simd_name(void)
{
#if defined(__x86_64__)
    return simd_width_in_use == 8 ? "avx2" : simd_width_in_use == 4 ? "sse2" : "scalar";
#else
    return simd_width_in_use == 4 ? "neon" : "scalar";
#endif
}

bool simd_select(uint32_t width)
{
    if (width != 1 && width != 4 && width != widest())
        return false;
    simd_width_in_use = width;
    return true;
}
