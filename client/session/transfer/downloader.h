/* Fetches the level, the die model and attachments, one file at a time. It outlives connections,
 * and resumes a level where it stopped. */
#pragma once

#include "client/storage/level_cache.h"
#include "proto/transfer/transfer.h"

typedef struct downloader downloader;

downloader *downloader_create(level_cache *cache); /* NULL if it will fetch no level */
void downloader_destroy(downloader *self);
void downloader_disconnect(downloader *self);

/* For TRANSFER_DATA and TRANSFER_MISSING. False if the message breaks the protocol. */
bool downloader_receive(downloader *self, const transfer_message *message, uint64_t now_ns);
/* `room` has no link while there is no connection. */
void downloader_step(downloader *self, transfer_route room, uint64_t now_ns);

/* Replaces what was wanted before, even in mid-download. A hash of zeros is no file. */
void downloader_want_level(downloader *self, const level_hash *level_file,
                           const level_hash *die_model);
transfer_status downloader_level_status(const downloader *self); /* of the two together */
/* NULL until they are ready. Borrowed until the next downloader_want_level. */
loaded_level *downloader_level(const downloader *self);
loaded_level *downloader_die_model(const downloader *self);

/* An attachment goes ahead of the level, since someone is waiting for it. It replaces the last. */
void downloader_want_attachment(downloader *self, const level_hash *hash);
transfer_status downloader_attachment_status(const downloader *self);
/* Moves a finished attachment into the empty `out`. Either way, none is wanted any more. */
void downloader_take_attachment(downloader *self, byte_buffer *out);
