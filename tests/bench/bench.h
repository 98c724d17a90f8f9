/* What the native benchmarks share. For C and C++. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void *bench_read_array(FILE *file, size_t count, size_t size)
{
    void *items = calloc(count, size);
    if (!items || fread(items, size, count, file) != count)
        abort();
    return items;
}

static inline double bench_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}
