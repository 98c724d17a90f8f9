/* One client's stream of snapshots: what it has acknowledged, and whom it hears of next. */
#pragma once

#include "common/character/character.h"
#include "proto/link.h"
#include "proto/message_input.h"
#include "server/room/feed/pose_log.h"

/* Slack, so that bits can be copied a word at a time. */
enum { VIEWER_BUFFER_BYTES = LINK_STATE_BYTES_MAX + 16 };

typedef struct viewer viewer;

/* How often each client gets a snapshot, and how much it may get in all between two. */
typedef struct {
    uint32_t period_ticks;
    uint32_t bytes;
} viewer_budget;

typedef struct {
    viewer_budget budget;
    uint8_t epoch;
    snapshot_echo echo;
    v3 viewpoint;
    const character_state *own; /* NULL for a spectator, who needs none of the following */
    uint16_t slot;
    uint32_t latest_input_tick;
} viewer_turn;

viewer_budget viewer_budget_for(uint32_t players);

viewer *viewer_create(uint32_t slots_max);
void viewer_destroy(viewer *v); /* accepts NULL */
/* For a new level: nothing sent so far will serve as a baseline. */
void viewer_forget(viewer *v);

void viewer_acknowledge(viewer *v, snapshot_acks acks);
/* Takes other traffic to this client out of the budget of the snapshots to come. */
void viewer_charge(viewer *v, size_t bytes);
/* In a large room, nothing of a viewer is still in the cache by its next turn. These start to load
 * what viewer_write will need. The second reads what the first loads. */
void viewer_prefetch_head(const viewer *v);
void viewer_prefetch_rest(const viewer *v, const pose_log *log);
/* Writes the snapshot of the log's tick, and returns its size. */
size_t viewer_write(viewer *v, pose_log *log, const viewer_turn *turn,
                    uint8_t out[VIEWER_BUFFER_BYTES]);
float viewer_loss(const viewer *v); /* lately, 0 to 1 */
