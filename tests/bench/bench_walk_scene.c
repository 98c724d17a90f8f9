/* Writes the triangles and the inputs that every engine is given.
 *   bench_walk_scene OUT WALKERS town WIDTH CUTS   each triangle is cut into CUTS squared
 *   bench_walk_scene OUT WALKERS plaza             a town with everyone pressing to its open middle
 *   bench_walk_scene OUT WALKERS hard NAME         one of hard_levels.c
 *   bench_walk_scene OUT WALKERS cobbles           just light enough not to be a hot spot
 *   bench_walk_scene OUT WALKERS level FILE */
#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/character/character.h"
#include "common/math/random.h"
#include "common/platform/log.h"
#include "server/import/collision/hot_spots.h"
#include "tests/support/hard_levels.h"
#include "walk_scene.h"

#include <string.h>

enum { BLOCK_M = 8, STAIR_STEPS = 10, PLAZA_RADIUS_M = 28 };

typedef struct {
    v3 *positions;
    uint32_t *indices;
    size_t vertex_count, index_count, vertex_capacity, index_capacity;
    int cuts;
} mesh;

static void add_corners(mesh *m, size_t a, size_t b, size_t c)
{
    m->indices =
        memory_reserve(m->indices, &m->index_capacity, m->index_count + 3, sizeof(uint32_t));
    m->indices[m->index_count++] = (uint32_t)a;
    m->indices[m->index_count++] = (uint32_t)b;
    m->indices[m->index_count++] = (uint32_t)c;
}

/* The triangles abc and acd, each cut up in its own plane. */
static void add_quad(mesh *m, v3 a, v3 b, v3 c, v3 d)
{
    size_t first = m->vertex_count, row = (size_t)m->cuts + 1;
    m->positions = memory_reserve(m->positions, &m->vertex_capacity, first + row * row, sizeof(v3));
    for (size_t i = 0; i < row; i++) {
        for (size_t k = 0; k < row; k++) {
            float far = (float)MAX(i, k) / (float)m->cuts, near = (float)MIN(i, k) / (float)m->cuts;
            v3 point = v3_add_scaled(v3_scale(a, 1 - far), i > k ? b : d, far - near);
            m->positions[m->vertex_count++] = v3_add_scaled(point, c, near);
            size_t at = first + i * row + k;
            if (i + 1 < row && k + 1 < row) {
                add_corners(m, at, at + row, at + row + 1);
                add_corners(m, at, at + row + 1, at + 1);
            }
        }
    }
}

/* Wound to face outward, for the engines that care. The first four sides are those of a step. */
static void add_box(mesh *m, v3 origin, v3 ahead, v3 min, v3 max, int sides)
{
    static const int SIDES[6][4] = {{2, 6, 7, 3}, {0, 4, 6, 2}, {0, 2, 3, 1},
                                    {4, 5, 7, 6}, {1, 3, 7, 5}, {0, 1, 5, 4}};
    v3 corners[8];
    for (int i = 0; i < 8; i++) {
        v3 p = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
        corners[i] =
            v3_add(origin, (v3){p.x * ahead.x - p.z * ahead.z, p.y, p.x * ahead.z + p.z * ahead.x});
    }
    for (int i = 0; i < sides; i++)
        add_quad(m, corners[SIDES[i][0]], corners[SIDES[i][1]], corners[SIDES[i][2]],
                 corners[SIDES[i][3]]);
}

static v3 ground_at(float x, float z)
{
    return (v3){x, 0.15f * sinf(0.9f * x) * cosf(0.7f * z) + 0.05f * sinf(2.3f * x + 1.7f * z), z};
}

static void add_block(mesh *m, v3 middle, random_state *random)
{
    v3 ahead = heading_direction((uint16_t)random_next(random));
    if (random_below(random, 2) == 0) {
        for (int i = 0; i < STAIR_STEPS; i++) {
            float x = 0.3f * (float)i - 1.5f, top = 0.18f * (float)(i + 1);
            add_box(m, middle, ahead, (v3){x, -0.3f, -1.5f}, (v3){x + 0.3f, top, 1.5f},
                    i + 1 < STAIR_STEPS ? 4 : 5);
        }
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        float half = random_between(random, 0.5f, 1.2f), top = random_between(random, 0.3f, 3);
        float x = 1.7f * (float)side;
        add_box(m, middle, ahead, (v3){x - half, -0.3f, -half}, (v3){x + half, top, half}, 6);
    }
}

static void add_fence(mesh *m, float half)
{
    for (int side = 0; side < 4; side++)
        add_box(m, (v3){0}, heading_direction((uint16_t)(side * HEADING_STEPS / 4)),
                (v3){half, -1, -half}, (v3){half + 1, 5, half}, 6);
}

static mesh build_town(int width_m, int cuts, float open_radius_m, random_state *random)
{
    mesh m = {.cuts = cuts};
    float half = (float)width_m / 2;
    for (int i = 0; i < width_m; i++) {
        for (int k = 0; k < width_m; k++) {
            float x = (float)i - half, z = (float)k - half;
            add_quad(&m, ground_at(x, z), ground_at(x, z + 1), ground_at(x + 1, z + 1),
                     ground_at(x + 1, z));
            if (i % BLOCK_M == BLOCK_M / 2 && k % BLOCK_M == BLOCK_M / 2 &&
                hypotf(x, z) >= open_radius_m)
                add_block(&m, (v3){x, 0, z}, random);
        }
    }
    add_fence(&m, half);
    return m;
}

static mesh mesh_of(level model)
{
    return (mesh){model.positions, model.indices, model.vertex_count,
                  3 * (size_t)level_triangles(&model)};
}

static mesh build_hard_level(const char *name)
{
    for (size_t i = 0; hard_level_name(i); i++)
        if (strcmp(name, hard_level_name(i)) == 0)
            return mesh_of(hard_level(i, 1));
    fprintf(stderr, "there is no hard level named %s\n", name);
    exit(EXIT_USAGE);
}

static mesh build_cobbles(random_state *random)
{
    const float half = 8;
    /* A cell's triangles reach in from one more row and column. */
    int cuts_a_metre = (int)sqrtf(HOT_SPOT_TRIANGLES / 2.0f) - 1;
    mesh m = {.cuts = 2 * (int)half * cuts_a_metre};
    add_quad(&m, (v3){-half, 0, -half}, (v3){-half, 0, half}, (v3){half, 0, half},
             (v3){half, 0, -half});
    for (size_t i = 0; i < m.vertex_count; i++)
        m.positions[i].y = random_between(random, -0.015f, 0.015f);
    m.cuts = 1;
    add_fence(&m, half);
    return m;
}

static mesh load_level(const char *path)
{
    error_info error;
    byte_buffer file = {0};
    level model;
    if (!level_source_bake(path, 1, &file, &error) ||
        !level_read(file.data, file.size, &model, &error))
        exit(error_report(&error));
    return mesh_of(model);
}

/* On the topmost floor of a random spot, if that is no higher than `highest_y`. */
static v3 random_start(const octree *tree, float highest_y, random_state *random)
{
    character_config config = character_config_preset(CHARACTER_NATURAL);
    bounds extent = octree_bounds(tree);
    for (;;) {
        v3 sky = {.y = extent.max.y}, feet;
        sky.x = random_between(random, extent.min.x, extent.max.x);
        sky.z = random_between(random, extent.min.z, extent.max.z);
        if (character_find_footing(&config, &(collide_scene){tree}, sky, sky.y - extent.min.y,
                                   &feet) &&
            feet.y <= highest_y)
            return feet;
    }
}

/* Just over the ground, well inside the fence, whose corners are the last vertices. */
static v3 hard_start(const mesh *m, random_state *random)
{
    float half = 0.6f * abs_f(m->positions[m->vertex_count - 1].x);
    float x = random_between(random, -half, half);
    return (v3){x, 0.2f, random_between(random, -half, half)};
}

static walk_plan wandering(v3 start, random_state *random)
{
    walk_plan plan = {{start.x, start.y + 0.05f, start.z}};
    for (int second = 0; second < WALK_SECONDS; second++) {
        v3 direction = heading_direction((uint16_t)random_next(random));
        plan.directions[second][0] = direction.x;
        plan.directions[second][1] = direction.z;
    }
    return plan;
}

/* A sunflower round the middle, shoulder to shoulder. The directions are left to the engine. */
static walk_plan pressing(uint32_t walker)
{
    v3 at =
        v3_scale(heading_direction((uint16_t)(walker * 25033)), sqrtf(4 + 0.19f * (float)walker));
    return (walk_plan){{at.x, 0.3f, at.z}};
}

int main(int argc, char **argv)
{
    bool town = argc == 6 && strcmp(argv[3], "town") == 0,
         plaza = argc == 4 && strcmp(argv[3], "plaza") == 0,
         cobbles = argc == 4 && strcmp(argv[3], "cobbles") == 0,
         hard = argc == 5 && strcmp(argv[3], "hard") == 0;
    FILE *out = town || plaza || cobbles || argc == 5 ? fopen(argv[1], "wb") : NULL;
    if (!out) {
        fputs("usage: bench_walk_scene OUT WALKERS town WIDTH CUTS | plaza | cobbles | hard NAME | "
              "level FILE\n",
              stderr);
        return EXIT_USAGE;
    }
    random_state random = random_from_seed(1);
    mesh m = town    ? build_town((int)strtol(argv[4], NULL, 10), (int)strtol(argv[5], NULL, 10), 0,
                                  &random)
             : plaza ? build_town(200, 1, PLAZA_RADIUS_M, &random)
             : cobbles ? build_cobbles(&random)
             : hard    ? build_hard_level(argv[4])
                       : load_level(argv[4]);
    uint32_t header[3] = {(uint32_t)m.vertex_count, (uint32_t)(m.index_count / 3),
                          (uint32_t)strtol(argv[2], NULL, 10)};
    fwrite(header, sizeof header, 1, out);
    fwrite(m.positions, sizeof(v3), m.vertex_count, out);
    fwrite(m.indices, sizeof(uint32_t), m.index_count, out);

    octree *tree = octree_build(m.positions, header[0], m.indices, header[1]);
    for (uint32_t i = 0; i < header[2]; i++) {
        walk_plan plan =
            plaza
                ? pressing(i)
                : wandering(hard ? hard_start(&m, &random)
                                 : random_start(tree, town || cobbles ? 0.25f : INFINITY, &random),
                            &random);
        fwrite(&plan, sizeof plan, 1, out);
    }
    octree_destroy(tree);
    free(m.positions);
    free(m.indices);
    printf("{\"triangles\":%u}\n", header[1]);
    return fclose(out) == 0 ? EXIT_DONE : EXIT_FAILED;
}
