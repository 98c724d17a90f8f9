#include "client/present/arena.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_UNITS = 1024 };

typedef struct arena_block {
    struct arena_block *next;
    size_t used, capacity;
    max_align_t units[];
} arena_block;

void *arena_zeroed(arena *memory, size_t count, size_t size)
{
    size_t units = count * size / sizeof(max_align_t) + 1;
    arena_block *block = memory->blocks;
    if (!block || block->used + units > block->capacity) {
        size_t capacity = MAX(units, BLOCK_UNITS);
        block = memory_zeroed(1, sizeof *block + capacity * sizeof(max_align_t));
        block->capacity = capacity;
        block->next = memory->blocks;
        memory->blocks = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

const char *arena_text(arena *memory, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_zeroed(memory, size, 1), text, size);
}

void arena_free(arena *memory)
{
    while (memory->blocks) {
        arena_block *block = memory->blocks;
        memory->blocks = block->next;
        free(block);
    }
}
