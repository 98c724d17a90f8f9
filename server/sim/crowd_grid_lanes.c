#include "common/base/memory.h"
#include "common/math/lanes.h"
#include "server/sim/crowd_grid.h"

/* A bit for each of up to 32 places from `first` that is within reach of `own`, but for itself. */
LANES_INLINE uint32_t within_reach(const crowd_grid *grid, uint32_t own, uint32_t first,
                                   uint32_t count)
{
    uint32_t bits = 0, done = 0;
    do {
        lanes x = lanes_load(grid->x + first + done) - grid->x[own];
        lanes y = lanes_load(grid->y + first + done) - grid->y[own];
        lanes z = lanes_load(grid->z + first + done) - grid->z[own];
        bits |= lanes_bits((x * x + z * z <= grid->reach_m * grid->reach_m) &
                           (lanes_abs(y) < grid->rise_m))
                << done;
        done += LANES;
    } while (done < count);
    uint32_t itself = (uint32_t)(own - first < count) << (own - first) % 32;
    return bits & (uint32_t)((UINT64_C(1) << count) - 1) & ~itself;
}

LANES_INLINE uint32_t list_places(const crowd_grid *grid, uint32_t own, uint32_t first,
                                  uint32_t count, uint16_t *found)
{
    uint32_t listed = 0;
    for (uint32_t left = within_reach(grid, own, first, count); left; left &= left - 1)
        found[listed++] = grid->slots[first + (uint32_t)__builtin_ctz(left)];
    return listed;
}

/* In a heap each looks at a different few, so that between them they all move apart. */
LANES_INLINE uint32_t look_in_bucket(const crowd_grid *grid, uint16_t slot, uint32_t bucket,
                                     uint16_t *found)
{
    uint32_t own = grid->places[slot];
    uint32_t first = grid->bucket_ends[bucket], count = grid->bucket_ends[bucket + 1] - first;
    if (count <= GRID_LOOKS_IN_A_CELL)
        return list_places(grid, own, first, count, found);
    uint32_t skipped = slot % count, before_end = MIN(count - skipped, GRID_LOOKS_IN_A_CELL);
    uint32_t listed = list_places(grid, own, first + skipped, before_end, found);
    return listed +
           list_places(grid, own, first, GRID_LOOKS_IN_A_CELL - before_end, found + listed);
}

uint32_t LANES_NAME(crowd_grid_find)(const crowd_grid *grid, uint16_t slot,
                                     uint16_t found[GRID_FOUND_MAX])
{
    uint32_t own = grid->places[slot], buckets[4], count = 0;
    int32_t x = floor_to_int(grid->x[own] * grid->cells_per_m - 0.5f);
    int32_t z = floor_to_int(grid->z[own] * grid->cells_per_m - 0.5f);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        buckets[i] = crowd_grid_bucket(grid, x + i % 2, z + i / 2);
        bool seen = false;
        for (int earlier = 0; earlier < i; earlier++)
            seen |= buckets[earlier] == buckets[i];
        if (!seen)
            count += look_in_bucket(grid, slot, buckets[i], found + count);
    }
    return count;
}
