/* The level server's one upload at a time, from the offer until the room runs on it. The kept level
 * is not replaced until the new one has been checked, and its uploader has agreed to any harm. */
#pragma once

#include "proto/transfer/transfer.h"
#include "server/room/levels/level_server.h"

typedef struct level_upload level_upload;

level_upload *level_upload_create(const level_server_config *config);
void level_upload_destroy(level_upload *self);
void level_upload_set_harm_check(level_upload *self, level_harm_check *check, void *context);

/* `served` is the level that the room runs on. */
void level_upload_offer(level_upload *self, peer_id peer, bool administrator,
                        const transfer_message *offer, loaded_level *served, uint64_t now_ns);
bool level_upload_data(level_upload *self, peer_id peer, const transfer_message *data,
                       uint64_t now_ns);
void level_upload_decision(level_upload *self, peer_id peer, const transfer_message *decision);
void level_upload_forget(level_upload *self, peer_id peer);
void level_upload_step(level_upload *self, const loaded_level *served, uint64_t now_ns);

loaded_level *level_upload_take(level_upload *self);
bool level_upload_moves_players(const level_upload *self);
