#include "common/level/table_lathe.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#include <assert.h>

#define SMOOTH_COSINE 0.766f

typedef struct {
    v3 position, normal;
} lathe_vertex;

void outline_add(outline *shape, float radius, float height, uint32_t colour)
{
    assert(shape->count < OUTLINE_POINTS_MAX);
    shape->points[shape->count++] = (outline_point){radius, height, colour};
}

static v3 band_normal(const outline *shape, uint32_t band)
{
    const outline_point *from = &shape->points[band], *to = from + 1;
    return v3_unit_or((v3){from->height - to->height, to->radius - from->radius, 0}, (v3){0, 1, 0});
}

/* One end of a band, in the plane z = 0. */
static lathe_vertex band_end(const outline *shape, uint32_t band, uint32_t point)
{
    v3 normal = band_normal(shape, band);
    if (point > 0 && point + 1 < shape->count) {
        v3 before = band_normal(shape, point - 1), after = band_normal(shape, point);
        if (v3_dot(before, after) > SMOOTH_COSINE)
            normal = v3_unit_or(v3_add(before, after), normal);
    }
    return (lathe_vertex){{shape->points[point].radius, shape->points[point].height, 0}, normal};
}

static lathe_vertex turned(lathe_vertex flat, v3 axis, uint32_t segment, uint32_t segments)
{
    sin_cos turn = trig_turns((float)(segment % segments) / (float)segments);
    v3 at = flat.position, normal = flat.normal;
    return (lathe_vertex){v3_add(axis, (v3){at.x * turn.cos, at.y, at.x * turn.sin}),
                          {normal.x * turn.cos, normal.y, normal.x * turn.sin}};
}

static void add_triangle(level *mesh, lathe_vertex a, lathe_vertex b, lathe_vertex c,
                         uint32_t colour)
{
    v3 area = v3_cross(v3_sub(b.position, a.position), v3_sub(c.position, a.position));
    if (v3_dot(area, area) == 0)
        return;
    const lathe_vertex corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        uint32_t at = mesh->vertex_count++;
        const float normal[] = {corners[i].normal.x, corners[i].normal.y, corners[i].normal.z};
        mesh->indices[at] = at;
        mesh->positions[at] = corners[i].position;
        for (int k = 0; k < 3; k++) {
            mesh->normals[at][k] = (int8_t)round_to_int(normal[k] * 127);
            mesh->colours[at][k] = (uint8_t)(colour >> (16 - 8 * k));
        }
        mesh->normals[at][3] = 0;
        mesh->colours[at][3] = 255;
    }
    mesh->triangle_count++;
}

static void turn_band(level *mesh, const outline *shape, uint32_t band, v3 axis, uint32_t segments)
{
    lathe_vertex from = band_end(shape, band, band), to = band_end(shape, band, band + 1);
    uint32_t colour = shape->points[band].colour;
    uint32_t teeth = shape->points[band].teeth ? shape->points[band].teeth : colour;
    for (uint32_t i = 0; i < segments; i++) {
        lathe_vertex a = turned(from, axis, i, segments), b = turned(from, axis, i + 1, segments);
        lathe_vertex c = turned(to, axis, i + 1, segments), d = turned(to, axis, i, segments);
        if (i % 2) {
            add_triangle(mesh, a, b, c, colour);
            add_triangle(mesh, a, c, d, teeth);
        } else {
            add_triangle(mesh, a, b, d, colour);
            add_triangle(mesh, b, c, d, teeth);
        }
    }
}

void lathe_turn(level *mesh, const outline *shape, v3 axis, uint32_t segments)
{
    size_t most = mesh->vertex_count + (size_t)6 * segments * shape->count;
    mesh->positions = memory_resize(mesh->positions, most, sizeof *mesh->positions);
    mesh->normals = memory_resize(mesh->normals, most, sizeof *mesh->normals);
    mesh->colours = memory_resize(mesh->colours, most, sizeof *mesh->colours);
    mesh->indices = memory_resize(mesh->indices, most, sizeof *mesh->indices);
    for (uint32_t band = 0; band + 1 < shape->count; band++)
        turn_band(mesh, shape, band, axis, segments);
}
