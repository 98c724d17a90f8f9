/* One client's stream of snapshots: what it has acknowledged, and whom it hears of next. */
#pragma once

#include "common/character/character.h"
#include "proto/messages/message_input.h"
#include "proto/secure/link.h"
#include "server/room/replication/dice_sender.h"

/* Slack, so that bits can be copied a word at a time. */
enum { SNAPSHOT_SENDER_BUFFER_BYTES = LINK_STATE_BYTES_MAX + 16 };

typedef struct snapshot_sender snapshot_sender;

/* How often each client gets a snapshot, and how much it may get in all between two. */
typedef struct {
    uint32_t period_ticks;
    uint32_t bytes;
} snapshot_sender_budget;

typedef struct {
    snapshot_sender_budget budget;
    uint8_t epoch;
    snapshot_head_function *head_serialize;
    const table_layout *layout;
    table_focus focus;
    snapshot_echo echo;
    v3 viewpoint;
    const character_state *own; /* NULL for a spectator, who needs none of the following */
    uint16_t slot;
    uint32_t latest_input_tick;
} snapshot_sender_turn;

snapshot_sender_budget snapshot_sender_budget_for(uint32_t players, uint32_t tables);

snapshot_sender *snapshot_sender_create(uint32_t slots_max);
void snapshot_sender_destroy(snapshot_sender *self); /* accepts NULL */
/* For a new level: nothing sent so far will serve as a baseline. */
void snapshot_sender_forget(snapshot_sender *self);

void snapshot_sender_acknowledge(snapshot_sender *self, snapshot_acks acks);
/* Takes other traffic to this client out of the budget of the snapshots to come. */
void snapshot_sender_charge(snapshot_sender *self, size_t bytes);
/* In a large room, nothing of a sender is still in the cache by its next turn. These start to load
 * what snapshot_sender_write will need. The second reads what the first loads. */
void snapshot_sender_prefetch_head(const snapshot_sender *self);
void snapshot_sender_prefetch_rest(const snapshot_sender *self, const snapshot_history *history);
/* Writes the snapshot of the history's tick, and returns its size. */
size_t snapshot_sender_write(snapshot_sender *self, snapshot_history *history,
                             const snapshot_sender_turn *turn,
                             uint8_t out[SNAPSHOT_SENDER_BUFFER_BYTES]);
float snapshot_sender_loss(const snapshot_sender *self); /* lately, 0 to 1 */
