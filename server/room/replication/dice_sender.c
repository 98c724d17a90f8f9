#include "server/room/replication/dice_sender.h"

#include "common/base/memory.h"

#include <assert.h>

enum {
    OTHER_TABLES_MAX = SNAPSHOT_TABLES_MAX - 2,
    MEASURE_PERIOD_SNAPSHOTS = 16,
    FAR_PERIOD_SNAPSHOTS = 4,
};

/* From further away a die is about a pixel wide. */
#define NEAR_M 25.0f

static bool is_in_focus(table_focus focus, uint32_t table)
{
    return table == focus.tables[0] || table == focus.tables[1];
}

static void find_near_tables(dice_sender *self, const dice_request *request)
{
    float squares_m2[NEAR_TABLES_MAX];
    uint32_t count = 0;
    for (uint32_t table = 0; table < request->history->table_count; table++) {
        v3 way = v3_sub(request->layout->bowls[table].origin, request->viewpoint);
        float square_m2 = v3_dot(way, way);
        float limit_m2 = count == NEAR_TABLES_MAX ? squares_m2[count - 1] : NEAR_M * NEAR_M;
        if (!(square_m2 < limit_m2) || is_in_focus(request->focus, table))
            continue;
        count = MIN(count + 1, NEAR_TABLES_MAX);
        uint32_t at = count - 1;
        for (; at > 0 && squares_m2[at - 1] > square_m2; at--) {
            squares_m2[at] = squares_m2[at - 1];
            self->near_tables[at] = self->near_tables[at - 1];
        }
        squares_m2[at] = square_m2;
        self->near_tables[at] = (uint8_t)table;
    }
    self->near_count = (uint8_t)count;
}

/* Adds the table if there is anything to say of it, and it is not there yet. */
static void offer(const dice_sender *self, const dice_request *request, uint8_t table,
                  snapshot_head *head)
{
    if (table >= request->history->table_count)
        return;
    const dice_history *dice = &request->history->tables[table];
    if (dice->changed_tick <= self->acked_ticks[table] && dice->impact_tick <= request->last_tick)
        return;
    for (uint8_t i = 0; i < head->table_count; i++)
        if (head->tables[i].table == table)
            return;
    assert(head->table_count < SNAPSHOT_TABLES_MAX);
    snapshot_table *out = &head->tables[head->table_count++];
    out->table = table;
    out->dice.present = false;
    out->impact_count = 0;
    dice_history_changes(dice, self->acked_ticks[table], out);
    dice_history_impacts(dice, request->last_tick, request->history->tick, out);
}

static void offer_others(dice_sender *self, const dice_request *request, snapshot_head *head)
{
    uint32_t count_max = head->table_count + OTHER_TABLES_MAX;
    if (self->snapshot_count % MEASURE_PERIOD_SNAPSHOTS == 0)
        find_near_tables(self, request);
    if (self->snapshot_count++ % FAR_PERIOD_SNAPSHOTS == 0) {
        self->next_far = (uint8_t)((self->next_far + 1u) % request->history->table_count);
        if (!request->history->tables[self->next_far].dice.moving)
            offer(self, request, self->next_far, head);
    }
    for (uint8_t i = 0; i < self->near_count && head->table_count < count_max; i++) {
        self->next_near = self->next_near + 1 < self->near_count ? self->next_near + 1 : 0;
        offer(self, request, self->near_tables[self->next_near], head);
    }
}

void dice_sender_choose(dice_sender *self, const dice_request *request, uint32_t place,
                        snapshot_head *head)
{
    head->table_count = 0;
    offer(self, request, request->focus.tables[0], head);
    if (request->history->table_count > 1) {
        offer(self, request, request->focus.tables[1], head);
        offer_others(self, request, head);
    }
    for (uint32_t i = 0; i < SNAPSHOT_TABLES_MAX; i++)
        self->sent_tables[place][i] = i < head->table_count ? head->tables[i].table : TABLE_NONE;
}

void dice_sender_acknowledge(dice_sender *self, uint32_t place, uint32_t tick)
{
    const uint8_t *sent = self->sent_tables[place];
    for (uint32_t i = 0; i < SNAPSHOT_TABLES_MAX && sent[i] != TABLE_NONE; i++)
        self->acked_ticks[sent[i]] = MAX(self->acked_ticks[sent[i]], tick);
}
