/* The results that a recording shows. They come from its view and its events, so that a build of
 * any simulation revision can list them. */
#pragma once

#include "common/results/results.h"
#include "proto/recording/cursor.h"

/* What a checkpoint carries over from play that the file does not hold, with the checkpoint's own
 * games. Sets *carried, which the caller owns, or leaves it NULL if there is nothing. False at
 * damage. */
bool mrec_results_carried(const mrec_cursor *cursor, results **carried);
/* Notes the games and events of the cursor's place, less what is carried. */
void mrec_results_note(results *list, const mrec_cursor *cursor);
void mrec_results_note_games(results *list, const mrec_cursor *cursor); /* changed or not */

/* All up to and including `last_tick`. It passes over damage to the next checkpoint. */
results *mrec_results_read(mrec_reader *reader, uint32_t last_tick);
