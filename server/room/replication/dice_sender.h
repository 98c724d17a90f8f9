/* Whose dice one client hears of next. The tables in its focus are in every snapshot. The nearest
 * others take turns in the places that are left, and the far ones are sent once they are at rest.
 */
#pragma once

#include "common/model/evening.h"
#include "server/room/replication/snapshot_history.h"

enum { NEAR_TABLES_MAX = 6 };

/* The two may be the same. Zero is the first table. */
typedef struct {
    uint8_t tables[2];
} table_focus;

/* Zero has sent nothing. */
typedef struct {
    uint32_t snapshot_count;
    uint8_t near_count, next_near, next_far;
    uint8_t near_tables[NEAR_TABLES_MAX];
    uint8_t sent_tables[SNAPSHOT_RING][SNAPSHOT_TABLES_MAX]; /* TABLE_NONE after the last */
    uint32_t acked_ticks[TABLES_MAX];                        /* of the newest that held each */
} dice_sender;

typedef struct {
    const snapshot_history *history;
    const table_layout *layout; /* not used with only one table */
    table_focus focus;
    v3 viewpoint;
    uint32_t last_tick; /* of the snapshot before */
} dice_request;

/* `place` is the snapshot's, in a ring of SNAPSHOT_RING. The head's tables must be zero. */
void dice_sender_choose(dice_sender *self, const dice_request *request, uint32_t place,
                        snapshot_head *head);
void dice_sender_acknowledge(dice_sender *self, uint32_t place, uint32_t tick);
