/* Characters move one after another, each among the others as they stand at that moment. */
#include "server/sim/crowd.h"

#include "common/base/memory.h"
#include "server/sim/crowd_grid.h"

#include <stdlib.h>

/* Sets apart two characters on the very same spot: the golden angle, for each slot. */
enum { SCATTER_HEADING = 25033 };
#define SAME_SPOT_M 1e-4f

struct crowd {
    character_config config;
    uint32_t slots_max;
    character_cache *caches;
    crowd_grid grid;
};

crowd *crowd_create(const character_config *config, uint32_t slots_max)
{
    crowd *movers = memory_zeroed(1, sizeof *movers);
    movers->config = *config;
    movers->slots_max = slots_max;
    movers->caches = memory_zeroed(slots_max, sizeof *movers->caches);
    crowd_grid_init(&movers->grid, config, slots_max);
    return movers;
}

void crowd_destroy(crowd *movers)
{
    if (!movers)
        return;
    free(movers->caches);
    crowd_grid_free(&movers->grid);
    free(movers);
}

void crowd_clear_caches(crowd *movers)
{
    for (uint32_t slot = 0; slot < movers->slots_max; slot++)
        character_cache_clear(&movers->caches[slot]);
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

/* Keeps the nearest. */
static void consider(search *s, uint16_t other)
{
    const character_state *own = &s->states[s->slot], *theirs = &s->states[other];
    v3 offset = v3_sub(theirs->feet, own->feet);
    float squared = offset.x * offset.x + offset.z * offset.z;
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
    character_neighbours_put(&s->neighbours, at, offset);
    s->squared[at] = squared;
}

static void find_neighbours(const crowd *movers, search *s)
{
    uint16_t found[GRID_FOUND_MAX];
    uint32_t count = SIMD_PICK(crowd_grid_find)(&movers->grid, s->slot, found);
    for (uint32_t i = 0; i < count; i++)
        consider(s, found[i]);
}

void crowd_step(crowd *movers, const collide_scene *scene, const uint16_t *slots, uint32_t count,
                character_state *states, const character_input *inputs)
{
    bool colliding = movers->config.collide_players && count > 1;
    if (colliding)
        crowd_grid_fill(&movers->grid, slots, count, states);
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
        if (colliding)
            crowd_grid_move(&movers->grid, s.slot, states[s.slot].feet);
    }
}
