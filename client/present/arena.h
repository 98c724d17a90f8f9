/* Memory for one screen's worth of plain data, all given back at once. */
#pragma once

#include <stddef.h>

/* Zero is empty. */
typedef struct {
    struct arena_block *blocks;
} arena;

void *arena_zeroed(arena *memory, size_t count, size_t size);
const char *arena_text(arena *memory, const char *text);
void arena_free(arena *memory); /* leaves it empty */
