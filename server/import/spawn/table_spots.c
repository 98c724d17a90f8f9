#include "server/import/spawn/table_spots.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#include <assert.h>

enum { RING_POINTS = 16 };

#define AISLE_M 0.85f
#define GAP_M 3.0f    /* between two tables: two rings of players, and a way through */
#define STOREY_M 2.0f /* things further apart in height do not crowd each other */
#define NEAR_M 12.0f  /* the first table is a smaller one, if the full one would be further off */
#define BOWL_HEADROOM_M 0.9f
#define ARMS_LENGTH_M 0.9f

typedef struct {
    table_spot_kind kind;
    float aisle_m;      /* all round; with 0 it stands by a wall */
    float unevenness_m; /* under it */
    float lowest_m;     /* of the furniture that a bowl stands on */
} standard;

/* The best first. */
static const standard standards[] = {
    {TABLE_SPOT_FULL, 1.4f, 0.06f},     {TABLE_SPOT_FULL, AISLE_M, 0.15f},
    {TABLE_SPOT_BOWL, 0, 0.02f, 0.62f}, {TABLE_SPOT_SMALL, AISLE_M, 0.15f},
    {TABLE_SPOT_SMALL, 0, 0.15f},       {TABLE_SPOT_BOWL, 0, 0.02f, 0.3f},
};

typedef struct {
    level *target;
    const surface *ground;
    const flood *walk;
} spot_search;

static float distance_on_storey(v3 a, v3 b)
{
    v3 gap = v3_sub(a, b);
    return abs_f(gap.y) < STOREY_M ? sqrtf(gap.x * gap.x + gap.z * gap.z) : INFINITY;
}

/* Stops as soon as it is under `enough_m`. The latest spots are the likeliest to be near. */
static float distance_to_tables(const level *source, v3 place, float enough_m)
{
    float least = source->has_table_spot ? distance_on_storey(source->table_spot, place) -
                                               table_spot_radius_m(TABLE_SPOT_FULL)
                                         : INFINITY;
    for (uint32_t i = source->table_spot_count; i-- > 0 && least >= enough_m;) {
        const level_table_spot *spot = &source->table_spots[i];
        least = min_f(least,
                      distance_on_storey(spot->position, place) - table_spot_radius_m(spot->kind));
    }
    for (uint32_t i = 0; i < source->bowl_count && least >= enough_m; i++)
        least = min_f(least, distance_on_storey(source->bowls[i].origin, place) -
                                 source->bowls[i].radius_m);
    return least;
}

float table_spots_distance_m(const level *source, v3 place)
{
    return distance_to_tables(source, place, -INFINITY);
}

static v3 on_ring(v3 middle, float radius_m, int index)
{
    return v3_add_scaled(middle, heading_direction((uint16_t)(index * HEADING_STEPS / RING_POINTS)),
                         radius_m);
}

static bool is_even(const surface *ground, v3 place, float radius_m, float unevenness_m)
{
    for (int i = 0; i < 2 * RING_POINTS; i++) {
        v3 point = on_ring(place, i < RING_POINTS ? radius_m : radius_m / 2, i);
        uint32_t number = surface_tile_at(ground, point, unevenness_m);
        if (number == TILE_NONE ||
            heightfield_headroom(&ground->field, ground->tiles[number].column, number) <
                BOWL_HEADROOM_M)
            return false;
    }
    return true;
}

/* A table that can be passed along one unbroken arc cuts no way in two. */
static bool has_one_open_side(const spot_search *search, v3 place, float radius_m)
{
    const surface *ground = search->ground;
    bool open[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        v3 point = on_ring(place, radius_m + ground->body.radius_m + 0.1f, i);
        uint32_t number = surface_tile_at(ground, point, ground->body.step_height_m);
        open[i] = number != TILE_NONE && search->walk->labels[number] != 0 &&
                  ground->tiles[number].openness_m >= ground->body.radius_m;
    }
    int count = 0, arcs = 0;
    for (int i = 0; i < RING_POINTS; i++) {
        count += open[i];
        arcs += open[i] && !open[(i + 1) % RING_POINTS];
    }
    return arcs <= 1 && count >= 3;
}

/* Looks across the edge of the floor for a top that a bowl can stand on. */
static bool furniture_near(const spot_search *search, const standard *wanted, v3 floor, v3 *top)
{
    const float highest_m = 1.15f, radius_m = table_spot_radius_m(TABLE_SPOT_BOWL);
    floor.y += (wanted->lowest_m + highest_m) / 2;
    for (int i = 0; i < RING_POINTS; i++) {
        v3 point = on_ring(floor, ARMS_LENGTH_M, i);
        uint32_t number =
            surface_tile_at(search->ground, point, (highest_m - wanted->lowest_m) / 2);
        if (number == TILE_NONE || search->walk->labels[number] != 0)
            continue;
        *top = surface_point(search->ground, number);
        /* Tops fill whole columns, so they seem up to a cell wider than they are. */
        if (is_even(search->ground, *top, radius_m + search->ground->field.cell_m / 2,
                    wanted->unevenness_m))
            return true;
    }
    return false;
}

static bool covers_a_spawn(const spot_search *search, v3 place, float radius_m)
{
    for (uint32_t i = 0; i < search->target->spawn_count; i++)
        if (distance_on_storey(search->target->spawns[i].feet, place) <
            radius_m + search->ground->body.radius_m + 0.1f)
            return true;
    return false;
}

/* On the tile, or for a bowl within arm's length of it. */
static bool suits(const spot_search *search, const standard *wanted, uint32_t number, v3 *place)
{
    const surface *ground = search->ground;
    float radius_m = table_spot_radius_m(wanted->kind),
          openness_m = ground->tiles[number].openness_m;
    *place = surface_point(ground, number);
    if (wanted->kind == TABLE_SPOT_BOWL)
        return openness_m < ARMS_LENGTH_M - radius_m &&
               furniture_near(search, wanted, *place, place) &&
               distance_to_tables(search->target, *place, GAP_M) >= GAP_M;
    return openness_m >= radius_m + wanted->aisle_m &&
           distance_to_tables(search->target, *place, GAP_M + radius_m) >= GAP_M + radius_m &&
           !covers_a_spawn(search, *place, radius_m) &&
           is_even(ground, *place, radius_m, wanted->unevenness_m) &&
           (wanted->aisle_m > 0 || has_one_open_side(search, *place, radius_m));
}

static void add_spot(level *target, v3 place, table_spot_kind kind)
{
    if (target->table_spot_count < LEVEL_TABLE_SPOTS_MAX && v3_within(place, LEVEL_REACH_M))
        target->table_spots[target->table_spot_count++] = (level_table_spot){place, kind};
}

/* Best is a few strides from a marked spawn and in view, but not in the way of someone who walks
 * straight ahead. */
static float inconvenience_m(const spot_search *search, v3 start, v3 place)
{
    v3 gap = v3_sub(place, start);
    if (search->target->spawn_count == 0)
        return v3_length(gap);
    v3 ahead = heading_direction((uint16_t)search->target->spawns[0].facing);
    bool in_view = v3_dot(gap, ahead) > 0 && abs_f(v3_cross(gap, ahead).y) > 1.6f;
    return abs_f(v3_length(gap) - 2.8f) + (in_view ? 0 : 0.8f);
}

static bool add_first_spot(const spot_search *search, const standard *wanted, uint32_t tile_count)
{
    v3 start = surface_point(search->ground, search->walk->order[0]), best = start, place;
    float least = INFINITY;
    for (uint32_t i = 0; i < tile_count; i++) {
        uint32_t number = search->walk->order[i];
        /* The walk's order stands for its length, so that a spot behind a wall counts as far. */
        float cost = inconvenience_m(search, start, surface_point(search->ground, number)) +
                     sqrtf((float)i) * search->ground->field.cell_m / 8;
        if (cost < least && suits(search, wanted, number, &place)) {
            least = cost;
            best = place;
        }
    }
    if (isfinite(least))
        add_spot(search->target, best, wanted->kind);
    return isfinite(least);
}

void table_spots_find(level *target, const surface *ground, const flood *walk)
{
    assert(walk->count > 0);
    const spot_search search = {target, ground, walk};
    float across = NEAR_M / ground->field.cell_m;
    const uint32_t reaches[] = {MIN(walk->count, (uint32_t)(2 * across * across)), walk->count};
    bool has_first = target->has_table_spot || target->table_spot_count + target->bowl_count > 0;
    for (size_t i = 0; i < 2 * COUNT_OF(standards) && !has_first; i++)
        has_first = add_first_spot(&search, &standards[i % COUNT_OF(standards)],
                                   reaches[i / COUNT_OF(standards)]);

    v3 place;
    for (uint32_t i = 0; i < walk->count && target->table_spot_count < TABLES_MAX; i++)
        if (suits(&search, &standards[1], walk->order[i], &place))
            add_spot(target, place, TABLE_SPOT_FULL);
}

table_spot_kind table_spots_kind_at(const surface *ground, v3 place)
{
    uint32_t number = surface_tile_at(ground, place, 0.2f);
    if (number == TILE_NONE ||
        ground->tiles[number].openness_m >= table_spot_radius_m(TABLE_SPOT_FULL))
        return TABLE_SPOT_FULL;
    int over_floor = 0;
    for (int i = 0; i < RING_POINTS; i++) {
        v3 below = v3_add(on_ring(place, 1.1f, i), (v3){0, -0.75f, 0});
        uint32_t floor = surface_tile_at(ground, below, 0.4f);
        over_floor += floor != TILE_NONE && ground->tiles[floor].is_floor;
    }
    return over_floor >= RING_POINTS / 4 ? TABLE_SPOT_BOWL : TABLE_SPOT_SMALL;
}
