/* The messages of the bulk channel. Whoever wants a file names it and numbers the stream; an upload
 * is an offer, which the room takes up by wanting the file. */
#pragma once

#include "common/level/level_fit.h"
#include "common/level/loaded_level.h"
#include "proto/secure/link.h"

enum {
    TRANSFER_CHUNK_BYTES_MAX = 16 << 10,
    TRANSFER_MESSAGE_BYTES_MAX = 17 << 10,
    UPLOAD_NAME_BYTES = 128, /* with the NUL */
    ATTACHMENT_BYTES_MAX = 256 << 20,
};

typedef enum {
    TRANSFER_WANT,     /* stream, hash, offset */
    TRANSFER_DATA,     /* stream, total, offset, chunk */
    TRANSFER_GOT,      /* stream, offset */
    TRANSFER_MISSING,  /* stream */
    TRANSFER_OFFER,    /* hash, total */
    TRANSFER_BUSY,     /* hash: offer it again shortly */
    TRANSFER_ACCEPTED, /* hash, text: a warning or nothing */
    TRANSFER_REFUSED,  /* hash, text */
    /* Protocol 1 has none of those below. The room sends them only after TRANSFER_OFFER_NAMED. */
    TRANSFER_OFFER_NAMED, /* hash, total, source */
    TRANSFER_BAKING,      /* hash, percent */
    TRANSFER_REPORT,      /* hash, report: how the model was fitted */
    TRANSFER_QUESTION,    /* hash, text: the harm that switching to the level would do */
    TRANSFER_DECISION,    /* hash, go_on */
    TRANSFER_KIND_COUNT,
} transfer_kind;

/* Where an uploaded file came from. */
typedef struct {
    char name[UPLOAD_NAME_BYTES]; /* without its folder; may be empty for a baked level */
    bool is_model;                /* for the room to bake with `fit`; or else baked with it */
    level_fit fit;
} upload_source;

typedef struct {
    transfer_kind kind;
    uint32_t stream;
    level_hash hash;
    uint32_t total, offset;
    const uint8_t *chunk; /* borrowed */
    uint32_t chunk_size;
    union {
        char text[LINK_TEXT_BYTES];
        upload_source source;
        uint8_t percent;
        fit_report report;
        bool go_on;
    };
} transfer_message;

typedef enum {
    PROGRESS_NONE,
    PROGRESS_MOVING,
    PROGRESS_BUILDING, /* a download is being checked and built, or an upload baked or checked */
    PROGRESS_ASKING,   /* an upload waits for the uploader's decision */
    PROGRESS_DONE,     /* for an upload: the room runs on it */
    PROGRESS_FAILED,
} transfer_phase;

typedef struct {
    transfer_phase phase;
    uint64_t bytes_done, bytes_total; /* the total is 0 until it is known */
    const char *text; /* why it failed, the question, a warning with PROGRESS_DONE, or empty */
} transfer_status;

/* The two ends of a connection, as one of them sees it. */
typedef struct {
    link_hub *link;
    peer_id peer;
} transfer_route;

size_t transfer_write(const transfer_message *message, uint8_t out[TRANSFER_MESSAGE_BYTES_MAX]);
bool transfer_read(const uint8_t *data, size_t size, transfer_message *out);
void transfer_send(transfer_route to, const transfer_message *message);

/* A file as it arrives. Zero is empty; it keeps what it has from one stream to the next. */
typedef struct {
    byte_buffer file;
    uint32_t total;     /* 0 until it is known */
    uint32_t bytes_max; /* nothing of a longer file is kept; 0 for no limit */
    uint32_t stream, confirmed;
    uint64_t next_confirm_ns;
} transfer_receiver;

/* Asks for the rest of the file. */
void transfer_receiver_ask(transfer_receiver *self, transfer_route from, uint32_t stream,
                           const level_hash *hash);
/* For TRANSFER_DATA of its stream. False if that is not the next piece of this file. */
bool transfer_receiver_take(transfer_receiver *self, const transfer_message *data);
/* Each tick: lets the sender go on. */
void transfer_receiver_confirm(transfer_receiver *self, transfer_route from, uint64_t now_ns);

static inline bool transfer_receiver_complete(const transfer_receiver *self)
{
    return self->total > 0 && self->file.size == self->total;
}

static inline bool transfer_receiver_too_large(const transfer_receiver *self)
{
    return self->bytes_max > 0 && self->total > self->bytes_max;
}
