#include "server/room/replication/snapshot_history.h"

#include "common/base/memory.h"

#include <stdlib.h>

void snapshot_history_init(snapshot_history *log, uint32_t slots_max)
{
    uint32_t set_words = slot_set_words(slots_max), row_blocks = pose_blocks_for(slots_max);
    *log = (snapshot_history){
        .row_blocks = row_blocks,
        .set_words = set_words,
        .origins = memory_zeroed(slots_max, sizeof *log->origins),
        .poses = memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * row_blocks, sizeof *log->poses),
        .now = memory_zeroed(slots_max, sizeof *log->now),
        .changed_since =
            memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * set_words, sizeof(uint64_t)),
        .codes = memory_zeroed((size_t)SNAPSHOT_HISTORY_TICKS * row_blocks * POSE_BLOCK_SLOTS,
                               sizeof *log->codes),
    };
    for (uint32_t order = 0; order < STEP_ORDERS; order++) {
        log->steps[order] = memory_zeroed(slots_max + 1, sizeof(bit_run));
        for (uint32_t length = 0; length <= slots_max; length++)
            log->steps[order][length] = bit_run_varuint(length, order);
    }
}

void snapshot_history_free(snapshot_history *log)
{
    free(log->origins);
    free(log->poses);
    free(log->now);
    free(log->changed_since);
    free(log->codes);
    for (uint32_t order = 0; order < STEP_ORDERS; order++)
        free(log->steps[order]);
}

static pose_block *row_of(const snapshot_history *log, uint32_t tick)
{
    return log->poses + (size_t)(tick % SNAPSHOT_HISTORY_TICKS) * log->row_blocks;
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

static void add_dice(snapshot_history *log, const dice_poses *dice, float die_size_m)
{
    snapshot_dice *known = &log->dice;
    if (dice->visible != known->visible || dice->moving != known->moving ||
        dice->throws != known->throws)
        log->dice_changed_tick = log->tick;
    known->visible = dice->visible;
    known->moving = dice->moving;
    known->throws = dice->throws;

    for (int die = 0; dice->visible && die < DICE_COUNT; die++) {
        packed_die packed = die_pack(&dice->dice[die], die_size_m);
        if (memcmp(&packed, &known->dice[die], sizeof packed) != 0)
            log->dice_changed_tick = log->die_changed_tick[die] = log->tick;
        known->dice[die] = packed;
    }
}

static uint64_t *changes_after(const snapshot_history *log, uint32_t tick)
{
    return log->changed_since + (size_t)(tick % SNAPSHOT_HISTORY_TICKS) * log->set_words;
}

const uint64_t *snapshot_history_changed_since(const snapshot_history *log, uint32_t tick)
{
    return changes_after(log, tick);
}

static void add_changes(snapshot_history *log, const uint64_t *changed)
{
    for (uint32_t tick = 0; tick < SNAPSHOT_HISTORY_TICKS; tick++)
        slot_set_include(changes_after(log, tick), changed, slot_set_words(log->slot_count));
    memset(changes_after(log, log->tick), 0, log->set_words * sizeof *changed);
}

void snapshot_history_add(snapshot_history *log, const view_snapshot *view, float die_size_m)
{
    bool follows_on = view->tick == log->tick + 1;
    log->tick = view->tick;
    log->slot_count = MAX(log->slot_count, view->slot_count);

    uint64_t changed[SLOT_SET_WORDS_MAX] = {0};
    for (uint32_t slot = 0; slot < log->slot_count; slot++) {
        player_pose pose = slot < view->slot_count ? view->players[slot] : (player_pose){0};
        packed_pose packed = observe(&log->origins[slot], pose, follows_on);
        if (memcmp(&packed, &log->now[slot], sizeof packed) != 0)
            slot_set_add(changed, slot);
        log->now[slot] = packed;
        pose_blocks_put(row_of(log, log->tick), slot, &packed);
    }
    add_changes(log, changed);
    add_dice(log, &view->dice, die_size_m);
}

void snapshot_history_add_impact(snapshot_history *log, uint32_t tick, dice_impact impact)
{
    log->impacts[log->impact_total++ % SNAPSHOT_HISTORY_IMPACTS] = (logged_impact){tick, impact};
}

void snapshot_history_dice(const snapshot_history *log, uint32_t since_tick, snapshot_head *head)
{
    if (log->dice_changed_tick <= since_tick)
        return;
    head->dice = log->dice;
    head->dice.present = true;
    for (int die = 0; die < DICE_COUNT; die++)
        head->dice.changed |= (uint8_t)((log->die_changed_tick[die] > since_tick) << die);
}

/* When there are more than fit, the loudest are kept. */
static void keep_impact(snapshot_head *head, snapshot_impact heard)
{
    if (head->impact_count < SNAPSHOT_IMPACTS_MAX) {
        head->impacts[head->impact_count++] = heard;
        return;
    }
    snapshot_impact *softest = head->impacts;
    for (int i = 1; i < SNAPSHOT_IMPACTS_MAX; i++)
        if (head->impacts[i].impact.strength < softest->impact.strength)
            softest = &head->impacts[i];
    if (heard.impact.strength > softest->impact.strength)
        *softest = heard;
}

void snapshot_history_impacts(const snapshot_history *log, uint32_t since_tick, snapshot_head *head)
{
    for (uint32_t back = 1; back <= MIN(log->impact_total, SNAPSHOT_HISTORY_IMPACTS); back++) {
        const logged_impact *logged =
            &log->impacts[(log->impact_total - back) % SNAPSHOT_HISTORY_IMPACTS];
        uint32_t age_ticks = log->tick - logged->tick;
        if (logged->tick <= since_tick || age_ticks >= SNAPSHOT_PERIOD_TICKS_MAX)
            return;
        keep_impact(head, (snapshot_impact){(uint8_t)age_ticks, logged->impact});
    }
}

void snapshot_history_write(const snapshot_history *log, uint32_t slot, uint32_t age_ticks, wire *w)
{
    packed_pose baseline =
        age_ticks ? pose_blocks_get(row_of(log, log->tick - age_ticks), slot) : (packed_pose){0};
    pose_delta delta = pose_delta_between(&baseline, age_ticks, &log->now[slot]);
    pose_delta_serialize(w, &delta, age_ticks != 0);
}

const pose_code *snapshot_history_codes(snapshot_history *log, uint32_t age_ticks)
{
    pose_code *row = log->codes + (size_t)age_ticks * log->row_blocks * POSE_BLOCK_SLOTS;
    if (log->codes_tick[age_ticks] == log->tick)
        return row;
    const pose_block *then = row_of(log, log->tick - age_ticks), *now = row_of(log, log->tick);
    SIMD_PICK(pose_codes_make)(then, age_ticks, now, pose_blocks_for(log->slot_count), row);
    log->codes_tick[age_ticks] = log->tick;
    return row;
}
