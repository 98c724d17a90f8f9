#include "common/base/memory.h"
#include "common/collide/kernels.h"

enum { STREAM_BLOCKS = 8, HALVINGS_MAX = 4, BLOCKS_PREFETCHED = 4 };

#define CACHE_MARGIN_M 0.12f

typedef struct {
    triangle_batch batch;
    uint32_t capacity;
    batch_visitor *flush; /* without one, a full batch ends the search */
    void *context;
    v3 prop_origin;
    bool overflowed;
} collector;

void batch_pad(triangle_batch batch)
{
    if (batch.count % BLOCK_TRIANGLES == 0)
        return;
    triangle last = batch_get(batch, batch.count - 1);
    while (batch.count % BLOCK_TRIANGLES != 0)
        batch_add(&batch, &last);
}

static bool collect(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    collector *into = context;
    if (into->batch.count == into->capacity) {
        into->overflowed = !into->flush;
        if (!into->flush)
            return false;
        into->flush(into->context, into->batch);
        into->batch.count = 0;
    }
    batch_add(&into->batch, shape);
    return true;
}

static bool collect_from_prop(void *context, uint32_t id, const triangle *shape)
{
    v3 by = ((const collector *)context)->prop_origin;
    return collect(context, id,
                   &(triangle){v3_add(shape->a, by), v3_add(shape->b, by), v3_add(shape->c, by)});
}

static void collect_prop(const octree *tree, v3 origin, bounds box, collector *into)
{
    into->prop_origin = origin;
    bounds local = {v3_sub(box.min, origin), v3_sub(box.max, origin)};
    octree_visit_triangles(tree, bounds_grow(local, PROP_SLACK_M), collect_from_prop, into);
}

static void collect_scene(const collide_scene *scene, bounds box, collector *into)
{
    if (scene->level)
        octree_visit_triangles(scene->level, box, collect, into);
    for (uint32_t i = 0; i < scene->prop_count; i++)
        if (prop_near(&scene->props[i], box))
            collect_prop(scene->props[i].tree, scene->props[i].origin, box, into);
    batch_pad(into->batch);
}

void gather_batches(const collide_scene *scene, bounds box, batch_visitor *visit, void *context)
{
    triangle_block blocks[STREAM_BLOCKS];
    collector into = {{blocks, 0}, STREAM_BLOCKS * BLOCK_TRIANGLES, visit, context};
    collect_scene(scene, box, &into);
    if (into.batch.count > 0)
        visit(context, into.batch);
}

static bool encloses(bounds outer, bounds inner)
{
    return (outer.min.x <= inner.min.x) & (outer.min.y <= inner.min.y) &
           (outer.min.z <= inner.min.z) & (outer.max.x >= inner.max.x) &
           (outer.max.y >= inner.max.y) & (outer.max.z >= inner.max.z);
}

static void refill(const collide_scene *scene, collide_cache *cache, bounds needed)
{
    float share = 1.0f / (float)(1 << cache->halvings);
    v3 margin = v3_scale((v3){CACHE_MARGIN_M, 4 * CACHE_MARGIN_M, CACHE_MARGIN_M}, share);
    v3 lead = v3_scale(cache->lead, share);
    cache->box.min = v3_add(needed.min, v3_min(lead, v3_negate(margin)));
    cache->box.max = v3_add(needed.max, v3_max(lead, margin));

    collector into = {{cache->blocks, 0}, CACHE_BLOCKS * BLOCK_TRIANGLES};
    collect_scene(scene, cache->box, &into);
    cache->count = into.batch.count;
    cache->filled = !into.overflowed;
    if (into.overflowed && cache->halvings < HALVINGS_MAX)
        cache->halvings++;
    else if (cache->count < into.capacity / 2 && cache->halvings > 0)
        cache->halvings--;
}

void collide_cache_prefetch_head(const collide_cache *cache)
{
    memory_prefetch(cache, offsetof(collide_cache, blocks));
}

void collide_cache_prefetch_rest(const collide_cache *cache)
{
    uint32_t blocks = (cache->count + BLOCK_TRIANGLES - 1) / BLOCK_TRIANGLES;
    memory_prefetch(cache->blocks, MIN(blocks, BLOCKS_PREFETCHED) * sizeof *cache->blocks);
}

bool gather_cached(const collide_scene *scene, collide_cache *cache, bounds box,
                   triangle_batch *batch)
{
    if (!cache)
        return false;
    if (!cache->filled || !encloses(cache->box, box))
        refill(scene, cache, box);
    *batch = (triangle_batch){cache->blocks, cache->count};
    return cache->filled;
}
