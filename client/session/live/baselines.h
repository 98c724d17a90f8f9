/* The snapshots that a client has taken, kept so that later ones can be told against them. */
#pragma once

#include "proto/messages/message_input.h"
#include "proto/snapshot/snapshot.h"

typedef struct {
    bool taken;
    uint16_t sequence;
    uint32_t tick;
    uint32_t own[OWN_WORDS_MAX];
} baseline;

/* Zero is empty. */
typedef struct {
    bool any;
    snapshot_acks acks;
    baseline ring[SNAPSHOT_RING];
    packed_pose (*poses)[SNAPSHOT_RING]; /* a row for each player that is kept */
    size_t row_capacity;
} baselines;

typedef enum {
    SNAPSHOT_USELESS, /* seen before, too old, or against a baseline that is not here */
    SNAPSHOT_OVERTAKEN,
    SNAPSHOT_NEWEST,
} snapshot_standing;

void baselines_free(baselines *known); /* leaves it empty */

/* Unless it is useless, acknowledges the snapshot and completes its own.words. */
snapshot_standing baselines_take(baselines *known, snapshot *packet);
/* Completes a player of the snapshot just taken. A caller that keeps a player must resolve them in
 * every snapshot, with the same `row`. */
player_pose baselines_resolve(baselines *known, const snapshot_head *head,
                              const snapshot_player *player, uint32_t row);
