/* A .mrec open for reading, a chunk at a time. A read that fails says why in `ending`. */
#pragma once

#include "common/base/byte_source.h"
#include "common/level/loaded_level.h"
#include "common/results/results_export.h"
#include "proto/recording/head.h"

typedef enum { MREC_COMPLETE, MREC_CUT_SHORT, MREC_DAMAGED } mrec_ending_kind;

typedef struct {
    mrec_ending_kind kind;
    uint64_t offset;  /* of the first chunk that could not be used */
    error_info cause; /* of damage */
} mrec_ending;

typedef enum {
    MREC_QUICKLY,    /* trusts the stored index, if there is one */
    MREC_THOROUGHLY, /* checks that index, and levels that are only passed over */
} mrec_care;

typedef struct {
    byte_source *source;
    mrec_care care;
    ZSTD_DCtx *decompressor;
    byte_buffer stored;

    mrec_head head; /* its config is empty when the file ends before it */
    uint64_t body_offset;

    mrec_index index;
    uint32_t first_tick, last_tick;
    mrec_ending ending;
} mrec_reader;

/* Takes `source`, which may be the NULL of an open that has filled `error`. Otherwise fails only
 * for a file that is unreadable, is not a recording, or is of a later format. */
mrec_reader *mrec_open(byte_source *source, mrec_care care, error_info *error);
void mrec_close(mrec_reader *reader); /* accepts NULL */

bool mrec_read_header(mrec_reader *reader, uint64_t offset, mrec_chunk *chunk);
/* Checks the payload, and replaces the contents of `payload` with it, decompressed. */
bool mrec_read_payload(mrec_reader *reader, const mrec_chunk *chunk, byte_buffer *payload);
/* The sections point into `payload`. */
bool mrec_read_sections(mrec_reader *reader, const mrec_chunk *chunk, byte_buffer *payload,
                        mrec_sections *sections);
/* The level that the chunk at `wanted_at` names. The caller holds one reference. */
loaded_level *mrec_read_level(mrec_reader *reader, const level_hash *hash, level_use use,
                              uint64_t wanted_at);

/* Reads the whole file, whatever state it is in. */
bool mrec_read_digest(mrec_reader *reader, mrec_digest *digest, error_info *error);

/* The last checkpoint at or before `tick`, or NULL. */
const mrec_chunk *mrec_checkpoint_before(const mrec_reader *reader, uint32_t tick);

/* Notes damage in the chunk at `offset`, and returns false. */
bool mrec_damaged(mrec_reader *reader, uint64_t offset, const char *cause);
/* Says where and why reading stopped, having got as far as `tick`. */
void mrec_describe_ending(const mrec_reader *reader, uint32_t tick, error_info *text);

enum { MREC_CLOCK_BYTES = RESULTS_CLOCK_BYTES };

/* The time from the start of the recording to `tick`, as H:MM:SS.hh. Returns `text`. */
const char *mrec_clock(const mrec_reader *reader, uint32_t tick, char text[MREC_CLOCK_BYTES]);
