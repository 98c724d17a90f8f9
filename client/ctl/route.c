#include "client/ctl/route.h"

#include "common/base/memory.h"
#include "common/character/character.h"

#include <stdlib.h>

enum {
    PLACES_MAX = 1 << 16,
    CELLS = 2 * PLACES_MAX,
    DIRECTIONS = 8,
    WALK_TICKS_MAX = 60,
    AIR_TICKS_MAX = 150,
};

#define GREED 2.0f /* above 1, it finds a somewhat longer way much sooner */
#define JUMP_COST_M 6.0f
#define REACH_USED 0.85f

typedef struct {
    route_stop stop;
    uint32_t before;
    float cost_m, estimate_m;
} place;

struct route_search {
    view_setup setup;
    collide_scene scene;
    character_cache *cache;
    float cell_m;
    place places[PLACES_MAX];
    uint32_t open[PLACES_MAX]; /* a heap, by estimate */
    uint64_t cells[CELLS];     /* a set of those that hold a place */
    uint32_t place_count, open_count;
};

/* False if the cell already holds a place. */
static bool claim_cell(route_search *search, v3 feet)
{
    const float coordinates[] = {feet.x, feet.y / 2, feet.z};
    uint64_t cell = 1;
    for (size_t i = 0; i < COUNT_OF(coordinates); i++)
        cell = cell << 21 | ((uint32_t)round_to_int(coordinates[i] / search->cell_m) & 0x1fffff);
    uint32_t at = (uint32_t)(cell * UINT64_C(0x9e3779b97f4a7c15) >> 40) % CELLS;
    for (; search->cells[at]; at = (at + 1) % CELLS) {
        if (search->cells[at] == cell)
            return false;
    }
    search->cells[at] = cell;
    return true;
}

static float estimate_at(const route_search *search, uint32_t heap_index)
{
    return search->places[search->open[heap_index]].estimate_m;
}

static void add_place(route_search *search, place found)
{
    if (search->place_count == PLACES_MAX || !claim_cell(search, found.stop.feet))
        return;
    found.estimate_m =
        found.cost_m + GREED * v3_distance(found.stop.feet, search->setup.bowl.origin);
    uint32_t at = search->open_count++;
    for (; at > 0 && estimate_at(search, (at - 1) / 2) > found.estimate_m; at = (at - 1) / 2)
        search->open[at] = search->open[(at - 1) / 2];
    search->open[at] = search->place_count;
    search->places[search->place_count++] = found;
}

static uint32_t take_best(route_search *search)
{
    uint32_t best = search->open[0], last = search->open[--search->open_count], at = 0;
    for (uint32_t child = 1; child < search->open_count; at = child, child = 2 * child + 1) {
        if (child + 1 < search->open_count &&
            estimate_at(search, child + 1) < estimate_at(search, child))
            child++;
        if (estimate_at(search, child) >= search->places[last].estimate_m)
            break;
        search->open[at] = search->open[child];
    }
    search->open[at] = last;
    return best;
}

route_search *route_search_create(const view_setup *setup, collide_scene scene, v3 from)
{
    route_search *search = memory_zeroed(1, sizeof *search);
    search->setup = *setup;
    search->scene = scene;
    search->cache = character_cache_create();
    search->cell_m = 1.5f * setup->character.radius_m;
    add_place(search, (place){.stop.feet = from});
    return search;
}

void route_search_destroy(route_search *search)
{
    if (search)
        character_cache_destroy(search->cache);
    free(search);
}

/* Goes about a cell's width, and on to the ground. False when blocked, or there is no ground. */
static bool try_move(route_search *search, v3 from, uint16_t heading, bool jump, v3 *to)
{
    character_state state = character_at(from, heading);
    character_input input = {.heading = heading, .throttle = THROTTLE_FULL};
    float gone_m = 0;
    for (uint32_t tick = 0; tick < AIR_TICKS_MAX; tick++) {
        input.buttons = jump && tick == 1 ? BUTTON_JUMP : 0;
        character_step(&search->setup.character, &search->scene, search->cache, &state, input);
        *to = character_feet(&state);
        float before_m = gone_m;
        gone_m = v3_length((v3){to->x - from.x, 0, to->z - from.z});
        if (!character_grounded(&state) || tick < 2)
            continue;
        if (gone_m >= 1.2f * search->cell_m)
            return true;
        if (gone_m - before_m < 1e-3f || tick >= WALK_TICKS_MAX)
            return false;
    }
    return false;
}

static void explore(route_search *search, uint32_t index)
{
    const place *from = &search->places[index];
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        uint16_t heading = (uint16_t)(direction * (HEADING_STEPS / DIRECTIONS));
        route_stop stop = {0};
        if (!try_move(search, from->stop.feet, heading, false, &stop.feet)) {
            stop.by_jump = true;
            if (!try_move(search, from->stop.feet, heading, true, &stop.feet))
                continue;
        }
        float cost_m = v3_distance(from->stop.feet, stop.feet) + (stop.by_jump ? JUMP_COST_M : 0);
        add_place(search, (place){stop, .before = index, .cost_m = from->cost_m + cost_m});
    }
}

static void trace_back(const route_search *search, uint32_t end, route *out)
{
    uint32_t length = 0;
    for (uint32_t at = end; at != 0; at = search->places[at].before)
        length++;
    out->count = MIN(length, ROUTE_STOPS_MAX);
    for (uint32_t at = end; at != 0; at = search->places[at].before) {
        if (--length < ROUTE_STOPS_MAX)
            out->stops[length] = search->places[at].stop;
    }
}

route_progress route_search_step(route_search *search, uint32_t places, route *out)
{
    const view_setup *setup = &search->setup;
    for (; places > 0 && search->open_count > 0; places--) {
        uint32_t best = take_best(search);
        v3 feet = search->places[best].stop.feet;
        if (view_at_bowl(&setup->bowl, REACH_USED * setup->bowl_reach_m, feet)) {
            trace_back(search, best, out);
            return ROUTE_FOUND;
        }
        explore(search, best);
    }
    return search->open_count > 0 ? ROUTE_SEARCHING : ROUTE_NONE;
}
