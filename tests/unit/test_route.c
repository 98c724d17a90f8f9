#include "client/ctl/route.h"
#include "tests/support/dice_rig.h"
#include "tests/support/test.h"

static void add_floor(rig_mesh *mesh, float x0, float x1, float z0, float z1, float y)
{
    rig_add_quad(mesh, (v3){x0, y, z0}, (v3){x0, y, z1}, (v3){x1, y, z1}, (v3){x1, y, z0});
}

static void add_wall(rig_mesh *mesh, float x, float z0, float z1, float top)
{
    rig_add_quad(mesh, (v3){x, 0, z0}, (v3){x, 0, z1}, (v3){x, top, z1}, (v3){x, top, z0});
}

/* From x = -8 on a square floor, to a bowl at x = 8. Frees the mesh. */
static route_progress search(rig_mesh *mesh, float bowl_floor, route *found)
{
    add_floor(mesh, -10, 10, -10, 10, 0);
    octree *tree = rig_build_tree(mesh);
    view_setup setup = {.character = character_config_preset(CHARACTER_NATURAL),
                        .bowl = {BOWL_LEVEL, {8, bowl_floor + 1, 0}, 0.3f, 0.2f},
                        .bowl_reach_m = 2};
    route_search *planner = route_search_create(&setup, (collide_scene){tree}, (v3){-8, 0, 0});
    route_progress progress = route_search_step(planner, UINT32_MAX, found);
    if (progress == ROUTE_FOUND)
        assert_true(view_at_bowl(&setup.bowl, 2, found->stops[found->count - 1].feet));
    route_search_destroy(planner);
    octree_destroy(tree);
    free(mesh->points);
    return progress;
}

static uint32_t count_jumps(const route *found)
{
    uint32_t jumps = 0;
    for (uint32_t i = 0; i < found->count; i++)
        jumps += found->stops[i].by_jump;
    return jumps;
}

TEST(it_goes_through_the_door)
{
    rig_mesh mesh = {0};
    route found;
    add_wall(&mesh, 0, -20, 7, 3);
    add_wall(&mesh, 0, 8, 20, 3);
    assert_int_equal(search(&mesh, 0, &found), ROUTE_FOUND);
    uint32_t crossing = 0;
    while (found.stops[crossing].feet.x < 0)
        crossing++;
    check_near(found.stops[crossing].feet.z, 7.5, 0.7);
}

TEST(it_takes_the_stairs_to_a_gallery)
{
    rig_mesh mesh = {0};
    route found;
    for (int step = 1; step <= 15; step++)
        add_floor(&mesh, 0.4f * step - 0.4f, 0.4f * step, 7, 9, 0.2f * step);
    add_floor(&mesh, 6, 10, -10, 10, 3);
    assert_int_equal(search(&mesh, 3, &found), ROUTE_FOUND);
    check_near(found.stops[found.count - 1].feet.y, 3, 0.05);
}

TEST(it_jumps_a_fence_but_not_a_wall)
{
    rig_mesh fenced = {0}, walled = {0};
    route found;
    add_wall(&fenced, 0, -20, 20, 0.7f);
    assert_int_equal(search(&fenced, 0, &found), ROUTE_FOUND);
    assert_int_equal(count_jumps(&found), 1);
    add_wall(&walled, 0, -20, 20, 3);
    assert_int_equal(search(&walled, 0, &found), ROUTE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_through_the_door),
        cmocka_unit_test(it_takes_the_stairs_to_a_gallery),
        cmocka_unit_test(it_jumps_a_fence_but_not_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
