/* The room's end of the bulk channel. It serves the level and the die model by hash, and takes
 * uploads. All slow work happens on another thread. Each tick:
 *
 *   depot_receive(...) for each bulk message of an admitted peer;
 *   if ((next = depot_take_stage(d))) { switch the world to it; depot_serve(d, next, die_model); }
 *   send the snapshots, and then depot_step(d, now_ns). */
#pragma once

#include "common/base/file.h"
#include "common/level/stage.h"
#include "proto/link.h"

#define DEPOT_UPLOAD_BYTES_DEFAULT ((size_t)512 << 20)

typedef struct {
    link_hub *link;          /* borrowed */
    const char *data_folder; /* where an uploaded level is kept for restarts; NULL for nowhere */
    size_t upload_bytes_max; /* 0 selects the default */
    bool synchronous;        /* no thread, so that a test on a fake clock repeats exactly */
} depot_config;

typedef struct depot depot;

depot *depot_create(const depot_config *config);
void depot_destroy(depot *self); /* accepts NULL */

/* Retains both; `die_model` may be NULL. Tells whoever uploaded this level that the room runs on
 * it, and ends downloads of anything else. */
void depot_serve(depot *self, stage *level_stage, stage *die_model);

/* False for a malformed message: close the peer with CLOSE_PROTOCOL. */
bool depot_receive(depot *self, peer_id peer, bool administrator, const uint8_t *data, size_t size,
                   uint64_t now_ns);
void depot_forget(depot *self, peer_id peer); /* whenever a peer closes or is closed */
void depot_step(depot *self, uint64_t now_ns);

/* An uploaded level, valid and with a spawn, or NULL. The caller takes over one reference. An
 * upload of the level that is already served succeeds without coming here. */
stage *depot_take_stage(depot *self);

/* True, with its path, when the folder holds a level that was uploaded earlier. */
bool depot_saved_level(const char *data_folder, char path[PATH_BYTES]);
