/* The room's end of the bulk channel. It serves the level, the die model and attachments by hash,
 * and takes uploads. All slow work happens on another thread. Each tick:
 *
 *   level_server_receive(...) for each bulk message of an admitted peer;
 *   if ((next = level_server_take_level(self))) {
 *       switch the world to it;
 *       level_server_serve(self, next, die_model);
 *   }
 *   send the snapshots, and then level_server_step(self, now_ns). */
#pragma once

#include "common/level/loaded_level.h"
#include "common/platform/file.h"
#include "proto/secure/link.h"

#define LEVEL_UPLOAD_BYTES_DEFAULT ((size_t)512 << 20)

typedef struct {
    link_hub *link;          /* borrowed */
    const char *data_folder; /* where uploads are baked, and kept for restarts; NULL for nowhere */
    size_t upload_bytes_max; /* 0 selects the default */
    bool synchronous;        /* no thread, so that a test on a fake clock repeats exactly */
} level_server_config;

typedef struct level_server level_server;

level_server *level_server_create(const level_server_config *config);
void level_server_destroy(level_server *self); /* accepts NULL */

/* Retains both; `die_model` may be NULL. Tells whoever uploaded this level that the room runs on
 * it, and ends downloads of other levels. */
void level_server_serve(level_server *self, loaded_level *served, loaded_level *die_model);
/* Replaces the hashes of the served level and die model with those that a protocol 1 client can
 * read. False, changing neither, while they are being made: ask again on a later tick. */
bool level_server_format_1(level_server *self, level_hash *level_file, level_hash *die_model);

/* Takes `file`, which is not empty, and serves it to whoever knows its hash, until a minute passes
 * with nobody downloading it. `hash` is level_hash_of it, which takes a millisecond a megabyte. */
void level_server_attach(level_server *self, const level_hash *hash, byte_buffer *file);
/* Whether that is still attached. If so, it stays for another minute. */
bool level_server_keep_attached(level_server *self, const level_hash *hash);

/* False for a malformed message: close the peer with CLOSE_PROTOCOL. */
bool level_server_receive(level_server *self, peer_id peer, bool administrator, const uint8_t *data,
                          size_t size, uint64_t now_ns);
/* Call whenever a peer closes or is closed. */
void level_server_forget(level_server *self, peer_id peer);
void level_server_step(level_server *self, uint64_t now_ns);

/* True, saying what, if switching to `next` would end a game. The uploader is then asked first. */
typedef bool level_harm_check(void *context, const loaded_level *next, error_info *harm);
void level_server_set_harm_check(level_server *self, level_harm_check *check, void *context);

/* An uploaded level, valid and with a spawn, or NULL. The caller takes over one reference. An
 * upload of the level that is already served succeeds without coming here. */
loaded_level *level_server_take_level(level_server *self);
/* Of the level just taken: it is another place, not a new export, so players go to its spawns. */
bool level_server_moves_players(const level_server *self);

/* True, with its path, when the folder holds a level that was uploaded earlier. */
bool level_server_saved_level(const char *data_folder, char path[PATH_BYTES]);
