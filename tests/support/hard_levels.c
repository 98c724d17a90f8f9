#include "tests/support/hard_levels.h"

#include "common/base/memory.h"
#include "common/math/random.h"

#include <stdlib.h>

#define TURN 6.2831853f

void soup_add(triangle_soup *soup, v3 a, v3 b, v3 c)
{
    level *m = &soup->model;
    uint32_t first = m->vertex_count;
    m->vertex_count += 3;
    m->triangle_count++;
    m->positions = memory_reserve(m->positions, &soup->vertex_capacity, first + 3, sizeof(v3));
    m->indices = memory_reserve(m->indices, &soup->index_capacity, first + 3, sizeof(uint32_t));
    for (uint32_t i = 0; i < 3; i++) {
        m->positions[first + i] = i == 0 ? a : i == 1 ? b : c;
        m->indices[first + i] = first + i;
    }
}

void soup_add_quad(triangle_soup *soup, v3 a, v3 b, v3 c, v3 d)
{
    soup_add(soup, a, b, c);
    soup_add(soup, a, c, d);
}

void soup_add_grid(triangle_soup *soup, v3 origin, v3 across, v3 along, int cuts)
{
    across = v3_scale(across, 1 / (float)cuts);
    along = v3_scale(along, 1 / (float)cuts);
    for (int i = 0; i < cuts; i++) {
        for (int k = 0; k < cuts; k++) {
            v3 p = v3_add_scaled(v3_add_scaled(origin, across, (float)i), along, (float)k);
            soup_add_quad(soup, p, v3_add(p, along), v3_add(v3_add(p, along), across),
                          v3_add(p, across));
        }
    }
}

level soup_finish(triangle_soup *soup)
{
    level *m = &soup->model;
    m->part_count = m->material_count = 1;
    m->parts = memory_copy(&(level_part){0, m->triangle_count, 0, PART_ORDINARY}, sizeof *m->parts);
    m->materials = memory_copy(
        &(level_material){.texture = LEVEL_NO_TEXTURE, .emissive_texture = LEVEL_NO_TEXTURE},
        sizeof *m->materials);
    return *m;
}

typedef struct {
    triangle_soup soup;
    random_state random;
    float size;
} maker;

static float jitter(maker *m, float most)
{
    return random_between(&m->random, -most, most);
}

static v3 on_circle(float radius, float turns, float y)
{
    return (v3){radius * cosf(TURN * turns), y, -radius * sinf(TURN * turns)};
}

static int scaled(const maker *m, int count)
{
    return (int)((float)count * m->size);
}

static void add_floor(maker *m, v3 middle, float half)
{
    soup_add_grid(&m->soup, v3_sub(middle, (v3){half, 0, half}), (v3){2 * half, 0, 0},
                  (v3){0, 0, 2 * half}, 1);
}

/* Each of these returns half the width of the square that can be walked. */

static float lawn(maker *m)
{
    float half = 4 * m->size;
    add_floor(m, (v3){0}, half + 0.1f);
    for (int i = 0; i < scaled(m, scaled(m, 200000)); i++) {
        v3 root = {jitter(m, half), 0, 0}, tip = {jitter(m, 0.05f), 0.125f, 0};
        root.z = jitter(m, half);
        tip.y += jitter(m, 0.075f);
        v3 side = on_circle(0.005f, random_unit(&m->random), 0);
        soup_add(&m->soup, v3_sub(root, side), v3_add(root, side), v3_add(root, tip));
    }
    return half;
}

/* `gap_m` leaves every square unjoined. */
static float scan_of(maker *m, float noise_m, float swell_m, float gap_m)
{
    const float cell_m = 0.012f;
    int cells = scaled(m, 700), row = cells + 1;
    float half = cell_m * (float)cells / 2;
    v3 *points = memory_resize(NULL, (size_t)row * (size_t)row, sizeof *points);
    for (int i = 0; i < row * row; i++) {
        int column = i % row, line = i / row;
        float x = cell_m * (float)column - half, z = cell_m * (float)line - half;
        points[i] = (v3){x, swell_m * sinf(3 * x) * cosf(2 * z) + jitter(m, noise_m), z};
    }
    for (int i = 0; i < cells * cells; i++) {
        const v3 *p = points + i + i / cells;
        soup_add_quad(&m->soup, p[0], v3_add(p[row], (v3){0, 0, -gap_m}),
                      v3_add(p[row + 1], (v3){-gap_m, 0, -gap_m}),
                      v3_add(p[1], (v3){-gap_m, 0, 0}));
    }
    free(points);
    return half;
}

static float scan(maker *m)
{
    return scan_of(m, 0.001f, 0, 0);
}

static float rough_scan(maker *m)
{
    return scan_of(m, 0.003f, 0.1f, 0);
}

static float mosaic(maker *m)
{
    return scan_of(m, 0.001f, 0, 0.001f);
}

static float fan_to(maker *m, float middle_y)
{
    float radius = 20 * m->size;
    int count = scaled(m, 50000);
    for (int i = 0; i < count; i++)
        soup_add(&m->soup, (v3){0, middle_y, 0}, on_circle(radius, (float)i / (float)count, 0),
                 on_circle(radius, (float)((i + 1) % count) / (float)count, 0));
    return 0.7f * radius;
}

static float fan(maker *m)
{
    return fan_to(m, 0);
}

static float cone(maker *m)
{
    return fan_to(m, -m->size);
}

/* They are not joined, and half of the floor is gaps too narrow to matter. */
static float slivers(maker *m)
{
    float half = 20 * m->size, pitch = 2 * half / (float)scaled(m, 50000);
    for (int i = 0; i < scaled(m, 50000); i++) {
        float x = pitch * (float)i - half;
        soup_add(&m->soup, (v3){x - half, 0, -half}, (v3){x + half, 0, half},
                 (v3){x + half + pitch, 0, half});
    }
    return half / 2;
}

static float copies_within(maker *m, float across_m, float up_m)
{
    for (int i = 0; i < scaled(m, 25000); i++) {
        v3 middle = {jitter(m, across_m), 0, 0};
        middle.y = jitter(m, up_m);
        middle.z = jitter(m, across_m);
        add_floor(m, middle, 10 * m->size);
    }
    return 10 * m->size - across_m;
}

static float copies(maker *m)
{
    return copies_within(m, 0, 0);
}

static float near_copies(maker *m)
{
    return copies_within(m, 0.05f, 0.004f);
}

static float round_wall(maker *m)
{
    float radius = 5 * m->size + 1;
    int count = scaled(m, 100000);
    add_floor(m, (v3){0}, radius + 1);
    for (int i = 0; i < count; i++) {
        float from = (float)i / (float)count, to = (float)((i + 1) % count) / (float)count;
        soup_add_quad(&m->soup, on_circle(radius, from, 0), on_circle(radius, from, 3),
                      on_circle(radius, to, 3), on_circle(radius, to, 0));
    }
    return 0.9f * radius;
}

static float gravel(maker *m)
{
    float half = 4 * m->size;
    add_floor(m, (v3){0}, half + 0.1f);
    for (int i = 0; i < scaled(m, scaled(m, 50000)); i++) {
        v3 middle = {jitter(m, half), 0, 0};
        middle.z = jitter(m, half);
        float turn = random_unit(&m->random);
        for (int side = 0; side < 4; side++)
            soup_add(&m->soup, v3_add(middle, (v3){0, 0.015f, 0}),
                     v3_add(middle, on_circle(0.02f, turn + (float)side / 4, 0)),
                     v3_add(middle, on_circle(0.02f, turn + (float)((side + 1) % 4) / 4, 0)));
    }
    return half;
}

static const struct {
    const char *name;
    float (*make)(maker *m);
} KINDS[] = {
    {"lawn", lawn},     {"scan", scan},
    {"fan", fan},       {"slivers", slivers},
    {"copies", copies}, {"rough scan", rough_scan},
    {"mosaic", mosaic}, {"near copies", near_copies},
    {"cone", cone},     {"round wall", round_wall},
    {"gravel", gravel},
};

const char *hard_level_name(size_t index)
{
    return index < COUNT_OF(KINDS) ? KINDS[index].name : NULL;
}

level hard_level(size_t index, float size)
{
    maker m = {.random = random_from_seed(index), .size = size};
    float half = KINDS[index].make(&m);
    v3 corner = {-half, -2, -half};
    for (int side = 0; side < 4; side++) {
        v3 next = {corner.z, -2, -corner.x};
        soup_add_grid(&m.soup, corner, (v3){0, 5, 0}, v3_sub(next, corner), 1);
        corner = next;
    }
    return soup_finish(&m.soup);
}
