#include "common/collide/kernels.h"

/* Covers the rounding of a place 8 km out. */
#define BOX_SLACK_M 0.002f

static inline bounds swept_bounds(const capsule *body, float lowest, float highest)
{
    float reach = body->radius + BOX_SLACK_M;
    v3 low = {body->feet.x - reach, lowest - BOX_SLACK_M, body->feet.z - reach};
    v3 high = {body->feet.x + reach, highest + body->height + BOX_SLACK_M, body->feet.z + reach};
    return (bounds){v3_add(body->origin, low), v3_add(body->origin, high)};
}

typedef struct {
    bounds box;
    const column_query *query;
    column *best;
} column_search;

static void search_column(void *context, triangle_batch batch)
{
    column_search *search = context;
    SIMD_PICK(kernel_column)(batch, &search->box, search->query, search->best);
}

void capsule_column(const collide_scene *scene, collide_cache *cache, const column_query *query,
                    column *found)
{
    column_search search = {swept_bounds(&query->body, query->lowest, query->highest), query,
                            found};
    *found = (column){-COLUMN_OPEN, COLUMN_OPEN, {0, 1, 0}, false};
    gather_near(scene, cache, &search.box, search_column, &search);
    /* Down there it may have missed something higher. */
    if (found->ground_y < query->lowest)
        *found = (column){-COLUMN_OPEN, found->ceiling_y, {0, 1, 0}, false};
}

typedef struct {
    bounds box;
    const capsule *body;
    float above_y;
    capsule_touch *best;
} touch_search;

static void search_deepest(void *context, triangle_batch batch)
{
    touch_search *search = context;
    SIMD_PICK(kernel_deepest)(batch, &search->box, search->body, search->above_y, search->best);
}

bool capsule_deepest(const collide_scene *scene, collide_cache *cache, const capsule *body,
                     float above_y, capsule_touch *touch)
{
    touch_search search = {swept_bounds(body, body->feet.y, body->feet.y), body, above_y, touch};
    *touch = (capsule_touch){.depth = -CAPSULE_GRAZE_M};
    gather_near(scene, cache, &search.box, search_deepest, &search);
    return touch->depth > -CAPSULE_GRAZE_M;
}

capsule_touch capsule_against(const capsule *body, const triangle *shape)
{
    triangle_block block;
    triangle_batch batch = {&block, 0};
    batch_add(&batch, shape);
    batch_pad(batch);
    capsule_touch touch = {.depth = -COLUMN_OPEN};
    bounds everywhere = bounds_grow((bounds){0}, COLUMN_OPEN);
    search_deepest(&(touch_search){everywhere, body, -COLUMN_OPEN, &touch}, batch);
    return touch;
}
