/* What a replay that has run from the beginning to the end has proved, and what it has not. */
#pragma once

#include "server/recording/verifier/replay.h"

/* All the play that the files hold has been simulated again, and agrees with what they show. */
bool replay_verified(const replay *r);
/* The last file was closed, and no result rests on play that the files do not hold. */
bool replay_complete(const replay *r);

/* Lists of objects, each with a `kind` and a sentence in `text`. The caller owns them. The first is
 * of play that could not be checked; the second, of how far the throws' seeds can be trusted. */
cJSON *replay_unproved_json(const replay *r);
cJSON *replay_cautions_json(const replay *r);
/* What `replay --json` prints. The caller owns it. */
cJSON *replay_summary_json(const replay *r);
