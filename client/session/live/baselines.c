#include "client/session/live/baselines.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { ACK_BITS = 32 };

void baselines_free(baselines *known)
{
    free(known->poses);
    memset(known, 0, sizeof *known);
}

static uint32_t place_of(const snapshot_head *head, uint32_t back)
{
    return (uint16_t)(head->sequence - back) % SNAPSHOT_RING;
}

static bool holds(const baselines *known, const snapshot_head *head, uint32_t back)
{
    const baseline *kept = &known->ring[place_of(head, back)];
    return kept->taken && kept->sequence == (uint16_t)(head->sequence - back);
}

static bool holds_all_baselines(const baselines *known, const snapshot *packet)
{
    const snapshot_head *head = &packet->head;
    uint64_t needed = UINT64_C(1) << head->baseline % NO_BASELINE;
    for (uint32_t i = 0; i < packet->player_count; i++)
        needed |= UINT64_C(1) << packet->players[i].baseline % NO_BASELINE;
    for (needed &= ~UINT64_C(1); needed; needed &= needed - 1)
        if (!holds(known, head, (uint32_t)__builtin_ctzll(needed)))
            return false;
    return true;
}

static void acknowledge(snapshot_acks *acks, uint16_t sequence, int32_t ahead)
{
    if (ahead < 0) {
        acks->earlier |= 1u << (-ahead - 1);
        return;
    }
    uint64_t with_newest = (uint64_t)acks->earlier << 1 | 1;
    *acks =
        (snapshot_acks){sequence, ahead > ACK_BITS ? 0 : (uint32_t)(with_newest << (ahead - 1))};
}

snapshot_standing baselines_take(baselines *known, snapshot *packet)
{
    snapshot_head *head = &packet->head;
    int32_t ahead = known->any ? (int16_t)(head->sequence - known->acks.newest) : INT16_MAX;
    if (ahead == 0 || ahead < -ACK_BITS || holds(known, head, 0) ||
        !holds_all_baselines(known, packet))
        return SNAPSHOT_USELESS;

    const uint32_t *before = known->ring[place_of(head, head->baseline)].own;
    for (uint32_t word = 0; word < head->own.word_count; word++)
        if (!(head->own.changed >> word & 1))
            head->own.words[word] = head->baseline == NO_BASELINE ? 0 : before[word];

    baseline *kept = &known->ring[place_of(head, 0)];
    *kept = (baseline){.taken = true, .sequence = head->sequence, .tick = head->tick};
    memcpy(kept->own, head->own.words, sizeof kept->own);
    acknowledge(&known->acks, head->sequence, ahead);
    known->any = true;
    return ahead > 0 ? SNAPSHOT_NEWEST : SNAPSHOT_OVERTAKEN;
}

player_pose baselines_resolve(baselines *known, const snapshot_head *head,
                              const snapshot_player *player, uint32_t row)
{
    size_t had = known->row_capacity;
    if (row >= had) {
        known->poses =
            memory_reserve(known->poses, &known->row_capacity, row + 1, sizeof *known->poses);
        memset(known->poses + had, 0, (known->row_capacity - had) * sizeof *known->poses);
    }
    packed_pose before = {0};
    uint32_t age_ticks = 0;
    if (player->baseline != NO_BASELINE) {
        uint32_t place = place_of(head, player->baseline);
        before = known->poses[row][place];
        age_ticks = head->tick - known->ring[place].tick;
    }
    packed_pose *pose = &known->poses[row][place_of(head, 0)];
    *pose = pose_delta_apply(&before, age_ticks, &player->delta);
    return pose_unpack(pose);
}
