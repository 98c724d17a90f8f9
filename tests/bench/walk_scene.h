/* The scene that bench_walk_scene writes, and the tally that workload_walk.py reads back. For C and
 * C++; peers/walk_scene.js is the same for the npm peers. */
#pragma once

#include "bench.h"

#include <math.h>
#include <stdint.h>

enum { WALK_TICK_HZ = 60, WALK_SECONDS = 10 };

/* The natural preset. */
#define WALK_RADIUS_M 0.35f
#define WALK_HEIGHT_M 1.8f
#define WALK_STEP_M 0.45f
#define WALK_SLOPE_DEGREES 50.0f
#define WALK_SPEED_MPS 4.0f
#define WALK_GRAVITY_MPS2 20.0f

typedef struct {
    float feet[3];
    float directions[WALK_SECONDS][2]; /* x and z, for each second */
} walk_plan;

/* The file is the header and then the three arrays. */
typedef struct {
    struct {
        uint32_t vertex_count, triangle_count, walker_count;
    } header;
    float *positions;
    uint32_t *indices;
    walk_plan *plans;
} walk_scene;

typedef struct {
    double build_s, bytes;
    double bake_s; /* ours alone: the collision mesh and the file */
    double seconds, metres;
    uint32_t climbed, fell; /* walkers who got 1 m above their start, or ended 5 m below it */
} walk_tally;

typedef struct {
    void *context;
    void (*steer)(void *context, uint32_t walker, float x, float z);
    void (*tick)(void *context);
    void (*feet)(void *context, uint32_t walker, float feet[3]);
} walk_engine;

static inline walk_scene walk_scene_read(const char *path)
{
    walk_scene scene;
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file || fread(&scene.header, sizeof scene.header, 1, file) != 1) {
        fputs("give the path of a scene that bench_walk_scene wrote\n", stderr);
        exit(2);
    }
    scene.positions = (float *)bench_read_array(file, scene.header.vertex_count, sizeof(float[3]));
    scene.indices =
        (uint32_t *)bench_read_array(file, scene.header.triangle_count, sizeof(uint32_t[3]));
    scene.plans = (walk_plan *)bench_read_array(file, scene.header.walker_count, sizeof(walk_plan));
    fclose(file);
    return scene;
}

static inline void walk_scene_free(walk_scene *scene)
{
    free(scene->positions);
    free(scene->indices);
    free(scene->plans);
}

/* Times the ticks alone, and looks at the walkers once a second. */
static inline void walk_run(const walk_scene *scene, const walk_engine *engine, walk_tally *tally)
{
    uint32_t count = scene->header.walker_count;
    float(*last)[3] = (float(*)[3])calloc(count, sizeof *last);
    float *highest = (float *)calloc(count, sizeof *highest);
    for (int second = 0; second < WALK_SECONDS; second++) {
        for (uint32_t i = 0; i < count; i++) {
            const float *direction = scene->plans[i].directions[second];
            engine->steer(engine->context, i, direction[0], direction[1]);
            engine->feet(engine->context, i, last[i]);
        }
        double start = bench_cpu_seconds();
        for (int tick = 0; tick < WALK_TICK_HZ; tick++)
            engine->tick(engine->context);
        tally->seconds += bench_cpu_seconds() - start;
        for (uint32_t i = 0; i < count; i++) {
            float feet[3];
            engine->feet(engine->context, i, feet);
            float across = hypotf(feet[0] - last[i][0], feet[2] - last[i][2]);
            float above = feet[1] - scene->plans[i].feet[1];
            tally->metres += across < 2 * WALK_SPEED_MPS ? across : 0; /* not a respawn */
            tally->climbed += above > 1 && highest[i] <= 1;
            tally->fell += second == WALK_SECONDS - 1 && above < -5;
            highest[i] = fmaxf(highest[i], above);
        }
    }
    free(last);
    free(highest);
}

static inline void walk_tally_print(const walk_scene *scene, const walk_tally *tally)
{
    uint32_t walkers = scene->header.walker_count, triangles = scene->header.triangle_count;
    printf("{\"triangles\":%u,\"walkers\":%u,\"step_us\":%.4f,\"metres\":%.2f,\"climbed\":%u,"
           "\"fell\":%u,\"build_ms\":%.1f,\"bytes\":%.1f,\"bake_s\":%.2f}\n",
           triangles, walkers, tally->seconds * 1e6 / (walkers * WALK_SECONDS * WALK_TICK_HZ),
           tally->metres / walkers, tally->climbed, tally->fell, tally->build_s * 1e3,
           tally->bytes / triangles, tally->bake_s);
}
