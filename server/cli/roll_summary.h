/* The statistics of many throws, for people. */
#pragma once

#include "common/dice/dice.h"
#include "server/cli/dice_tally.h"

#include <stdio.h>

/* Zero is no throws yet. */
typedef struct {
    uint64_t throws;
    uint64_t outcomes[THROW_OUTCOME_COUNT];
    dice_tally scored;
    uint64_t by_taps[DICE_TAPS_MAX + 1];
    uint64_t by_ticks[DICE_THROW_TICKS_MAX + 1];
} roll_summary;

void roll_summary_add(roll_summary *summary, const dice_report *result, uint32_t ticks,
                      rank_table table);
void roll_summary_print(const roll_summary *summary, rank_table table, FILE *out);
