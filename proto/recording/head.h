/* The first chunk of a recording: what made it, and what it goes on from. */
#pragma once

#include "proto/recording/chunk.h"

enum {
    MREC_DIGEST_BYTES = 32,
    MREC_DIGEST_TEXT_BYTES = 2 * MREC_DIGEST_BYTES + 1,
    MREC_EVENING_BYTES = 8,
    MREC_RELEASE_BYTES = 16,
};

/* BLAKE2b-256 of a whole file. A head holds that of the file before, so the last file's digest
 * binds the whole history. */
typedef struct {
    uint8_t bytes[MREC_DIGEST_BYTES];
} mrec_digest;

typedef enum {
    MREC_NEW,
    MREC_RESUMED,
    MREC_EXCERPT,
    MREC_ORIGIN_UNKNOWN, /* version 1 does not say */
} mrec_origin_kind;

typedef struct {
    uint8_t kind;
    uint8_t evening[MREC_EVENING_BYTES]; /* names the evening, through all of its resumes */
    mrec_digest source;                  /* of the recording that was resumed or cut from */
} mrec_origin;

typedef struct {
    uint32_t version, revision;
    char release[MREC_RELEASE_BYTES + 1];
    mrec_origin origin;
    byte_buffer config; /* the world's, as JSON */
} mrec_head;

/* In today's version. */
void mrec_head_write(uint32_t revision, const mrec_origin *origin, const char *config,
                     byte_buffer *payload);
/* False if it is malformed. Of a version that this release does not know, it reads no further than
 * the release's name. The caller frees `config`. */
bool mrec_head_read(mrec_span payload, mrec_head *head);

static inline bool mrec_digest_equal(const mrec_digest *a, const mrec_digest *b)
{
    return memcmp(a->bytes, b->bytes, MREC_DIGEST_BYTES) == 0;
}

/* Returns `text`. */
const char *mrec_digest_format(const mrec_digest *digest, char text[MREC_DIGEST_TEXT_BYTES]);
