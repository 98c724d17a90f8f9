#include "client/render/light/light_grid.h"

#include "common/base/memory.h"
#include "common/collide/query.h"

#include <stdlib.h>

enum {
    CELLS_MAX = 1 << 19,
    SIDE_MAX = 256, /* the least that OpenGL 3.3 allows a 3D texture */
    MARGIN_CELLS = 3,
    SAMPLED_VERTICES = 4096,
    SHADOW_RAYS_MAX = 1 << 19,
    SURFACE_POINTS_MAX = 1 << 24,
    TRIANGLES_A_SLICE = 20000,
    EXTRA_SHADOWS_MAX = 8, /* more extra lamps than this would use up the rays */
};
#define CELL_MIN_M 0.5f
#define OUTLIER_SHARE 0.02f
#define LAMP_SHADE_M 0.15f /* geometry this near a lamp is its own fitting, and casts no shadow */

struct light_bake {
    light_grid grid;
    size_t cell_count;
    size_t stride[3];
    float (*light)[4];
    bool *blocked;
    level_light *extra_lamps;
    uint32_t extra_count;

    /* How far it has come. */
    uint32_t part, triangle, points_left;
    bool sky_lit;
    uint32_t lamp;
    size_t rays_left;
};

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Where the level's detail is: a vast ground plane or a far backdrop would waste the grid. */
static bounds busy_bounds(const level *source)
{
    uint32_t count = MIN(source->vertex_count, SAMPLED_VERTICES);
    float values[SAMPLED_VERTICES], low[3] = {0}, high[3] = {0};
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        for (uint32_t i = 0; i < count; i++) {
            v3 p = source->positions[(uint64_t)i * source->vertex_count / count];
            values[i] = axis == 0 ? p.x : axis == 1 ? p.y : p.z;
        }
        qsort(values, count, sizeof *values, compare_floats);
        uint32_t outliers = (uint32_t)((float)count * OUTLIER_SHARE);
        float first = values[outliers], last = values[count - 1 - outliers];
        float slack = (last - first) * 0.25f;
        low[axis] = max_f(values[0], first - slack);
        high[axis] = min_f(values[count - 1], last + slack);
    }
    bounds extent = level_extent(source);
    if (extent.min.x > extent.max.x)
        return (bounds){0};
    v3 min = v3_max((v3){low[0], low[1], low[2]}, extent.min);
    v3 max = v3_min((v3){high[0], high[1], high[2]}, extent.max);
    return (bounds){v3_min(min, max), v3_max(min, max)};
}

static light_grid plan_grid(bounds box)
{
    light_grid grid = {.cell_m = CELL_MIN_M};
    const float spans[3] = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    for (;;) {
        for (int axis = 0; axis < 3; axis++)
            grid.size[axis] = (int)(spans[axis] / grid.cell_m) + 1 + 2 * MARGIN_CELLS;
        if (MAX(grid.size[0], MAX(grid.size[1], grid.size[2])) <= SIDE_MAX &&
            grid.size[0] * grid.size[1] * grid.size[2] <= CELLS_MAX)
            break;
        grid.cell_m *= 1.1f;
    }
    grid.origin = bounds_grow(box, MARGIN_CELLS * grid.cell_m).min;
    return grid;
}

static v3 in_cells(const light_grid *grid, v3 point)
{
    return v3_scale(v3_sub(point, grid->origin), 1 / grid->cell_m);
}

static size_t cell_index(const light_bake *work, int x, int y, int z)
{
    return (size_t)x + (size_t)y * work->stride[1] + (size_t)z * work->stride[2];
}

/* Marks the cells that a triangle passes through, by halving it until it is smaller than one. */
static void block_triangle(light_bake *work, v3 a, v3 b, v3 c, uint32_t *budget)
{
    const int *size = work->grid.size;
    bounds box = bounds_include(bounds_include((bounds){a, a}, b), c);
    bounds whole = {{0}, {(float)size[0], (float)size[1], (float)size[2]}};
    if (*budget == 0 || !bounds_overlap(box, whole))
        return;
    --*budget;
    if (v3_within(v3_sub(box.max, box.min), 1)) {
        v3 centre = v3_scale(v3_add(a, v3_add(b, c)), 1.0f / 3);
        int x = floor_to_int(centre.x), y = floor_to_int(centre.y), z = floor_to_int(centre.z);
        if (x >= 0 && x < size[0] && y >= 0 && y < size[1] && z >= 0 && z < size[2])
            work->blocked[cell_index(work, x, y, z)] = true;
        return;
    }
    float ab = v3_distance(a, b), bc = v3_distance(b, c), ca = v3_distance(c, a);
    const v3 corners[] = {a, b, c, a, b};
    const v3 *edge = corners + (ab >= max_f(bc, ca) ? 0 : bc >= ca ? 1 : 2);
    v3 middle = v3_lerp(edge[0], edge[1], 0.5f);
    block_triangle(work, edge[0], middle, edge[2], budget);
    block_triangle(work, middle, edge[1], edge[2], budget);
}

/* Only structure keeps the sky out: a rope or a railing would darken a whole cell. */
static void block_some_cells(light_bake *work, const level *source)
{
    for (int done = 0; done < TRIANGLES_A_SLICE && work->part < source->part_count; done++) {
        const level_part *part = &source->parts[work->part];
        if (!level_part_is_structure(part) || work->triangle == part->triangle_count) {
            work->part++;
            work->triangle = 0;
            continue;
        }
        const uint32_t *corner =
            source->indices + (size_t)(part->first_triangle + work->triangle++) * 3;
        block_triangle(work, in_cells(&work->grid, source->positions[corner[0]]),
                       in_cells(&work->grid, source->positions[corner[1]]),
                       in_cells(&work->grid, source->positions[corner[2]]), &work->points_left);
    }
}

static bool is_outermost(const light_grid *grid, int x, int y, int z)
{
    return x == 0 || y == 0 || z == 0 || x == grid->size[0] - 1 || y == grid->size[1] - 1 ||
           z == grid->size[2] - 1;
}

static float sky_from_above(const light_bake *work, int x, int y, int z)
{
    /* A blocked cell still counts for a little, so that the foot of a wall is dim, not black. */
    float sum = 0, weight = 0;
    for (int i = 0; i < 9; i++) {
        size_t above = cell_index(work, x + i % 3 - 1, y + 1, z + i / 3 - 1);
        sum += work->blocked[above] ? 0 : work->light[above][3];
        weight += work->blocked[above] ? 0.4f : 1;
    }
    return sum / weight;
}

/* Skylight pours down a layer at a time, spreading as it goes. */
static void pour_skylight(light_bake *work)
{
    const int *size = work->grid.size;
    for (int y = size[1] - 1; y >= 0; y--) {
        for (int z = 0; z < size[2]; z++) {
            for (int x = 0; x < size[0]; x++)
                work->light[cell_index(work, x, y, z)][3] =
                    is_outermost(&work->grid, x, y, z) ? 1 : sky_from_above(work, x, y, z);
        }
    }
}

static void light_cell(light_bake *work, const level_light *lamp, const octree *walls, int x, int y,
                       int z)
{
    v3 centre =
        v3_add_scaled(work->grid.origin, (v3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f},
                      work->grid.cell_m);
    v3 to_lamp = v3_sub(lamp->position, centre);
    float distance_m = v3_length(to_lamp);
    if (distance_m >= lamp->range_m)
        return;
    collide_hit hit;
    if (distance_m > LAMP_SHADE_M &&
        collide_ray(&(collide_scene){.level = walls}, centre,
                    v3_scale(to_lamp, 1 - LAMP_SHADE_M / distance_m), &hit))
        return;
    float left = 1 - distance_m / lamp->range_m;
    for (int channel = 0; channel < 3; channel++)
        work->light[cell_index(work, x, y, z)][channel] += lamp->colour[channel] * left * left;
}

/* Once the rays are spent, the remaining lamps cast no shadows. */
static void add_lamp(light_bake *work, const level_light *lamp, const octree *walls)
{
    bounds reach = bounds_grow((bounds){lamp->position, lamp->position}, lamp->range_m);
    v3 min = in_cells(&work->grid, reach.min), max = in_cells(&work->grid, reach.max);
    int low[3] = {floor_to_int(min.x), floor_to_int(min.y), floor_to_int(min.z)};
    int high[3] = {floor_to_int(max.x), floor_to_int(max.y), floor_to_int(max.z)};
    size_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = MAX(low[axis], 0);
        high[axis] = MIN(high[axis], work->grid.size[axis] - 1);
        cells *= (size_t)MAX(high[axis] - low[axis] + 1, 0);
    }
    size_t rays = cells / 2; /* a sphere fills about half of its box */
    if (!walls || rays > work->rays_left)
        walls = NULL;
    else
        work->rays_left -= rays;

    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            for (int x = low[0]; x <= high[0]; x++)
                light_cell(work, lamp, walls, x, y, z);
        }
    }
}

/* Hides the grid's steps, but carries no light out of a wall. Rows run on into each other, though
 * only at the outermost cells. */
static void blur(light_bake *work, size_t stride)
{
    float(*before)[4] = memory_copy(work->light, work->cell_count * sizeof *before);
    for (size_t i = stride; i + stride < work->cell_count; i++) {
        const float *previous = before[work->blocked[i - stride] ? i : i - stride];
        const float *next = before[work->blocked[i + stride] ? i : i + stride];
        for (int c = 0; c < 4; c++)
            work->light[i][c] = (previous[c] + 2 * before[i][c] + next[c]) / 4;
    }
    free(before);
}

static void encode(light_bake *work)
{
    light_grid *grid = &work->grid;
    grid->cells = memory_zeroed(work->cell_count, sizeof *grid->cells);
    for (size_t i = 0; i < work->cell_count; i++) {
        int x = (int)(i % work->stride[1]), z = (int)(i / work->stride[2]);
        bool outside = is_outermost(grid, x, (int)(i % work->stride[2] / work->stride[1]), z);
        for (int c = 0; c < 3 && !outside; c++)
            grid->cells[i][c] = (uint8_t)round_to_int(sqrtf(min_f(work->light[i][c] / 2, 1)) * 255);
        grid->cells[i][3] = outside ? 255 : (uint8_t)round_to_int(work->light[i][3] * 255);
    }
}

light_bake *light_bake_start(const level *source, const level_light *extra, uint32_t extra_count)
{
    light_bake *work = memory_zeroed(1, sizeof *work);
    work->grid = plan_grid(busy_bounds(source));
    const int *size = work->grid.size;
    work->stride[0] = 1;
    work->stride[1] = (size_t)size[0];
    work->stride[2] = (size_t)size[0] * (size_t)size[1];
    work->cell_count = work->stride[2] * (size_t)size[2];
    work->light = memory_zeroed(work->cell_count, sizeof *work->light);
    work->blocked = memory_zeroed(work->cell_count, sizeof *work->blocked);
    work->extra_lamps = memory_copy(extra, extra_count * sizeof *extra);
    work->extra_count = extra_count;
    work->points_left = SURFACE_POINTS_MAX + source->triangle_count;
    work->rays_left = SHADOW_RAYS_MAX;
    return work;
}

const light_grid *light_bake_continue(light_bake *work, const loaded_level *place)
{
    const level *source = &place->contents;
    if (work->part < source->part_count) {
        block_some_cells(work, source);
    } else if (!work->sky_lit) {
        pour_skylight(work);
        work->sky_lit = true;
    } else if (work->lamp < work->extra_count) {
        add_lamp(work, &work->extra_lamps[work->lamp++],
                 work->extra_count <= EXTRA_SHADOWS_MAX ? place->camera : NULL);
    } else if (work->lamp < work->extra_count + source->light_count) {
        add_lamp(work, &source->lights[work->lamp++ - work->extra_count], place->camera);
    } else {
        blur(work, work->stride[0]);
        blur(work, work->stride[2]);
        encode(work);
        return &work->grid;
    }
    return NULL;
}

void light_bake_destroy(light_bake *work)
{
    if (!work)
        return;
    free(work->grid.cells);
    free(work->light);
    free(work->blocked);
    free(work->extra_lamps);
    free(work);
}
