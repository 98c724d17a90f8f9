#include "server/import/spawn/regions.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { PLACES_TRIED = 2000, THINGS_SAMPLED = 128 };

#define AREA_COUNTED_M2 2500.0f
#define ROOM_HEIGHT_LEAST_M 2.2f
#define ROOM_AREA_LEAST_M2 8.0f
#define SLAB_WIDTHS 8.0f /* in heights */
#define NEIGHBOURHOOD_M 12.0f

/* Counts are of tiles, and of their sides for the first two. */
typedef struct {
    uint32_t things;    /* something rises beside it */
    uint32_t furniture; /* and ends below the ceiling */
    uint32_t tiles;
    uint32_t under_backs, under_slabs; /* under one surface that faces up; under a thick ceiling */
    double headroom_sum, height_sum;
    float openness_m;
    bool outdoors; /* it can be reached from under the sky */
    double footing_sum, roof_tiles;
} region;

typedef struct {
    const surface *ground;
    flood walks; /* labels are indices of regions, and 0 is none */
    region *regions;
    uint32_t count;
} region_map;

static bool is_sheet(const span *own)
{
    return own->high - own->low <= own->rise + 0.02f;
}

static float headroom_of(const surface *ground, uint32_t number)
{
    return heightfield_headroom(&ground->field, ground->tiles[number].column, number);
}

static bool furniture_beside(const surface *ground, uint32_t number, int side)
{
    const heightfield *field = &ground->field;
    const uint32_t steps[SIDES] = {1, field->width, 0u - 1, 0u - field->width};
    uint32_t column = ground->tiles[number].column + steps[side];
    float y = surface_height(ground, number), ceiling = y + headroom_of(ground, number);
    for (uint32_t i = field->first[column]; i < field->first[column + 1]; i++)
        if (field->spans[i].high > y + THING_HEIGHT_LEAST_M &&
            field->spans[i].high < ceiling - 0.3f && field->spans[i].low < y + 1.2f)
            return true;
    return false;
}

static void label_regions(region_map *map)
{
    const surface *ground = map->ground;
    map->walks = flood_create(ground);
    map->count = 1;
    for (uint32_t i = 0; i < ground->count; i++)
        if (map->walks.labels[i] == 0 && ground->tiles[i].is_floor &&
            surface_fits_player(ground, i)) {
            flood_start_at(&map->walks, i, map->count++);
            flood_spread(&map->walks, ground, FLOOD_WALKING);
        }
    flood_to_walls(&map->walks, ground);
    map->regions = memory_zeroed(map->count, sizeof *map->regions);
}

static void find_outdoors(region_map *map)
{
    const surface *ground = map->ground;
    flood outdoors = flood_create(ground);
    for (uint32_t i = 0; i < ground->count; i++) {
        bool open = isinf(headroom_of(ground, i));
        for (int side = 0; side < SIDES; side++)
            open |= ground->tiles[i].beside[side] == TILE_NONE;
        if (open && surface_fits_player(ground, i))
            flood_start_at(&outdoors, i, 1);
    }
    flood_spread(&outdoors, ground, FLOOD_WITH_JUMPS);
    for (uint32_t i = 0; i < outdoors.count; i++)
        if (surface_fits_player(ground, outdoors.order[i]))
            map->regions[map->walks.labels[outdoors.order[i]]].outdoors = true;
    flood_destroy(&outdoors);
}

static void measure_tile(region_map *map, uint32_t number)
{
    const surface *ground = map->ground;
    region *own = &map->regions[map->walks.labels[number]];
    own->tiles++;
    own->height_sum += surface_height(ground, number);
    own->openness_m = max_f(own->openness_m, ground->tiles[number].openness_m);
    for (int side = 0; side < SIDES; side++)
        if (ground->tiles[number].rises >> side & 1) {
            own->things++;
            own->furniture += furniture_beside(ground, number, side);
        }
    if (isinf(headroom_of(ground, number)))
        return;
    const span *ceiling = &ground->field.spans[number + 1];
    own->headroom_sum += headroom_of(ground, number);
    own->under_backs += is_sheet(ceiling) && ceiling->faces_up;
    own->under_slabs += !is_sheet(ceiling);
}

/* Whether someone made it to be in, or it is only the inside of a block. */
static bool is_built(const region *own)
{
    bool winding = (double)own->things * own->things > 60.0 * own->tiles;
    return own->furniture >= 4 || winding || (!own->outdoors && own->under_slabs > own->tiles / 2);
}

/* The region under a tile that is under the sky, or NULL. */
static const region *storey_under(const region_map *map, uint32_t number)
{
    const surface *ground = map->ground;
    if (!isinf(headroom_of(ground, number)))
        return NULL;
    for (uint32_t i = number; i-- > ground->field.first[ground->tiles[number].column];)
        if (map->walks.labels[i] != 0)
            return &map->regions[map->walks.labels[i]];
    return NULL;
}

/* 1 for ground, and little for a roof. One surface over something may well be a hillside. */
static float footing(const region_map *map, uint32_t number)
{
    const region *under = storey_under(map, number);
    const span *own = &map->ground->field.spans[number];
    if (!under || !is_built(under))
        return under && !own->faces_up ? 0.25f : 1;
    return !is_sheet(own) || !own->faces_up ? 0.05f : under->outdoors ? 0.8f : 0.1f;
}

static double enclosure(const region *own, double area_m2)
{
    double backs = (double)own->under_backs / own->tiles, factor = 1 - 0.8 * backs;
    if (own->outdoors)
        return factor;
    double height = own->headroom_sum / own->tiles;
    bool slab =
        backs > 0.6 && (height < ROOM_HEIGHT_LEAST_M || sqrt(area_m2) > SLAB_WIDTHS * height);
    if (is_built(own))
        return 0.6 * factor;
    return factor * (slab || area_m2 < ROOM_AREA_LEAST_M2 ? 0.00005 : 0.05);
}

static double score_region(const region *own, double cell_m)
{
    double area_m2 = own->tiles * cell_m * cell_m, across = sqrt(fmin(area_m2, AREA_COUNTED_M2));
    double things = fmin(1, own->things * cell_m / across);
    double room = fmin(1, own->openness_m / 0.8) * fmin(1, sqrt(area_m2 / ROOM_AREA_LEAST_M2));
    bool bare_top = things < 0.15 && own->roof_tiles > 0.6 * own->tiles;
    return across * (0.05 + things) * room * room * room * enclosure(own, area_m2) *
           (own->footing_sum / own->tiles) * (bare_top ? 0.02 : 1);
}

static double height_of(const region *own)
{
    return own->height_sum / own->tiles;
}

/* A roof or a closed room gives way to good open ground below it. No other region does, since what
 * is below may be a pit. */
static uint32_t best_region(const region_map *map)
{
    double *scores = memory_zeroed(map->count, sizeof *scores), most = 0, ground_y = INFINITY;
    for (uint32_t i = 1; i < map->count; i++) {
        scores[i] = score_region(&map->regions[i], map->ground->field.cell_m);
        most = fmax(most, scores[i]);
    }
    for (uint32_t i = 1; i < map->count; i++)
        if (scores[i] >= 0.2 * most && map->regions[i].outdoors)
            ground_y = fmin(ground_y, height_of(&map->regions[i]));
    uint32_t best = 0;
    for (uint32_t i = 1; i < map->count; i++) {
        const region *own = &map->regions[i];
        double aloft = own->outdoors ? own->roof_tiles / own->tiles : 1;
        scores[i] /= 1 + aloft * aloft * fmax(0, height_of(own) - ground_y) / 3;
        best = scores[i] > scores[best] ? i : best;
    }
    free(scores);
    return best;
}

/* An even sample of the region's tiles that have something beside them. Returns how many. */
static uint32_t sample_things(const region_map *map, uint32_t label, v3 things[THINGS_SAMPLED])
{
    uint32_t stride = map->regions[label].things / THINGS_SAMPLED + 1, passed = 0, count = 0;
    for (uint32_t i = 0; i < map->ground->count; i++)
        for (int side = 0; side < SIDES && map->walks.labels[i] == label; side++)
            if ((map->ground->tiles[i].rises >> side & 1) && passed++ % stride == 0)
                things[count++] = surface_point(map->ground, i);
    return count;
}

static float nearness(v3 place, v3 other)
{
    v3 gap = v3_sub(other, place);
    float away = (gap.x * gap.x + gap.z * gap.z) / (NEIGHBOURHOOD_M * NEIGHBOURHOOD_M);
    return 1 / ((1 + away) * (1 + gap.y * gap.y / 4));
}

/* Its openness, less for a slope, a roof or a storey upstairs. */
static float comfort(const region_map *map, uint32_t number)
{
    const surface *ground = map->ground;
    const heightfield *field = &ground->field;
    float grade = field->spans[number].rise / field->cell_m;
    for (int side = 0; side < SIDES; side++) {
        v3 point = v3_add(surface_point(ground, number), (v3){side == 0   ? 1.0f
                                                              : side == 2 ? -1.0f
                                                                          : 0,
                                                              0,
                                                              side == 1   ? 1.0f
                                                              : side == 3 ? -1.0f
                                                                          : 0});
        grade += surface_tile_at(ground, point, 0.1f) == TILE_NONE ? 0.1f : 0;
    }
    bool upstairs = false;
    for (uint32_t i = field->first[ground->tiles[number].column]; i < number; i++)
        upstairs |= map->walks.labels[i] == map->walks.labels[number];
    return ground->tiles[number].openness_m / (1 + 20 * grade * grade) * footing(map, number) *
           (upstairs ? 0.4f : 1) * (headroom_of(ground, number) < ROOM_HEIGHT_LEAST_M ? 0.4f : 1);
}

static uint32_t best_tile_of(const region_map *map, uint32_t label)
{
    const surface *ground = map->ground;
    const heightfield *field = &ground->field;
    v3 things[THINGS_SAMPLED];
    uint32_t thing_count = sample_things(map, label, things), best = TILE_NONE, passed = 0;
    uint32_t stride = map->regions[label].tiles / PLACES_TRIED + 1;
    v3 middle = heightfield_point(field, field->depth / 2 * field->width + field->width / 2, 0);
    float most = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        bool widest =
            best == TILE_NONE && ground->tiles[i].openness_m == map->regions[label].openness_m;
        if (map->walks.labels[i] != label || (passed++ % stride != 0 && !widest))
            continue;
        if (ground->tiles[i].openness_m < 0.4f * map->regions[label].openness_m)
            continue;
        v3 place = surface_point(ground, i);
        float interest = nearness(place, (v3){middle.x, place.y, middle.z});
        for (uint32_t j = 0; j < thing_count; j++)
            interest += nearness(place, things[j]);
        float score = interest * comfort(map, i);
        if (score > most) {
            most = score;
            best = i;
        }
    }
    return best;
}

uint32_t regions_best_tile(const surface *ground)
{
    region_map map = {ground};
    label_regions(&map);
    find_outdoors(&map);
    for (uint32_t i = 0; i < map.walks.count; i++)
        measure_tile(&map, map.walks.order[i]);
    for (uint32_t i = 0; i < map.walks.count; i++) {
        uint32_t number = map.walks.order[i];
        const region *under = storey_under(&map, number);
        region *own = &map.regions[map.walks.labels[number]];
        own->footing_sum += footing(&map, number);
        own->roof_tiles += under && (!under->outdoors || is_built(under));
    }
    uint32_t label = best_region(&map);
    uint32_t best = label == 0 ? TILE_NONE : best_tile_of(&map, label);
    flood_destroy(&map.walks);
    free(map.regions);
    return best;
}
