#include "common/dice/slice_index.h"

#include <string.h>

static uint32_t words_in_set(uint32_t box_count)
{
    return (box_count + INDEX_WORD_BITS - 1) / INDEX_WORD_BITS;
}

size_t slice_index_words(uint32_t box_count)
{
    return (size_t)words_in_set(box_count) * INDEX_SLICES * INDEX_SIDES;
}

static float slices_per_unit(float low, float high)
{
    return (INDEX_SLICES - 1) / max_f(high - low, 1);
}

slice_index slice_index_begin(uint64_t *words, uint32_t box_count, bounds span)
{
    memset(words, 0, slice_index_words(box_count) * sizeof *words);
    return (slice_index){span,
                         {slices_per_unit(span.min.x, span.max.x),
                          slices_per_unit(span.min.y, span.max.y),
                          slices_per_unit(span.min.z, span.max.z)},
                         words_in_set(box_count),
                         words};
}

static v3 within(bounds span, v3 point)
{
    return v3_min(v3_max(point, span.min), span.max);
}

void slice_index_add(slice_index *index, uint32_t number, bounds box)
{
    /* The reverse of a query: a box joins the starts by its least corner, and the ends by its most.
     */
    uint64_t *sets[INDEX_SIDES];
    slice_index_sets(index, within(index->span, box.max), within(index->span, box.min), sets);
    for (int side = 0; side < INDEX_SIDES; side++)
        sets[side][number / INDEX_WORD_BITS] |= (uint64_t)1 << number % INDEX_WORD_BITS;
}

/* Carries each start into the slices after it, and each end into those before it. */
void slice_index_finish(slice_index *index)
{
    size_t step = index->word_count, length = step * INDEX_SLICES;
    for (size_t axis = 0; axis < 3; axis++) {
        uint64_t *starts = index->words + axis * length, *ends = starts + 3 * length;
        for (size_t at = step; at < length; at++) {
            starts[at] |= starts[at - step];
            ends[length - 1 - at] |= ends[length - 1 - at + step];
        }
    }
}
