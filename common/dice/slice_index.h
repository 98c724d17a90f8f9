/* Finds which of many boxes may overlap another, in their order and with no tree to walk.
 *
 * Each axis is cut into slices. A slice has a set of the boxes that start in or before it, and one
 * of those that end in or after it. The answer is what six such sets share. */
#pragma once

#include "common/math/vector.h"

#include <stddef.h>

enum { INDEX_SLICES = 256, INDEX_WORD_BITS = 64, INDEX_SIDES = 6 };

typedef struct {
    bounds span;
    v3 slices_per_unit;
    uint32_t word_count; /* in a set */
    uint64_t *words;
} slice_index;

/* How many words an index of this many boxes needs. */
size_t slice_index_words(uint32_t box_count);
/* Starts an index in `words`. Its boxes may reach outside `span`, but a query may not. */
slice_index slice_index_begin(uint64_t *words, uint32_t box_count, bounds span);
void slice_index_add(slice_index *index, uint32_t number, bounds box);
void slice_index_finish(slice_index *index);

static inline uint64_t *slice_index_set(const slice_index *index, uint32_t side, float slices)
{
    return index->words + (size_t)(side * INDEX_SLICES + (int32_t)slices) * index->word_count;
}

/* The sets of starts in the slices of `high`, and of ends in those of `low`. */
static inline void slice_index_sets(const slice_index *index, v3 low, v3 high,
                                    uint64_t *sets[INDEX_SIDES])
{
    v3 scale = index->slices_per_unit;
    low = v3_sub(low, index->span.min);
    high = v3_sub(high, index->span.min);
    sets[0] = slice_index_set(index, 0, high.x * scale.x);
    sets[1] = slice_index_set(index, 1, high.y * scale.y);
    sets[2] = slice_index_set(index, 2, high.z * scale.z);
    sets[3] = slice_index_set(index, 3, low.x * scale.x);
    sets[4] = slice_index_set(index, 4, low.y * scale.y);
    sets[5] = slice_index_set(index, 5, low.z * scale.z);
}

static inline uint64_t slice_index_shared(uint64_t *const sets[INDEX_SIDES], uint32_t word)
{
    return sets[0][word] & sets[1][word] & sets[2][word] & sets[3][word] & sets[4][word] &
           sets[5][word];
}
