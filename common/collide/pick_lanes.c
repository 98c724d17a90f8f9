/* Picks a cache's inner triangles from its outer ones. */
#include "common/base/memory.h"
#include "common/collide/triangle_lanes.h"

#include <assert.h>

/* More than a float's step anywhere in a level. */
#define CLEAR_M 0.002f

/* A box's sides are here each a distance in its own outward direction: +x, -x, +y, and so on. */
enum { BOX_SIDES = 6, WORD_BITS = 64 };

/* Returns the triangles that overlap `box`, or nearly do. Each other one holds back the side of
 * `grown` that it lies furthest beyond. */
LANES_INLINE lanes_mask sort_by_box(triangles t, const bounds *box, lanes grown[BOX_SIDES])
{
    const lanes nearest[BOX_SIDES] = {
        lanes_min(lanes_min(t.a.x, t.b.x), t.c.x), -lanes_max(lanes_max(t.a.x, t.b.x), t.c.x),
        lanes_min(lanes_min(t.a.y, t.b.y), t.c.y), -lanes_max(lanes_max(t.a.y, t.b.y), t.c.y),
        lanes_min(lanes_min(t.a.z, t.b.z), t.c.z), -lanes_max(lanes_max(t.a.z, t.b.z), t.c.z)};
    const float sides[BOX_SIDES] = {box->max.x,  -box->min.x, box->max.y,
                                    -box->min.y, box->max.z,  -box->min.z};
    lanes widest = lanes_all(2 * CLEAR_M);
#pragma GCC unroll 6
    for (int side = 0; side < BOX_SIDES; side++)
        widest = lanes_max(widest, nearest[side] - sides[side]);
#pragma GCC unroll 6
    for (int side = 0; side < BOX_SIDES; side++)
        grown[side] = lanes_select(nearest[side] - sides[side] == widest,
                                   lanes_min(grown[side], nearest[side]), grown[side]);
    return widest == 2 * CLEAR_M;
}

LANES_INLINE bounds box_within(const lanes grown[BOX_SIDES])
{
    float sides[BOX_SIDES];
#pragma GCC unroll 6
    for (int side = 0; side < BOX_SIDES; side++)
        sides[side] = -lanes_greatest(-grown[side])[0] - CLEAR_M;
    return (bounds){{-sides[1], -sides[3], -sides[5]}, {sides[0], sides[2], sides[4]}};
}

LANES_INLINE void copy_picks(triangle_batch from, const uint16_t *picks, uint32_t count,
                             triangle_block *into)
{
    triangle_batch copies = {into, 0};
    for (uint32_t first = 0; first < count; first += BLOCK_TRIANGLES) {
        for (uint32_t i = first; i < first + BLOCK_TRIANGLES; i++) {
            triangle shape = batch_get(from, picks[i < count ? i : first]);
            batch_add(&copies, &shape);
        }
    }
}

uint32_t LANES_NAME(kernel_pick)(triangle_batch batch, bounds *box,
                                 triangle_block into[INNER_BLOCKS])
{
    uint16_t picks[OUTER_BLOCKS * BLOCK_TRIANGLES];
    assert(batch.count <= COUNT_OF(picks));
    const lanes open = lanes_all(COLUMN_OPEN);
    lanes grown[BOX_SIDES] = {open, open, open, open, open, open};
    uint32_t count = 0;
    for (uint32_t start = 0; start < batch.count; start += WORD_BITS) {
        uint32_t length = MIN(batch.count - start, WORD_BITS);
        uint64_t bits = 0;
        for (uint32_t first = 0; first < length; first += LANES) {
            lanes_mask inside = sort_by_box(triangles_load(batch, start + first), box, grown);
            bits |= (uint64_t)lanes_bits(inside) << first;
        }
        for (bits &= UINT64_MAX >> (WORD_BITS - length); bits; bits &= bits - 1)
            picks[count++] = (uint16_t)(start + (uint32_t)__builtin_ctzll(bits));
    }
    *box = box_within(grown);
    if (count <= INNER_TRIANGLES)
        copy_picks(batch, picks, count, into);
    return count;
}
