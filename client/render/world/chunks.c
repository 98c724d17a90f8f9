#include "client/render/world/chunks.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Chunks grow with the level, so that a huge one still takes only some thousands of draws. */
enum { CHUNK_TRIANGLES_MIN = 256, CHUNKS_WANTED = 1024, DEPTH_MAX = 24 };

typedef struct {
    const v3 *positions;
    chunk_list list;
    uint32_t (*spare)[3];
    uint32_t triangles_max;
} splitter;

/* Each material has a group, and after it another for its backdrops. */
static uint32_t group_of(const level_part *part)
{
    return 2 * part->material + (part->flags & PART_BACKDROP ? 1 : 0);
}

/* A counting sort. Returns where each group's run ends; the caller frees that. */
static uint32_t *sort_into_groups(const level *source, uint32_t group_count, chunk_list *list)
{
    uint32_t *next = memory_zeroed(group_count + 1, sizeof *next);
    for (uint32_t i = 0; i < source->part_count; i++) {
        if (source->parts[i].flags & PART_DRAWN)
            next[group_of(&source->parts[i]) + 1] += source->parts[i].triangle_count;
    }
    for (uint32_t i = 0; i < group_count; i++)
        next[i + 1] += next[i];
    list->triangle_count = next[group_count];
    list->triangles = memory_zeroed(list->triangle_count, sizeof *list->triangles);

    for (uint32_t i = 0; i < source->part_count; i++) {
        const level_part *part = &source->parts[i];
        if (!(part->flags & PART_DRAWN) || part->triangle_count == 0)
            continue;
        memcpy(list->triangles + next[group_of(part)],
               source->indices + (size_t)part->first_triangle * 3,
               part->triangle_count * sizeof *list->triangles);
        next[group_of(part)] += part->triangle_count;
    }
    return next;
}

/* Moves the triangles whose first corner is in the lower half of the run to its front, and returns
 * their number. Keeping their order keeps the vertex cache useful. */
static uint32_t partition(splitter *work, const chunk *run)
{
    uint32_t(*triangles)[3] = work->list.triangles + run->first_triangle;
    bounds spread = bounds_empty();
    for (uint32_t i = 0; i < run->triangle_count; i++)
        spread = bounds_include(spread, work->positions[triangles[i][0]]);
    v3 size = v3_sub(spread.max, spread.min);
    v3 axis = size.x >= max_f(size.y, size.z) ? (v3){1, 0, 0}
              : size.z >= size.y              ? (v3){0, 0, 1}
                                              : (v3){0, 1, 0};
    float middle = v3_dot(v3_lerp(spread.min, spread.max, 0.5f), axis);

    uint32_t low = 0, high = 0;
    for (uint32_t i = 0; i < run->triangle_count; i++) {
        bool is_low = v3_dot(work->positions[triangles[i][0]], axis) < middle;
        memmove(is_low ? triangles[low++] : work->spare[high++], triangles[i], sizeof *triangles);
    }
    memcpy(triangles + low, work->spare, high * sizeof *triangles);
    return low;
}

static void split(splitter *work, chunk run, int depth)
{
    bool large = run.triangle_count > work->triangles_max && depth < DEPTH_MAX;
    uint32_t low = large ? partition(work, &run) : 0;
    if (low > 0 && low < run.triangle_count) {
        split(work, (chunk){run.box, run.material, run.first_triangle, low, run.backdrop},
              depth + 1);
        split(work,
              (chunk){run.box, run.material, run.first_triangle + low, run.triangle_count - low,
                      run.backdrop},
              depth + 1);
        return;
    }
    chunk_list *list = &work->list;
    for (uint32_t i = 0; i < run.triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++)
            run.box = bounds_include(
                run.box, work->positions[list->triangles[run.first_triangle + i][corner]]);
    }
    list->chunks =
        memory_reserve(list->chunks, &list->chunk_capacity, list->chunk_count + 1, sizeof run);
    list->chunks[list->chunk_count++] = run;
}

chunk_list chunks_build(const level *source, uint32_t material_count)
{
    splitter work = {.positions = source->positions};
    uint32_t *ends = sort_into_groups(source, 2 * material_count, &work.list);
    work.triangles_max = MAX(work.list.triangle_count / CHUNKS_WANTED, CHUNK_TRIANGLES_MIN);
    work.spare = memory_zeroed(work.list.triangle_count, sizeof *work.spare);
    for (uint32_t group = 0, first = 0; group < 2 * material_count; group++) {
        if (ends[group] > first)
            split(&work, (chunk){bounds_empty(), group / 2, first, ends[group] - first, group % 2},
                  0);
        first = ends[group];
    }
    free(work.spare);
    free(ends);
    return work.list;
}
