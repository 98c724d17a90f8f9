#include "common/base/memory.h"
#include "common/collide/kernels.h"

enum { STREAM_BLOCKS = 8, HALVINGS_MAX = 4 };

#define OUTER_MARGIN_M ((v3){0.2f, 0.48f, 0.2f})
#define INNER_MARGIN_M ((v3){0.05f, 0.24f, 0.05f})
#define INNER_LEAD_SHARE 0.15f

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

static bounds widened(bounds box, v3 margin, v3 lead)
{
    return (bounds){v3_add(box.min, v3_min(lead, v3_negate(margin))),
                    v3_add(box.max, v3_max(lead, margin))};
}

static void fill_outer(const collide_scene *scene, collide_cache *cache, bounds needed)
{
    float share = 1.0f / (float)(1 << cache->halvings);
    cache->outer_box =
        widened(needed, v3_scale(OUTER_MARGIN_M, share), v3_scale(cache->lead, share));
    collector into = {{cache->outer, 0}, OUTER_BLOCKS * BLOCK_TRIANGLES};
    collect_scene(scene, cache->outer_box, &into);
    cache->outer_count = into.batch.count;
    cache->filled = !into.overflowed;
    if (into.overflowed && cache->halvings < HALVINGS_MAX)
        cache->halvings++;
    else if (cache->outer_count < into.capacity / 2 && cache->halvings > 0)
        cache->halvings--;
}

bool gather_into_cache(const collide_scene *scene, collide_cache *cache, bounds needed)
{
    if (!cache->filled || !bounds_enclose(cache->outer_box, needed))
        fill_outer(scene, cache, needed);
    if (!cache->filled)
        return false;
    bounds box = needed;
    /* In a fine mesh, the next triangle is too near for the box to last. */
    if (cache->inner_count > INNER_TRIANGLES)
        box = widened(needed, INNER_MARGIN_M, v3_scale(cache->lead, INNER_LEAD_SHARE));
    cache->inner_count = (uint16_t)SIMD_PICK(kernel_pick)(
        (triangle_batch){cache->outer, cache->outer_count}, &box, cache->inner);
    cache->inner_box =
        (bounds){v3_max(box.min, cache->outer_box.min), v3_min(box.max, cache->outer_box.max)};
    return true;
}
