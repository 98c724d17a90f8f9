#include "server/import/collision/density.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { KEY_BITS = 20, KEY_MIDDLE = 1 << (KEY_BITS - 1) };

#define CELL_HEIGHT_M 2.0f
/* Models are built on whole metres. Off them, a cell does not count all that its neighbours hold.
 */
#define CELL_OFFSET 0.37f

static v3 cell_of(v3 place)
{
    return (v3){floorf(place.x + CELL_OFFSET), floorf(place.y / CELL_HEIGHT_M + CELL_OFFSET),
                floorf(place.z + CELL_OFFSET)};
}

uint64_t density_key(v3 place)
{
    v3 cell = cell_of(place);
    return (uint64_t)(cell.y + KEY_MIDDLE) << 2 * KEY_BITS |
           (uint64_t)(cell.z + KEY_MIDDLE) << KEY_BITS | (uint64_t)(cell.x + KEY_MIDDLE);
}

static density_cell *find_cell(const density_map *map, uint64_t key)
{
    size_t at = key * 0x9e3779b97f4a7c15u >> 32 & (map->capacity - 1);
    while (map->cells[at].key != 0 && map->cells[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->cells[at];
}

static void grow(density_map *map)
{
    density_map old = *map;
    map->capacity = MAX(2 * old.capacity, 256);
    map->cells = memory_zeroed(map->capacity, sizeof *map->cells);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.cells[i].key != 0)
            *find_cell(map, old.cells[i].key) = old.cells[i];
    free(old.cells);
}

static bool count_down(void *context, uint32_t id, const triangle *shape)
{
    (void)id, (void)shape;
    return --*(uint32_t *)context > 0;
}

uint32_t density_at(density_map *map, v3 place)
{
    if (4 * map->used >= 3 * map->capacity)
        grow(map);
    uint64_t key = density_key(place);
    density_cell *cell = find_cell(map, key);
    if (cell->key == 0) {
        v3 low = v3_sub(cell_of(place), (v3){CELL_OFFSET, CELL_OFFSET, CELL_OFFSET});
        low.y *= CELL_HEIGHT_M;
        uint32_t left = map->count_max;
        octree_visit_triangles(map->tree, (bounds){low, v3_add(low, (v3){1, CELL_HEIGHT_M, 1})},
                               count_down, &left);
        *cell = (density_cell){key, place, map->count_max - left};
        map->used++;
    }
    return cell->triangles;
}

static bool survey_triangle(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    density_at(context, shape->a);
    density_at(context, v3_scale(v3_add(v3_add(shape->a, shape->b), shape->c), 1.0f / 3));
    return true;
}

uint32_t density_survey(density_map *map)
{
    octree_visit_triangles(map->tree, octree_bounds(map->tree), survey_triangle, map);
    uint32_t most = 0;
    for (size_t i = 0; i < map->capacity; i++)
        most = MAX(most, map->cells[i].triangles);
    return most;
}

void density_free(density_map *map)
{
    free(map->cells);
}
