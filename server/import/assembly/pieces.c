#include "server/import/assembly/pieces.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"

#include <meshoptimizer.h>
#include <stdlib.h>

static uint32_t root_of(uint32_t *parents, uint32_t point)
{
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

/* Returns how many distinct positions there are. */
static size_t number_points(const level *source, const uint32_t *triangles, uint32_t count,
                            uint32_t (*points)[3])
{
    triangle *shapes = memory_zeroed(count, sizeof *shapes);
    for (uint32_t i = 0; i < count; i++)
        shapes[i] = level_triangle(source, triangles[i]);
    size_t corners = 3 * (size_t)count;
    size_t distinct =
        meshopt_generateVertexRemap((uint32_t *)points, NULL, corners, shapes, corners, sizeof(v3));
    free(shapes);
    return distinct;
}

piece_list pieces_find(const level *source, const uint32_t *triangles, uint32_t triangle_count)
{
    piece_list pieces = {memory_zeroed(triangle_count, sizeof *pieces.points),
                         memory_zeroed(triangle_count, sizeof *pieces.piece_of)};
    size_t point_count = number_points(source, triangles, triangle_count, pieces.points);
    uint32_t *parents = memory_zeroed(point_count, sizeof *parents);
    for (uint32_t i = 0; i < point_count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < triangle_count; i++)
        for (int side = 1; side < 3; side++) {
            uint32_t first = root_of(parents, pieces.points[i][0]);
            parents[root_of(parents, pieces.points[i][side])] = first;
        }

    uint32_t *numbers = memory_zeroed(point_count, sizeof *numbers); /* a root's piece, plus one */
    size_t capacity = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        uint32_t *number = &numbers[root_of(parents, pieces.points[i][0])];
        if (*number == 0) {
            pieces.items =
                memory_reserve(pieces.items, &capacity, (size_t)pieces.count + 1, sizeof(piece));
            pieces.items[pieces.count] = (piece){bounds_empty()};
            *number = ++pieces.count;
        }
        pieces.piece_of[i] = *number - 1;
        piece *own = &pieces.items[*number - 1];
        triangle shape = level_triangle(source, triangles[i]);
        own->box = bounds_join(own->box, triangle_extent(&shape));
        own->triangle_count++;
    }
    free(numbers);
    free(parents);
    return pieces;
}

void pieces_destroy(piece_list *pieces)
{
    free(pieces->points);
    free(pieces->piece_of);
    free(pieces->items);
    *pieces = (piece_list){0};
}
