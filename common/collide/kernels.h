/* The triangle kernels, and how triangles reach them. Private to this folder.
 *
 * A kernel improves on the answer that it is given, and of equals keeps the earlier triangle. So it
 * does not matter how a list is cut into batches, or how wide the lanes are. */
#pragma once

#include "common/collide/capsule.h"
#include "common/math/simd.h"

/* The last block is filled up with copies of a triangle in it. */
typedef struct {
    triangle_block *blocks;
    uint32_t count;
} triangle_batch;

static inline void batch_add(triangle_batch *batch, const triangle *shape)
{
    float(*at)[3][BLOCK_TRIANGLES] = batch->blocks[batch->count / BLOCK_TRIANGLES].at;
    uint32_t lane = batch->count++ % BLOCK_TRIANGLES;
    at[0][0][lane] = shape->a.x;
    at[0][1][lane] = shape->a.y;
    at[0][2][lane] = shape->a.z;
    at[1][0][lane] = shape->b.x;
    at[1][1][lane] = shape->b.y;
    at[1][2][lane] = shape->b.z;
    at[2][0][lane] = shape->c.x;
    at[2][1][lane] = shape->c.y;
    at[2][2][lane] = shape->c.z;
}

static inline triangle batch_get(triangle_batch batch, uint32_t index)
{
    float(*at)[3][BLOCK_TRIANGLES] = batch.blocks[index / BLOCK_TRIANGLES].at;
    uint32_t lane = index % BLOCK_TRIANGLES;
    return (triangle){{at[0][0][lane], at[0][1][lane], at[0][2][lane]},
                      {at[1][0][lane], at[1][1][lane], at[1][2][lane]},
                      {at[2][0][lane], at[2][1][lane], at[2][2][lane]}};
}

void batch_pad(triangle_batch batch);

/* Hands over, in batches and a fixed order, at least the triangles whose bounds overlap `box`. */
typedef void batch_visitor(void *context, triangle_batch batch);
void gather_batches(const collide_scene *scene, bounds box, batch_visitor *visit, void *context);
/* Makes the inner box hold `needed`. False when its triangles are too many for the cache. */
bool gather_into_cache(const collide_scene *scene, collide_cache *cache, bounds needed);

/* As gather_batches, but in one batch from the cache, if there is one and they fit. */
static inline void gather_near(const collide_scene *scene, collide_cache *cache, const bounds *box,
                               batch_visitor *visit, void *context)
{
    bool held = cache && cache->filled && bounds_enclose(cache->inner_box, *box);
    if (!held && !(cache && gather_into_cache(scene, cache, *box))) {
        gather_batches(scene, *box, visit, context);
        return;
    }
    bool picked = cache->inner_count <= INNER_TRIANGLES;
    visit(context, picked ? (triangle_batch){cache->inner, cache->inner_count}
                          : (triangle_batch){cache->outer, cache->outer_count});
}

/* Counts the triangles whose bounds overlap `box`, or nearly do, and copies them if they fit. The
 * box grows until it is about to meet the others. */
SIMD_DECLARE(uint32_t, kernel_pick,
             (triangle_batch batch, bounds *box, triangle_block into[INNER_BLOCKS]));

/* These two ignore the triangles whose bounds miss `box`, whatever else a cache holds. */
SIMD_DECLARE(void, kernel_column,
             (triangle_batch batch, const bounds *box, const column_query *query, column *best));
SIMD_DECLARE(void, kernel_deepest,
             (triangle_batch batch, const bounds *box, const capsule *body, float above_y,
              capsule_touch *best));

/* Three perpendicular unit vectors at a point. */
typedef struct {
    v3 origin, x, y, z;
} basis;

/* A sphere that goes from the origin of `frame` down its y axis. */
typedef struct {
    float distance;
    v3 normal; /* in the frame */
} cast_touch;

SIMD_DECLARE(void, kernel_cast,
             (triangle_batch batch, const basis *frame, float radius, cast_touch *best));
SIMD_DECLARE(bool, kernel_box, (triangle_batch batch, const basis *frame, v3 half_size));

/* More than the rounding of a prop's triangles as they are moved into the level. */
#define PROP_SLACK_M 0.01f

/* False only if none of the prop's triangles can meet the box. */
static inline bool prop_near(const collide_prop *prop, bounds box)
{
    float reach = prop->radius + 4 * PROP_SLACK_M;
    return (box.min.x <= prop->origin.x + reach) & (box.max.x >= prop->origin.x - reach) &
           (box.min.z <= prop->origin.z + reach) & (box.max.z >= prop->origin.z - reach);
}
