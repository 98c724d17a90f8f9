#include "client/playback/playback_results.h"

const results *results_so_far_get(results_so_far *state, const mrec_cursor *now)
{
    if (!state->whole)
        state->whole = mrec_results_read(now->reader, UINT32_MAX);
    if (!state->now) {
        state->now = results_until(state->whole, now->tick);
        mrec_results_note_games(state->now, now);
    }
    return state->now;
}

void results_so_far_follow(results_so_far *state, const mrec_cursor *now)
{
    if (now->chunk.flags & MREC_RESTARTS)
        results_so_far_forget(state);
    else if (state->now)
        mrec_results_note(state->now, now);
}

void results_so_far_forget(results_so_far *state)
{
    results_destroy(state->now);
    state->now = NULL;
}

void results_so_far_free(results_so_far *state)
{
    results_destroy(state->now);
    results_destroy(state->whole);
}
