#include "server/import/assembly/welder.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Only the latest half million vertices are remembered, which keeps the table near the processor.
 * Forgetting one, or giving up a long search, costs a duplicate and nothing else. */
enum { SLOT_BITS = 20, SLOTS_MAX = 1 << SLOT_BITS, PROBES_MAX = 32 };

static const packed_vertex plain = {.colour = {255, 255, 255, 255}};

_Static_assert(sizeof(packed_vertex) == 28, "vertices are hashed and compared as bytes");

welder welder_create(uint32_t triangles_expected)
{
    welder weld = {.slot_count = 256};
    while (weld.slot_count < SLOTS_MAX && weld.slot_count / 6 < triangles_expected)
        weld.slot_count *= 2;
    weld.slots = memory_zeroed(weld.slot_count, sizeof *weld.slots);
    return weld;
}

void welder_destroy(welder *weld)
{
    free(weld->slots);
    *weld = (welder){0};
}

static uint32_t hash_vertex(const packed_vertex *vertex)
{
    const uint8_t *bytes = (const uint8_t *)vertex;
    uint64_t hash = 0;
    for (size_t at = 0; at < sizeof *vertex; at += 4)
        hash = ((hash << 26 | hash >> 38) ^ load_u32(bytes + at)) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(hash >> 32);
}

static bool same_vertex(const level *target, uint32_t index, const packed_vertex *vertex)
{
    v3 a = target->positions[index], b = vertex->position;
    const float *uv = target->uvs ? target->uvs[index] : plain.uv;
    const int8_t *normal = target->normals ? target->normals[index] : plain.normal;
    const uint8_t *colour = target->colours ? target->colours[index] : plain.colour;
    return a.x == b.x && a.y == b.y && a.z == b.z && uv[0] == vertex->uv[0] &&
           uv[1] == vertex->uv[1] && load_u32(normal) == load_u32(vertex->normal) &&
           load_u32(colour) == load_u32(vertex->colour);
}

/* An optional array comes to exist at the first vertex that is not plain in that way. */
static void *start_array(const welder *weld, uint32_t count, size_t item_size, uint8_t plain_byte)
{
    return memset(memory_resize(NULL, weld->vertex_capacity, item_size), plain_byte,
                  count * item_size);
}

static void grow(welder *weld, level *target)
{
    target->positions = memory_reserve(target->positions, &weld->vertex_capacity,
                                       (size_t)target->vertex_count + 1, sizeof(v3));
    size_t capacity = weld->vertex_capacity;
    if (target->uvs)
        target->uvs = memory_resize(target->uvs, capacity, sizeof *target->uvs);
    if (target->normals)
        target->normals = memory_resize(target->normals, capacity, sizeof *target->normals);
    if (target->colours)
        target->colours = memory_resize(target->colours, capacity, sizeof *target->colours);
}

static uint32_t append(welder *weld, level *target, const packed_vertex *vertex)
{
    if (target->vertex_count == weld->vertex_capacity)
        grow(weld, target);
    uint32_t index = target->vertex_count++;
    if (!target->uvs && (vertex->uv[0] != 0 || vertex->uv[1] != 0))
        target->uvs = start_array(weld, index, sizeof *target->uvs, 0);
    if (!target->normals && load_u32(vertex->normal) != load_u32(plain.normal))
        target->normals = start_array(weld, index, sizeof *target->normals, 0);
    if (!target->colours && load_u32(vertex->colour) != load_u32(plain.colour))
        target->colours = start_array(weld, index, sizeof *target->colours, UINT8_MAX);

    target->positions[index] = vertex->position;
    if (target->uvs)
        memcpy(target->uvs[index], vertex->uv, sizeof vertex->uv);
    if (target->normals)
        memcpy(target->normals[index], vertex->normal, sizeof vertex->normal);
    if (target->colours)
        memcpy(target->colours[index], vertex->colour, sizeof vertex->colour);
    return index;
}

uint32_t welder_add(welder *weld, level *target, const packed_vertex *vertex)
{
    if (target->vertex_count - weld->window_start >= weld->slot_count / 2) {
        memset(weld->slots, 0, weld->slot_count * sizeof *weld->slots);
        weld->window_start = target->vertex_count;
    }
    uint32_t hash = hash_vertex(vertex), tag = hash << SLOT_BITS;
    uint32_t home = hash >> (32 - SLOT_BITS);
    for (uint32_t probe = 0; probe < PROBES_MAX; probe++) {
        uint32_t *slot = &weld->slots[(home + probe) & (weld->slot_count - 1)];
        if (*slot == 0) {
            *slot = tag | (target->vertex_count - weld->window_start + 1);
            break;
        }
        uint32_t number = *slot ^ tag;
        if (number < SLOTS_MAX && same_vertex(target, weld->window_start + number - 1, vertex))
            return weld->window_start + number - 1;
    }
    return append(weld, target, vertex);
}
