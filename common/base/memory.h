/* Allocation for sizes that a limit already bounds. When memory runs out these say so and exit
 * with status 1. Release with free(). */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* Some systems' headers define these two as well. */
#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Starts to load these bytes into the cache. */
static inline void memory_prefetch(const void *start, size_t size)
{
    enum { LINE_BYTES = 64 };
    for (size_t at = 0; at < size; at += LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

__attribute__((noreturn)) void
memory_exhausted(void); /* for a library whose own allocation failed */

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *source, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

/* Returns `items` with room for `needed`, growing geometrically. New room is not zeroed:
 *   list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(item)); */
__attribute__((returns_nonnull)) void *memory_reserve(void *items, size_t *capacity, size_t needed,
                                                      size_t item_size);
