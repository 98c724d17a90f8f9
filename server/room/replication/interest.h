/* Whom one client hears of next. A player whom it lacks gains priority with each snapshot, the
 * faster the nearer they are. The highest are sent, and start again from nothing. */
#pragma once

#include "server/room/replication/snapshot_history.h"

enum {
    PRIORITY_LIMIT = 1 << 14,
    PRIORITY_GRAIN = 8, /* closer priorities than this count as equal */
    WEIGHT_LEAST = PRIORITY_GRAIN,
    WEIGHT_MOST = 128,
};

typedef struct {
    int16_t *priorities, *weights; /* by slot, to the end of a slot set's word */
    uint32_t measurements;
    int16_t cut; /* the last, where the search for the next starts */
} interest;

void interest_init(interest *self, uint32_t slots_max);
void interest_free(interest *self);

void interest_prefetch(const interest *self, const snapshot_history *history);

/* Measures the distance to some of the players: to all of them in 16 calls. */
SIMD_DECLARE(void, interest_measure,
             (interest * self, const snapshot_history *history, v3 viewpoint));
void interest_favour(interest *self, uint32_t slot); /* first in line, this once */
/* Fills the slot set `chosen` with up to `quota` of `lacking`, and returns how many. */
SIMD_DECLARE(uint32_t, interest_choose,
             (interest * self, const snapshot_history *history, const uint64_t *lacking,
              uint32_t quota, uint64_t chosen[SLOT_SET_WORDS_MAX]));
SIMD_DECLARE(void, interest_reset_sent,
             (interest * self, const snapshot_history *history, const uint64_t *sent));
