/* `replay --results`: every throw, and the standings of every game, from the view track alone.
 * Throws are printed as they are met. */
#pragma once

#include "proto/recording/cursor.h"

#include <stdio.h>

typedef enum { RESULTS_JSON, RESULTS_CSV } results_format;

extern const char *const results_format_ids[]; /* NULL-terminated */

typedef struct results results;

results *results_begin(FILE *out, results_format format);
/* Call at every place of the cursor but its end. */
void results_note(results *list, const mrec_cursor *cursor);
/* Prints the standings, and frees the list. */
void results_end(results *list, bool verified, bool complete);
