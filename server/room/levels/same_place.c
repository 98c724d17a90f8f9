#include "server/room/levels/same_place.h"

#include "common/base/memory.h"

/* Of the extent's diagonal, that either of its corners may move. */
#define SAME_FILE_CHANGE_MOST 0.5f
#define OTHER_FILE_CHANGE_MOST 0.05f

static bool fitted_alike(const level_fit *a, const level_fit *b)
{
    return a->scale == b->scale && a->up == b->up && a->has_start == b->has_start &&
           (!a->has_start || v3_distance(a->start, b->start) == 0);
}

static bool extents_alike(bounds a, bounds b, float change_most)
{
    float slack_m = change_most * max_f(v3_distance(a.min, a.max), v3_distance(b.min, b.max));
    return v3_distance(a.min, b.min) <= slack_m && v3_distance(a.max, b.max) <= slack_m;
}

/* Many downloads are called scene.gltf, so a name alone does not settle it. */
bool same_place(const loaded_level *before, const upload_source *before_source,
                const loaded_level *after, const upload_source *after_source)
{
    if (before_source->name[0] && strcmp(before_source->name, after_source->name) == 0)
        return fitted_alike(&before_source->fit, &after_source->fit) &&
               extents_alike(before->extent, after->extent, SAME_FILE_CHANGE_MOST);
    uint64_t had = level_triangles(&before->contents), has = level_triangles(&after->contents);
    return MAX(had, has) <= 2 * MIN(had, has) &&
           extents_alike(before->extent, after->extent, OTHER_FILE_CHANGE_MOST);
}
