/* Whom one client hears of next. A player whom it lacks gains priority with each snapshot, the
 * faster the nearer they are. The highest are sent, and start again from nothing. */
#pragma once

#include "server/room/feed/pose_log.h"

typedef int16_t eight_slots __attribute__((vector_size(16), aligned(2)));

typedef struct {
    eight_slots *priorities, *weights;
    uint32_t looks;
    int16_t ceiling; /* a power of two, just above the last cut */
} interest;

void interest_init(interest *self, uint32_t slots_max);
void interest_free(interest *self);

void interest_prefetch(const interest *self, const pose_log *log);

/* Measures the distance to some of the players: to all of them in 16 calls. */
void interest_look(interest *self, const pose_log *log, v3 viewpoint);
void interest_favour(interest *self, uint32_t slot); /* first in line, this once */
/* Fills the slot set `chosen` with up to `quota` of `lacking`, and returns how many. */
uint32_t interest_choose(interest *self, const pose_log *log, const uint64_t *lacking,
                         uint32_t quota, uint64_t chosen[SLOT_SET_WORDS_MAX]);
void interest_satisfy(interest *self, const pose_log *log, const uint64_t *sent);
