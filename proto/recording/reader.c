#include "proto/recording/reader.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

bool mrec_damaged(mrec_reader *reader, uint64_t offset, const char *cause)
{
    reader->ending.kind = MREC_DAMAGED;
    reader->ending.offset = offset;
    return error_set(&reader->ending.cause, "%s", cause);
}

static bool cut_short(mrec_reader *reader, uint64_t offset)
{
    if (reader->ending.kind != MREC_DAMAGED)
        reader->ending = (mrec_ending){.kind = MREC_CUT_SHORT, .offset = offset};
    return false;
}

static bool read_at(mrec_reader *reader, uint64_t offset, uint8_t *bytes, size_t size)
{
    error_info error;
    return reader->source->read(reader->source, offset, bytes, size, &error) ||
           mrec_damaged(reader, offset, error.message);
}

static size_t payload_bytes_max(const mrec_chunk *chunk)
{
    if (chunk->kind == MREC_LEVEL && !(chunk->flags & MREC_COMPRESSED))
        return LEVEL_HASH_BYTES + LEVEL_BYTES_MAX;
    return chunk->kind == MREC_RESULTS ? MREC_RESULTS_BYTES_MAX : MREC_PAYLOAD_BYTES_MAX;
}

static bool header_is_sound(const mrec_chunk *chunk)
{
    return chunk->kind >= MREC_HEAD && chunk->kind <= MREC_RESULTS &&
           chunk->size <= payload_bytes_max(chunk) &&
           (chunk->kind == MREC_TICKS) == (chunk->tick_count > 0) &&
           chunk->tick <= UINT32_MAX - chunk->tick_count;
}

bool mrec_read_header(mrec_reader *reader, uint64_t offset, mrec_chunk *chunk)
{
    uint8_t bytes[MREC_HEADER_BYTES];
    *chunk = (mrec_chunk){.offset = offset};
    if (offset > reader->source->size || reader->source->size - offset < sizeof bytes)
        return cut_short(reader, offset);
    if (!read_at(reader, offset, bytes, sizeof bytes))
        return false;
    if (!mrec_header_read(bytes, chunk))
        return mrec_damaged(reader, offset, "a chunk's header fails its checksum");
    if (!header_is_sound(chunk))
        return mrec_damaged(reader, offset, "a chunk's header is malformed");
    return mrec_chunk_end(chunk) <= reader->source->size || cut_short(reader, offset);
}

static bool decompress(mrec_reader *reader, const mrec_chunk *chunk, byte_buffer *payload)
{
    const byte_buffer *stored = &reader->stored;
    unsigned long long size = ZSTD_getFrameContentSize(stored->data, stored->size);
    if (size > payload_bytes_max(chunk)) /* as are the codes for unknown and invalid */
        return false;
    uint8_t *bytes = bytes_extend(payload, size);
    return ZSTD_decompressDCtx(reader->decompressor, bytes, size, stored->data, stored->size) ==
           size;
}

bool mrec_read_payload(mrec_reader *reader, const mrec_chunk *chunk, byte_buffer *payload)
{
    bool compressed = chunk->flags & MREC_COMPRESSED;
    byte_buffer *stored = compressed ? &reader->stored : payload;
    bytes_truncate(payload, 0);
    bytes_truncate(stored, 0);
    if (!read_at(reader, chunk->offset + MREC_HEADER_BYTES, bytes_extend(stored, chunk->size),
                 chunk->size))
        return false;
    if (mrec_checksum(mrec_span_of(stored), (mrec_span){0}) != chunk->checksum) {
        char cause[80];
        snprintf(cause, sizeof cause, "the chunk from there to byte %" PRIu64 " fails its checksum",
                 mrec_chunk_end(chunk) - 1);
        return mrec_damaged(reader, chunk->offset, cause);
    }
    return !compressed || decompress(reader, chunk, payload) ||
           mrec_damaged(reader, chunk->offset, "a chunk does not decompress");
}

bool mrec_read_sections(mrec_reader *reader, const mrec_chunk *chunk, byte_buffer *payload,
                        mrec_sections *sections)
{
    if (!mrec_read_payload(reader, chunk, payload))
        return false;
    return mrec_sections_read(mrec_span_of(payload), reader->head.version, sections) ||
           mrec_damaged(reader, chunk->offset, "a chunk's sections do not fit in it");
}

/* A level's hash follows its file. */
static bool holds_level(mrec_reader *reader, const mrec_chunk *chunk, const level_hash *hash)
{
    level_hash stored;
    return chunk->size >= LEVEL_HASH_BYTES &&
           read_at(reader, mrec_chunk_end(chunk) - LEVEL_HASH_BYTES, stored.bytes,
                   LEVEL_HASH_BYTES) &&
           level_hash_equal(&stored, hash);
}

static loaded_level *load_level(mrec_reader *reader, const mrec_chunk *chunk,
                                const level_hash *hash, level_use use)
{
    byte_buffer file = {0};
    if (!mrec_read_payload(reader, chunk, &file)) {
        bytes_free(&file);
        return NULL;
    }
    bytes_truncate(&file, file.size - MIN(file.size, LEVEL_HASH_BYTES));
    error_info error;
    loaded_level *loaded = loaded_level_create(&file, use, &error);
    if (loaded && level_hash_equal(&loaded->hash, hash))
        return loaded;
    mrec_damaged(reader, chunk->offset, loaded ? "a level does not match its hash" : error.message);
    loaded_level_release(loaded);
    return NULL;
}

loaded_level *mrec_read_level(mrec_reader *reader, const level_hash *hash, level_use use,
                              uint64_t wanted_at)
{
    for (size_t i = 0; i < reader->index.count; i++) {
        mrec_chunk chunk = reader->index.entries[i];
        if (chunk.kind == MREC_LEVEL && mrec_read_header(reader, chunk.offset, &chunk) &&
            holds_level(reader, &chunk, hash))
            return load_level(reader, &chunk, hash, use);
    }
    mrec_damaged(reader, wanted_at, "the level that is needed there is missing or damaged");
    return NULL;
}

bool mrec_read_digest(mrec_reader *reader, mrec_digest *digest, error_info *error)
{
    enum { PIECE_BYTES = 1 << 18 };
    byte_source *source = reader->source;
    uint8_t *piece = memory_resize(NULL, PIECE_BYTES, 1);
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, MREC_DIGEST_BYTES);
    bool read = true;
    for (uint64_t offset = 0; read && offset < source->size; offset += PIECE_BYTES) {
        size_t size = (size_t)MIN(source->size - offset, PIECE_BYTES);
        read = source->read(source, offset, piece, size, error);
        crypto_generichash_update(&state, piece, read ? size : 0);
    }
    crypto_generichash_final(&state, digest->bytes, MREC_DIGEST_BYTES);
    free(piece);
    return read || error_prefix(error, "%s: cannot read it", source->name);
}

const mrec_chunk *mrec_checkpoint_before(const mrec_reader *reader, uint32_t tick)
{
    const mrec_chunk *entries = reader->index.entries;
    size_t low = 0, high = reader->index.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (entries[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    while (low-- > 0)
        if (entries[low].kind == MREC_CHECKPOINT)
            return &entries[low];
    return NULL;
}

static void check_end(mrec_reader *reader, const mrec_chunk *end)
{
    byte_buffer stored = {0}, rebuilt = {0};
    mrec_index_write(&reader->index, end->offset, &rebuilt);
    if (mrec_read_payload(reader, end, &stored)) {
        if (end->tick != reader->last_tick ||
            !mrec_span_equal(mrec_span_of(&stored), mrec_span_of(&rebuilt)))
            mrec_damaged(reader, end->offset, "the index does not describe this file");
        else if (mrec_chunk_end(end) != reader->source->size)
            mrec_damaged(reader, mrec_chunk_end(end), "other data follows the recording's end");
    }
    bytes_free(&stored);
    bytes_free(&rebuilt);
}

/* Hops from header to header, as far as they are sound. */
static void rebuild_index(mrec_reader *reader)
{
    mrec_chunk chunk;
    for (uint64_t offset = reader->body_offset; mrec_read_header(reader, offset, &chunk);
         offset = mrec_chunk_end(&chunk)) {
        if (chunk.kind == MREC_END) {
            check_end(reader, &chunk);
            return;
        }
        if (chunk.tick < reader->last_tick) {
            mrec_damaged(reader, offset, "a chunk is out of order");
            return;
        }
        mrec_index_note(&reader->index, &chunk);
        reader->last_tick = chunk.tick + chunk.tick_count;
    }
}

/* The last eight bytes of a finished file say where its MREC_END chunk is. */
static bool load_stored_index(mrec_reader *reader)
{
    uint8_t pointer[8];
    mrec_chunk end;
    byte_buffer payload = {0};
    bool loaded =
        read_at(reader, reader->source->size - sizeof pointer, pointer, sizeof pointer) &&
        mrec_read_header(reader, load_u64(pointer), &end) && end.kind == MREC_END &&
        mrec_chunk_end(&end) == reader->source->size && mrec_read_payload(reader, &end, &payload) &&
        mrec_index_read(mrec_span_of(&payload), &end, &reader->index) && reader->index.count > 0;
    bytes_free(&payload);
    reader->ending = (mrec_ending){.kind = MREC_COMPLETE};
    if (loaded)
        reader->last_tick = end.tick;
    else
        mrec_index_free(&reader->index);
    return loaded;
}

static void find_chunks(mrec_reader *reader)
{
    if (reader->care == MREC_THOROUGHLY || !load_stored_index(reader))
        rebuild_index(reader);
    for (size_t i = reader->index.count; i-- > 0;)
        if (reader->index.entries[i].kind == MREC_CHECKPOINT)
            reader->first_tick = reader->index.entries[i].tick;
}

static bool check_signature(mrec_reader *reader, error_info *error)
{
    uint8_t bytes[MREC_SIGNATURE_BYTES];
    size_t size = MIN(reader->source->size, sizeof bytes);
    if (size == 0)
        return error_set(error, "the file is empty");
    if (!read_at(reader, 0, bytes, size))
        return error_set(error, "cannot read it: %s", reader->ending.cause.message);
    for (size_t at = 0; at < size; at++)
        if (bytes[at] != (uint8_t)MREC_SIGNATURE[at])
            return error_set(error, "not a Moonroom recording, or damaged at byte %zu", at);
    return true;
}

static bool parse_head(mrec_reader *reader, const mrec_chunk *chunk, const byte_buffer *head,
                       error_info *error)
{
    if (chunk->kind != MREC_HEAD || !mrec_head_read(mrec_span_of(head), &reader->head)) {
        mrec_damaged(reader, chunk->offset, "the first chunk is not a recording's head");
        return true;
    }
    if (reader->head.version > MREC_VERSION)
        return error_set(error,
                         "Moonroom %s wrote it in format %u, and this release reads up to format "
                         "%d; install a newer release",
                         reader->head.release, reader->head.version, MREC_VERSION);
    reader->body_offset = mrec_chunk_end(chunk);
    return true;
}

/* A head that is cut short or damaged is no error: it leaves the config empty. */
static bool read_head(mrec_reader *reader, error_info *error)
{
    mrec_chunk chunk;
    byte_buffer head = {0};
    bool usable = true;
    if (mrec_read_header(reader, MREC_SIGNATURE_BYTES, &chunk) &&
        mrec_read_payload(reader, &chunk, &head))
        usable = parse_head(reader, &chunk, &head, error);
    bytes_free(&head);
    return usable;
}

mrec_reader *mrec_open(byte_source *source, mrec_care care, error_info *error)
{
    if (!source)
        return NULL;
    mrec_reader *reader = memory_zeroed(1, sizeof *reader);
    reader->source = source;
    reader->care = care;
    reader->decompressor = ZSTD_createDCtx();
    if (!reader->decompressor)
        memory_exhausted();
    if (!check_signature(reader, error) || !read_head(reader, error)) {
        error_format_prefix(error, "%s", source->name);
        mrec_close(reader);
        return NULL;
    }
    if (reader->head.config.size > 0)
        find_chunks(reader);
    return reader;
}

void mrec_close(mrec_reader *reader)
{
    if (!reader)
        return;
    reader->source->close(reader->source);
    ZSTD_freeDCtx(reader->decompressor);
    bytes_free(&reader->stored);
    bytes_free(&reader->head.config);
    mrec_index_free(&reader->index);
    free(reader);
}

const char *mrec_clock(const mrec_reader *reader, uint32_t tick, char text[MREC_CLOCK_BYTES])
{
    return results_clock(tick - MIN(tick, reader->first_tick), text);
}

void mrec_describe_ending(const mrec_reader *reader, uint32_t tick, error_info *text)
{
    char clock[MREC_CLOCK_BYTES];
    mrec_clock(reader, tick, clock);
    if (reader->ending.kind == MREC_DAMAGED)
        error_format(text, "damaged at byte %" PRIu64 ", after tick %u (%s): %s",
                     reader->ending.offset, tick, clock, reader->ending.cause.message);
    else if (reader->ending.kind == MREC_CUT_SHORT)
        error_format(text, "cut short at byte %" PRIu64 ", after tick %u (%s)",
                     reader->source->size, tick, clock);
    else
        error_format(text, "ends after tick %u (%s)", tick, clock);
}
