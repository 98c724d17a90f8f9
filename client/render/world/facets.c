#include "client/render/world/facets.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

enum { VERTICES_MAX = 3 * FACETS_MAX, SLOTS = 1 << 19, FLAT = 127 };
#define FLAT_COSINE 0.9998f
#define CREASE_COSINE 0.78f
/* A rail or a moulding is cut less: that would add many triangles and show little. */
#define SLIVER_WIDTH_M 0.45f
#define SLIVER_EDGE_M 5.0f

typedef struct {
    v3 position;
    float uv[2];
    int8_t normal[4];
    uint8_t colour[4];
} corner;

typedef struct {
    level *out;
    corner *corners;
    uint32_t *slots; /* a hash table of corners: each holds an index plus one */
} cutter;

static uint32_t share_corner(cutter *work, const corner *wanted)
{
    size_t slot = XXH3_64bits(wanted, sizeof *wanted) % SLOTS;
    for (; work->slots[slot]; slot = (slot + 1) % SLOTS) {
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only equal bits should merge. */
        if (memcmp(&work->corners[work->slots[slot] - 1], wanted, sizeof *wanted) == 0)
            return work->slots[slot] - 1;
    }
    work->corners[work->out->vertex_count] = *wanted;
    work->slots[slot] = ++work->out->vertex_count;
    return work->slots[slot] - 1;
}

static bool emit(cutter *work, const corner *a, const corner *b, const corner *c)
{
    if (work->out->triangle_count == FACETS_MAX)
        return false;
    uint32_t *indices = work->out->indices + 3 * work->out->triangle_count++;
    indices[0] = share_corner(work, a);
    indices[1] = share_corner(work, b);
    indices[2] = share_corner(work, c);
    return true;
}

static corner halfway(const corner *a, const corner *b)
{
    corner middle = {v3_scale(v3_add(a->position, b->position), 0.5f),
                     {(a->uv[0] + b->uv[0]) / 2, (a->uv[1] + b->uv[1]) / 2}};
    for (int i = 0; i < 4; i++) {
        middle.normal[i] = (int8_t)((a->normal[i] + b->normal[i]) / 2);
        middle.colour[i] = (uint8_t)((a->colour[i] + b->colour[i]) / 2);
    }
    return middle;
}

/* Whether an edge is halved depends on that edge alone, so neighbours agree and no crack opens. */
static bool cut(cutter *work, const corner *a, const corner *b, const corner *c, float edge_m)
{
    float ab = v3_distance(a->position, b->position), bc = v3_distance(b->position, c->position);
    float ca = v3_distance(c->position, a->position);
    if (max_f(ab, max_f(bc, ca)) <= edge_m)
        return emit(work, a, b, c);
    const corner *ring[] = {a, b, c, a, b};
    const corner **longest = ring + (ab >= max_f(bc, ca) ? 0 : bc >= ca ? 1 : 2);
    corner middle = halfway(longest[0], longest[1]);
    return cut(work, longest[0], &middle, longest[2], edge_m) &&
           cut(work, &middle, longest[1], longest[2], edge_m);
}

static corner corner_of(const level *source, uint32_t vertex)
{
    corner result = {source->positions[vertex], .colour = {255, 255, 255, 255}};
    if (source->uvs)
        memcpy(result.uv, source->uvs[vertex], sizeof result.uv);
    if (source->normals)
        memcpy(result.normal, source->normals[vertex], 3);
    if (source->colours)
        memcpy(result.colour, source->colours[vertex], sizeof result.colour);
    return result;
}

/* Normals that stray far from their face were averaged across a crease, and would blur it. */
static void flatten_unless_curved(corner corners[3], v3 face)
{
    float least = 1;
    for (int i = 0; i < 3; i++) {
        v3 given = {corners[i].normal[0], corners[i].normal[1], corners[i].normal[2]};
        least = min_f(least, abs_f(v3_dot(v3_unit_or(given, face), face)));
    }
    if (least > CREASE_COSINE && least < FLAT_COSINE)
        return;
    const int8_t normal[4] = {(int8_t)round_to_int(face.x * 127),
                              (int8_t)round_to_int(face.y * 127),
                              (int8_t)round_to_int(face.z * 127), FLAT};
    for (int i = 0; i < 3; i++)
        memcpy(corners[i].normal, normal, sizeof normal);
}

static bool cut_triangle(cutter *work, const level *source, uint32_t index, bool lit)
{
    corner corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = corner_of(source, source->indices[3 * index + i]);
    v3 ab = v3_sub(corners[1].position, corners[0].position);
    v3 ac = v3_sub(corners[2].position, corners[0].position), twice_area = v3_cross(ab, ac);
    if (lit)
        flatten_unless_curved(corners, v3_unit_or(twice_area, (v3){0, 1, 0}));

    float length_m = max_f(max_f(v3_length(ab), v3_length(ac)), v3_distance(ab, ac));
    bool sliver = v3_length(twice_area) < SLIVER_WIDTH_M * length_m;
    float edge_m = !lit ? INFINITY : sliver ? SLIVER_EDGE_M : FACET_EDGE_M;
    return cut(work, &corners[0], &corners[1], &corners[2], edge_m);
}

static bool cut_parts(cutter *work, const level *source)
{
    level *out = work->out;
    for (uint32_t i = 0; i < source->part_count; i++) {
        level_part part = source->parts[i];
        if (!(part.flags & PART_DRAWN))
            continue;
        bool lit = !(source->materials[part.material].flags & MATERIAL_UNLIT);
        uint32_t first = out->triangle_count;
        for (uint32_t t = 0; t < part.triangle_count; t++) {
            if (!cut_triangle(work, source, part.first_triangle + t, lit))
                return false;
        }
        out->parts[out->part_count++] =
            (level_part){first, out->triangle_count - first, part.material, part.flags};
    }
    return true;
}

static void spread_corners(level *out, const corner *corners)
{
    out->positions = memory_zeroed(out->vertex_count, sizeof *out->positions);
    out->uvs = memory_zeroed(out->vertex_count, sizeof *out->uvs);
    out->normals = memory_zeroed(out->vertex_count, sizeof *out->normals);
    out->colours = memory_zeroed(out->vertex_count, sizeof *out->colours);
    for (uint32_t i = 0; i < out->vertex_count; i++) {
        out->positions[i] = corners[i].position;
        memcpy(out->uvs[i], corners[i].uv, sizeof *out->uvs);
        memcpy(out->normals[i], corners[i].normal, sizeof *out->normals);
        memcpy(out->colours[i], corners[i].colour, sizeof *out->colours);
    }
}

bool facets_cut(const level *source, level *out)
{
    *out = (level){.indices = memory_zeroed(VERTICES_MAX, sizeof *out->indices),
                   .parts = memory_zeroed(source->part_count, sizeof *out->parts)};
    cutter work = {out, memory_zeroed(VERTICES_MAX, sizeof(corner)),
                   memory_zeroed(SLOTS, sizeof(uint32_t))};
    bool fits = cut_parts(&work, source);
    if (fits)
        spread_corners(out, work.corners);
    else
        level_free(out);
    free(work.corners);
    free(work.slots);
    return fits;
}
