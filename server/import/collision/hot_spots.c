#include "server/import/collision/hot_spots.h"

#include "common/base/memory.h"
#include "server/import/collision/density.h"
#include "server/import/spawn/reach.h"

#include <stdlib.h>

#define SPOTS_APART_M 5.0f
#define FELT_M 4.0f /* from the feet of a player who jumps */

static int compare_worst_first(const void *first, const void *second)
{
    const density_cell *a = first, *b = second;
    if (a->triangles != b->triangles)
        return a->triangles > b->triangles ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static bool is_listed(const level *target, v3 place)
{
    for (uint32_t i = 0; i < target->hot_spot_count; i++)
        if (v3_distance(target->hot_spots[i], place) < SPOTS_APART_M)
            return true;
    return false;
}

static void list_worst(level *target, density_map *map)
{
    qsort(map->cells, map->capacity, sizeof *map->cells, compare_worst_first);
    target->hot_spots = memory_resize(target->hot_spots, LEVEL_HOT_SPOTS_MAX, sizeof(v3));
    reach walkable = target->spawn_count > 0 ? reach_find(target) : (reach){0};
    for (const density_cell *cell = map->cells;
         cell->triangles >= HOT_SPOT_TRIANGLES && target->hot_spot_count < LEVEL_HOT_SPOTS_MAX;
         cell++)
        if (!is_listed(target, cell->place) &&
            (target->spawn_count == 0 || reach_comes_within(&walkable, cell->place, FELT_M)))
            target->hot_spots[target->hot_spot_count++] = cell->place;
    reach_destroy(&walkable);
}

void hot_spots_find(level *target)
{
    octree *solid = level_octree(target, PART_SOLID);
    density_map map = {solid, 8 * HOT_SPOT_TRIANGLES};
    target->hot_spot_count = 0;
    uint32_t most = density_survey(&map);
    octree_destroy(solid); /* before the search for floors takes as much again */
    if (most >= HOT_SPOT_TRIANGLES)
        list_worst(target, &map);
    density_free(&map);
}

void hot_spots_warn(const level *target, warning_list *warnings)
{
    if (target->hot_spot_count == 0)
        return;
    v3 worst = target->hot_spots[0];
    warning_add(warnings,
                "steps will be slow at %u hot spot%s, the worst at (%.1f, %.1f, %.1f); thin out "
                "the triangles there, or end the object's name with _nocol",
                target->hot_spot_count, target->hot_spot_count > 1 ? "s" : "", worst.x, worst.y,
                worst.z);
}
