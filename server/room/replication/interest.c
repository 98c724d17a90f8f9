#include "server/room/replication/interest.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum {
    WEIGHT_LEAST = PRIORITY_GRAIN,
    WEIGHT_MOST = 128,
    WEIGHT_AT_1_M = 512,
    MEASUREMENTS_PER_ROUND = 16
};

void interest_init(interest *self, uint32_t slots_max)
{
    uint32_t slots = 64 * slot_set_words(slots_max);
    *self = (interest){.priorities = memory_zeroed(slots, sizeof *self->priorities),
                       .weights = memory_zeroed(slots, sizeof *self->weights),
                       .ceiling = PRIORITY_LIMIT};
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

void interest_measure(interest *self, const snapshot_history *history, v3 viewpoint)
{
    packed_pose eye = pose_pack(&(player_pose){.feet = viewpoint, .flags = POSE_PRESENT});
    uint32_t part = (history->slot_count + MEASUREMENTS_PER_ROUND - 1) / MEASUREMENTS_PER_ROUND;
    uint32_t first = self->measurements++ % MEASUREMENTS_PER_ROUND * part;
    for (uint32_t slot = first, end = MIN(first + part, history->slot_count); slot < end; slot++) {
        const int32_t *feet = history->now[slot].feet;
        int32_t x = abs(feet[0] - eye.feet[0]), z = abs(feet[2] - eye.feet[2]);
        /* An octagon is near enough to a circle. */
        int32_t steps = MAX(MAX(x, z) + MIN(x, z) / 2, abs(feet[1] - eye.feet[1]));
        int32_t weight = WEIGHT_AT_1_M * POSE_STEPS_PER_M / (steps + 1);
        self->weights[slot] = (int16_t)MIN(MAX(weight, WEIGHT_LEAST), WEIGHT_MOST);
    }
}

void interest_favour(interest *self, uint32_t slot)
{
    self->priorities[slot] = PRIORITY_LIMIT - 1;
}
