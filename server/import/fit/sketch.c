#include "server/import/fit/sketch.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"

#include <stdlib.h>

enum { TRIANGLES_WANTED = 40000, TRIANGLES_MAX = 3 * TRIANGLES_WANTED, SAMPLED = 8192 };

#define MODEL_SIDE_MIN 1e-8f
#define MODEL_SIDE_MAX 1e9f
#define TOUCHING 0.002f

static v3 snapped(v3 point, float cell)
{
    v3 cells = v3_scale(point, 1 / cell);
    return v3_scale((v3){(float)round_to_int(cells.x), (float)round_to_int(cells.y),
                         (float)round_to_int(cells.z)},
                    cell);
}

static bool same_point(v3 a, v3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Moves a triangle into the sketch, with its corners on a grid if it is small beside `cell`. False
 * if that leaves nothing of it. */
static bool thin(const sketch *model, float cell, triangle *shape)
{
    v3 middle = bounds_middle(model->model_box);
    float scale = (float)(1 / model->model_units);
    *shape = (triangle){v3_scale(v3_sub(shape->a, middle), scale),
                        v3_scale(v3_sub(shape->b, middle), scale),
                        v3_scale(v3_sub(shape->c, middle), scale)};
    if (!v3_within(shape->a, SKETCH_SIDE)) /* a sample from the backdrop */
        return false;
    if (cell == 0 || bounds_longest_side(triangle_extent(shape)) > 3 * cell)
        return true;
    *shape = (triangle){snapped(shape->a, cell), snapped(shape->b, cell), snapped(shape->c, cell)};
    return !same_point(shape->a, shape->b) && !same_point(shape->b, shape->c) &&
           !same_point(shape->c, shape->a);
}

/* The finest grid that leaves few enough triangles, judged from a sample. */
static float choose_cell(const sketch *model, const level *source)
{
    uint32_t total = source->triangle_count;
    float cell = 0;
    for (uint64_t kept = total;
         kept > (cell == 0 ? TRIANGLES_MAX : TRIANGLES_WANTED) && cell < SKETCH_SIDE;) {
        cell = cell == 0 ? SKETCH_SIDE / 16384 : cell * 1.5f;
        kept = 0;
        for (uint64_t i = 0; i < SAMPLED; i++) {
            triangle shape = level_triangle(source, (uint32_t)(i * 2654435761u % total));
            kept += thin(model, cell, &shape);
        }
        kept = kept * total / SAMPLED;
    }
    return cell;
}

static bool next_in_sketch(triangle_cursor *at)
{
    while (triangle_next(at))
        if (!(triangle_part(at)->flags & PART_BACKDROP))
            return true;
    return false;
}

static bounds extent_in_role(const level *source, uint32_t role)
{
    bounds box = bounds_empty();
    for (triangle_cursor at = {source, role}; next_in_sketch(&at);)
        box = bounds_join(box, triangle_extent(&at.shape));
    return box;
}

sketch sketch_create(const level *source)
{
    uint32_t role = level_triangles_in_role(source, PART_DRAWN) > 0 ? PART_DRAWN : PART_SOLID;
    sketch model = {.model_box = extent_in_role(source, role)};
    float side = bounds_longest_side(model.model_box);
    if (!(side > MODEL_SIDE_MIN && side < MODEL_SIDE_MAX))
        return model;
    model.model_units = (double)side / SKETCH_SIDE;
    float cell = choose_cell(&model, source);
    uint32_t most = MIN(source->triangle_count, TRIANGLES_MAX);
    model.triangles = memory_zeroed(most, sizeof *model.triangles);
    for (triangle_cursor at = {source, role}; model.count < most && next_in_sketch(&at);)
        if (thin(&model, cell, &at.shape))
            model.triangles[model.count++] = at.shape;

    uint32_t *indices = memory_zeroed(model.count, 3 * sizeof *indices);
    for (uint32_t i = 0; i < 3 * model.count; i++)
        indices[i] = i;
    model.tree = octree_build((const v3 *)model.triangles, 3 * model.count, indices, model.count);
    free(indices);
    return model;
}

void sketch_destroy(sketch *model)
{
    free(model->triangles);
    octree_destroy(model->tree);
    *model = (sketch){0};
}

float sketch_ray(const sketch *model, v3 from, v3 way, float most, v3 *normal)
{
    collide_hit hit;
    if (!collide_ray(&(collide_scene){.level = model->tree}, from, v3_scale(way, most), &hit))
        return INFINITY;
    if (normal)
        *normal = hit.normal;
    return hit.fraction * most;
}

typedef struct {
    v3 toward_viewer;
    bool front, back;
} side_query;

static bool note_side(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    side_query *query = context;
    float along = v3_dot(v3_unit_or(triangle_face(shape), (v3){0}), query->toward_viewer);
    query->front |= along > 0.999f;
    query->back |= along < -0.999f;
    return !query->front;
}

bool sketch_shows_back(const sketch *model, v3 point, v3 normal)
{
    side_query query = {normal};
    octree_visit_triangles(model->tree, bounds_grow((bounds){point, point}, TOUCHING), note_side,
                           &query);
    return query.back && !query.front;
}

/* The R2 sequence, folded into the triangle. */
static v3 point_on(const triangle *shape, uint32_t number)
{
    float u = (float)fmod(0.3 + 0.7548776662 * number, 1);
    float v = (float)fmod(0.3 + 0.5698402910 * number, 1);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    return v3_add_scaled(v3_lerp(shape->a, shape->b, u), v3_sub(shape->c, shape->a), v);
}

uint32_t sketch_pick(const sketch *model, v3 way, float least, float most, bool by_size,
                     sketch_sample *samples, uint32_t wanted)
{
    double total = 0, passed = 0;
    uint32_t count = 0;
    for (int picking = 0; picking < 2; picking++) {
        for (size_t i = 0; i < model->count; i++) {
            const triangle *shape = &model->triangles[i];
            v3 face = triangle_face(shape);
            float length = v3_length(face), along = v3_dot(face, way);
            if (length == 0 || along < least * length || along > most * length)
                continue;
            *(picking ? &passed : &total) += by_size ? sqrtf(length) : 1;
            for (; count < wanted && passed * wanted > total * (count + 0.5); count++)
                samples[count] = (sketch_sample){shape, v3_scale(face, 1 / length),
                                                 point_on(shape, count), length / 2};
        }
        if (!by_size && total < wanted)
            wanted = (uint32_t)total;
    }
    return count;
}
