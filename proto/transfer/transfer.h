/* The messages of the bulk channel. Whoever wants a file names it and numbers the stream; an upload
 * is an offer, which the room takes up by wanting the file. */
#pragma once

#include "common/level/loaded_level.h"
#include "proto/secure/link.h"

enum { TRANSFER_CHUNK_BYTES_MAX = 16 << 10, TRANSFER_MESSAGE_BYTES_MAX = 17 << 10 };

typedef enum {
    TRANSFER_WANT,     /* stream, hash, offset */
    TRANSFER_DATA,     /* stream, total, offset, chunk */
    TRANSFER_GOT,      /* stream, offset */
    TRANSFER_MISSING,  /* stream */
    TRANSFER_OFFER,    /* hash, total */
    TRANSFER_BUSY,     /* hash: offer it again shortly */
    TRANSFER_ACCEPTED, /* hash, text: a warning or nothing */
    TRANSFER_REFUSED,  /* hash, text */
    TRANSFER_KIND_COUNT,
} transfer_kind;

typedef struct {
    transfer_kind kind;
    uint32_t stream;
    level_hash hash;
    uint32_t total, offset;
    const uint8_t *chunk; /* borrowed */
    uint32_t chunk_size;
    char text[LINK_TEXT_BYTES];
} transfer_message;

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
    uint32_t total; /* 0 until it is known */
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
