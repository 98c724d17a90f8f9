/* Writes a snapshot's players by copying the bits that the pose log has ready. */
#pragma once

#include "server/room/feed/pose_log.h"

/* The longest player, with a group's start and end and the snapshot's end. */
enum { GROUP_SLACK_BITS = 384 };

typedef struct {
    wire *wire;        /* with eight bytes of room past the limit */
    size_t bit_limit;  /* players who might cross it are left out */
    uint32_t baseline; /* of the last group; at first, one less than the head's */
    uint64_t *written; /* a slot set, to add to */
    uint32_t count;
} group_writer;

/* Baselines must rise. Returns the size of the slot set `group`, whether or not all of it fitted.
 */
uint32_t group_write(group_writer *writer, pose_log *log, const uint64_t *group, uint32_t baseline,
                     uint32_t age_ticks);
void group_finish(group_writer *writer);
