/* One table's dice as snapshots carry them, when each last changed, and their recent impacts. */
#pragma once

#include "proto/snapshot/snapshot.h"

enum { DICE_HISTORY_IMPACTS = 32 };

typedef struct {
    uint32_t tick;
    dice_impact impact;
} past_impact;

/* Zero has no dice. */
typedef struct {
    uint32_t changed_tick, impact_tick; /* the latest of each */
    uint32_t die_changed_tick[DICE_COUNT];
    snapshot_dice dice;
    uint32_t impact_total;
    past_impact impacts[DICE_HISTORY_IMPACTS];
} dice_history;

void dice_history_add(dice_history *history, uint32_t tick, const dice_poses *dice,
                      float die_size_m);
void dice_history_add_impact(dice_history *history, uint32_t tick, dice_impact impact);

/* Both fill their part of an empty `out` with what happened after `since_tick`. */
void dice_history_changes(const dice_history *history, uint32_t since_tick, snapshot_table *out);
void dice_history_impacts(const dice_history *history, uint32_t since_tick, uint32_t tick,
                          snapshot_table *out);
