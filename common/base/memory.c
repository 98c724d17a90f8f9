#include "common/base/memory.h"

#include "common/base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void memory_exhausted(void)
{
    fputs("error: out of memory\n", stderr);
    _Exit(EXIT_FAILED);
}

static void *or_exit(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_zeroed(size_t count, size_t size)
{
    return or_exit(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t total;
    bool overflows = __builtin_mul_overflow(count, size, &total);
    return or_exit(overflows ? NULL : realloc(block, MAX(total, 1)));
}

void *memory_copy(const void *source, size_t size)
{
    void *block = memory_resize(NULL, size, 1);
    return size ? memcpy(block, source, size) : block;
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = MAX(needed, *capacity + *capacity / 2 + 8);
    return memory_resize(items, *capacity, item_size);
}
