#include "server/room/replication/interest.h"

#include "common/base/memory.h"

#include <stdlib.h>

void interest_init(interest *self, uint32_t slots_max)
{
    uint32_t slots = 64 * slot_set_words(slots_max);
    *self = (interest){.priorities = memory_zeroed(slots, sizeof *self->priorities),
                       .weights = memory_zeroed(slots, sizeof *self->weights)};
    for (uint32_t slot = 0; slot < slots; slot++)
        self->weights[slot] = WEIGHT_MOST;
}

void interest_free(interest *self)
{
    free(self->priorities);
    free(self->weights);
}

void interest_prefetch(const interest *self, const snapshot_history *history)
{
    memory_prefetch(self->priorities, history->slot_count * sizeof *self->priorities);
    memory_prefetch(self->weights, history->slot_count * sizeof *self->weights);
}

void interest_favour(interest *self, uint32_t slot)
{
    self->priorities[slot] = PRIORITY_LIMIT - 1;
}
