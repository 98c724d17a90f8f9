/* Reads a recording from start to end, and verifies it on the way if this build can:
 *   while (replay_next(&r) != MREC_AT_END)
 *       look at r.cursor and replay_world(&r);
 * and then replay_summary.h says how it went. */
#pragma once

#include "common/results/results.h"
#include "server/recording/verifier/replay_verifier.h"
#include "server/recording/verifier/share_history.h"

typedef enum {
    REPLAY_AGREES, /* so far */
    REPLAY_OTHER_REVISION,
    REPLAY_MISMATCH,
} replay_verdict;

/* What a simulation that agrees with the file still does not prove. */
typedef enum {
    UNPROVED_GAP,         /* play was left out, as the disk could not take it */
    UNPROVED_RESUMED,     /* it goes on from a recording that was not given */
    UNPROVED_START,       /* it starts in mid-evening, and names nothing that it goes on from */
    UNPROVED_EXCERPT,     /* it is a part cut out of another */
    UNPROVED_JUMP,        /* a file does not start where the one before it ends */
    UNPROVED_THROWS_LOST, /* the standings hold more than the listed throws won */
} unproved_kind;

typedef struct {
    unproved_kind kind;
    uint32_t from_tick, to_tick;
} replay_unproved;

/* Read its members; change them only through the functions. */
typedef struct {
    mrec_reader *reader;
    mrec_cursor cursor;  /* it goes on to the end, whatever the verdict */
    uint32_t tick;       /* the last that was read */
    bool started, ended; /* of the present file */

    replay_verdict verdict;
    error_info why;            /* of any verdict but REPLAY_AGREES */
    replay_verifier *verifier; /* NULL after such a verdict */

    /* The rest is kept only from a recording's beginning, and covers every file so far. */
    results *results;
    mrec_digest digest;
    replay_unproved *unproved;
    size_t unproved_count, unproved_capacity;
    uint32_t files;
    bool starts_with_games; /* the first file does: their standings are taken on trust */
    bool has_version_1, earlier_damaged;
    uint64_t earlier_hash; /* at the end of the file before; 0 if it was not reached */
    share_history shares;
} replay;

/* Borrows `reader`, and starts at one of its checkpoints, or with NULL at its beginning. */
replay replay_start(mrec_reader *reader, const mrec_chunk *checkpoint);
/* Goes on, from the end of one file, into the one that names it by its digest. The earlier reader
 * is then no longer used. */
void replay_continue(replay *r, mrec_reader *next);
void replay_free(replay *r);

mrec_place replay_next(replay *r);
/* The simulation at this place; NULL when there is none. */
const world *replay_world(const replay *r);

/* The settings that the recording was made with. */
bool replay_read_config(const mrec_reader *reader, world_config *config, error_info *error);
