/* The depot's one upload at a time, from the offer until the room runs on it. Nothing reaches the
 * disk until the whole level has been checked. */
#pragma once

#include "proto/errand.h"
#include "proto/transfer.h"
#include "server/room/depot.h"

typedef enum {
    UPLOAD_IDLE,
    UPLOAD_RECEIVING,
    UPLOAD_BUILDING, /* the errand has `receiver`, `built`, `saved` and `problem` */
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
    errand building;
    stage *built;
    bool saved;
    error_info problem;
} depot_upload;

void depot_upload_configure(depot_upload *self, const depot_config *config);
void depot_upload_discard(depot_upload *self);

/* `served` is the level that the room runs on. */
void depot_upload_offer(depot_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, stage *served, uint64_t now_ns);
bool depot_upload_data(depot_upload *self, peer_id peer, const transfer_message *data,
                       uint64_t now_ns);
void depot_upload_step(depot_upload *self, const stage *served, uint64_t now_ns);
stage *depot_upload_take(depot_upload *self);
