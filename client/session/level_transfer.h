/* A client's end of the bulk channel: it fetches the level and the die model, and uploads levels.
 * It outlives connections, and resumes both kinds of transfer when it is attached again. */
#pragma once

#include "client/storage/level_cache.h"
#include "proto/secure/link.h"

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

typedef struct level_transfer level_transfer;

level_transfer *level_transfer_create(level_cache *cache); /* NULL if it will only upload */
void level_transfer_destroy(level_transfer *self);         /* accepts NULL */

/* Attach once the room has admitted the peer; detach when the connection ends. */
void level_transfer_attach(level_transfer *self, link_hub *link, peer_id peer);
void level_transfer_detach(level_transfer *self);
/* False for a malformed message. */
bool level_transfer_receive(level_transfer *self, const uint8_t *data, size_t size,
                            uint64_t now_ns);
void level_transfer_step(level_transfer *self, uint64_t now_ns); /* each tick, before link_flush */

/* Replaces what was wanted before, even in mid-download. A hash of zeros is no file. */
void level_transfer_want(level_transfer *self, const level_hash *level_file,
                         const level_hash *die_model);
parcel_status level_transfer_download(const level_transfer *self); /* of the two together */
/* NULL until they are ready. Borrowed until the next level_transfer_want: retain them to keep them.
 */
loaded_level *level_transfer_level(const level_transfer *self);
loaded_level *level_transfer_die_model(const level_transfer *self);

/* Takes the baked level `file`, leaves it empty, and hashes it here, at about a millisecond a
 * megabyte. Replaces an upload that is under way. */
void level_transfer_send_level(level_transfer *self, byte_buffer *file);
parcel_status level_transfer_upload(const level_transfer *self);
