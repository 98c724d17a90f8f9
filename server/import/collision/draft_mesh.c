#include "server/import/collision/draft_mesh.h"

#include "common/base/memory.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define WELD_STEPS_A_METRE 10000.0

static int32_t weld_step(float coordinate)
{
    return (int32_t)floor(coordinate * WELD_STEPS_A_METRE + 0.5);
}

/* Exporters repeat a vertex at every seam, and do not always round it alike. */
static void weld(draft_mesh *mesh)
{
    const level *source = mesh->source;
    int32_t(*steps)[3] = memory_resize(NULL, source->vertex_count, sizeof *steps);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        steps[i][0] = weld_step(source->positions[i].x);
        steps[i][1] = weld_step(source->positions[i].y);
        steps[i][2] = weld_step(source->positions[i].z);
    }
    meshopt_generateShadowIndexBuffer(*mesh->corners, *mesh->corners, 3 * (size_t)mesh->slot_count,
                                      steps, source->vertex_count, sizeof *steps, sizeof *steps);
    free(steps);
}

static bool has_corner(const uint32_t corners[3], uint32_t vertex)
{
    return corners[0] == vertex || corners[1] == vertex || corners[2] == vertex;
}

/* The same for any order of the corners. */
static uint64_t hash_corners(const uint32_t corners[3])
{
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        uint64_t mixed = (corners[i] + 1ull) * 0x9e3779b97f4a7c15u;
        sum += (mixed ^ mixed >> 29) * 0xc2b2ae3d27d4eb4fu;
    }
    return sum >> 32;
}

static void drop_copies(draft_mesh *mesh)
{
    size_t size = 2 * (size_t)mesh->slot_count + 1;
    uint32_t *table = memory_resize(NULL, size, sizeof *table);
    memset(table, 0xff, size * sizeof *table);
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++) {
        const uint32_t *own = mesh->corners[slot];
        bool needless = own[0] == own[1] || own[1] == own[2] || own[2] == own[0];
        size_t at = hash_corners(own) * size >> 32;
        for (; !needless && table[at] != NO_INDEX; at = at + 1 < size ? at + 1 : 0) {
            const uint32_t *other = mesh->corners[table[at]];
            needless =
                has_corner(other, own[0]) && has_corner(other, own[1]) && has_corner(other, own[2]);
        }
        if (needless)
            draft_mesh_drop(mesh, slot);
        else
            table[at] = slot;
    }
    free(table);
}

draft_mesh draft_mesh_create(level *source, const bool *wanted)
{
    draft_mesh mesh = {source, .vertex_capacity = source->vertex_count};
    for (uint32_t i = 0; i < source->part_count; i++)
        mesh.slot_capacity += wanted[i] ? source->parts[i].triangle_count : 0;
    mesh.corners = memory_resize(NULL, mesh.slot_capacity, sizeof *mesh.corners);
    mesh.approximate = memory_zeroed(mesh.slot_capacity, sizeof *mesh.approximate);
    for (uint32_t i = 0; i < source->part_count; i++) {
        const level_part *part = &source->parts[i];
        if (!wanted[i])
            continue;
        memcpy(mesh.corners + mesh.slot_count, source->indices + 3 * (size_t)part->first_triangle,
               part->triangle_count * sizeof *mesh.corners);
        mesh.slot_count += part->triangle_count;
    }
    mesh.triangle_count = mesh.slot_count;
    weld(&mesh);
    drop_copies(&mesh);
    return mesh;
}

void draft_mesh_destroy(draft_mesh *mesh)
{
    free(mesh->corners);
    free(mesh->approximate);
}

void draft_mesh_drop(draft_mesh *mesh, uint32_t slot)
{
    mesh->corners[slot][0] = NO_INDEX;
    mesh->triangle_count--;
}

void draft_mesh_add(draft_mesh *mesh, const triangle *shape)
{
    level *source = mesh->source;
    uint32_t first = source->vertex_count, slot = mesh->slot_count++;
    source->vertex_count += 3;
    source->positions = memory_reserve(source->positions, &mesh->vertex_capacity,
                                       source->vertex_count, sizeof *source->positions);
    memcpy(source->positions + first, shape, sizeof *shape);

    size_t capacity = mesh->slot_capacity;
    mesh->approximate = memory_reserve(mesh->approximate, &capacity, slot + 1, sizeof(bool));
    mesh->corners =
        memory_reserve(mesh->corners, &mesh->slot_capacity, slot + 1, sizeof *mesh->corners);
    mesh->approximate[slot] = true;
    for (uint32_t i = 0; i < 3; i++)
        mesh->corners[slot][i] = first + i;
    mesh->triangle_count++;
}

octree *draft_mesh_octree(draft_mesh *mesh)
{
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++) {
        if (!draft_mesh_holds(mesh, slot))
            continue;
        memmove(mesh->corners[kept], mesh->corners[slot], sizeof *mesh->corners);
        mesh->approximate[kept++] = mesh->approximate[slot];
    }
    mesh->slot_count = kept;
    return octree_build(mesh->source->positions, mesh->source->vertex_count, *mesh->corners, kept);
}
