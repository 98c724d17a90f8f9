#include "server/courtyard/mesh_builder.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#include <assert.h>
#include <stdlib.h>

enum { ROLES = PART_ORDINARY + 1, RECENT_VERTICES = 48 };

typedef struct {
    v3 position;
    float uv[2];
    int8_t normal[4];
    uint8_t colour[4];
} vertex;

/* The shapes of one surface and role, which become one part. */
typedef struct {
    vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} batch;

struct mesh_builder {
    batch batches[SURFACE_COUNT][ROLES];
    level_light *lights;
    size_t light_count, light_capacity;

    surface kind;
    uint32_t colour, role;
    v3 origin;
    sin_cos turn;
};

mesh_builder *mesh_builder_create(void)
{
    mesh_builder *m = memory_zeroed(1, sizeof *m);
    mesh_builder_stand(m, (v3){0}, 0);
    return m;
}

void mesh_builder_use(mesh_builder *m, surface kind, uint32_t colour, uint32_t role)
{
    assert(kind < SURFACE_COUNT && role < ROLES);
    m->kind = kind;
    m->colour = colour;
    m->role = role;
}

void mesh_builder_stand(mesh_builder *m, v3 origin, float turns)
{
    m->origin = origin;
    m->turn = trig_turns(turns);
}

/* Floats with few significant bits make the baked level compress well. */
static float snap(float value)
{
    return (float)round_to_int(value * 256) / 256;
}

static v3 turned(const mesh_builder *m, v3 v)
{
    return (v3){v.x * m->turn.cos + v.z * m->turn.sin, v.y, v.z * m->turn.cos - v.x * m->turn.sin};
}

static vertex vertex_at(const mesh_builder *m, v3 local, uint32_t colour)
{
    v3 world = v3_add(m->origin, turned(m, local));
    return (vertex){.position = {snap(world.x), snap(world.y), snap(world.z)},
                    .colour = {colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255}};
}

static bool same_position(v3 a, v3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_vertex(const vertex *a, const vertex *b)
{
    return same_position(a->position, b->position) && a->uv[0] == b->uv[0] &&
           a->uv[1] == b->uv[1] && load_u32(a->normal) == load_u32(b->normal) &&
           load_u32(a->colour) == load_u32(b->colour);
}

/* A shape shares vertices only with itself or its neighbour, so the search is short. */
static uint32_t batch_vertex(batch *shapes, const vertex *wanted)
{
    size_t oldest = shapes->vertex_count - MIN(shapes->vertex_count, RECENT_VERTICES);
    for (size_t i = shapes->vertex_count; i-- > oldest;) {
        if (same_vertex(&shapes->vertices[i], wanted))
            return (uint32_t)i;
    }
    shapes->vertices = memory_reserve(shapes->vertices, &shapes->vertex_capacity,
                                      shapes->vertex_count + 1, sizeof(vertex));
    shapes->vertices[shapes->vertex_count] = *wanted;
    return (uint32_t)shapes->vertex_count++;
}

static void add_triangle(mesh_builder *m, const vertex *a, const vertex *b, const vertex *c)
{
    if (same_position(a->position, b->position) || same_position(b->position, c->position) ||
        same_position(c->position, a->position))
        return;
    batch *shapes = &m->batches[m->kind][m->role];
    shapes->indices = memory_reserve(shapes->indices, &shapes->index_capacity,
                                     shapes->index_count + 3, sizeof(uint32_t));
    const vertex *corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        shapes->indices[shapes->index_count++] = batch_vertex(shapes, corners[i]);
}

static void add_quad(mesh_builder *m, const vertex corners[4])
{
    add_triangle(m, &corners[0], &corners[1], &corners[2]);
    add_triangle(m, &corners[0], &corners[2], &corners[3]);
}

void mesh_builder_quad(mesh_builder *m, v3 a, v3 b, v3 c, v3 d)
{
    v3 normal = v3_unit_or(v3_cross(v3_sub(c, a), v3_sub(d, b)), (v3){0, 1, 0});
    bool flat = abs_f(normal.y) > 0.5f, faces_x = abs_f(normal.x) > abs_f(normal.z);
    float repeats = surface_repeats_per_m(m->kind);
    const v3 points[] = {a, b, c, d};
    vertex corners[4];
    for (int i = 0; i < 4; i++) {
        v3 p = points[i];
        corners[i] = vertex_at(m, p, m->colour);
        corners[i].uv[0] = snap(repeats * (!flat && faces_x ? p.z : p.x));
        corners[i].uv[1] = snap(repeats * (flat ? p.z : -p.y));
    }
    add_quad(m, corners);
}

void mesh_builder_floor(mesh_builder *m, float x0, float z0, float x1, float z1, float y)
{
    mesh_builder_quad(m, (v3){x0, y, z0}, (v3){x0, y, z1}, (v3){x1, y, z1}, (v3){x1, y, z0});
}

void mesh_builder_panel(mesh_builder *m, v3 corner, float width, float height)
{
    vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float across = i == 1 || i == 2 ? 1 : 0, up = i < 2 ? 0 : 1;
        corners[i] = vertex_at(m, v3_add(corner, (v3){width * across, height * up, 0}), m->colour);
        corners[i].uv[0] = across;
        corners[i].uv[1] = 1 - up;
    }
    add_quad(m, corners);
}

void mesh_builder_tube(mesh_builder *m, const v3 from[4], const v3 to[4])
{
    for (int i = 0; i < 4; i++)
        mesh_builder_quad(m, from[i], from[(i + 1) % 4], to[(i + 1) % 4], to[i]);
}

void mesh_builder_prism(mesh_builder *m, const v3 from[4], const v3 to[4])
{
    mesh_builder_quad(m, from[3], from[2], from[1], from[0]);
    mesh_builder_tube(m, from, to);
    mesh_builder_quad(m, to[0], to[1], to[2], to[3]);
}

void mesh_builder_box(mesh_builder *m, v3 min, v3 max)
{
    v3 bottom[4], top[4];
    for (int i = 0; i < 4; i++) {
        bottom[i] = (v3){i < 2 ? min.x : max.x, min.y, i == 1 || i == 2 ? max.z : min.z};
        top[i] = (v3){bottom[i].x, max.y, bottom[i].z};
    }
    mesh_builder_prism(m, bottom, top);
}

static void beam_ends(v3 from, v3 to, float width, float height, v3 start[4], v3 end[4])
{
    v3 side = v3_unit_or((v3){to.z - from.z, 0, from.x - to.x}, (v3){1, 0, 0});
    for (int i = 0; i < 4; i++) {
        v3 offset = v3_scale(side, i == 1 || i == 2 ? width / 2 : -width / 2);
        offset.y = i < 2 ? -height / 2 : height / 2;
        start[i] = v3_add(from, offset);
        end[i] = v3_add(to, offset);
    }
}

void mesh_builder_beam(mesh_builder *m, v3 from, v3 to, float width, float height)
{
    v3 start[4], end[4];
    beam_ends(from, to, width, height, start, end);
    mesh_builder_prism(m, start, end);
}

void mesh_builder_bar(mesh_builder *m, v3 from, v3 to, float width, float height)
{
    v3 start[4], end[4];
    beam_ends(from, to, width, height, start, end);
    mesh_builder_tube(m, start, end);
}

static vertex lathe_vertex(const mesh_builder *m, v3 base, float scale, const lathe_ring *rings,
                           uint32_t ring_count, uint32_t ring, float turns)
{
    sin_cos around = trig_turns(turns);
    const lathe_ring *here = &rings[ring];
    v3 offset = {around.sin * here->radius, here->height, around.cos * here->radius};
    vertex result =
        vertex_at(m, v3_add_scaled(base, offset, scale), here->colour ? here->colour : m->colour);
    if (m->kind == SURFACE_GLOW)
        return result;

    const lathe_ring *below = ring > 0 ? here - 1 : here;
    const lathe_ring *above = ring + 1 < ring_count ? here + 1 : here;
    float outward = here->radius > 0 ? above->height - below->height : 0;
    v3 slope = {around.sin * outward, below->radius - above->radius, around.cos * outward};
    v3 normal = v3_scale(turned(m, v3_unit_or(slope, (v3){0, 1, 0})), 127);
    result.normal[0] = (int8_t)round_to_int(normal.x);
    result.normal[1] = (int8_t)round_to_int(normal.y);
    result.normal[2] = (int8_t)round_to_int(normal.z);
    return result;
}

void mesh_builder_lathe(mesh_builder *m, v3 base, float scale, const lathe_ring *rings,
                        uint32_t ring_count, uint32_t sides)
{
    for (uint32_t ring = 0; ring + 1 < ring_count; ring++) {
        for (uint32_t side = 0; side < sides; side++) {
            vertex corners[4];
            for (uint32_t i = 0; i < 4; i++) {
                float turns = (float)((side + (i == 1 || i == 2)) % sides) / (float)sides;
                corners[i] = lathe_vertex(m, base, scale, rings, ring_count, ring + i / 2, turns);
            }
            add_quad(m, corners);
        }
    }
}

void mesh_builder_light(mesh_builder *m, v3 position, v3 colour, float range_m)
{
    m->lights =
        memory_reserve(m->lights, &m->light_capacity, m->light_count + 1, sizeof(level_light));
    m->lights[m->light_count++] =
        (level_light){vertex_at(m, position, 0).position, {colour.x, colour.y, colour.z}, range_m};
}

static void append_part(level *out, const batch *shapes, surface kind, uint32_t role)
{
    size_t vertices = out->vertex_count + shapes->vertex_count;
    out->positions = memory_resize(out->positions, vertices, sizeof *out->positions);
    out->normals = memory_resize(out->normals, vertices, sizeof *out->normals);
    out->uvs = memory_resize(out->uvs, vertices, sizeof *out->uvs);
    out->colours = memory_resize(out->colours, vertices, sizeof *out->colours);
    for (size_t i = 0; i < shapes->vertex_count; i++) {
        const vertex *source = &shapes->vertices[i];
        size_t at = out->vertex_count + i;
        out->positions[at] = source->position;
        memcpy(out->normals[at], source->normal, sizeof source->normal);
        memcpy(out->uvs[at], source->uv, sizeof source->uv);
        memcpy(out->colours[at], source->colour, sizeof source->colour);
    }

    size_t first_index = (size_t)out->triangle_count * 3;
    out->indices = memory_resize(out->indices, first_index + shapes->index_count, sizeof(uint32_t));
    for (size_t i = 0; i < shapes->index_count; i++)
        out->indices[first_index + i] = out->vertex_count + shapes->indices[i];

    uint32_t triangles = (uint32_t)(shapes->index_count / 3);
    out->parts = memory_resize(out->parts, out->part_count + 1, sizeof *out->parts);
    out->parts[out->part_count++] = (level_part){out->triangle_count, triangles, kind, role};
    out->vertex_count = (uint32_t)vertices;
    out->triangle_count += triangles;
}

level mesh_builder_finish(mesh_builder *m)
{
    level out = {.lights = m->lights, .light_count = (uint32_t)m->light_count};
    for (surface kind = 0; kind < SURFACE_COUNT; kind++) {
        for (uint32_t role = 0; role < ROLES; role++) {
            batch *shapes = &m->batches[kind][role];
            if (shapes->index_count > 0)
                append_part(&out, shapes, kind, role);
            free(shapes->vertices);
            free(shapes->indices);
        }
    }
    surfaces_install(&out);
    free(m);
    return out;
}
