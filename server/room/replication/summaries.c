#include "server/room/replication/summaries.h"

enum { BATCH_PERIOD_TICKS = TICK_HZ / 2, BATCH_TABLES = 10 };

room_message summaries_message(const summaries *self, uint32_t table, uint32_t tick)
{
    return (room_message){TELLS_SUMMARY, .summary = {tick, (uint8_t)table, self->tables[table]}};
}

static bool is_headline(const table_summary *before, const table_summary *now)
{
    return before->number != now->number || before->phase != now->phase ||
           before->champion_rank != now->champion_rank ||
           strcmp(before->champion, now->champion) != 0 ||
           strcmp(before->finalist, now->finalist) != 0;
}

void summaries_update(summaries *self, const game_state *game, broadcast *messages, uint32_t tick)
{
    table_summary before = self->tables[game->table], *now = &self->tables[game->table];
    table_summary_of(game, now);
    room_message message = summaries_message(self, game->table, tick);
    self->unsent[game->table] = !is_headline(&before, now);
    if (self->unsent[game->table])
        broadcast_to_table(messages, game->table, &message);
    else
        broadcast_to_all(messages, &message);
}

void summaries_step(summaries *self, uint32_t table_count, broadcast *messages, uint32_t tick)
{
    if (tick % BATCH_PERIOD_TICKS != 0)
        return;
    for (uint32_t seen = 0, sent = 0; seen < table_count && sent < BATCH_TABLES; seen++) {
        uint32_t table = self->next_turn = (self->next_turn + 1) % table_count;
        if (!self->unsent[table])
            continue;
        room_message message = summaries_message(self, table, tick);
        broadcast_to_all(messages, &message);
        self->unsent[table] = false;
        sent++;
    }
}
