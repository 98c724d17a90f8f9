/* Writes a snapshot's players by copying the bits that the snapshot history has ready. All are
 * listed before any is written, so that the waits for those bits, seldom in the cache, overlap. */
#pragma once

#include "server/room/replication/snapshot_history.h"

/* The longest player, with a group's start and end and the snapshot's end. */
enum { GROUP_SLACK_BITS = 384 };
enum { GROUP_SPARE_WORDS = 3 };

typedef struct {
    uint32_t baseline, age_ticks;
    uint32_t first, size; /* within the list's slots */
} player_group;

/* Empty once both counts are zero. */
typedef struct {
    uint32_t group_count, slot_count;
    player_group groups[SNAPSHOT_RING + 1];
    uint16_t slots[SNAPSHOT_PLAYERS_MAX + 1]; /* the place after the last is scribbled on */
} group_list;

/* Moves those of the slot set `chosen` who are in `held` into a new group. Baselines must rise.
 * `chosen` is of the largest size. GROUP_SPARE_WORDS after `held` are read, to no effect. */
SIMD_DECLARE(void, group_list_take,
             (group_list * list, snapshot_history *history, uint64_t *chosen, const uint64_t *held,
              uint32_t baseline, uint32_t age_ticks));

/* Stops at the first player who might cross `bit_limit`, past which the wire has eight bytes of
 * room. Returns how many it wrote. */
SIMD_DECLARE(uint32_t, group_list_write,
             (const group_list *list, snapshot_history *history, uint32_t head_baseline, wire *w,
              size_t bit_limit));
