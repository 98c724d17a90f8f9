/* Reads a recording from start to end, and verifies it on the way if this build can:
 *   while (replay_next(&r) != MREC_AT_END)
 *       look at r.cursor and replay_world(&r);
 * and then r.verdict and the reader's `ending` say how it went. */
#pragma once

#include "server/recording/verifier/replay_verifier.h"

typedef enum {
    REPLAY_AGREES, /* so far */
    REPLAY_OTHER_REVISION,
    REPLAY_MISMATCH,
} replay_verdict;

typedef struct {
    uint32_t from_tick, to_tick;
} replay_gap;

/* Read its members; change them only through the functions. */
typedef struct {
    mrec_reader *reader;
    mrec_cursor cursor; /* it goes on to the end, whatever the verdict */
    uint32_t tick;      /* the last that was read */
    bool started, ended;

    replay_verdict verdict;
    error_info why;            /* of any verdict but REPLAY_AGREES */
    replay_verifier *verifier; /* NULL after such a verdict */

    replay_gap *gaps; /* stretches that the disk could not take */
    size_t gap_count, gap_capacity;
} replay;

/* Borrows `reader`, and starts at one of its checkpoints, or with NULL at its beginning. */
replay replay_start(mrec_reader *reader, const mrec_chunk *checkpoint);
void replay_free(replay *r);

mrec_place replay_next(replay *r);
/* The simulation at this place; NULL when there is none. */
const world *replay_world(const replay *r);

/* The settings that the recording was made with. */
bool replay_read_config(const mrec_reader *reader, world_config *config, error_info *error);
