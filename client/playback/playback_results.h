/* The results up to a place in a recording. Nothing is read until they are first wanted. */
#pragma once

#include "proto/recording/recorded_results.h"

/* Zero is ready. */
typedef struct {
    results *whole, *now;
} results_so_far;

const results *results_so_far_get(results_so_far *state, const mrec_cursor *now);
/* Call the first at each place that the cursor moves on to, and the second when it seeks. */
void results_so_far_follow(results_so_far *state, const mrec_cursor *now);
void results_so_far_forget(results_so_far *state);
void results_so_far_free(results_so_far *state);
