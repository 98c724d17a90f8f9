/* This runs for every pair of client and player, so it works on many slots at a time, and finds
 * the highest by counting rather than by sorting. */
#include "common/base/memory.h"
#include "common/math/lanes.h"
#include "server/room/replication/interest.h"

#if LANES == 8
typedef uint16_t slot_flags;
#define SLOT_BITS 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, INT16_MIN
#else
typedef uint8_t slot_flags;
#define SLOT_BITS 1, 2, 4, 8, 16, 32, 64, 128
#endif

enum { PART_SLOTS = 8 * sizeof(slot_flags), MEASUREMENTS_PER_ROUND = 16, WEIGHT_AT_1_M = 512 };

typedef int16_t slots __attribute__((vector_size(2 * PART_SLOTS), aligned(2)));

static uint32_t parts_in(uint32_t slot_count)
{
    return (slot_count + PART_SLOTS - 1) / PART_SLOTS;
}

LANES_INLINE slots mask_of(const uint64_t *set, uint32_t part)
{
    slot_flags flags;
    memcpy(&flags, (const uint8_t *)set + part * sizeof flags, sizeof flags);
    return ((slots){SLOT_BITS} & (int16_t)flags) == (slots){SLOT_BITS};
}

LANES_INLINE uint32_t sum_of(slots values)
{
    uint64_t fours[PART_SLOTS / 4], sums = 0;
    memcpy(fours, &values, sizeof fours);
#pragma GCC unroll 4
    for (int i = 0; i < PART_SLOTS / 4; i++)
        sums += fours[i];
    return (uint32_t)(sums * UINT64_C(0x0001000100010001) >> 48);
}

LANES_INLINE slot_flags flags_of(slots mask)
{
#if LANES == 8
    __m256i both = (__m256i)mask;
    return (slot_flags)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1)));
#else
    return (slot_flags)sum_of(mask & (slots){SLOT_BITS});
#endif
}

LANES_INLINE lanes metres_from(const int32_t *steps, float eye_m)
{
    lanes_mask loaded;
    memcpy(&loaded, steps, sizeof loaded);
    return lanes_abs(__builtin_convertvector(loaded, lanes) * (1.0f / POSE_STEPS_PER_M) - eye_m);
}

LANES_INLINE void weigh(const pose_block *block, uint32_t lane, v3 eye, int16_t *weights)
{
    typedef int16_t shorts __attribute__((vector_size(2 * LANES)));
    lanes x = metres_from(block->feet[0] + lane, eye.x),
          y = metres_from(block->feet[1] + lane, eye.y),
          z = metres_from(block->feet[2] + lane, eye.z);
    /* An octagon is near enough to a circle. */
    lanes distance_m = lanes_max(lanes_max(x, z) + lanes_min(x, z) * 0.5f, y);
    distance_m = lanes_clamp(distance_m, lanes_all((float)WEIGHT_AT_1_M / WEIGHT_MOST),
                             lanes_all((float)WEIGHT_AT_1_M / WEIGHT_LEAST));
    lanes_mask whole = __builtin_convertvector(lanes_all(WEIGHT_AT_1_M) / distance_m, lanes_mask);
    shorts weight = __builtin_convertvector(whole, shorts);
    memcpy(weights + lane, &weight, sizeof weight);
}

void LANES_NAME(interest_measure)(interest *self, const snapshot_history *history, v3 viewpoint)
{
    const pose_block *poses = snapshot_history_poses(history);
    uint32_t blocks = pose_blocks_for(history->slot_count);
    uint32_t part = (blocks + MEASUREMENTS_PER_ROUND - 1) / MEASUREMENTS_PER_ROUND;
    uint32_t first = self->measurements++ % MEASUREMENTS_PER_ROUND * part;
    for (size_t block = first; block < MIN(first + part, blocks); block++)
        for (uint32_t lane = 0; lane < POSE_BLOCK_SLOTS; lane += LANES)
            weigh(&poses[block], lane, viewpoint, self->weights + block * POSE_BLOCK_SLOTS);
}

static void accumulate(interest *self, uint32_t parts, const uint64_t *lacking)
{
    slots *priorities = (slots *)self->priorities;
    const slots *weights = (const slots *)self->weights;
    for (uint32_t i = 0; i < parts; i++) {
        slots raised = priorities[i] + weights[i];
        raised = (raised | (raised >= PRIORITY_LIMIT)) & (PRIORITY_LIMIT - 1);
        priorities[i] = raised & mask_of(lacking, i);
    }
}

static uint32_t count_from(const interest *self, uint32_t parts, int16_t least)
{
    const slots *priorities = (const slots *)self->priorities;
    slots counts = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < parts; i++)
        counts -= priorities[i] > (int16_t)(least - 1);
    return sum_of(counts);
}

/* The highest priority that more than the quota reach. Nobody lacking is below one grain. */
static int16_t find_cut(interest *self, uint32_t parts, uint32_t quota)
{
    /* More than the quota reach `low`, and no more reach `high`. It steps out from the last cut in
     * growing strides, and then halves what is left. */
    int32_t low = 0, high = PRIORITY_LIMIT, guess = MAX(self->cut, PRIORITY_GRAIN);
    for (int32_t stride = PRIORITY_GRAIN; high - low > PRIORITY_GRAIN;
         stride = MIN(2 * stride, PRIORITY_LIMIT)) {
        if (guess <= low || guess >= high)
            guess = (low + high) / (2 * PRIORITY_GRAIN) * PRIORITY_GRAIN;
        if (count_from(self, parts, (int16_t)guess) > quota) {
            low = guess;
            guess += stride;
        } else {
            high = guess;
            guess -= stride;
        }
    }
    return self->cut = (int16_t)low;
}

static void gather_from(const interest *self, uint32_t parts, int16_t least,
                        uint64_t set[SLOT_SET_WORDS_MAX])
{
    const slots *priorities = (const slots *)self->priorities;
    uint8_t *bytes = memset(set, 0, SLOT_SET_WORDS_MAX * sizeof *set);
    for (uint32_t i = 0; i < parts; i++) {
        slot_flags flags = flags_of(priorities[i] > (int16_t)(least - 1));
        memcpy(bytes + i * sizeof flags, &flags, sizeof flags);
    }
}

uint32_t LANES_NAME(interest_choose)(interest *self, const snapshot_history *history,
                                     const uint64_t *lacking, uint32_t quota,
                                     uint64_t chosen[SLOT_SET_WORDS_MAX])
{
    uint32_t parts = parts_in(history->slot_count),
             count = slot_set_count(lacking, history->set_words);
    accumulate(self, parts, lacking);
    if (count <= quota) {
        memcpy(chosen, lacking, history->set_words * sizeof *chosen);
        return count;
    }
    int16_t cut = find_cut(self, parts, quota);
    uint64_t tied[SLOT_SET_WORDS_MAX];
    gather_from(self, parts, (int16_t)(cut + PRIORITY_GRAIN), chosen);
    gather_from(self, parts, cut, tied);
    count = slot_set_count(chosen, history->set_words);
    for (uint32_t word = 0; word < history->set_words; word++)
        for (uint64_t left = tied[word] & ~chosen[word]; left && count < quota; left &= left - 1) {
            chosen[word] |= left & -left;
            count++;
        }
    return count;
}

void LANES_NAME(interest_reset_sent)(interest *self, const snapshot_history *history,
                                     const uint64_t *sent)
{
    slots *priorities = (slots *)self->priorities;
    for (uint32_t i = 0, parts = parts_in(history->slot_count); i < parts; i++)
        priorities[i] &= ~mask_of(sent, i);
}
