/* The work on snapshots that all clients share. Everything is quantized once a tick and kept for as
 * long as it can be a baseline, and a player is coded once for each age of baseline in use. */
#pragma once

#include "proto/snapshot/pose_code.h"
#include "server/room/replication/dice_history.h"
#include "server/room/replication/slot_set.h"

enum { SNAPSHOT_HISTORY_TICKS = 128 };

_Static_assert((int)BASELINE_AGE_TICKS_MAX < (int)SNAPSHOT_HISTORY_TICKS,
               "baselines are still in the history");

typedef struct {
    v3 feet;
    uint8_t world_teleports, teleports;
    bool present;
} pose_origin;

typedef struct {
    uint32_t tick;
    uint32_t row_blocks, set_words;
    uint32_t slot_count;     /* never falls, since clients must learn that a slot has emptied */
    pose_origin *origins;    /* by slot: what the last tick's pose was made from */
    pose_block *poses;       /* a row for each tick */
    packed_pose *now;        /* by slot */
    uint64_t *changed_since; /* by tick, a slot set: whose pose has changed after it */

    pose_code *codes; /* by age and slot. Age 0 stands for no baseline */
    uint32_t codes_tick[SNAPSHOT_HISTORY_TICKS];
    bit_run *steps[STEP_ORDERS]; /* the bits of a step from one slot to the next, by its length */

    uint32_t table_count;
    dice_history *tables;
} snapshot_history;

void snapshot_history_init(snapshot_history *history, uint32_t slots_max);
void snapshot_history_free(snapshot_history *history);

/* Ticks may be left out while nobody watches. */
void snapshot_history_add(snapshot_history *history, const view_snapshot *view, float die_size_m);
void snapshot_history_add_impact(snapshot_history *history, uint32_t tick, uint32_t table,
                                 dice_impact impact);

const pose_block *snapshot_history_poses(const snapshot_history *history); /* of the last tick */
/* A slot set. `tick` is less than SNAPSHOT_HISTORY_TICKS ago, and none has been left out since. */
const uint64_t *snapshot_history_changed_since(const snapshot_history *history, uint32_t tick);

/* Writes a player's pose_delta against their pose `age_ticks` ago, or against nothing for 0. */
void snapshot_history_write(const snapshot_history *history, uint32_t slot, uint32_t age_ticks,
                            wire *w);
/* The same bits for every slot, made when a tick first asks for that age. */
const pose_code *snapshot_history_codes(snapshot_history *history, uint32_t age_ticks);
