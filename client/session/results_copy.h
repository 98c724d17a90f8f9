/* The evening's results as the room last sent them, fetched again while someone is looking. */
#pragma once

#include "client/session/request_queue.h"
#include "common/results/results.h"

/* Zero is empty. */
typedef struct {
    results *list;
    bool looked_at, asking;
    uint32_t revision, asked_revision; /* the replica's, as of each request */
    uint64_t next_ask_ns;
} results_copy;

void results_copy_free(results_copy *self);
const results *results_copy_look(results_copy *self); /* NULL until they have arrived */
/* Each update while it is admitted. `revision` changes when the room's results may have. */
void results_copy_step(results_copy *self, request_queue *asks, uint32_t revision, uint64_t now_ns);
