/* Runs a recording's frames again beside a cursor, and holds the file to the result: its hashes,
 * its exact states, its view and its events. */
#pragma once

#include "proto/recording/cursor.h"
#include "server/sim/world.h"

typedef struct replay_verifier replay_verifier;

typedef enum {
    PROOF_GOES_ON,
    PROOF_FAILED,     /* the file and the simulation disagree */
    PROOF_UNREADABLE, /* the reader's `ending` says where */
} proof_outcome;

replay_verifier *replay_verifier_create(const world_config *config);
void replay_verifier_destroy(replay_verifier *v); /* accepts NULL */

/* Call at each place of the cursor, its end included, until the outcome is not PROOF_GOES_ON. After
 * a disagreement it goes on to the next exact state, so that `mismatch` can say what differs. */
proof_outcome replay_verifier_follow(replay_verifier *v, const mrec_cursor *cursor,
                                     mrec_place place, error_info *mismatch);

/* NULL before the first checkpoint. */
const world *replay_verifier_world(const replay_verifier *v);
/* Whether the world is as world_create makes it. */
bool replay_verifier_is_new(const replay_verifier *v);
/* Those of the tick just followed. Valid until the next. */
const frame *replay_verifier_frame(const replay_verifier *v);
world_events replay_verifier_events(const replay_verifier *v);
/* Gives the caller the world, and a reference to its loaded level. */
world *replay_verifier_take_world(replay_verifier *v);
