/* The room's end of the bulk channel. It serves the level and the die model by hash, and takes
 * uploads. All slow work happens on another thread. Each tick:
 *
 *   level_server_receive(...) for each bulk message of an admitted peer;
 *   if ((next = level_server_take_level(d))) { switch the world to it; level_server_serve(d, next,
 * die_model); } send the snapshots, and then level_server_step(d, now_ns). */
#pragma once

#include "common/level/loaded_level.h"
#include "common/platform/file.h"
#include "proto/secure/link.h"

#define LEVEL_UPLOAD_BYTES_DEFAULT ((size_t)512 << 20)

typedef struct {
    link_hub *link;          /* borrowed */
    const char *data_folder; /* where an uploaded level is kept for restarts; NULL for nowhere */
    size_t upload_bytes_max; /* 0 selects the default */
    bool synchronous;        /* no thread, so that a test on a fake clock repeats exactly */
} level_server_config;

typedef struct level_server level_server;

level_server *level_server_create(const level_server_config *config);
void level_server_destroy(level_server *self); /* accepts NULL */

/* Retains both; `die_model` may be NULL. Tells whoever uploaded this level that the room runs on
 * it, and ends downloads of anything else. */
void level_server_serve(level_server *self, loaded_level *served, loaded_level *die_model);

/* False for a malformed message: close the peer with CLOSE_PROTOCOL. */
bool level_server_receive(level_server *self, peer_id peer, bool administrator, const uint8_t *data,
                          size_t size, uint64_t now_ns);
void level_server_forget(level_server *self,
                         peer_id peer); /* whenever a peer closes or is closed */
void level_server_step(level_server *self, uint64_t now_ns);

/* An uploaded level, valid and with a spawn, or NULL. The caller takes over one reference. An
 * upload of the level that is already served succeeds without coming here. */
loaded_level *level_server_take_level(level_server *self);

/* True, with its path, when the folder holds a level that was uploaded earlier. */
bool level_server_saved_level(const char *data_folder, char path[PATH_BYTES]);
