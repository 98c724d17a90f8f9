/* The scene that workload_throw.py writes, and the tally that it reads back. For C and C++. */
#pragma once

#include "bench.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { THROW_DICE = 6 };

typedef struct {
    float position[3], rotation[4], spin[3];
} throw_release;

/* The file is the header and then the three arrays. */
typedef struct {
    struct {
        uint32_t vertex_count, triangle_count, throw_count, ticks_max;
        float edge, mass, friction, restitution, gravity;
    } header;
    float *positions;
    uint32_t *indices;
    throw_release *releases;
} throw_scene;

typedef struct {
    uint32_t throws, ticks, rested, leaning;
    double seconds;
} throw_tally;

static inline throw_scene throw_scene_read(const char *path)
{
    throw_scene scene;
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file || fread(&scene.header, sizeof scene.header, 1, file) != 1) {
        fputs("give the path of a scene that workload_throw.py wrote\n", stderr);
        exit(2);
    }
    scene.positions = (float *)bench_read_array(file, scene.header.vertex_count, sizeof(float[3]));
    scene.indices =
        (uint32_t *)bench_read_array(file, scene.header.triangle_count, sizeof(uint32_t[3]));
    scene.releases = (throw_release *)bench_read_array(file, scene.header.throw_count,
                                                       sizeof(throw_release[THROW_DICE]));
    fclose(file);
    return scene;
}

static inline void throw_scene_free(throw_scene *scene)
{
    free(scene->positions);
    free(scene->indices);
    free(scene->releases);
}

static inline bool throw_leans(float x, float y, float z, float w)
{
    float across = fmaxf(fabsf(2 * (x * y + z * w)), fabsf(2 * (y * z - x * w)));
    return fmaxf(across, fabsf(1 - 2 * (x * x + z * z))) < cos(M_PI / 12);
}

static inline void throw_tally_print(const throw_tally *tally)
{
    printf("{\"throws\":%u,\"ticks\":%u,\"rested\":%u,\"leaning\":%u,\"seconds\":%.6f}\n",
           tally->throws, tally->ticks, tally->rested, tally->leaning, tally->seconds);
}
