#include "common/level/level_pack.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <zstd.h>

enum { BLOCK_ITEMS = 65536, BLOCK_HEADER_BYTES = 5, TRIAL_ITEMS = 8192 };
/* An array of few blocks can afford a slower search for matches. */
enum { EFFORT_QUICK = 1, EFFORT_THOROUGH = 7, THOROUGH_ITEMS_MAX = 2 * BLOCK_ITEMS };

typedef enum {
    FILTER_NONE,
    FILTER_PLANES,      /* the first byte of every item, then the second, and so on */
    FILTER_BYTE_DELTAS, /* planes, each byte less the one before it */
    FILTER_WORD_DELTAS, /* planes of each word less the same word of the item before, zigzagged */
    FILTER_COUNT
} block_filter;

const uint8_t *level_cursor_take(level_cursor *cursor, size_t size)
{
    if (size > cursor->left)
        return NULL;
    const uint8_t *taken = cursor->next;
    cursor->next += size;
    cursor->left -= size;
    return taken;
}

static size_t array_bytes(level_array array)
{
    return array.count * array.item_bytes;
}

static level_array slice(level_array array, size_t first, size_t most)
{
    return (level_array){(uint8_t *)array.items + first * array.item_bytes,
                         MIN(array.count - first, most), array.item_bytes};
}

static void filter_block(block_filter filter, level_array block, uint8_t *out)
{
    if (filter == FILTER_NONE) {
        memcpy(out, block.items, array_bytes(block));
        return;
    }
    for (size_t offset = 0; offset < block.item_bytes; offset += 4) {
        const uint8_t *column = (const uint8_t *)block.items + offset;
        uint8_t *planes = out + offset * block.count;
        uint32_t before = 0;
        for (size_t i = 0; i < block.count; i++) {
            uint32_t word = load_u32(column + i * block.item_bytes), step = word - before;
            before = word;
            if (filter == FILTER_WORD_DELTAS)
                word = step << 1 ^ (0u - (step >> 31));
            planes[i] = (uint8_t)word;
            planes[i + block.count] = (uint8_t)(word >> 8);
            planes[i + block.count * 2] = (uint8_t)(word >> 16);
            planes[i + block.count * 3] = (uint8_t)(word >> 24);
        }
    }
    if (filter == FILTER_BYTE_DELTAS)
        for (size_t i = array_bytes(block) - 1; i > 0; i--)
            out[i] -= out[i - 1];
}

/* Spoils `filtered`. */
static void unfilter_block(block_filter filter, uint8_t *filtered, level_array block)
{
    if (filter == FILTER_NONE) {
        memcpy(block.items, filtered, array_bytes(block));
        return;
    }
    if (filter == FILTER_BYTE_DELTAS)
        for (size_t i = 1; i < array_bytes(block); i++)
            filtered[i] += filtered[i - 1];
    for (size_t offset = 0; offset < block.item_bytes; offset += 4) {
        uint8_t *column = (uint8_t *)block.items + offset;
        const uint8_t *planes = filtered + offset * block.count;
        uint32_t before = 0;
        for (size_t i = 0; i < block.count; i++) {
            uint32_t word = planes[i] | (uint32_t)planes[i + block.count] << 8 |
                            (uint32_t)planes[i + block.count * 2] << 16 |
                            (uint32_t)planes[i + block.count * 3] << 24;
            if (filter == FILTER_WORD_DELTAS)
                word = before += word >> 1 ^ (0u - (word & 1));
            store_u32(column + i * block.item_bytes, word);
        }
    }
}

typedef struct {
    ZSTD_CCtx *zstd;
    uint8_t *filtered, *packed;
    size_t packed_capacity;
} packer;

static size_t compress_block(packer *tools, block_filter filter, level_array block, int effort)
{
    filter_block(filter, block, tools->filtered);
    size_t size = tools->zstd
                      ? ZSTD_compressCCtx(tools->zstd, tools->packed, tools->packed_capacity,
                                          tools->filtered, array_bytes(block), effort)
                      : 0;
    if (size == 0 || ZSTD_isError(size)) /* With room for the worst case, there is one cause. */
        memory_exhausted();
    return size;
}

/* Smooth terrain wants deltas, and a kit of repeated pieces wants none: so try each on a sample. */
static block_filter choose_filter(packer *tools, level_array block)
{
    level_array sample = slice(block, 0, TRIAL_ITEMS);
    block_filter best = FILTER_NONE;
    size_t best_size = SIZE_MAX;
    for (block_filter filter = FILTER_NONE; filter < FILTER_COUNT; filter++) {
        size_t size = compress_block(tools, filter, sample, EFFORT_QUICK);
        if (size < best_size) {
            best = filter;
            best_size = size;
        }
    }
    return best;
}

void level_pack(level_array array, byte_buffer *out)
{
    if (array.count == 0)
        return;
    size_t block_bytes = array_bytes(slice(array, 0, BLOCK_ITEMS));
    packer tools = {.zstd = ZSTD_createCCtx(), .packed_capacity = ZSTD_compressBound(block_bytes)};
    tools.filtered = memory_resize(NULL, block_bytes, 1);
    tools.packed = memory_resize(NULL, tools.packed_capacity, 1);
    int effort = array.count <= THOROUGH_ITEMS_MAX ? EFFORT_THOROUGH : EFFORT_QUICK;

    for (size_t first = 0; first < array.count; first += BLOCK_ITEMS) {
        level_array block = slice(array, first, BLOCK_ITEMS);
        block_filter filter = choose_filter(&tools, block);
        size_t size = compress_block(&tools, filter, block, effort);
        *bytes_extend(out, 1) = (uint8_t)filter;
        bytes_append_u32(out, (uint32_t)size);
        bytes_append(out, tools.packed, size);
    }
    ZSTD_freeCCtx(tools.zstd);
    free(tools.filtered);
    free(tools.packed);
}

typedef struct {
    block_filter filter;
    const uint8_t *frame;
    size_t frame_size;
} stored_block;

static bool take_block(level_cursor *cursor, size_t content_size, stored_block *block)
{
    const uint8_t *header = level_cursor_take(cursor, BLOCK_HEADER_BYTES);
    if (!header || header[0] >= FILTER_COUNT)
        return false;
    *block = (stored_block){.filter = header[0], .frame_size = load_u32(header + 1)};
    block->frame = level_cursor_take(cursor, block->frame_size);
    /* The library would also run its decoders for zstd's abandoned early formats. */
    return block->frame && block->frame_size >= 4 && load_u32(block->frame) == ZSTD_MAGICNUMBER &&
           ZSTD_findFrameCompressedSize(block->frame, block->frame_size) == block->frame_size &&
           ZSTD_getFrameContentSize(block->frame, block->frame_size) == content_size;
}

bool level_pack_skip(level_array array, level_cursor *cursor)
{
    stored_block stored;
    for (size_t first = 0; first < array.count; first += BLOCK_ITEMS)
        if (!take_block(cursor, MIN(array.count - first, BLOCK_ITEMS) * array.item_bytes, &stored))
            return false;
    return true;
}

bool level_unpack(level_array array, level_cursor *cursor)
{
    if (array.count == 0)
        return true;
    uint8_t *filtered = memory_resize(NULL, MIN(array.count, BLOCK_ITEMS), array.item_bytes);
    bool ok = true;
    for (size_t first = 0; ok && first < array.count; first += BLOCK_ITEMS) {
        level_array block = slice(array, first, BLOCK_ITEMS);
        size_t size = array_bytes(block);
        stored_block stored;
        ok = take_block(cursor, size, &stored) &&
             ZSTD_decompress(filtered, size, stored.frame, stored.frame_size) == size;
        if (ok)
            unfilter_block(stored.filter, filtered, block);
    }
    free(filtered);
    return ok;
}
