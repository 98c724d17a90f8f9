#include "tests/support/course.h"

#include "common/base/memory.h"

#include <stdlib.h>

void course_triangle(course *c, v3 a, v3 b, v3 d)
{
    c->triangles = memory_reserve(c->triangles, &c->capacity, c->count + 1, sizeof(triangle));
    c->triangles[c->count++] = (triangle){a, b, d};
}

void course_quad(course *c, v3 a, v3 b, v3 d, v3 e)
{
    course_triangle(c, a, b, d);
    course_triangle(c, a, d, e);
}

static void patch(course *c, v3 corner, v3 u, v3 v)
{
    course_quad(c, corner, v3_add(corner, u), v3_add(v3_add(corner, u), v), v3_add(corner, v));
}

void course_tiles(course *c, v3 corner, v3 u, v3 v, int columns, int rows, float gap_m)
{
    v3 across = v3_scale(u, 1.0f / (float)columns), up = v3_scale(v, 1.0f / (float)rows);
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns; i++)
            patch(c,
                  v3_add_scaled(v3_add_scaled(corner, up, (float)row), across,
                                (float)i + 0.37f * (float)(row % 2)),
                  v3_scale(across, 1 - gap_m / v3_length(across)),
                  v3_scale(up, 1 - gap_m / v3_length(up)));
}

void course_box(course *c, v3 min, v3 max)
{
    v3 sides[3] = {{max.x - min.x, 0, 0}, {0, max.y - min.y, 0}, {0, 0, max.z - min.z}};
    for (int i = 0; i < 3; i++) {
        patch(c, min, sides[(i + 2) % 3], sides[(i + 1) % 3]);
        patch(c, v3_add(min, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3]);
    }
}

void course_floor(course *c)
{
    patch(c, (v3){-100, 0, -100}, (v3){0, 0, 200}, (v3){200, 0, 0});
}

void course_wall(course *c, float x0, float z0, float x1, float z1, float height)
{
    patch(c, (v3){x0, 0, z0}, (v3){x1 - x0, 0, z1 - z0}, (v3){0, height, 0});
}

void course_stairs(course *c, float rise, float run, int steps, float half_width, bool risers)
{
    v3 width = {0, 0, 2 * half_width};
    for (int i = 0; i < steps; i++) {
        v3 nose = {run * (float)i, rise * (float)(i + 1), -half_width};
        patch(c, nose, width, (v3){i + 1 == steps ? 60 : run, 0, 0});
        if (risers)
            patch(c, nose, (v3){0, -rise, 0}, width);
    }
}

void course_ramp(course *c, float degrees, float height, float half_width)
{
    v3 width = {0, 0, 2 * half_width}, slope = {height / tanf(degrees * PI_F / 180), height, 0};
    patch(c, (v3){0, 0, -half_width}, width, slope);
    patch(c, (v3){slope.x, height, -half_width}, width, (v3){60, 0, 0});
}

octree *course_octree(const course *c)
{
    uint32_t corners = 3 * (uint32_t)c->count;
    uint32_t *indices = memory_zeroed(corners + 1, sizeof *indices);
    for (uint32_t i = 0; i < corners; i++)
        indices[i] = i;
    octree *tree = octree_build((const v3 *)c->triangles, corners, indices, corners / 3);
    free(indices);
    return tree;
}

collide_prop course_prop(const octree *tree, v3 origin)
{
    bounds box = octree_bounds(tree);
    v3 reach = v3_max(box.max, v3_negate(box.min));
    return (collide_prop){tree, origin, max_f(reach.x, reach.z)};
}

void course_free(course *c)
{
    free(c->triangles);
    *c = (course){0};
}

const placement PLACEMENTS[PLACEMENT_COUNT] = {
    {.name = "as drawn"},
    {.name = "turned", .degrees = 37.3f},
    {.name = "mirrored", .mirrored = true},
    {.name = "reversed", .reversed = true},
    {.name = "900 m out", .shift = {900, 0, -900}},
    {"all of those, 4 km out", 211.9f, true, true, {-3900, 700, 3700}},
    {"at the limit, 8 km out", 118.4f, false, false, {7890, -7700, -7890}},
};

/* In double precision, so that a placed vertex is rounded once. */
static v3 turned(const placement *where, v3 a, v3 shift)
{
    double angle = where->degrees * M_PI / 180, z = where->mirrored ? -a.z : a.z;
    return (v3){(float)(a.x * cos(angle) - z * sin(angle) + shift.x), a.y + shift.y,
                (float)(a.x * sin(angle) + z * cos(angle) + shift.z)};
}

static v3 turned_back(const placement *where, v3 a)
{
    double angle = where->degrees * M_PI / 180, z = a.z * cos(angle) - a.x * sin(angle);
    return (v3){(float)(a.x * cos(angle) + a.z * sin(angle)), a.y,
                (float)(where->mirrored ? -z : z)};
}

v3 placement_point(const placement *where, v3 point)
{
    return turned(where, point, where->shift);
}

v3 placement_back(const placement *where, v3 point)
{
    return turned_back(where, v3_sub(point, where->shift));
}

character_input placement_input(const placement *where, float x, float z, uint8_t buttons)
{
    v3 direction = turned(where, (v3){x, 0, z}, (v3){0});
    character_input input = {.buttons = buttons};
    character_input_move(&input, direction.x, direction.z);
    return input;
}

octree *placement_octree(const placement *where, const course *c)
{
    course placed = {0};
    for (size_t i = 0; i < c->count; i++) {
        const triangle *t = &c->triangles[i];
        course_triangle(&placed, placement_point(where, t->a),
                        placement_point(where, where->reversed ? t->c : t->b),
                        placement_point(where, where->reversed ? t->b : t->c));
    }
    octree *tree = course_octree(&placed);
    course_free(&placed);
    return tree;
}

walker walker_on(course *c, const placement *where, character_config config)
{
    walker w = {where, config, {.level = placement_octree(where, c)}, character_cache_create()};
    course_free(c);
    return w;
}

void walker_free(walker *w)
{
    octree_destroy((octree *)w->scene.level);
    character_cache_destroy(w->cache);
}

void walker_put(walker *w, v3 feet)
{
    w->state = character_at(placement_point(w->where, feet), 0);
    w->feet = feet;
    w->ticks = w->air_ticks = 0;
    w->highest_y = -INFINITY;
    w->deepest_m = 0;
    w->crossed = false;
}

void walker_step(walker *w, float x, float z, uint8_t buttons)
{
    character_state before = w->state;
    character_step(&w->config, &w->scene, w->cache, &w->state,
                   placement_input(w->where, x, z, buttons));
    v3 feet = character_feet(&w->state), middle = {0, w->config.height_m / 2, 0};
    w->deepest_m =
        fmax(w->deepest_m,
             reference_capsule_depth(w->scene.level, feet, w->config.radius_m, w->config.height_m));
    /* A capsule shorter than a step can go up and over something within one tick. */
    v3 over = {0, w->grounded ? fmaxf(middle.y, w->config.step_height_m) : middle.y, 0};
    w->crossed |=
        w->ticks > 0 &&
        reference_crosses(w->scene.level, v3_add(before.feet, middle), v3_add(feet, middle)) &&
        reference_crosses(w->scene.level, v3_add(before.feet, over), v3_add(feet, over));
    w->moved = turned_back(w->where,
                           v3_add(v3_sub(feet, before.feet), v3_sub(w->state.fine, before.fine)));
    w->feet = placement_back(w->where, feet);
    w->grounded = character_grounded(&w->state);
    w->ticks++;
    w->air_ticks += !w->grounded;
    w->highest_y = fmaxf(w->highest_y, w->feet.y);
}

void walker_go(walker *w, float x, float z, uint8_t buttons, int ticks)
{
    for (int i = 0; i < ticks; i++)
        walker_step(w, x, z, buttons);
}

float walker_speed(const walker *w)
{
    return hypotf(w->moved.x, w->moved.z) * TICK_HZ;
}
