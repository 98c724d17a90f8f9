/* Keeps every client's summary of each table fresh, at a cost that does not grow with the tables.
 * A new game, phase or champion goes to everyone at once, and other progress in turns. */
#pragma once

#include "server/room/replication/broadcast.h"

/* Zero knows no table. */
typedef struct {
    table_summary tables[TABLES_MAX];
    bool unsent[TABLES_MAX];
    uint32_t next_turn;
} summaries;

void summaries_update(summaries *self, const game_state *game, broadcast *messages, uint32_t tick);
void summaries_step(summaries *self, uint32_t table_count, broadcast *messages, uint32_t tick);
room_message summaries_message(const summaries *self, uint32_t table, uint32_t tick);
