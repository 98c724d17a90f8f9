/* This runs for every pair of client and player, so it works on eight slots at a time, and finds
 * the highest by counting rather than by sorting. Eight slots are one byte of a slot set. */
#include "server/room/feed/interest.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum {
    WEIGHT_LEAST = 8,
    WEIGHT_MOST = 128,
    WEIGHT_AT_1_M = 512,
    LOOKS_PER_ROUND = 16,
    PRIORITY_LIMIT = 1 << 14,
    PRIORITY_GRAIN = 8, /* closer priorities than this count as equal */
};

static const eight_slots slot_bits = {1, 2, 4, 8, 16, 32, 64, 128};

static uint32_t eights_in(uint32_t slots)
{
    return (slots + 7) / 8;
}

static eight_slots mask_of(uint8_t bits)
{
    return (slot_bits & bits) != 0;
}

static uint32_t sum_of(eight_slots values)
{
    uint64_t halves[2];
    memcpy(halves, &values, sizeof halves);
    return (uint32_t)((halves[0] + halves[1]) * UINT64_C(0x0001000100010001) >> 48);
}

void interest_init(interest *self, uint32_t slots_max)
{
    *self = (interest){.priorities = memory_zeroed(eights_in(slots_max), sizeof(eight_slots)),
                       .weights = memory_zeroed(eights_in(slots_max), sizeof(eight_slots)),
                       .ceiling = PRIORITY_LIMIT};
    for (uint32_t i = 0; i < eights_in(slots_max); i++)
        self->weights[i] += WEIGHT_MOST;
}

void interest_free(interest *self)
{
    free(self->priorities);
    free(self->weights);
}

void interest_prefetch(const interest *self, const pose_log *log)
{
    size_t size = eights_in(log->slot_count) * sizeof(eight_slots);
    memory_prefetch(self->priorities, size);
    memory_prefetch(self->weights, size);
}

void interest_look(interest *self, const pose_log *log, v3 viewpoint)
{
    packed_pose eye = pose_pack(&(player_pose){.feet = viewpoint, .flags = POSE_PRESENT});
    uint32_t part = (log->slot_count + LOOKS_PER_ROUND - 1) / LOOKS_PER_ROUND;
    uint32_t first = self->looks++ % LOOKS_PER_ROUND * part;
    for (uint32_t slot = first, end = MIN(first + part, log->slot_count); slot < end; slot++) {
        const int32_t *feet = log->now[slot].feet;
        int32_t x = abs(feet[0] - eye.feet[0]), z = abs(feet[2] - eye.feet[2]);
        /* An octagon is near enough to a circle. */
        int32_t steps = MAX(MAX(x, z) + MIN(x, z) / 2, abs(feet[1] - eye.feet[1]));
        int32_t weight = WEIGHT_AT_1_M * POSE_STEPS_PER_M / (steps + 1);
        self->weights[slot / 8][slot % 8] = (int16_t)MIN(MAX(weight, WEIGHT_LEAST), WEIGHT_MOST);
    }
}

void interest_favour(interest *self, uint32_t slot)
{
    self->priorities[slot / 8][slot % 8] = PRIORITY_LIMIT - 1;
}

static void accumulate(interest *self, uint32_t eights, const uint8_t *lacking)
{
    eight_slots *priorities = self->priorities;
    for (uint32_t i = 0; i < eights; i++) {
        eight_slots raised = priorities[i] + self->weights[i];
        raised = (raised | (raised >= PRIORITY_LIMIT)) & (PRIORITY_LIMIT - 1);
        priorities[i] = raised & mask_of(lacking[i]);
    }
}

static uint32_t count_from(const eight_slots *priorities, uint32_t eights, int16_t least)
{
    eight_slots counts = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < eights; i++)
        counts -= priorities[i] > (int16_t)(least - 1);
    return sum_of(counts);
}

/* The highest priority that more than the quota reach. Nobody lacking is below one grain. */
static int16_t find_cut(interest *self, uint32_t eights, uint32_t quota)
{
    while (count_from(self->priorities, eights, self->ceiling) > quota)
        self->ceiling *= 2;
    int16_t cut = 0;
    for (int16_t bit = self->ceiling / 2; bit >= PRIORITY_GRAIN; bit /= 2)
        cut |= count_from(self->priorities, eights, cut | bit) > quota ? bit : 0;
    if (cut < self->ceiling / 2)
        self->ceiling /= 2;
    return cut;
}

static void gather_from(const eight_slots *priorities, uint32_t eights, int16_t least,
                        uint64_t set[SLOT_SET_WORDS_MAX])
{
    uint8_t *bytes = memset(set, 0, SLOT_SET_WORDS_MAX * sizeof *set);
    for (uint32_t i = 0; i < eights; i++)
        bytes[i] = (uint8_t)sum_of((priorities[i] >= least) & slot_bits);
}

uint32_t interest_choose(interest *self, const pose_log *log, const uint64_t *lacking,
                         uint32_t quota, uint64_t chosen[SLOT_SET_WORDS_MAX])
{
    uint32_t eights = eights_in(log->slot_count), count = slot_set_count(lacking, log->set_words);
    accumulate(self, eights, (const uint8_t *)lacking);
    if (count <= quota) {
        memcpy(chosen, lacking, log->set_words * sizeof *chosen);
        return count;
    }
    int16_t cut = find_cut(self, eights, quota);
    uint64_t tied[SLOT_SET_WORDS_MAX];
    gather_from(self->priorities, eights, (int16_t)(cut + PRIORITY_GRAIN), chosen);
    gather_from(self->priorities, eights, cut, tied);
    count = slot_set_count(chosen, log->set_words);
    for (uint32_t word = 0; word < log->set_words; word++)
        for (uint64_t left = tied[word] & ~chosen[word]; left && count < quota; left &= left - 1) {
            chosen[word] |= left & -left;
            count++;
        }
    return count;
}

void interest_satisfy(interest *self, const pose_log *log, const uint64_t *sent)
{
    eight_slots *priorities = self->priorities;
    for (uint32_t i = 0, eights = eights_in(log->slot_count); i < eights; i++)
        priorities[i] &= ~mask_of(((const uint8_t *)sent)[i]);
}
