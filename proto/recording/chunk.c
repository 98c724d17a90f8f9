#include "proto/recording/chunk.h"

#include "common/base/memory.h"

#include <stdlib.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

enum {
    KIND_MASK = 0x0f,
    CHECKED_HEADER_BYTES = MREC_HEADER_BYTES - 4,
    INDEX_ENTRY_BYTES = 13,
    COMPRESSION_LEVEL = 3,
    COMPRESS_FROM_BYTES = 64,
};

uint32_t mrec_checksum(mrec_span first, mrec_span second)
{
    XXH32_state_t state;
    XXH32_reset(&state, 0);
    XXH32_update(&state, first.data, first.size);
    XXH32_update(&state, second.data, second.size);
    return XXH32_digest(&state);
}

void mrec_header_write(const mrec_chunk *chunk, uint8_t bytes[MREC_HEADER_BYTES])
{
    bytes[0] = chunk->kind | chunk->flags;
    bytes[1] = chunk->tick_count;
    store_u32(bytes + 2, chunk->tick);
    store_u32(bytes + 6, chunk->size);
    store_u32(bytes + 10, chunk->checksum);
    store_u32(bytes + CHECKED_HEADER_BYTES, XXH32(bytes, CHECKED_HEADER_BYTES, 0));
}

bool mrec_header_read(const uint8_t bytes[MREC_HEADER_BYTES], mrec_chunk *chunk)
{
    chunk->kind = bytes[0] & KIND_MASK;
    chunk->flags = bytes[0] & ~KIND_MASK;
    chunk->tick_count = bytes[1];
    chunk->tick = load_u32(bytes + 2);
    chunk->size = load_u32(bytes + 6);
    chunk->checksum = load_u32(bytes + 10);
    return load_u32(bytes + CHECKED_HEADER_BYTES) == XXH32(bytes, CHECKED_HEADER_BYTES, 0);
}

uint64_t mrec_chunk_end(const mrec_chunk *chunk)
{
    return chunk->offset + MREC_HEADER_BYTES + chunk->size;
}

void mrec_chunk_write(mrec_chunk *chunk, mrec_span payload, ZSTD_CCtx *compressor, byte_buffer *out)
{
    size_t start = out->size;
    uint8_t *stored = bytes_extend(out, MREC_HEADER_BYTES + payload.size) + MREC_HEADER_BYTES;
    size_t size = payload.size;
    chunk->flags &= ~MREC_COMPRESSED;
    if (compressor && size >= COMPRESS_FROM_BYTES) {
        size_t packed =
            ZSTD_compressCCtx(compressor, stored, size - 1, payload.data, size, COMPRESSION_LEVEL);
        if (!ZSTD_isError(packed)) {
            chunk->flags |= MREC_COMPRESSED;
            size = packed;
        }
    }
    if (size == payload.size && size > 0)
        memcpy(stored, payload.data, size);

    chunk->size = (uint32_t)size;
    chunk->checksum = mrec_checksum((mrec_span){stored, size}, (mrec_span){0});
    mrec_header_write(chunk, stored - MREC_HEADER_BYTES);
    bytes_truncate(out, start + MREC_HEADER_BYTES + size);
}

/* The size goes first, in LEB128. */
static void append_sized(byte_buffer *out, mrec_span section)
{
    size_t rest = section.size;
    for (; rest >= 0x80; rest >>= 7)
        *bytes_extend(out, 1) = (uint8_t)(rest | 0x80);
    *bytes_extend(out, 1) = (uint8_t)rest;
    bytes_append(out, section.data, section.size);
}

static bool take_sized(mrec_span *rest, mrec_span *section)
{
    size_t size = 0;
    for (size_t at = 0; at < MIN(rest->size, 4); at++) {
        size |= (size_t)(rest->data[at] & 0x7f) << (7 * at);
        if (rest->data[at] & 0x80)
            continue;
        size_t left = rest->size - at - 1;
        if (size > left)
            return false;
        *section = (mrec_span){rest->data + at + 1, size};
        *rest = (mrec_span){section->data + size, left - size};
        return true;
    }
    return false;
}

void mrec_sections_write(const mrec_sections *sections, byte_buffer *payload)
{
    append_sized(payload, sections->proof);
    append_sized(payload, sections->state);
    append_sized(payload, sections->poses);
    bytes_append(payload, sections->events.data, sections->events.size);
}

bool mrec_sections_read(mrec_span payload, uint32_t version, mrec_sections *sections)
{
    sections->poses = (mrec_span){0};
    if (!take_sized(&payload, &sections->proof) || !take_sized(&payload, &sections->state) ||
        (version > 1 && !take_sized(&payload, &sections->poses)))
        return false;
    sections->events = payload;
    return true;
}

void mrec_index_note(mrec_index *index, const mrec_chunk *chunk)
{
    bool eventful = chunk->kind == MREC_TICKS && chunk->flags & (MREC_HAS_THROWS | MREC_HAS_CHAT);
    if (!eventful && chunk->kind != MREC_LEVEL && chunk->kind != MREC_CHECKPOINT)
        return;
    index->entries =
        memory_reserve(index->entries, &index->capacity, index->count + 1, sizeof(mrec_chunk));
    index->entries[index->count++] = (mrec_chunk){
        .offset = chunk->offset, .kind = chunk->kind, .flags = chunk->flags, .tick = chunk->tick};
}

void mrec_index_write(const mrec_index *index, uint64_t end_offset, byte_buffer *payload)
{
    /* An index too long for a chunk is left out, and readers rebuild it. */
    bool fits = index->count * INDEX_ENTRY_BYTES + 8 <= MREC_PAYLOAD_BYTES_MAX;
    for (size_t i = 0; fits && i < index->count; i++) {
        const mrec_chunk *entry = &index->entries[i];
        *bytes_extend(payload, 1) = entry->kind | entry->flags;
        bytes_append_u32(payload, entry->tick);
        bytes_append_u64(payload, entry->offset);
    }
    bytes_append_u64(payload, end_offset);
}

bool mrec_index_read(mrec_span payload, const mrec_chunk *end, mrec_index *index)
{
    if (payload.size % INDEX_ENTRY_BYTES != 8)
        return false;
    mrec_chunk previous = {0};
    for (size_t at = 0; at + 8 < payload.size; at += INDEX_ENTRY_BYTES) {
        const uint8_t *bytes = payload.data + at;
        mrec_chunk entry = {.kind = bytes[0] & KIND_MASK,
                            .flags = bytes[0] & ~KIND_MASK,
                            .tick = load_u32(bytes + 1),
                            .offset = load_u64(bytes + 5)};
        if (entry.offset <= previous.offset || entry.offset >= end->offset ||
            entry.tick < previous.tick || entry.tick > end->tick)
            return false;
        mrec_index_note(index, &entry);
        previous = entry;
    }
    return true;
}

void mrec_index_free(mrec_index *index)
{
    free(index->entries);
    *index = (mrec_index){0};
}
