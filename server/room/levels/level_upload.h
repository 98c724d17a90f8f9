/* The level server's one upload at a time, from the offer until the room runs on it. Nothing
 * reaches the disk until the whole level has been checked. */
#pragma once

#include "common/platform/background_job.h"
#include "proto/transfer/transfer.h"
#include "server/room/levels/level_server.h"

typedef enum {
    UPLOAD_IDLE,
    UPLOAD_RECEIVING,
    UPLOAD_BUILDING, /* the background job has `receiver`, `built`, `saved` and `problem` */
    UPLOAD_READY,
    UPLOAD_TAKEN,
} upload_phase;

typedef struct {
    size_t bytes_max;
    bool synchronous;
    char saved_path[PATH_BYTES]; /* empty for nowhere */

    upload_phase phase;
    transfer_route uploader; /* PEER_NONE while they are away */
    level_hash hash;
    uint32_t streams;
    uint64_t expires_ns;
    transfer_receiver receiver;
    background_job building;
    loaded_level *built;
    bool saved;
    error_info problem;
} level_upload;

void level_upload_configure(level_upload *self, const level_server_config *config);
void level_upload_discard(level_upload *self);

/* `served` is the level that the room runs on. */
void level_upload_offer(level_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, loaded_level *served, uint64_t now_ns);
bool level_upload_data(level_upload *self, peer_id peer, const transfer_message *data,
                       uint64_t now_ns);
void level_upload_step(level_upload *self, const loaded_level *served, uint64_t now_ns);
loaded_level *level_upload_take(level_upload *self);
