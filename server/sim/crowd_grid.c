#include "server/sim/crowd_grid.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

static uint32_t buckets_for(uint32_t count)
{
    uint32_t buckets = 16;
    while (buckets < 4 * count)
        buckets *= 2;
    return buckets;
}

void crowd_grid_init(crowd_grid *grid, const character_config *config, uint32_t slots_max)
{
    float tick_m = max_f(config->walk_speed_mps, config->run_speed_mps) * TICK_S;
    float reach_m = 2 * config->radius_m + tick_m;
    /* A cell is twice the reach, with room for those who have moved since the grid was filled. So
     * all who matter are in two cells each way. */
    float cell_m = 4 * (reach_m - config->radius_m);
    uint32_t places = slots_max + SIMD_LANES_MAX;
    *grid = (crowd_grid){.reach_m = reach_m,
                         .rise_m = config->height_m,
                         .cells_per_m = 1 / cell_m,
                         .bucket_ends = memory_zeroed(buckets_for(slots_max) + 1, sizeof(uint16_t)),
                         .places = memory_zeroed(slots_max, sizeof(uint16_t)),
                         .slots = memory_zeroed(places, sizeof(uint16_t)),
                         .x = memory_zeroed(places, sizeof(float)),
                         .y = memory_zeroed(places, sizeof(float)),
                         .z = memory_zeroed(places, sizeof(float))};
}

void crowd_grid_free(crowd_grid *grid)
{
    free(grid->bucket_ends);
    free(grid->places);
    free(grid->slots);
    free(grid->x);
    free(grid->y);
    free(grid->z);
}

static uint32_t bucket_at(const crowd_grid *grid, v3 feet)
{
    return crowd_grid_bucket(grid, floor_to_int(feet.x * grid->cells_per_m),
                             floor_to_int(feet.z * grid->cells_per_m));
}

void crowd_grid_fill(crowd_grid *grid, const uint16_t *slots, uint32_t count,
                     const character_state *states)
{
    uint32_t buckets = buckets_for(count);
    uint16_t *ends = grid->bucket_ends + 1;
    grid->bucket_mask = buckets - 1;
    memset(ends, 0, buckets * sizeof *ends);
    /* Until the last loop, `places` holds each slot's bucket. */
    for (uint32_t i = 0; i < count; i++) {
        grid->places[slots[i]] = (uint16_t)bucket_at(grid, states[slots[i]].feet);
        ends[grid->places[slots[i]]]++;
    }
    for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++) {
        total += ends[bucket];
        ends[bucket] = (uint16_t)(total - ends[bucket]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint16_t slot = slots[i], place = ends[grid->places[slot]]++;
        grid->places[slot] = place;
        grid->slots[place] = slot;
        crowd_grid_move(grid, slot, states[slot].feet);
    }
}
