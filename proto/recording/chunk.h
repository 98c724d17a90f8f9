/* The .mrec container: a signature, then checksummed chunks. docs/recording-format.md specifies
 * it. Every later release reads what this one writes, so these numbers never change. */
#pragma once

#include "common/base/bytes.h"

#include <zstd.h>

#define MREC_SIGNATURE "\x89MREC\r\n\x1a"

enum {
    MREC_VERSION = 2,
    MREC_SIGNATURE_BYTES = 8,
    MREC_HEADER_BYTES = 18,
    MREC_PAYLOAD_BYTES_MAX = 32 << 20, /* before compression; a level may be larger */
    MREC_RESULTS_BYTES_MAX = 256 << 20,
};

typedef enum {
    MREC_HEAD = 1,
    MREC_LEVEL,
    MREC_CHECKPOINT,
    MREC_TICKS,
    MREC_END,
    MREC_RESULTS, /* of play that the file does not hold; a checkpoint that restarts comes next */
} mrec_kind;

enum {
    MREC_COMPRESSED = 0x10,
    MREC_HAS_THROWS = 0x20,
    MREC_HAS_CHAT = 0x40,
    MREC_RESTARTS = 0x80, /* a checkpoint that does not follow from what is before it */
};

typedef struct {
    uint64_t offset; /* of the header, in the file */
    uint8_t kind, flags;
    uint8_t tick_count;
    uint32_t tick; /* the world's, before the first of those steps */
    uint32_t size; /* of the payload as stored */
    uint32_t checksum;
} mrec_chunk;

typedef struct {
    const uint8_t *data;
    size_t size;
} mrec_span;

/* The payload of a checkpoint or of a run of ticks. */
typedef struct {
    mrec_span proof; /* only a build of the same simulation revision looks inside */
    mrec_span state; /* the view, less its poses */
    mrec_span poses;
    mrec_span events;
} mrec_sections;

/* The chunks that a reader jumps to. Sizes and checksums are not kept. Zero is empty. */
typedef struct {
    mrec_chunk *entries;
    size_t count, capacity;
} mrec_index;

/* Of the two spans, one after the other. */
uint32_t mrec_checksum(mrec_span first, mrec_span second);

void mrec_header_write(const mrec_chunk *chunk, uint8_t bytes[MREC_HEADER_BYTES]);
/* Fills all but the offset. False when the header fails its own checksum. */
bool mrec_header_read(const uint8_t bytes[MREC_HEADER_BYTES], mrec_chunk *chunk);
uint64_t mrec_chunk_end(const mrec_chunk *chunk);

/* Appends a whole chunk, and sets its size and checksum. It is compressed when there is a
 * `compressor` and that makes it smaller. */
void mrec_chunk_write(mrec_chunk *chunk, mrec_span payload, ZSTD_CCtx *compressor,
                      byte_buffer *out);

void mrec_sections_write(const mrec_sections *sections, byte_buffer *payload);
/* Version 1 has its whole view in `state`. */
bool mrec_sections_read(mrec_span payload, uint32_t version, mrec_sections *sections);

/* Adds `chunk` if it is of a sort that the index lists. */
void mrec_index_note(mrec_index *index, const mrec_chunk *chunk);
/* The payload of the MREC_END chunk that stands at `end_offset`. */
void mrec_index_write(const mrec_index *index, uint64_t end_offset, byte_buffer *payload);
/* Fills an empty index. False if the payload is malformed or out of order. */
bool mrec_index_read(mrec_span payload, const mrec_chunk *end, mrec_index *index);
void mrec_index_free(mrec_index *index); /* leaves it empty */

static inline mrec_span mrec_span_of(const byte_buffer *buffer)
{
    return (mrec_span){buffer->data, buffer->size};
}

static inline bool mrec_span_equal(mrec_span a, mrec_span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
