#include "tests/support/test.h"

#include "common/base/memory.h"
#include "common/collide/query.h"
#include "common/level/loaded_level.h"
#include "common/math/random.h"
#include "server/import/collision/collision_mesh.h"
#include "server/import/collision/density.h"
#include "server/import/collision/hot_spots.h"
#include "tests/support/hard_levels.h"

#define STATED_ERROR_M 0.01f
enum { SAMPLES = 1500, LIGHT_CELL_TRIANGLES = 256 };

/* A level's own triangles, and those that collide once it has a collision mesh. */
typedef struct {
    level model;
    octree *drawn, *solid;
} baked;

static baked bake(level model)
{
    collision_mesh_add(&model, false);
    error_info error;
    assert_true(level_validate(&model, &error));
    return (baked){model, level_octree(&model, PART_DRAWN), level_octree(&model, PART_SOLID)};
}

static void baked_free(baked *b)
{
    octree_destroy(b->drawn);
    octree_destroy(b->solid);
    level_free(&b->model);
}

static v3 point_on(const level *model, const level_part *part, random_state *random)
{
    size_t chosen = part->first_triangle + random_below(random, part->triangle_count);
    const uint32_t *corners = model->indices + 3 * chosen;
    v3 edge =
        v3_lerp(model->positions[corners[0]], model->positions[corners[1]], random_unit(random));
    return v3_lerp(model->positions[corners[2]], edge, sqrtf(random_unit(random)));
}

static bool lies_within(const level *model, const level_part *part, const octree *other,
                        float error_m)
{
    random_state random = random_from_seed(5);
    for (int i = 0; i < SAMPLES; i++)
        if (collide_sphere_depth(&(collide_scene){other}, point_on(model, part, &random),
                                 error_m) == 0)
            return false;
    return true;
}

static bool agree_within(const baked *b, float error_m)
{
    assert_int_equal(b->model.part_count, 2);
    return lies_within(&b->model, &b->model.parts[0], b->solid, error_m) &&
           lies_within(&b->model, &b->model.parts[1], b->drawn, error_m);
}

static uint32_t densest(const octree *tree)
{
    density_map map = {tree, HOT_SPOT_TRIANGLES};
    uint32_t most = density_survey(&map);
    density_free(&map);
    return most;
}

static float ground_at(const octree *tree, float x, float z)
{
    collide_hit hit;
    return collide_ray(&(collide_scene){tree}, (v3){x, 2, z}, (v3){0, -5, 0}, &hit) ? hit.point.y
                                                                                    : -INFINITY;
}

TEST(every_hard_level_becomes_light_within_the_stated_error_and_has_no_hole)
{
    for (size_t kind = 0; hard_level_name(kind); kind++) {
        const char *name = hard_level_name(kind);
        baked b = bake(hard_level(kind, 0.15f));
        bool clutter = strcmp(name, "lawn") == 0 || strcmp(name, "gravel") == 0;
        if (densest(b.drawn) < HOT_SPOT_TRIANGLES || densest(b.solid) > LIGHT_CELL_TRIANGLES)
            fail_msg("%s: %u triangles in a cell became %u", name, densest(b.drawn),
                     densest(b.solid));
        if (clutter ? !lies_within(&b.model, &b.model.parts[1], b.drawn, STATED_ERROR_M)
                    : !agree_within(&b, STATED_ERROR_M))
            fail_msg("%s: the surface moved too far", name);
        random_state random = random_from_seed(kind);
        for (int i = 0; i < SAMPLES; i++) {
            float x = random_between(&random, -0.55f, 0.55f);
            if (ground_at(b.solid, x, random_between(&random, -0.55f, 0.55f)) < -0.2f)
                fail_msg("%s: there is a hole", name);
        }
        baked_free(&b);
    }
}

static void add_blades(triangle_soup *soup, float base_y, float height_m, int count)
{
    random_state random = random_from_seed(3);
    for (int i = 0; i < count; i++) {
        v3 root = {random_between(&random, -0.5f, 0.5f), base_y, 0};
        root.z = random_between(&random, -0.5f, 0.5f);
        v3 lean = {random_between(&random, -0.1f, 0.1f), height_m, 0};
        lean.z = random_between(&random, -0.1f, 0.1f);
        soup_add(soup, root, v3_add(root, (v3){0.007f, 0, 0.007f}), v3_add(root, lean));
    }
}

static triangle_soup yard(void)
{
    triangle_soup soup = {0};
    soup_add_grid(&soup, (v3){-3, 0, -3}, (v3){6, 0, 0}, (v3){0, 0, 6}, 1);
    return soup;
}

TEST(a_finely_cut_stair_keeps_its_shape_even_to_a_lip_of_3_mm)
{
    triangle_soup soup = yard();
    for (int i = 0; i < 5; i++) {
        v3 foot = {-1, 0.18f * (float)i, 0.3f * (float)i};
        v3 wide = {2, 0, 0}, lip = v3_add(foot, (v3){0, 0.183f, 0});
        soup_add_grid(&soup, foot, wide, (v3){0, 0.183f, 0}, 16);
        soup_add_grid(&soup, lip, wide, (v3){0, -0.003f, 0.02f}, 16);
        soup_add_grid(&soup, v3_add(lip, (v3){0, -0.003f, 0.02f}), wide, (v3){0, 0, 0.28f}, 16);
    }
    baked b = bake(soup_finish(&soup));
    assert_true(octree_triangle_count(b.solid) < octree_triangle_count(b.drawn) / 40);
    assert_true(agree_within(&b, 0.0003f));
    baked_free(&b);
}

TEST(a_doorstep_a_gap_and_a_thin_wall_in_a_scan_all_stay)
{
    enum { CELLS = 100 };
    static v3 points[CELLS + 1][CELLS + 1];
    random_state random = random_from_seed(2);
    triangle_soup soup = {0};
    for (int i = 0; i <= CELLS; i++)
        for (int k = 0; k <= CELLS; k++)
            points[i][k] = (v3){0.012f * (float)i,
                                (i == 20 || i == 21 ? 0.025f : 0) + (i == 50 ? 0.5f : 0) +
                                    random_between(&random, 0, 0.002f),
                                0.012f * (float)k};
    for (int i = 0; i < CELLS; i++)
        for (int k = 0; k < CELLS; k++)
            if (i < 70 || i > 73 || k < 30 || k > 60)
                soup_add_quad(&soup, points[i][k], points[i][k + 1], points[i + 1][k + 1],
                              points[i + 1][k]);
    baked b = bake(soup_finish(&soup));
    assert_true(octree_triangle_count(b.solid) < 400);
    assert_true(agree_within(&b, STATED_ERROR_M));
    assert_true(ground_at(b.solid, 0.246f, 0.6f) > 0.015f);
    assert_true(ground_at(b.solid, 0.864f, 0.5f) == -INFINITY);
    baked_free(&b);
}

TEST(slats_above_a_lawn_and_grass_with_no_ground_stay_solid)
{
    triangle_soup soup = yard();
    add_blades(&soup, 0, 0.1f, 2000);
    for (int i = 0; i < 10; i++)
        soup_add_grid(&soup, (v3){0.04f * (float)i, 0.2f, 0}, (v3){0.02f, 0, 0}, (v3){0, 0, 0.3f},
                      1);
    baked b = bake(soup_finish(&soup));
    assert_in_range(octree_triangle_count(b.solid), 2 + 20, 64);
    assert_float_equal(ground_at(b.solid, 0.05f, 0.1f), 0.2f, 1e-5f);
    baked_free(&b);

    soup = yard();
    add_blades(&soup, -1, 0.1f, 2000);
    b = bake(soup_finish(&soup));
    assert_true(lies_within(&b.model, &b.model.parts[0], b.solid, STATED_ERROR_M));
    baked_free(&b);
}

TEST(a_thicket_stays_solid_and_is_a_hot_spot)
{
    triangle_soup soup = yard();
    add_blades(&soup, 0, 0.6f, 5000);
    baked b = bake(soup_finish(&soup));
    assert_true(lies_within(&b.model, &b.model.parts[0], b.solid, STATED_ERROR_M));
    hot_spots_find(&b.model);
    assert_int_equal(b.model.hot_spot_count, 1);
    assert_true(v3_within(b.model.hot_spots[0], 0.7f));
    baked_free(&b);
}

TEST(worse_places_out_of_reach_do_not_crowd_out_a_hot_spot)
{
    triangle_soup soup = yard();
    for (int i = 0; i <= LEVEL_HOT_SPOTS_MAX; i++)
        soup_add_grid(&soup, (v3){0, 1 + 8 * (float)i, 0}, (v3){0.2f, 0, 0}, (v3){0, 0, 0.2f},
                      i ? 26 : 24);
    level model = soup_finish(&soup);
    model.spawn_count = 1;
    model.spawns = memory_copy(&(level_spawn){{0.6f, 0, 0.6f}}, sizeof(level_spawn));
    hot_spots_find(&model);
    assert_int_equal(model.hot_spot_count, 1);
    check_near(model.hot_spots[0].y, 1, 0.01);
    level_free(&model);
}

static level bowl_of(int rings)
{
    triangle_soup soup = {0};
    soup_add_grid(&soup, (v3){-0.3f, 0, -0.3f}, (v3){0.6f, 0, 0}, (v3){0, 0, 0.6f}, rings);
    level model = soup_finish(&soup);
    for (v3 *p = model.positions; p < model.positions + model.vertex_count; p++)
        p->y = 2 * (p->x * p->x + p->z * p->z);
    model.bowl_count = 1;
    model.bowls = memory_copy(
        &(bowl_site){
            .kind = BOWL_LEVEL, .origin = {0, 0.36f, 0}, .radius_m = 0.43f, .depth_m = 0.36f},
        sizeof(bowl_site));
    return model;
}

TEST(a_dense_bowl_stays_within_half_a_millimetre_and_a_light_one_as_it_is)
{
    baked b = bake(bowl_of(120));
    assert_true(octree_triangle_count(b.solid) < octree_triangle_count(b.drawn) / 5);
    assert_true(agree_within(&b, 0.0005f));
    baked_free(&b);
    b = bake(bowl_of(30));
    assert_int_equal(b.model.part_count, 1);
    baked_free(&b);
}

TEST(a_light_level_is_left_alone)
{
    triangle_soup soup = {0};
    soup_add_grid(&soup, (v3){0}, (v3){30, 0, 0}, (v3){0, 0, 30}, 60);
    baked b = bake(soup_finish(&soup));
    assert_true(b.model.part_count == 1 && b.model.parts[0].flags == PART_ORDINARY);
    baked_free(&b);
}

TEST(format_1_collides_alike_and_the_exact_mesh_can_be_had_back)
{
    baked b = bake(hard_level(0, 0.1f));
    uint32_t drawn = octree_triangle_count(b.drawn);
    assert_int_equal(level_triangles(&b.model), drawn);
    byte_buffer file = {0};
    error_info error;
    assert_true(level_write_format_1(&b.model, &file, &error));
    loaded_level *old = loaded_level_create(&file, LEVEL_DRAWN, &error);
    assert_int_equal(octree_triangle_count(old->solid), octree_triangle_count(b.solid));
    assert_int_equal(octree_triangle_count(old->camera), octree_triangle_count(b.solid));
    assert_int_equal(level_triangles_in_role(&old->contents, PART_DRAWN), drawn);
    loaded_level_release(old);

    collision_mesh_remove(&b.model);
    assert_true(level_validate(&b.model, &error));
    assert_int_equal(level_triangles_in_role(&b.model, PART_SOLID), drawn);
    baked_free(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hard_level_becomes_light_within_the_stated_error_and_has_no_hole),
        cmocka_unit_test(a_finely_cut_stair_keeps_its_shape_even_to_a_lip_of_3_mm),
        cmocka_unit_test(a_doorstep_a_gap_and_a_thin_wall_in_a_scan_all_stay),
        cmocka_unit_test(slats_above_a_lawn_and_grass_with_no_ground_stay_solid),
        cmocka_unit_test(a_thicket_stays_solid_and_is_a_hot_spot),
        cmocka_unit_test(worse_places_out_of_reach_do_not_crowd_out_a_hot_spot),
        cmocka_unit_test(a_dense_bowl_stays_within_half_a_millimetre_and_a_light_one_as_it_is),
        cmocka_unit_test(a_light_level_is_left_alone),
        cmocka_unit_test(format_1_collides_alike_and_the_exact_mesh_can_be_had_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
