/* The arrays of a .mrl: blocks of items, each rearranged to suit zstd and then compressed. An item
 * is a whole number of 32-bit words. docs/level-format.md gives the layout. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    void *items;
    size_t count, item_bytes;
} level_array;

typedef struct {
    const uint8_t *next;
    size_t left;
} level_cursor;

/* The next `size` bytes, or NULL if there are fewer. */
const uint8_t *level_cursor_take(level_cursor *cursor, size_t size);

void level_pack(level_array array, byte_buffer *out);
/* Passes over an array whose `items` are not reserved yet. False unless every block is there and
 * declares the size that it should. */
bool level_pack_skip(level_array array, level_cursor *cursor);
bool level_unpack(level_array array, level_cursor *cursor);
