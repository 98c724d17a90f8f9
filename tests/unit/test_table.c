/* Measuring bowls, and the built-in table. */
#include "common/base/memory.h"
#include "tests/support/dice_rig.h"
#include "tests/support/test.h"

static const float sizes[] = {0.016f, 0.05f, 0.2f};

static bowl_site measured(rig_mesh mesh)
{
    dice_rig rig = rig_with_bowl(dice_config_default(), mesh);
    bowl_site site = rig.site;
    rig_close(&rig);
    return site;
}

static void check_site(bowl_site site, v3 origin, float radius, float depth)
{
    assert_true(site.kind == BOWL_LEVEL && bowl_site_valid(&site));
    check_near(v3_distance(site.origin, origin), 0, 0.002);
    check_near(site.radius_m, radius, 0.002);
    check_near(site.depth_m, depth, 0.002);
}

TEST(a_foot_and_a_saucer_are_not_part_of_the_hollow)
{
    const rig_ring rings[] = {{0, 0},        {0.2f, 0},     {0.3f, 0.2f},  {0.31f, 0.2f},
                              {0.2f, -0.1f}, {0.5f, -0.1f}, {0.6f, -0.05f}};
    rig_mesh mesh = {0};
    rig_add_turned(&mesh, rings, COUNT_OF(rings), 24);
    rig_move(&mesh, (v3){4000, 7, -4000});
    check_site(measured(mesh), (v3){4000, 7.2f, -4000}, 0.31f, 0.2f);
}

TEST(a_tall_handle_is_not_the_rim)
{
    rig_mesh mesh = {0};
    rig_add_bowl(&mesh, 0.2f, 0.3f, 0.2f, 4, 24);
    rig_add_quad(&mesh, (v3){0.29f, 0.15f, -0.02f}, (v3){0.29f, 0.15f, 0.02f},
                 (v3){0.29f, 0.5f, 0.02f}, (v3){0.29f, 0.5f, -0.02f});
    check_site(measured(mesh), (v3){0, 0.2f, 0}, 0.3f, 0.2f);
}

TEST(what_has_no_width_is_no_bowl)
{
    const v3 wall[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    bowl_site site;
    assert_false(bowl_measure(wall, (uint32_t[]){0, 1, 2}, 1, &site));
    assert_false(bowl_measure(NULL, NULL, 0, &site));
    assert_true(bowl_site_valid(&(bowl_site){0}));
    assert_false(bowl_site_valid(&(bowl_site){BOWL_LEVEL, {0, NAN, 0}, 1, 1}));
    assert_false(bowl_site_valid(&(bowl_site){BOWL_TABLE, {0}, 0, 1}));
    assert_false(bowl_site_valid(&(bowl_site){BOWL_KIND_COUNT, {0}, 1, 1}));
}

TEST(the_table_that_is_drawn_is_the_one_that_dice_meet)
{
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        table_prop *table = table_create(sizes[s], BOWL_TABLE);
        level model = table_model(sizes[s], BOWL_TABLE);
        octree *drawn =
            octree_build(model.positions, model.vertex_count, model.indices, model.triangle_count);
        check_near(octree_bounds(drawn).min.y, -table->rim_height_m, 1e-5);
        check_near(octree_bounds(drawn).max.x, table->radius_m, 1e-5);
        assert_true(table->rim_height_m > 0.8f && table->rim_height_m < 1.2f);

        for (int i = 0; i < 90; i++) {
            v3 from = {table->radius_m * (float)i / 100, 1, 0}, down = {0, -4, 0};
            collide_hit seen, met;
            assert_true(collide_ray(&(collide_scene){drawn}, from, down, &seen));
            assert_true(collide_ray(&(collide_scene){table->for_dice}, from, down, &met));
            check_near(seen.point.y, met.point.y, sizes[s] / 100);
            if (i == 0)
                check_near(met.point.y, -table->bowl_depth_m, 1e-5);
        }
        octree_destroy(drawn);
        level_free(&model);
        table_destroy(table);
    }
}

TEST(the_model_faces_the_way_its_normals_do)
{
    level model = table_model(0.05f, BOWL_TABLE);
    for (uint32_t i = 0; i < 3 * model.triangle_count; i += 3) {
        const uint32_t *at = &model.indices[i];
        v3 a = model.positions[at[0]], b = model.positions[at[1]], c = model.positions[at[2]];
        const int8_t *normal = model.normals[at[0]];
        assert_true(v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, a)),
                           (v3){normal[0], normal[1], normal[2]}) > 0);
    }
    assert_true(model.normals[0][1] > 120);
    level_free(&model);
}

TEST(the_fence_has_nowhere_to_stand)
{
    table_prop *table = table_create(0.05f, BOWL_TABLE);
    bowl_site site = table_site(table, (v3){5, 2, -3});
    collide_prop fence = table_fence_prop(table, &site, NULL);
    collide_scene scene = {.props = &fence, .prop_count = 1};
    collide_hit hit;
    for (int i = 1; i < 10; i++) {
        v3 from = {5 + table->radius_m * (float)i / 10, 20, -3};
        assert_true(collide_ray(&scene, from, (v3){0, -18, 0}, &hit));
        assert_true(hit.normal.y < cos(75 * M_PI / 180));
    }
    assert_true(collide_ray(&scene, (v3){9, 2.05f, -3}, (v3){-4, 0, 0}, &hit));
    check_near(hit.point.x, 5 + table->radius_m, 0.01);
    table_destroy(table);
}

TEST(indoors_the_fence_stays_under_the_floor_above)
{
    table_prop *table = table_create(0.05f, BOWL_TABLE);
    bowl_site site = table_site(table, (v3){0});
    /* A whole storey, and a gallery that covers less than half of the table. */
    const float west_edges[] = {-9, 0.1f};
    for (size_t i = 0; i < COUNT_OF(west_edges); i++) {
        float west = west_edges[i], y = 2.5f;
        rig_mesh mesh = {0};
        rig_add_quad(&mesh, (v3){west, y, -9}, (v3){west, y, 9}, (v3){9, y, 9}, (v3){9, y, -9});
        octree *upstairs = rig_build_tree(&mesh);
        collide_prop fence = table_fence_prop(table, &site, upstairs);
        collide_scene scene = {upstairs, .props = &fence, .prop_count = 1};
        collide_hit hit;
        assert_false(collide_ray(&scene, (v3){0.2f, y + 0.01f, -5}, (v3){0, 0, 10}, &hit));
        assert_false(table_encloses(table, &site, upstairs, (v3){0.2f, y, 0}, 1.8f));
        assert_true(table_encloses(table, &site, upstairs, (v3){0.2f, 0, 0}, 1.8f));
        assert_true(collide_ray(&scene, (v3){0.5f, y - 0.1f, 0.01f}, (v3){0, -2, 0}, &hit));
        assert_true(hit.normal.y < cos(54 * M_PI / 180));
        octree_destroy(upstairs);
        free(mesh.points);
    }
    table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_and_a_saucer_are_not_part_of_the_hollow),
        cmocka_unit_test(a_tall_handle_is_not_the_rim),
        cmocka_unit_test(what_has_no_width_is_no_bowl),
        cmocka_unit_test(the_table_that_is_drawn_is_the_one_that_dice_meet),
        cmocka_unit_test(the_model_faces_the_way_its_normals_do),
        cmocka_unit_test(the_fence_has_nowhere_to_stand),
        cmocka_unit_test(indoors_the_fence_stays_under_the_floor_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
