#include "server/import/spawn/reach.h"

#include "common/base/memory.h"
#include "server/import/spawn/focus.h"

enum { COARSE_COLUMNS = 400000 };

/* Of the tiles reached, less those in the columns of `counted`, which may be NULL. */
static double floor_area_m2(const surface *ground, const flood *reached, const heightfield *counted)
{
    uint32_t tiles = 0, column;
    for (uint32_t i = 0; i < reached->count; i++) {
        uint32_t number = reached->order[i];
        tiles +=
            ground->tiles[number].is_floor &&
            !(counted && heightfield_column_at(counted, surface_point(ground, number), &column));
    }
    return (double)tiles * ground->field.cell_m * ground->field.cell_m;
}

static bool on_border(const surface *ground, uint32_t number)
{
    const heightfield *field = &ground->field;
    uint32_t x = ground->tiles[number].column % field->width;
    uint32_t z = ground->tiles[number].column / field->width;
    return x == 0 || z == 0 || x + 1 == field->width || z + 1 == field->depth;
}

static double area_beyond_m2(const level *source, const reach *fine)
{
    surface coarse = {0};
    flood beyond = {0};
    for (uint32_t i = 0; i < fine->reached.count; i++) {
        uint32_t number = fine->reached.order[i];
        if (!on_border(&fine->ground, number))
            continue;
        if (!beyond.labels) {
            bounds extent = level_extent(source);
            v3 size = v3_sub(extent.max, extent.min);
            coarse = surface_create(
                source, extent,
                max_f(sqrtf(size.x * size.z / COARSE_COLUMNS), fine->ground.field.cell_m));
            beyond = flood_create(&coarse);
        }
        uint32_t same = surface_tile_at(&coarse, surface_point(&fine->ground, number),
                                        0.3f + coarse.field.cell_m / 4);
        if (same != TILE_NONE && coarse.tiles[same].is_floor)
            flood_start_at(&beyond, same, 1);
    }
    if (!beyond.labels)
        return 0;
    flood_spread(&beyond, &coarse, FLOOD_WITH_JUMPS);
    double area_m2 = floor_area_m2(&coarse, &beyond, &fine->ground.field);
    flood_destroy(&beyond);
    surface_destroy(&coarse);
    return area_m2;
}

reach reach_find(const level *source)
{
    const v3 *start = source->spawn_count > 0 ? &source->spawns[0].feet : NULL;
    reach found = {focus_surface(source, start)};
    found.reached = flood_create(&found.ground);
    uint32_t first = start ? surface_floor_near(&found.ground, *start) : TILE_NONE;
    if (first == TILE_NONE)
        return found;
    flood_start_at(&found.reached, first, 1);
    flood_spread(&found.reached, &found.ground, FLOOD_WITH_JUMPS);
    flood_to_walls(&found.reached, &found.ground);
    return found;
}

void reach_destroy(reach *found)
{
    flood_destroy(&found->reached);
    surface_destroy(&found->ground);
}

double reach_area_m2(const reach *found, const level *source)
{
    return floor_area_m2(&found->ground, &found->reached, NULL) + area_beyond_m2(source, found);
}

bool reach_comes_within(const reach *found, v3 point, float distance_m)
{
    const heightfield *field = &found->ground.field;
    uint32_t column;
    if (!heightfield_column_at(field, point, &column))
        return true;
    uint32_t cells = (uint32_t)(distance_m / field->cell_m) + 1;
    uint32_t x = column % field->width, z = column / field->width;
    uint32_t west = x - MIN(x, cells), east = MIN(x + cells + 1, field->width);
    for (size_t row = z - MIN(z, cells); row < MIN(z + cells + 1, field->depth); row++) {
        const uint32_t *first = field->first + row * field->width;
        for (uint32_t number = first[west]; number < first[east]; number++)
            if (found->reached.labels[number] &&
                v3_distance(surface_point(&found->ground, number), point) < distance_m)
                return true;
    }
    return false;
}
