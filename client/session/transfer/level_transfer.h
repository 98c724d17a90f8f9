/* A client's end of the bulk channel: it gives the downloader and the uploader their messages. */
#pragma once

#include "client/session/transfer/downloader.h"
#include "client/session/transfer/uploader.h"

typedef struct {
    downloader *downloader;
    uploader *uploader;
    transfer_route room; /* has no link while detached */
    uint32_t protocol;
} level_transfer;

level_transfer *level_transfer_create(level_cache *cache); /* NULL if it will fetch no level */
void level_transfer_destroy(level_transfer *self);         /* accepts NULL */

/* Attach once the room has admitted the peer; detach when the connection ends. */
void level_transfer_attach(level_transfer *self, transfer_route room, uint32_t protocol);
void level_transfer_detach(level_transfer *self);
/* False for a malformed message. */
bool level_transfer_receive(level_transfer *self, const uint8_t *data, size_t size,
                            uint64_t now_ns);
void level_transfer_step(level_transfer *self, uint64_t now_ns); /* each tick, before link_flush */
