#include "server/import/spawn/placement.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/assembly/parts.h"
#include "server/import/spawn/focus.h"
#include "server/import/spawn/probe.h"
#include "server/import/spawn/regions.h"
#include "server/import/spawn/table_spots.h"

#include <stdlib.h>

enum { SPAWNS_FOUND = 7, MARKERS_IGNORED_MAX = 64, PLACES_TRIED = 400 };

#define SPAWN_FROM_TABLE_M 1.7f /* from its edge */
#define THROW_FROM_M 2.7f       /* the same; a player can throw from a little further */
#define SPAWN_SEARCH_M 4.0f
#define SPAWN_SPREAD_M 1.8f
#define SPAWN_GAP_M 1.2f

static void add_spawn(level *target, v3 feet, uint16_t facing)
{
    if (target->spawn_count < LEVEL_SPAWNS_MAX && v3_within(feet, LEVEL_REACH_M))
        target->spawns[target->spawn_count++] = (level_spawn){feet, facing};
}

static void add_marked_table(level *target, v3 place)
{
    if (target->table_spot_count < LEVEL_TABLE_SPOTS_MAX && v3_within(place, LEVEL_REACH_M))
        target->table_spots[target->table_spot_count++] =
            (level_table_spot){place, TABLE_SPOT_FULL, true};
}

/* Its triangles' box, or else its origin. False if it has no place within reach. */
static bool marker_box(const marker_list *markers, const marker *mark, bounds *box)
{
    bool has_shape = mark->shape.triangles > 0;
    d3 low = has_shape ? mark->shape.min : mark->origin, high = has_shape ? mark->shape.max : low;
    if (!(mark->marks & (MARK_SPAWN | MARK_TABLE)) || !d3_fits_float(low) || !d3_fits_float(high))
        return false;
    *box = (bounds){d3_to_v3(low), d3_to_v3(high)};
    return (has_shape || !markers->without_origins) && v3_within(box->min, LEVEL_REACH_M) &&
           v3_within(box->max, LEVEL_REACH_M);
}

/* Stands inside a room, but on top of a pad or a block. */
static bool settle_marker(const floor_probe *probe, const marker *mark, bounds box, v3 *feet)
{
    v3 size = v3_sub(box.max, box.min), middle = bounds_middle(box);
    v3 bottom = {middle.x, box.min.y, middle.z}, top = {middle.x, box.max.y, middle.z};
    bool inside = !mark->solid || (size.y > probe->body.height_m && min_f(size.x, size.z) > 3);
    return (inside && probe_settle(probe, bottom, feet)) || probe_settle(probe, top, feet);
}

/* A table may be marked on furniture, where no player could stand. */
static bool settle_table(const floor_probe *probe, v3 point, v3 *place)
{
    return probe_drop(probe, v3_add(point, (v3){0, 0.2f, 0}), 0.5f, place);
}

/* `wanted` has the kinds of mark that count. */
static void apply_markers(level *target, const marker_list *markers, uint32_t wanted,
                          warning_list *warnings)
{
    bounds area = bounds_empty(), box;
    for (size_t i = 0; i < markers->count; i++)
        if (marker_box(markers, &markers->items[i], &box))
            area = bounds_join(area, box);
    floor_probe probe = area.min.x <= area.max.x ? probe_create(target, area) : (floor_probe){0};
    for (size_t i = 0, ignored = 0; i < markers->count && ignored < MARKERS_IGNORED_MAX; i++) {
        const marker *mark = &markers->items[i];
        bool spawn = mark->marks & MARK_SPAWN;
        v3 feet;
        if (mark->holds_others || !(mark->marks & wanted) || (spawn && !(wanted & MARK_SPAWN)))
            continue;
        if (!marker_box(markers, mark, &box) ||
            !((!spawn && mark->shape.triangles == 0 && settle_table(&probe, box.min, &feet)) ||
              settle_marker(&probe, mark, box, &feet))) {
            warning_add(warnings, "the mark on \"%s\" is ignored: there is no free floor under it",
                        mark->name);
            ignored++;
        } else if (spawn) {
            add_spawn(target, feet, heading_toward((float)mark->front.x, (float)mark->front.z));
        } else {
            add_marked_table(target, feet);
        }
    }
    probe_destroy(&probe);
}

static bool settle_choice(const level *source, v3 point, bool table, v3 *feet,
                          warning_list *warnings)
{
    floor_probe probe = probe_create(source, (bounds){point, point});
    bool settled =
        (table && settle_table(&probe, point, feet)) || probe_settle(&probe, point, feet);
    probe_destroy(&probe);
    if (!settled)
        warning_add(warnings, "--%s is ignored: there is no free floor under (%g, %g, %g)",
                    table ? "table" : "start", point.x, point.y, point.z);
    return settled;
}

/* Where the game is, as high as the floor beside it is likely to be. */
static bool first_table(const level *source, v3 *place)
{
    if (source->bowl_count > 0)
        *place = v3_add(source->bowls[0].origin, (v3){0, -0.55f, 0});
    else if (source->table_spot_count > 0)
        *place = v3_add(source->table_spots[0].position,
                        (v3){0, source->table_spots[0].kind == TABLE_SPOT_BOWL ? -0.55f : 0, 0});
    return source->bowl_count + source->table_spot_count > 0;
}

typedef struct {
    level *target;
    const surface *ground;
    const flood *walk;
    floor_probe probe;
} spawn_search;

static bool stand_on(const spawn_search *search, uint32_t number, v3 *feet)
{
    float step_m = search->ground->body.step_height_m;
    v3 above = v3_add(surface_point(search->ground, number), (v3){0, 0.1f, 0});
    return probe_land(&search->probe, above, 0.1f + 2 * step_m, feet);
}

/* How poor a place it is for the first spawn; INFINITY if a table stands there. */
static float awkwardness(const spawn_search *search, uint32_t number, v3 centre)
{
    v3 place = surface_point(search->ground, number);
    float table_m = table_spots_distance_m(search->target, place);
    if (table_m < search->ground->body.radius_m + 0.1f)
        return INFINITY;
    bool too_far = isfinite(table_m) && table_m > THROW_FROM_M;
    float wanted_m = isfinite(table_m) ? 1 + SPAWN_FROM_TABLE_M : 0;
    return abs_f(v3_distance(place, centre) - wanted_m) / 2 + 3 * abs_f(place.y - centre.y) +
           max_f(0, 1.2f - table_m) + (too_far ? 3.0f : 0) -
           2 * min_f(search->ground->tiles[number].openness_m, 1.5f);
}

/* A few strides from the table, and facing it. */
static void add_first_spawn(spawn_search *search, v3 centre)
{
    float least = INFINITY;
    v3 best = centre, feet;
    for (uint32_t i = 0, tried = 0; i < search->walk->count && tried < PLACES_TRIED; i++) {
        uint32_t number = search->walk->order[i];
        if (v3_distance(surface_point(search->ground, number), centre) > SPAWN_SEARCH_M)
            continue;
        float cost = awkwardness(search, number, centre);
        if (!(cost < least - 0.02f))
            continue;
        if (stand_on(search, number, &feet)) {
            least = cost;
            best = feet;
        } else {
            tried += isfinite(least);
        }
    }
    if (isfinite(least))
        add_spawn(search->target, best, heading_toward(centre.x - best.x, centre.z - best.z));
}

/* Round the first, well apart if there is room. */
static void add_more_spawns(spawn_search *search)
{
    level *target = search->target;
    const surface *ground = search->ground;
    level_spawn first = target->spawns[0];
    for (int crowded = 0; crowded < 2; crowded++)
        for (uint32_t i = 0, tried = 0;
             i < search->walk->count && target->spawn_count < SPAWNS_FOUND && tried < PLACES_TRIED;
             i++) {
            uint32_t number = search->walk->order[i];
            v3 place = surface_point(ground, number), feet;
            bool suits =
                v3_distance(place, first.feet) <= SPAWN_SPREAD_M &&
                abs_f(place.y - first.feet.y) < 0.3f &&
                ground->tiles[number].openness_m >= (crowded ? ground->body.radius_m : 1.2f) &&
                table_spots_distance_m(target, place) > (crowded ? 0.5f : 1);
            for (uint32_t j = 0; j < target->spawn_count && suits; j++)
                suits = v3_distance(place, target->spawns[j].feet) >=
                        (crowded ? 2.1f * ground->body.radius_m : SPAWN_GAP_M);
            tried += suits;
            /* A capsule that rests well above the floor is leaning on a step or a rock. */
            if (suits && stand_on(search, number, &feet) &&
                feet.y - place.y < 0.04f + ground->field.spans[number].rise)
                add_spawn(target, feet, (uint16_t)first.facing);
        }
}

static flood walk_from(const surface *ground, uint32_t start)
{
    flood walk = flood_create(ground);
    flood_start_at(&walk, start, 1);
    flood_spread(&walk, ground, FLOOD_WALKING);
    return walk;
}

/* Under or over `place`, as high as the nearest floor of the walk. */
static v3 floor_beside(const surface *ground, const flood *walk, v3 place)
{
    v3 nearest = surface_point(ground, walk->order[0]);
    for (uint32_t i = 1; i < walk->count; i++) {
        v3 other = surface_point(ground, walk->order[i]);
        nearest = v3_distance(other, place) < v3_distance(nearest, place) ? other : nearest;
    }
    return v3_distance(nearest, place) < 2 ? (v3){place.x, nearest.y, place.z}
                                           : surface_point(ground, walk->order[0]);
}

/* With `adds_spawns`, more go round the one that the host chose. */
static void place_on_surface(level *target, const surface *ground, uint32_t start, bool adds_spawns)
{
    flood walk = walk_from(ground, start);
    table_spots_find(target, ground, &walk);
    if (target->spawn_count == 0 || adds_spawns) {
        v3 centre = surface_point(ground, start), table;
        if (target->spawn_count > 0)
            centre = target->spawns[0].feet;
        else if (first_table(target, &table))
            centre = floor_beside(ground, &walk, table);
        spawn_search search = {
            target, ground, &walk,
            probe_create(target, bounds_grow((bounds){centre, centre}, SPAWN_SEARCH_M))};
        if (target->spawn_count == 0)
            add_first_spawn(&search, centre);
        if (target->spawn_count > 0)
            add_more_spawns(&search);
        probe_destroy(&search.probe);
    }
    flood_destroy(&walk);
}

/* The first full table that is marked has a field of its own, which format 1 holds too. */
static void keep_first_mark_apart(level *target)
{
    const level_table_spot *first = target->table_spots;
    if (target->table_spot_count == 0 || !first->marked || first->kind != TABLE_SPOT_FULL)
        return;
    target->has_table_spot = true;
    target->table_spot = first->position;
    memmove(target->table_spots, first + 1, --target->table_spot_count * sizeof *first);
}

static void place_the_rest(level *target, bool adds_spawns)
{
    v3 focus = target->spawns[0].feet;
    bool anchored = target->spawn_count > 0 || first_table(target, &focus);
    surface ground = focus_surface(target, anchored ? &focus : NULL);
    for (uint32_t i = 0; i < target->table_spot_count; i++)
        target->table_spots[i].kind = table_spots_kind_at(&ground, target->table_spots[i].position);
    if (target->spawn_count == 0)
        first_table(target, &focus);
    uint32_t start = anchored ? surface_floor_near(&ground, focus) : TILE_NONE;
    if (start != TILE_NONE)
        place_on_surface(target, &ground, start, adds_spawns);
    if (target->spawn_count == 0 && (start = regions_best_tile(&ground)) != TILE_NONE)
        place_on_surface(target, &ground, start, false);
    surface_destroy(&ground);
}

void placement_apply(level *target, const marker_list *markers, const level_fit *fit,
                     warning_list *warnings)
{
    free(target->spawns);
    free(target->table_spots);
    target->spawns = memory_zeroed(LEVEL_SPAWNS_MAX, sizeof *target->spawns);
    target->table_spots = memory_zeroed(LEVEL_TABLE_SPOTS_MAX, sizeof *target->table_spots);
    target->spawn_count = target->table_spot_count = 0;
    target->has_table_spot = false;
    if (level_triangles_with(target, PART_SOLID) == 0)
        return;

    v3 feet;
    bool start_chosen = fit->has_start && settle_choice(target, fit->start, false, &feet, warnings);
    if (start_chosen) {
        sin_cos turn = trig_degrees(fit->start_degrees);
        add_spawn(target, feet, heading_toward(turn.sin, turn.cos));
    }
    bool table_chosen = fit->has_table && settle_choice(target, fit->table, true, &feet, warnings);
    if (table_chosen) {
        add_marked_table(target, feet);
        target->bowl_count = 0; /* or the first table would be one of the model's bowls */
    }
    apply_markers(target, markers,
                  (start_chosen ? 0 : MARK_SPAWN) | (table_chosen ? 0 : MARK_TABLE), warnings);
    place_the_rest(target, start_chosen);
    keep_first_mark_apart(target);
}
