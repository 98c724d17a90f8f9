/* The dice, blended between snapshots. They are never guessed at: past the last, they wait. */
#pragma once

#include "proto/snapshot/snapshot.h"

enum { DICE_TRACK_SAMPLES = 32 };

/* Zero is empty. */
typedef struct {
    uint32_t total;
    uint32_t ticks[DICE_TRACK_SAMPLES];
    dice_poses samples[DICE_TRACK_SAMPLES];
} dice_track;

/* For each snapshot that is newer than all before it. */
void dice_track_add(dice_track *t, uint32_t tick, const snapshot_dice *update, float die_size_m);
dice_poses dice_track_at(const dice_track *t, double tick);
