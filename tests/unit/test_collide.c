/* The octree and its queries, against brute force and at every SIMD width. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/math/simd.h"
#include "tests/support/course.h"
#include "tests/support/test.h"

enum { SCENES = 12, QUERIES = 150 };
#define TOLERANCE_M 2e-4

static v3 random_point(random_state *random, float reach)
{
    v3 point;
    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);
    return point;
}

static v3 on_grid(v3 point)
{
    return (v3){roundf(point.x), roundf(point.y), roundf(point.z)};
}

/* Odd seeds put corners on a grid: faces on cell boundaries, upright, doubled and flattened. */
static course random_soup(random_state *random, int seed)
{
    course c = {0};
    for (int i = 0; i < 1 + seed * 40; i++) {
        v3 centre = random_point(random, 7), corners[3];
        float size = i % 50 == 0 ? 20 : i % 3 == 0 ? 0.05f : 1;
        for (int k = 0; k < 3; k++) {
            corners[k] = v3_add(centre, random_point(random, size));
            corners[k] = seed % 2 ? on_grid(corners[k]) : corners[k];
        }
        course_triangle(&c, corners[0], corners[1], corners[2]);
    }
    return c;
}

typedef void scene_test(const course *c, const collide_scene *scene, random_state *random);

/* Every third scene is split between a level and a prop. */
static void on_random_scenes(scene_test *test)
{
    for (int seed = 0; seed < SCENES; seed++) {
        random_state random = random_from_seed((uint64_t)seed);
        course c = random_soup(&random, seed);
        course in_level = {c.triangles, seed % 3 == 2 ? c.count / 2 : c.count};
        course in_prop = {c.triangles + in_level.count, c.count - in_level.count};
        placement moved = {.shift = {-3, 1, 2}};
        octree *level = course_octree(&in_level), *prop = placement_octree(&moved, &in_prop);
        collide_prop placed = course_prop(prop, v3_negate(moved.shift));
        for (int i = 0; i < QUERIES; i++)
            test(&c, &(collide_scene){level, .props = &placed, .prop_count = 1}, &random);
        octree_destroy(level);
        octree_destroy(prop);
        course_free(&c);
    }
}

static double nearest(const course *c, v3 from, v3 motion)
{
    double least = INFINITY;
    for (size_t i = 0; i < c->count; i++)
        least = fmin(least, reference_segment_distance(&c->triangles[i], from, motion));
    return least;
}

static void compare_depths(const course *c, const collide_scene *scene, random_state *random)
{
    v3 at = random_point(random, 8);
    float radius = random_between(random, 0.05f, 1), length = random_between(random, 0, 2);
    check_near(collide_sphere_depth(scene, at, radius), fmax(radius - nearest(c, at, (v3){0}), 0),
               TOLERANCE_M);
    check_near(
        collide_capsule_depth(scene, (v3){at.x, at.y - radius, at.z}, radius, length + 2 * radius),
        fmax(radius - nearest(c, at, (v3){0, length, 0}), 0), TOLERANCE_M);
}

TEST(depths_equal_brute_force)
{
    on_random_scenes(compare_depths);
}

static v3 random_motion(random_state *random)
{
    v3 motion = random_point(random, 9);
    uint32_t kind = random_below(random, 6);
    return kind == 0 ? (v3){0, motion.y, 0} : kind == 1 ? (v3){motion.x, 0, 0} : motion;
}

static void compare_rays(const course *c, const collide_scene *scene, random_state *random)
{
    v3 from = random_point(random, 8), motion = random_motion(random);
    double first = 2;
    for (size_t i = 0; i < c->count; i++) {
        double fraction = reference_crossing(&c->triangles[i], from, motion);
        first = fraction >= 0 ? fmin(first, fraction) : first;
    }
    collide_hit hit;
    if (!collide_ray(scene, from, motion, &hit)) {
        check_near(first, 2, 0);
        return;
    }
    check_near(hit.fraction, first, TOLERANCE_M);
    check_near(nearest(c, hit.point, (v3){0}), 0, TOLERANCE_M);
    check(v3_dot(hit.normal, motion) < 0, "the normal faces away");
}

TEST(rays_equal_brute_force)
{
    on_random_scenes(compare_rays);
}

static void compare_casts(const course *c, const collide_scene *scene, random_state *random)
{
    v3 from = random_point(random, 8), motion = random_motion(random);
    float radius = random_between(random, 0.02f, 0.6f);
    collide_hit hit = {.fraction = 1};
    bool touched = collide_sphere_cast(scene, from, radius, motion, &hit);
    if (hit.fraction == 0) {
        check(nearest(c, from, (v3){0}) < radius + TOLERANCE_M, "it did not start in contact");
        return;
    }
    check(nearest(c, from, v3_scale(motion, hit.fraction)) > radius - TOLERANCE_M,
          "it passed something");
    if (touched) {
        check_near(nearest(c, hit.point, (v3){0}), 0, TOLERANCE_M);
        check_near(v3_distance(hit.point, v3_add_scaled(from, motion, hit.fraction)), radius,
                   TOLERANCE_M);
    }
}

TEST(sphere_casts_stop_at_the_first_touch)
{
    on_random_scenes(compare_casts);
}

static void compare_columns(const course *c, const collide_scene *scene, random_state *random)
{
    v3 feet = random_point(random, 8), centre = {feet.x, feet.y + 0.3f, feet.z};
    if (nearest(c, centre, (v3){0, 1, 0}) < 0.3f)
        return;
    column found;
    capsule_column(scene, NULL, &(column_query){{feet, {0}, 0.3f, 1.6f}, -50, 0}, &found);
    float drop = fmaxf(found.ground_y, -50);
    double gap = nearest(c, v3_add(centre, (v3){0, drop, 0}), (v3){0, 1 - drop, 0}) - 0.3;
    check(gap > -TOLERANCE_M && (drop == -50 || gap < TOLERANCE_M), "it stops %g from the ground",
          gap);
}

TEST(a_column_ends_on_the_ground)
{
    on_random_scenes(compare_columns);
}

/* Clips the triangle by each side of the box, and sees whether anything is left. */
static bool reference_box_overlaps(const course *c, v3 centre, quat rotation, v3 half_size)
{
    for (size_t i = 0; i < c->count; i++) {
        v3 polygon[16] = {c->triangles[i].a, c->triangles[i].b, c->triangles[i].c}, kept[16];
        int count = 3;
        for (int side = 0; side < 6; side++) {
            v3 axis = {side % 3 == 0, side % 3 == 1, side % 3 == 2};
            v3 out = v3_scale(quat_rotate(rotation, axis), side < 3 ? 1 : -1);
            int kept_count = 0;
            for (int k = 0; k < count; k++) {
                v3 p = polygon[k], q = polygon[(k + 1) % count];
                float dp = v3_dot(v3_sub(p, centre), out) - v3_dot(half_size, axis);
                float dq = v3_dot(v3_sub(q, centre), out) - v3_dot(half_size, axis);
                if (dp <= 0)
                    kept[kept_count++] = p;
                if ((dp <= 0) != (dq <= 0))
                    kept[kept_count++] = v3_lerp(p, q, dp / (dp - dq));
            }
            count = kept_count;
            memcpy(polygon, kept, (size_t)count * sizeof *kept);
        }
        if (count > 0)
            return true;
    }
    return false;
}

static void compare_boxes(const course *c, const collide_scene *scene, random_state *random)
{
    v3 centre = random_point(random, 8), axis = random_point(random, 1);
    v3 half_size = v3_add(random_point(random, 0.4f), (v3){0.5f, 0.5f, 0.5f});
    quat rotation = quat_unit((quat){axis.x, axis.y, axis.z, 0.5f});
    bool overlaps = collide_box_overlaps(scene, centre, rotation, half_size);
    assert_int_equal(overlaps,
                     reference_box_overlaps(c, centre, rotation,
                                            v3_scale(half_size, overlaps ? 1.001f : 0.999f)));
}

TEST(boxes_equal_brute_force)
{
    on_random_scenes(compare_boxes);
}

static void compare_widths(const course *c, const collide_scene *scene, random_state *random)
{
    (void)c;
    v3 from = random_point(random, 8), motion = random_motion(random);
    struct {
        collide_hit ray, sphere;
        float depth;
        uint32_t overlaps;
    } results[SIMD_LANES_MAX + 1] = {0};
    uint32_t usual = simd_width();
    for (uint32_t width = 1; width <= SIMD_LANES_MAX; width++) {
        if (!simd_select(width))
            continue;
        collide_ray(scene, from, motion, &results[width].ray);
        collide_sphere_cast(scene, from, 0.3f, motion, &results[width].sphere);
        results[width].depth = collide_capsule_depth(scene, from, 0.5f, 2);
        results[width].overlaps =
            collide_box_overlaps(scene, from, QUAT_IDENTITY, (v3){0.5f, 1, 0.2f});
        assert_memory_equal(&results[width], &results[1], sizeof results[1]);
    }
    simd_select(usual);
}

TEST(every_width_gives_the_same_bits)
{
    on_random_scenes(compare_widths);
}

typedef struct {
    uint32_t count, next_id;
    double sum;
} tally;

static bool count_triangle(void *context, uint32_t id, const triangle *shape)
{
    tally *seen = context;
    assert_true(id >= seen->next_id);
    seen->next_id = id + 1;
    seen->count++;
    seen->sum += shape->a.x + 3.0 * shape->b.y + 7.0 * shape->c.z;
    return true;
}

static void compare_visit(const course *c, const octree *tree, bounds box)
{
    tally seen = {0}, expected = {0};
    octree_visit_triangles(tree, box, count_triangle, &seen);
    for (uint32_t i = 0; i < c->count; i++) {
        const triangle *t = &c->triangles[i];
        if (bounds_overlap(bounds_include(bounds_include((bounds){t->a, t->a}, t->b), t->c), box))
            count_triangle(&expected, i, t);
    }
    assert_int_equal(seen.count, expected.count);
    check_near(seen.sum, expected.sum, 1e-3);
}

static void compare_visits(const course *c, const collide_scene *scene, random_state *random)
{
    v3 corner = on_grid(random_point(random, 8));
    bounds box = bounds_grow((bounds){corner, corner}, (float)random_below(random, 4));
    compare_visit(&(course){c->triangles, octree_triangle_count(scene->level)}, scene->level, box);
}

TEST(a_box_visits_exactly_the_triangles_in_it)
{
    on_random_scenes(compare_visits);
}

TEST(a_ray_does_not_slip_between_neighbours)
{
    course c = {0};
    for (int i = 0; i < 64; i++)
        course_triangle(&c, (v3){100, 3, 50},
                        v3_add((v3){100, 2, 50}, heading_direction((uint16_t)(i * 1024))),
                        v3_add((v3){100, 2, 50}, heading_direction((uint16_t)(i * 1024 + 1024))));
    octree *tree = course_octree(&c);
    random_state random = random_from_seed(1);
    for (int i = 0; i < 2000; i++) {
        const triangle *t = &c.triangles[i % 64];
        v3 target = v3_lerp(t->a, t->b, (float)(i % 10) / 10),
           from = v3_add((v3){100, 40, 50}, random_point(&random, 9));
        collide_hit hit;
        assert_true(
            collide_ray(&(collide_scene){tree}, from, v3_scale(v3_sub(target, from), 2), &hit));
    }
    octree_destroy(tree);
    course_free(&c);
}

static void note_depth(void *context, bounds cell, uint32_t depth)
{
    (void)cell;
    *(uint32_t *)context = MAX(*(uint32_t *)context, depth);
}

TEST(no_shape_makes_the_tree_large_or_deep)
{
    enum { COUNT = 20000 };
    for (int shape = 0; shape < 4; shape++) {
        random_state random = random_from_seed(2);
        course c = {0};
        for (int i = 0; i < COUNT; i++) {
            v3 a = random_point(&random, 50), b = random_point(&random, 50);
            float shrink = ldexpf(1, -(i % 120));
            if (shape == 0) /* meeting at a point */
                course_triangle(&c, (v3){0}, a, b);
            else if (shape == 1) /* all the same */
                course_triangle(&c, (v3){0}, (v3){1, 0, 0}, (v3){0, 0, 1});
            else if (shape == 2) /* ever smaller */
                course_triangle(&c, v3_scale(a, shrink), v3_scale(b, shrink), (v3){0});
            else /* with no corner in common */
                course_triangle(&c, a, v3_add_scaled(a, b, 0.01f), v3_add(a, (v3){0, 0.1f, 0}));
        }
        octree *tree = course_octree(&c);
        uint32_t depth = 0;
        octree_visit_cells(tree, octree_bounds(tree), note_depth, &depth);
        check(octree_bytes(tree) <= 48 * COUNT && depth < 32,
              "shape %d: %zu bytes a triangle, %u deep", shape, octree_bytes(tree) / COUNT, depth);
        compare_visit(&c, tree, bounds_grow((bounds){0}, INFINITY));
        octree_destroy(tree);
        course_free(&c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depths_equal_brute_force),
        cmocka_unit_test(rays_equal_brute_force),
        cmocka_unit_test(sphere_casts_stop_at_the_first_touch),
        cmocka_unit_test(a_column_ends_on_the_ground),
        cmocka_unit_test(boxes_equal_brute_force),
        cmocka_unit_test(every_width_gives_the_same_bits),
        cmocka_unit_test(a_box_visits_exactly_the_triangles_in_it),
        cmocka_unit_test(a_ray_does_not_slip_between_neighbours),
        cmocka_unit_test(no_shape_makes_the_tree_large_or_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
