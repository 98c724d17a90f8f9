#include "client/render/world/collision_overlay.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { OUTLINES_MAX = 16384, HALVINGS_MAX = 6 };
enum { KIND_FLOOR, KIND_WALL, KIND_CELL };
#define REACH_M 16.0f

/* clang-format off */
static const program_source outlines = {
    .name = "collision overlay",
    /* An instance is a triangle's three corners, or a cell's least and greatest. */
    .vertex = GLSL(
        layout(location = 0) in vec3 weights;
        layout(location = 4) in vec4 a;
        layout(location = 5) in vec3 b;
        layout(location = 6) in vec3 c;
        flat out vec4 colour;

        void main()
        {
            const vec4 colours[3] = vec4[](vec4(0.3, 1.0, 0.4, 0.9), vec4(1.0, 0.6, 0.15, 0.9),
                                           vec4(0.35, 0.7, 1.0, 0.55));
            int kind = int(a.w);
            vec3 p = kind == 2 ? mix(a.xyz, b, weights) : mat3(a.xyz, b, c) * weights;
            colour = colours[kind];
            /* A little nearer the eye, a line wins against the surface that it lies on. */
            gl_Position = to_clip * vec4(p * 0.99, 1.0);
        }
    ),
    .fragment = GLSL(
        flat in vec4 colour;
        out vec4 result;

        void main()
        {
            result = colour;
        }
    ),
};
/* clang-format on */

typedef struct {
    shape_instance *outlines;
    size_t count;
    v3 shift; /* from the tree's coordinates to the eye's */
    float floor_cosine;
} gathering;

bool collision_overlay_create(collision_overlay *overlay, error_info *error)
{
    static const v3 triangle_ends[] = {{1, 0, 0}, {0, 1, 0}, {0, 1, 0},
                                       {0, 0, 1}, {0, 0, 1}, {1, 0, 0}};
    v3 cell_ends[24];
    for (int i = 0; i < 24; i++) {
        vec3 end;
        for (int bit = 0; bit < 3; bit++)
            end[(i / 8 + bit) % 3] = (float)(i >> bit & 1);
        cell_ends[i] = v3_from(end);
    }
    overlay->triangle_edges = shape_lines(triangle_ends, COUNT_OF(triangle_ends));
    overlay->cell_edges = shape_lines(cell_ends, COUNT_OF(cell_ends));
    overlay->program = program_create(&outlines, error);
    return overlay->program != 0;
}

void collision_overlay_destroy(collision_overlay *overlay)
{
    glDeleteProgram(overlay->program);
    shape_destroy(&overlay->triangle_edges);
    shape_destroy(&overlay->cell_edges);
}

static void add_outline(gathering *found, int kind, v3 a, v3 b, v3 c)
{
    a = v3_add(a, found->shift);
    b = v3_add(b, found->shift);
    c = v3_add(c, found->shift);
    if (found->count < OUTLINES_MAX)
        found->outlines[found->count++] =
            (shape_instance){{a.x, a.y, a.z, (float)kind}, {b.x, b.y, b.z}, {c.x, c.y, c.z}};
}

static bool gather_triangle(void *context, __attribute__((unused)) uint32_t id,
                            const triangle *face)
{
    gathering *found = context;
    v3 normal = v3_cross(v3_sub(face->b, face->a), v3_sub(face->c, face->a));
    bool floor = abs_f(normal.y) >= found->floor_cosine * v3_length(normal);
    add_outline(found, floor ? KIND_FLOOR : KIND_WALL, face->a, face->b, face->c);
    return found->count < OUTLINES_MAX;
}

static void gather_cell(void *context, bounds cell, __attribute__((unused)) uint32_t depth)
{
    add_outline(context, KIND_CELL, cell.min, cell.max, cell.max);
}

/* In a dense level the reach shrinks until what is in it fits. Returns the box that did. */
static bounds gather_triangles(gathering *found, const octree *tree, v3 focus)
{
    bounds box = {0};
    for (int halvings = 0; halvings <= HALVINGS_MAX; halvings++) {
        box = bounds_grow((bounds){focus, focus}, ldexpf(REACH_M, -halvings));
        found->count = 0;
        octree_visit_triangles(tree, box, gather_triangle, found);
        if (found->count < OUTLINES_MAX)
            break;
    }
    return box;
}

void collision_overlay_draw(const collision_overlay *overlay, render_pass *pass,
                            const room_picture *picture, v3 focus)
{
    gathering found = {
        .outlines = memory_resize(NULL, OUTLINES_MAX, sizeof(shape_instance)),
        .shift = v3_negate(pass->eye),
        .floor_cosine = cosf(glm_rad(picture->setup->character.max_slope_degrees)),
    };
    glUseProgram(overlay->program);
    bounds box = gather_triangles(&found, picture->level->solid, focus);
    pass_draw(pass, &overlay->triangle_edges, found.outlines, found.count);

    found.count = 0;
    octree_visit_cells(picture->level->solid, box, gather_cell, &found);
    pass_draw(pass, &overlay->cell_edges, found.outlines, found.count);

    const collide_scene *scene = table_set_scene(picture->tables);
    for (size_t i = 0; i < scene->prop_count; i++) {
        const collide_prop *fence = &scene->props[i];
        found.shift = v3_sub(fence->origin, pass->eye);
        gather_triangles(&found, fence->tree, v3_sub(focus, fence->origin));
        pass_draw(pass, &overlay->triangle_edges, found.outlines, found.count);
    }
    free(found.outlines);
}
