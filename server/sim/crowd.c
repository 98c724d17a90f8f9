/* Characters move one after another, each among the others as they stand at that moment. A hashed
 * grid finds them, and each looks at a bounded number, so a heap costs no more than a queue. */
#include "server/sim/crowd.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LOOKS_IN_A_CELL = 32 };

/* Sets apart two characters on the very same spot: the golden angle, for each slot. */
enum { SCATTER_HEADING = 25033 };
#define SAME_SPOT_M 1e-4f

struct crowd {
    character_config config;
    uint32_t slots_max;
    character_cache *caches;
    float reach_m, rise_m; /* how far across and above another character can matter */
    uint32_t bucket_mask;
    uint16_t *bucket_ends; /* into `sorted`, with a zero before them */
    uint16_t *sorted;      /* slots, by bucket */
    uint32_t *buckets;     /* by place in the list of slots */
};

static uint32_t buckets_for(uint32_t count)
{
    uint32_t buckets = 16;
    while (buckets < 4 * count)
        buckets *= 2;
    return buckets;
}

crowd *crowd_create(const character_config *config, uint32_t slots_max)
{
    crowd *movers = memory_zeroed(1, sizeof *movers);
    movers->config = *config;
    movers->slots_max = slots_max;
    movers->caches = memory_zeroed(slots_max, sizeof *movers->caches);
    float tick_m = max_f(config->walk_speed_mps, config->run_speed_mps) * TICK_S;
    movers->reach_m = 2 * config->radius_m + tick_m;
    movers->rise_m = config->height_m;
    movers->bucket_ends = memory_zeroed(buckets_for(slots_max) + 1, sizeof *movers->bucket_ends);
    movers->sorted = memory_zeroed(slots_max, sizeof *movers->sorted);
    movers->buckets = memory_zeroed(slots_max, sizeof *movers->buckets);
    return movers;
}

void crowd_destroy(crowd *movers)
{
    if (!movers)
        return;
    free(movers->caches);
    free(movers->bucket_ends);
    free(movers->sorted);
    free(movers->buckets);
    free(movers);
}

void crowd_clear_caches(crowd *movers)
{
    for (uint32_t slot = 0; slot < movers->slots_max; slot++)
        character_cache_clear(&movers->caches[slot]);
}

/* A cell is twice the reach, with room for those who have moved since the grid was filled. So all
 * who matter are in two cells each way. */
static float cell_size(const crowd *movers)
{
    return 4 * (movers->reach_m - movers->config.radius_m);
}

static uint32_t bucket_of(const crowd *movers, int32_t x, int32_t z)
{
    return ((uint32_t)x * 0x9e3779b1u + (uint32_t)z * 0x85ebca77u) >> 16 & movers->bucket_mask;
}

static void fill_grid(crowd *movers, const uint16_t *slots, uint32_t count,
                      const character_state *states)
{
    uint32_t buckets = buckets_for(count);
    uint16_t *ends = movers->bucket_ends + 1;
    movers->bucket_mask = buckets - 1;
    memset(ends, 0, buckets * sizeof *ends);
    float per_metre = 1 / cell_size(movers);
    for (uint32_t i = 0; i < count; i++) {
        v3 feet = states[slots[i]].feet;
        movers->buckets[i] =
            bucket_of(movers, floor_to_int(feet.x * per_metre), floor_to_int(feet.z * per_metre));
        ends[movers->buckets[i]]++;
    }
    for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++) {
        total += ends[bucket];
        ends[bucket] = (uint16_t)(total - ends[bucket]);
    }
    for (uint32_t i = 0; i < count; i++)
        movers->sorted[ends[movers->buckets[i]]++] = slots[i];
}

typedef struct {
    const character_state *states;
    uint16_t slot;
    character_neighbours neighbours;
    float squared[NEIGHBOURS_MAX];
} search;

static v3 scatter(uint16_t slot)
{
    return v3_scale(heading_direction((uint16_t)(slot * SCATTER_HEADING)), SAME_SPOT_M);
}

static void consider(const crowd *movers, search *s, uint16_t other)
{
    const character_state *own = &s->states[s->slot], *theirs = &s->states[other];
    v3 offset = v3_sub(theirs->feet, own->feet);
    float squared = offset.x * offset.x + offset.z * offset.z;
    if (squared > movers->reach_m * movers->reach_m || abs_f(offset.y) >= movers->rise_m ||
        other == s->slot)
        return;
    offset = v3_add(offset, v3_sub(theirs->fine, own->fine));
    if (abs_f(offset.x) + abs_f(offset.z) < SAME_SPOT_M)
        offset = v3_add((v3){0, offset.y, 0}, v3_sub(scatter(other), scatter(s->slot)));

    uint32_t at = s->neighbours.count;
    if (at == NEIGHBOURS_MAX) {
        at = 0;
        for (uint32_t i = 1; i < NEIGHBOURS_MAX; i++)
            at = s->squared[i] > s->squared[at] ? i : at;
        if (squared >= s->squared[at])
            return;
    } else {
        s->neighbours.count++;
    }
    s->neighbours.offsets[at] = offset;
    s->squared[at] = squared;
}

/* In a heap each looks at a different few, so that between them they all move apart. */
static void look_in_bucket(const crowd *movers, search *s, uint32_t bucket)
{
    uint32_t first = movers->bucket_ends[bucket], count = movers->bucket_ends[bucket + 1] - first;
    uint32_t at = count > LOOKS_IN_A_CELL ? s->slot % count : 0;
    for (uint32_t looks = MIN(count, LOOKS_IN_A_CELL); looks > 0; looks--) {
        consider(movers, s, movers->sorted[first + at]);
        at = at + 1 == count ? 0 : at + 1;
    }
}

static void find_neighbours(const crowd *movers, search *s)
{
    v3 feet = s->states[s->slot].feet;
    float per_metre = 1 / cell_size(movers);
    int32_t x = floor_to_int(feet.x * per_metre - 0.5f),
            z = floor_to_int(feet.z * per_metre - 0.5f);
    uint32_t buckets[4];
    for (int i = 0; i < 4; i++) {
        buckets[i] = bucket_of(movers, x + i % 2, z + i / 2);
        bool seen = false;
        for (int earlier = 0; earlier < i; earlier++)
            seen |= buckets[earlier] == buckets[i];
        if (!seen)
            look_in_bucket(movers, s, buckets[i]);
    }
}

void crowd_step(crowd *movers, const collide_scene *scene, const uint16_t *slots, uint32_t count,
                character_state *states, const character_input *inputs)
{
    bool colliding = movers->config.collide_players && count > 1;
    if (colliding)
        fill_grid(movers, slots, count, states);
    search s = {.states = states};
    for (uint32_t i = 0; i < count; i++) {
        /* Between two ticks of a room, the processor's cache has been filled with other things. */
        if (i + 1 < count)
            collide_cache_prefetch(&movers->caches[slots[i + 1]].triangles);
        s.slot = slots[i];
        s.neighbours.count = 0;
        if (colliding)
            find_neighbours(movers, &s);
        character_step_among(&movers->config, scene, &movers->caches[s.slot], &states[s.slot],
                             inputs[s.slot], &s.neighbours);
    }
}
