#include "server/courtyard/roof.h"

#include "server/courtyard/plan.h"

enum { STEPS_ALONG = 8, STEPS_DOWN = 3, TAIL_STEPS = 4, COLOUR_RIDGE = 0x8f4a38 };

float roof_height(const roof *shape, float x, float z)
{
    float along = x / shape->half_length;
    float up = 1 - abs_f(z - shape->ridge_z) / shape->half_span;
    return shape->eave_y + shape->rise * up * (0.62f + 0.38f * up) +
           shape->sweep * along * along * abs_f(along);
}

/* `down` counts from the ridge, and is negative on the back slope. */
static v3 roof_point(const roof *shape, int along, int down)
{
    float x = shape->half_length * (2 * (float)along / STEPS_ALONG - 1);
    float z = shape->ridge_z + shape->half_span * (float)down / STEPS_DOWN;
    return (v3){x, roof_height(shape, x, z), z};
}

static void build_slopes(mesh_builder *m, const roof *shape)
{
    for (int i = 0; i < STEPS_ALONG; i++) {
        for (int j = -STEPS_DOWN; j < STEPS_DOWN; j++) {
            v3 a = roof_point(shape, i, j), b = roof_point(shape, i, j + 1);
            v3 c = roof_point(shape, i + 1, j + 1), d = roof_point(shape, i + 1, j);
            mesh_builder_use(m, SURFACE_ROOF, COLOUR_PLAIN, ROLE_STRUCTURE);
            mesh_builder_quad(m, a, b, c, d);
        }
        v3 left = roof_point(shape, i, STEPS_DOWN), right = roof_point(shape, i + 1, STEPS_DOWN);
        mesh_builder_use(m, SURFACE_ROOF, COLOUR_PLAIN, ROLE_ORNAMENT);
        mesh_builder_quad(m, left, raised(left, -0.12f), raised(right, -0.12f), right);
    }
}

/* One prong of the forked tip that carries the ridge on, up into the air. */
static void build_tail(mesh_builder *m, v3 root, float outward, float fork, float length)
{
    v3 previous[4];
    for (int step = 0; step <= TAIL_STEPS; step++) {
        float t = (float)step / TAIL_STEPS, left = 1 - t;
        v3 top = {root.x + outward * length * t, root.y + length * t * (0.25f + 0.45f * t),
                  root.z + fork * t * t};
        float half_width = 0.12f * left, depth = 0.5f * left;
        v3 section[4] = {{top.x, top.y, top.z - half_width},
                         {top.x, top.y, top.z + half_width},
                         {top.x, top.y - depth, top.z + half_width},
                         {top.x, top.y - depth, top.z - half_width}};
        if (step > 0)
            mesh_builder_tube(m, previous, section);
        memcpy(previous, section, sizeof section);
    }
}

static void build_ridges(mesh_builder *m, const roof *shape)
{
    for (int i = 0; i < STEPS_ALONG; i++) {
        v3 from = roof_point(shape, i, 0), to = roof_point(shape, i + 1, 0);
        mesh_builder_use(m, SURFACE_PAINT,
                         i % 2 == (i < STEPS_ALONG / 2) ? COLOUR_JADE : COLOUR_PLASTER,
                         ROLE_ORNAMENT);
        mesh_builder_bar(m, raised(from, 0.1f), raised(to, 0.1f), 0.16f, 0.36f);
        mesh_builder_use(m, SURFACE_PAINT, COLOUR_RIDGE, ROLE_ORNAMENT);
        mesh_builder_bar(m, raised(from, 0.34f), raised(to, 0.34f), 0.24f, 0.12f);
    }
    float tail_length = min_f(0.6f + shape->half_length * 0.15f, 1.5f);
    for (int end = 0; end <= STEPS_ALONG; end += STEPS_ALONG) {
        for (int j = -STEPS_DOWN; j < STEPS_DOWN; j++)
            mesh_builder_beam(m, roof_point(shape, end, j), roof_point(shape, end, j + 1), 0.26f,
                              0.34f);
        v3 root = raised(roof_point(shape, end, 0), 0.4f);
        build_tail(m, root, end ? 1 : -1, 0.2f, tail_length);
        build_tail(m, root, end ? 1 : -1, -0.2f, tail_length);
    }
}

void roof_build(mesh_builder *m, const roof *shape)
{
    build_slopes(m, shape);
    build_ridges(m, shape);
}
