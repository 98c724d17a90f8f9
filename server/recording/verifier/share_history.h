/* The witnesses' shares that a recording reveals. One that is revealed twice was known to the room
 * before the second throw, and so protects nothing there. */
#pragma once

#include "server/sim/frame.h"

/* Zero is empty. */
typedef struct {
    uint64_t *shares; /* the first bytes of each */
    size_t count, capacity;
} share_history;

void share_history_note(share_history *history, const frame *input);
uint32_t share_history_repeats(const share_history *history);
void share_history_free(share_history *history);
