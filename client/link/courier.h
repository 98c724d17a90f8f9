/* A client's end of the bulk channel: it fetches the level and the die model, and uploads levels.
 * It outlives connections, and resumes both kinds of transfer when it is attached again. */
#pragma once

#include "client/link/level_cache.h"
#include "proto/link.h"

typedef enum {
    PARCEL_NONE,
    PARCEL_MOVING,
    PARCEL_BUILDING, /* being checked and built: here for a download, in the room for an upload */
    PARCEL_DONE,     /* for an upload: the room runs on it */
    PARCEL_FAILED,
} parcel_phase;

typedef struct {
    parcel_phase phase;
    uint64_t bytes_done, bytes_total; /* the total is 0 until it is known */
    const char *text; /* why it failed, or a warning with PARCEL_DONE, or else empty */
} parcel_status;

typedef struct courier courier;

courier *courier_create(level_cache *cache); /* NULL if it will only upload */
void courier_destroy(courier *self);         /* accepts NULL */

/* Attach once the room has admitted the peer; detach when the connection ends. */
void courier_attach(courier *self, link_hub *link, peer_id peer);
void courier_detach(courier *self);
/* False for a malformed message. */
bool courier_receive(courier *self, const uint8_t *data, size_t size, uint64_t now_ns);
void courier_step(courier *self, uint64_t now_ns); /* each tick, before link_flush */

/* Replaces what was wanted before, even in mid-download. A hash of zeros is no file. */
void courier_want(courier *self, const level_hash *level_file, const level_hash *die_model);
parcel_status courier_download(const courier *self); /* of the two together */
/* NULL until they are ready. Borrowed until the next courier_want: retain them to keep them. */
stage *courier_level(const courier *self);
stage *courier_die_model(const courier *self);

/* Takes the baked level `file`, leaves it empty, and hashes it here, at about a millisecond a
 * megabyte. Replaces an upload that is under way. */
void courier_send_level(courier *self, byte_buffer *file);
parcel_status courier_upload(const courier *self);
