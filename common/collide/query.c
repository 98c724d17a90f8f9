#include "common/collide/kernels.h"
#include "common/collide/octree_layout.h"

typedef struct {
    basis frame;
    float radius, length;
    cast_touch best;
} cast;

static basis basis_against(v3 origin, v3 direction)
{
    v3 y = v3_negate(direction);
    v3 across = abs_f(y.z) < 0.7f ? (v3){0, 0, 1} : (v3){1, 0, 0};
    v3 x = v3_unit_or(v3_cross(y, across), across);
    return (basis){origin, x, y, v3_cross(x, y)};
}

static float cast_at_leaf(void *context, const octree *tree, octree_child leaf)
{
    cast *sweep = context;
    triangle_block blocks[OCTREE_LEAF_TRIANGLES / BLOCK_TRIANGLES];
    triangle_batch batch = {blocks, 0};
    for (uint32_t i = 0; i < leaf.triangles; i++) {
        triangle shape = octree_leaf_triangle(tree, leaf, i);
        batch_add(&batch, &shape);
    }
    batch_pad(batch);
    SIMD_PICK(kernel_cast)(batch, &sweep->frame, sweep->radius, &sweep->best);
    return min_f(sweep->best.distance / sweep->length, 1);
}

static void cast_at_tree(cast *sweep, const octree *tree, v3 from, v3 motion)
{
    sweep->frame.origin = from;
    if (tree && tree->triangle_count > 0)
        SIMD_PICK(octree_walk_path)(tree, from, sweep->radius, motion, cast_at_leaf, sweep);
}

static bool first_hit(const collide_scene *scene, v3 from, float radius, v3 motion,
                      collide_hit *hit)
{
    float length = v3_length(motion);
    if (!(length > 1e-12f))
        return false;
    cast sweep = {basis_against(from, v3_scale(motion, 1 / length)), radius, length, {COLUMN_OPEN}};
    cast_at_tree(&sweep, scene->level, from, motion);
    v3 to = v3_add(from, motion);
    bounds path = bounds_grow((bounds){v3_min(from, to), v3_max(from, to)}, radius);
    for (uint32_t i = 0; i < scene->prop_count; i++)
        if (prop_near(&scene->props[i], path))
            cast_at_tree(&sweep, scene->props[i].tree, v3_sub(from, scene->props[i].origin),
                         motion);
    if (sweep.best.distance > length)
        return false;

    v3 local = sweep.best.normal;
    v3 normal = v3_add_scaled(v3_scale(sweep.frame.x, local.x), sweep.frame.y, local.y);
    hit->normal = v3_unit_or(v3_add_scaled(normal, sweep.frame.z, local.z), sweep.frame.y);
    hit->fraction = sweep.best.distance / length;
    hit->point = v3_add(from, v3_add_scaled(v3_scale(motion, hit->fraction), hit->normal, -radius));
    return true;
}

bool collide_ray(const collide_scene *scene, v3 from, v3 motion, collide_hit *hit)
{
    return first_hit(scene, from, 0, motion, hit);
}

static bool sphere_touch(const collide_scene *scene, v3 centre, float radius, capsule_touch *touch)
{
    capsule ball = {centre, {0, -radius, 0}, radius, 2 * radius};
    return capsule_deepest(scene, NULL, &ball, -COLUMN_OPEN, touch) && touch->depth > 0;
}

bool collide_sphere_cast(const collide_scene *scene, v3 from, float radius, v3 motion,
                         collide_hit *hit)
{
    capsule_touch touch;
    if (!sphere_touch(scene, from, radius, &touch))
        return first_hit(scene, from, radius, motion, hit);
    *hit = (collide_hit){0, v3_add_scaled(from, touch.normal, touch.depth - radius), touch.normal};
    return true;
}

float collide_sphere_depth(const collide_scene *scene, v3 centre, float radius)
{
    capsule_touch touch;
    return sphere_touch(scene, centre, radius, &touch) ? touch.depth : 0;
}

float collide_capsule_depth(const collide_scene *scene, v3 feet, float radius, float height)
{
    capsule body = {feet, {0, 0, 0}, radius, height};
    capsule_touch touch;
    return capsule_deepest(scene, NULL, &body, -COLUMN_OPEN, &touch) ? max_f(touch.depth, 0) : 0;
}

typedef struct {
    basis frame;
    v3 half_size;
    bool overlaps;
} box_search;

static void search_box(void *context, triangle_batch batch)
{
    box_search *search = context;
    search->overlaps =
        search->overlaps || SIMD_PICK(kernel_box)(batch, &search->frame, search->half_size);
}

static v3 absolute(v3 a)
{
    return v3_max(a, v3_negate(a));
}

bool collide_box_overlaps(const collide_scene *scene, v3 centre, quat rotation, v3 half_size)
{
    basis frame = {centre, quat_rotate(rotation, (v3){1, 0, 0}),
                   quat_rotate(rotation, (v3){0, 1, 0}), quat_rotate(rotation, (v3){0, 0, 1})};
    v3 reach = v3_scale(absolute(frame.x), half_size.x);
    reach = v3_add_scaled(reach, absolute(frame.y), half_size.y);
    reach = v3_add_scaled(reach, absolute(frame.z), half_size.z);
    box_search search = {frame, half_size, false};
    gather_batches(scene, (bounds){v3_sub(centre, reach), v3_add(centre, reach)}, search_box,
                   &search);
    return search.overlaps;
}
