/* Runs a recording's frames again beside a cursor, and holds the file to the result: its hashes,
 * its exact states, its view and its events. */
#pragma once

#include "proto/mrec/cursor.h"
#include "server/sim/world.h"

typedef struct prover prover;

typedef enum {
    PROOF_GOES_ON,
    PROOF_FAILED,     /* the file and the simulation disagree */
    PROOF_UNREADABLE, /* the reader's `ending` says where */
} proof_outcome;

prover *prover_create(const world_config *config);
void prover_destroy(prover *p); /* accepts NULL */

/* Call at each place of the cursor, its end included, until the outcome is not PROOF_GOES_ON. After
 * a disagreement it goes on to the next exact state, so that `mismatch` can say what differs. */
proof_outcome prover_follow(prover *p, const mrec_cursor *cursor, mrec_place place,
                            error_info *mismatch);

/* NULL before the first checkpoint. */
const world *prover_world(const prover *p);
/* Gives the caller the world, and a reference to its stage. */
world *prover_take_world(prover *p);
