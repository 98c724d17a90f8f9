#include "server/room/replication/snapshot_history.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

void snapshot_history_init(snapshot_history *history, uint32_t slots_max)
{
    uint32_t set_words = slot_set_words(slots_max), row_blocks = pose_blocks_for(slots_max);
    *history = (snapshot_history){
        .row_blocks = row_blocks,
        .set_words = set_words,
        .tables = memory_zeroed(TABLES_MAX, sizeof *history->tables),
        .origins = memory_zeroed(slots_max, sizeof *history->origins),
        .poses = memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * row_blocks, sizeof *history->poses),
        .now = memory_zeroed(slots_max, sizeof *history->now),
        .changed_since =
            memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * set_words, sizeof(uint64_t)),
        .codes = memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * row_blocks * POSE_BLOCK_SLOTS,
                               sizeof *history->codes),
    };
    for (uint32_t order = 0; order < STEP_ORDERS; order++) {
        history->steps[order] = memory_zeroed(slots_max + 1, sizeof(bit_run));
        for (uint32_t length = 0; length <= slots_max; length++)
            history->steps[order][length] = bit_run_varuint(length, order);
    }
}

void snapshot_history_free(snapshot_history *history)
{
    free(history->origins);
    free(history->poses);
    free(history->now);
    free(history->changed_since);
    free(history->codes);
    free(history->tables);
    for (uint32_t order = 0; order < STEP_ORDERS; order++)
        free(history->steps[order]);
}

static pose_block *row_of(const snapshot_history *history, uint32_t tick)
{
    return history->poses + (size_t)(tick % SNAPSHOT_HISTORY_TICKS) * history->row_blocks;
}

const pose_block *snapshot_history_poses(const snapshot_history *history)
{
    return row_of(history, history->tick);
}

/* The velocity that is sent is how the feet really moved, whatever pushed or blocked them, since
 * clients carry a player on by it. Arriving in a slot counts as a teleport. */
static packed_pose observe(pose_origin *origin, player_pose pose, bool follows_on)
{
    bool present = pose.flags & POSE_PRESENT;
    bool put_there = present && (!origin->present || pose.teleports != origin->world_teleports);
    pose.velocity =
        follows_on && !put_there ? v3_scale(v3_sub(pose.feet, origin->feet), TICK_HZ) : (v3){0};
    *origin = (pose_origin){.feet = pose.feet,
                            .world_teleports = pose.teleports,
                            .teleports = (uint8_t)(origin->teleports + put_there),
                            .present = present};
    pose.teleports = origin->teleports;
    return pose_pack(&pose);
}

static uint64_t *changes_after(const snapshot_history *history, uint32_t tick)
{
    return history->changed_since + (size_t)(tick % SNAPSHOT_HISTORY_TICKS) * history->set_words;
}

const uint64_t *snapshot_history_changed_since(const snapshot_history *history, uint32_t tick)
{
    return changes_after(history, tick);
}

static void add_changes(snapshot_history *history, const uint64_t *changed)
{
    for (uint32_t tick = 0; tick < SNAPSHOT_HISTORY_TICKS; tick++)
        slot_set_include(changes_after(history, tick), changed,
                         slot_set_words(history->slot_count));
    memset(changes_after(history, history->tick), 0, history->set_words * sizeof *changed);
}

void snapshot_history_add(snapshot_history *history, const view_snapshot *view, float die_size_m)
{
    bool follows_on = view->tick == history->tick + 1;
    history->tick = view->tick;
    history->slot_count = MAX(history->slot_count, view->slot_count);

    uint64_t changed[SLOT_SET_WORDS_MAX] = {0};
    for (uint32_t slot = 0; slot < history->slot_count; slot++) {
        player_pose pose = slot < view->slot_count ? view->players[slot] : (player_pose){0};
        packed_pose packed = observe(&history->origins[slot], pose, follows_on);
        if (memcmp(&packed, &history->now[slot], sizeof packed) != 0)
            slot_set_add(changed, slot);
        history->now[slot] = packed;
        pose_blocks_put(row_of(history, history->tick), slot, &packed);
    }
    add_changes(history, changed);
    history->table_count = view->table_count;
    for (uint32_t table = 0; table < view->table_count; table++)
        dice_history_add(&history->tables[table], view->tick, &view->table_dice[table], die_size_m);
}

void snapshot_history_add_impact(snapshot_history *history, uint32_t tick, uint32_t table,
                                 dice_impact impact)
{
    assert(table < TABLES_MAX);
    dice_history_add_impact(&history->tables[table], tick, impact);
}

void snapshot_history_write(const snapshot_history *history, uint32_t slot, uint32_t age_ticks,
                            wire *w)
{
    packed_pose baseline = age_ticks
                               ? pose_blocks_get(row_of(history, history->tick - age_ticks), slot)
                               : (packed_pose){0};
    pose_delta delta = pose_delta_between(&baseline, age_ticks, &history->now[slot]);
    pose_delta_serialize(w, &delta, age_ticks != 0);
}

const pose_code *snapshot_history_codes(snapshot_history *history, uint32_t age_ticks)
{
    pose_code *row = history->codes + (size_t)age_ticks * history->row_blocks * POSE_BLOCK_SLOTS;
    if (history->codes_tick[age_ticks] == history->tick)
        return row;
    const pose_block *then = row_of(history, history->tick - age_ticks),
                     *now = row_of(history, history->tick);
    SIMD_PICK(pose_codes_make)(then, age_ticks, now, pose_blocks_for(history->slot_count), row);
    history->codes_tick[age_ticks] = history->tick;
    return row;
}
