#include "common/level/level.h"

#include "common/base/memory.h"

#include <stdlib.h>

void level_free(level *source)
{
    for (uint32_t i = 0; source->textures && i < source->texture_count; i++)
        free(source->textures[i].data);
    free(source->positions);
    free(source->normals);
    free(source->uvs);
    free(source->colours);
    free(source->indices);
    free(source->parts);
    free(source->materials);
    free(source->textures);
    free(source->spawns);
    free(source->bowls);
    free(source->lights);
    free(source->table_spots);
    free(source->hot_spots);
    *source = (level){0};
}

uint32_t level_triangles(const level *source)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->part_count; i++)
        count += source->parts[i].flags & PART_COLLISION_MESH ? 0 : source->parts[i].triangle_count;
    return count;
}

uint32_t level_triangles_with(const level *source, uint32_t part_flag)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->part_count; i++)
        if ((source->parts[i].flags & (part_flag | PART_COLLISION_MESH)) == part_flag)
            count += source->parts[i].triangle_count;
    return count;
}

uint32_t level_triangles_in_role(const level *source, uint32_t role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->part_count; i++)
        count += level_part_roles(&source->parts[i]) & role ? source->parts[i].triangle_count : 0;
    return count;
}

bounds level_extent(const level *source)
{
    bounds extent = bounds_empty();
    for (uint32_t i = 0; i < source->part_count; i++) {
        const level_part *part = &source->parts[i];
        if (part->flags & (PART_BACKDROP | PART_COLLISION_MESH))
            continue;
        const uint32_t *corners = source->indices + (size_t)part->first_triangle * 3;
        for (size_t corner = 0; corner < (size_t)part->triangle_count * 3; corner++)
            extent = bounds_include(extent, source->positions[corners[corner]]);
    }
    return extent;
}

octree *level_octree(const level *source, uint32_t role)
{
    uint32_t count = level_triangles_in_role(source, role);
    if (count == source->triangle_count)
        return octree_build(source->positions, source->vertex_count, source->indices, count);

    uint32_t *indices = memory_zeroed(count, 3 * sizeof *indices);
    uint32_t *next = indices;
    for (uint32_t i = 0; i < source->part_count; i++) {
        const level_part *part = &source->parts[i];
        if (!(level_part_roles(part) & role))
            continue;
        size_t corners = (size_t)part->triangle_count * 3;
        memcpy(next, source->indices + (size_t)part->first_triangle * 3, corners * sizeof *next);
        next += corners;
    }
    octree *tree = octree_build(source->positions, source->vertex_count, indices, count);
    free(indices);
    return tree;
}
