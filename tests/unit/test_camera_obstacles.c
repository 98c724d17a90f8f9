/* The camera among walls, posts and stairs. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/camera_rig.h"
#include "tests/support/course.h"
#include "tests/support/test.h"

#define FRAME_S (1.0f / 60)

static octree *finish(course *c)
{
    octree *tree = course_octree(c);
    course_free(c);
    return tree;
}

static octree *one_wall(float x0, float z0, float x1, float z1)
{
    course c = {0};
    course_wall(&c, x0, z0, x1, z1, 30);
    return finish(&c);
}

/* Nothing lies between the eye and a corner of the near plane, or along that plane's edges. */
static bool near_plane_is_clear(const film_set *set)
{
    const camera_view *view = &set->view;
    float half = view->near_m * tanf(view->fov_degrees * PI_F / 360);
    v3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = v3_add_scaled(view->eye, view->forward, view->near_m);
        corners[i] = v3_add_scaled(corners[i], view->up, i < 2 ? half : -half);
        corners[i] =
            v3_add_scaled(corners[i], view->right, set->scene.aspect * (i % 3 ? half : -half));
    }
    const collide_scene scene = {.level = set->scene.obstacles};
    for (int i = 0; i < 4; i++) {
        collide_hit hit;
        if (collide_ray(&scene, view->eye, v3_sub(corners[i], view->eye), &hit) ||
            collide_ray(&scene, corners[i], v3_sub(corners[(i + 1) % 4], corners[i]), &hit))
            return false;
    }
    return true;
}

TEST(in_a_wide_window_no_corner_of_the_near_plane_enters_a_wall)
{
    octree *wall = one_wall(-50, -0.36f, 50, -0.36f);
    for (camera_style style = 0; style < CAMERA_STYLES; style++) {
        film_set set = film_start(style, wall);
        set.scene.aspect = 48.0f / 9;
        set.settings.fov_degrees = 110;
        for (int degree = 0; degree < 360; degree++) {
            film_look(&set, 1, 0);
            film_frame(&set, FRAME_S);
            check(set.view.eye.z > -0.36f && near_plane_is_clear(&set), "style %u at %d degrees",
                  style, degree);
        }
    }
    octree_destroy(wall);
}

TEST(the_shoulder_offset_is_swept_too)
{
    octree *wall = one_wall(-0.4f, -50, -0.4f, 50);
    film_set set = film_start(CAMERA_COMBAT, wall);
    film_frame(&set, FRAME_S);
    check_near(set.view.eye.x, -0.17, 0.03);
    check(set.view.eye.z < -2.4f, "the wall beside it pulled the camera in to %.2f",
          set.view.eye.z);
    assert_true(near_plane_is_clear(&set));
    octree_destroy(wall);
}

TEST(it_comes_in_at_once_goes_out_gently_and_fades_the_avatar)
{
    octree *wall = one_wall(-5, -0.7f, 5, -0.7f);
    float returned[2];
    for (int fast = 0; fast < 2; fast++) {
        film_set set = film_start(CAMERA_THIRD, NULL);
        film_frame(&set, FRAME_S);
        float full = film_distance(&set);
        set.scene.obstacles = wall;
        film_frame(&set, FRAME_S);
        check_near(film_distance(&set), 0.47, 0.02);
        check_near(set.view.avatar_opacity, 0, 0.01);

        set.scene.obstacles = NULL;
        film_wait(&set, 0.5f, fast ? 240 : 30);
        returned[fast] = film_distance(&set);
        check_near(returned[fast], full * 0.6, 0.7);
        film_wait(&set, 2, 30);
        check_near(film_distance(&set), full, 0.01);
        check_near(set.view.avatar_opacity, 1, 0);
    }
    check_near(returned[0], returned[1], 1e-3);
    octree_destroy(wall);
}

/* How far the camera moves back out, in all, while the avatar walks along a row of posts. */
static float pumping_past_posts(float behind_m, float spacing_m, float speed_mps)
{
    course c = {0};
    for (int i = 1; i <= 12; i++) {
        float x = spacing_m * (float)i;
        course_box(&c, (v3){x - 0.08f, 0, -behind_m - 0.08f},
                   (v3){x + 0.08f, 5, -behind_m + 0.08f});
    }
    octree *posts = finish(&c);
    film_set set = film_start(CAMERA_THIRD, posts);
    film_frame(&set, FRAME_S);
    float outward_m = 0;
    while (set.subject.feet.x < spacing_m * 12) {
        float before = film_distance(&set);
        set.subject.feet.x += speed_mps * FRAME_S;
        film_frame(&set, FRAME_S);
        outward_m += max_f(film_distance(&set) - before, 0);
        assert_true(near_plane_is_clear(&set));
    }
    octree_destroy(posts);
    return outward_m;
}

TEST(a_row_of_thin_posts_causes_no_pumping)
{
    static const float spacings[] = {0.3f, 0.5f, 1, 2, 4};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        for (int step = 0; step <= 16; step++) {
            float behind_m = 0.5f + 0.25f * (float)step;
            float outward_m = pumping_past_posts(behind_m, spacings[i], 4);
            check(outward_m < 0.05f, "posts %.1f m apart and %.2f m behind: out by %.2f m",
                  spacings[i], behind_m, outward_m);
        }
    }
    check_near(pumping_past_posts(2, 3, 0.4f), 0, 0.01);
}

TEST(a_wall_behind_a_post_still_stops_the_camera)
{
    for (int step = 0; step < 12; step++) {
        float wall_z = -1.2f - 0.25f * (float)step;
        course c = {0};
        course_box(&c, (v3){-0.1f, 0, -1.1f}, (v3){0.1f, 5, -0.9f});
        course_wall(&c, -9, wall_z, 9, wall_z, 9);
        octree *tree = finish(&c);
        film_set set = film_start(CAMERA_THIRD, tree);
        film_frame(&set, FRAME_S);
        check(set.view.eye.z > wall_z && near_plane_is_clear(&set), "wall at %.2f", wall_z);
        octree_destroy(tree);
    }
}

TEST(the_view_rises_smoothly_on_stairs_at_144_frames_a_second)
{
    /* The worst that a character could do: the whole of each 18 cm step in one tick. */
    const float rate = 144, steps_per_s = 10, climb_mps = 0.18f * steps_per_s;
    film_set set = film_start(CAMERA_FIRST, NULL);
    for (int frame = 0; frame < 288; frame++) {
        float before = set.view.eye.y;
        set.subject.feet.y = 0.18f * floorf((float)frame / rate * steps_per_s);
        film_frame(&set, 1 / rate);
        if (frame > 72)
            check_near((set.view.eye.y - before) * rate, climb_mps, climb_mps * 0.35);
    }
    film_wait(&set, 1, rate);
    check_near(set.view.eye.y - set.subject.feet.y, 1.62, 1e-3);

    set.subject.grounded = false;
    set.subject.feet.y += 1;
    film_frame(&set, 1 / rate);
    check_near(set.view.eye.y - set.subject.feet.y, 1.62, 1e-3);
}

TEST(the_close_up_stays_under_a_low_ceiling)
{
    course c = {0};
    course_box(&c, (v3){-9, 2, -9}, (v3){9, 2.2f, 9});
    octree *ceiling = finish(&c);
    film_set set = film_start(CAMERA_THIRD, ceiling);
    set.scene.close_up = true;
    set.scene.bowl_origin = (v3){0, 0.9f, 3};
    set.scene.bowl_radius_m = 1;
    film_wait(&set, 1, 60);
    assert_true(set.view.eye.y < 2 && near_plane_is_clear(&set));
    float x, y;
    assert_true(camera_view_project(&set.view, 1, (v3){0.9f, 0.9f, 3}, &x, &y));
    check_near(x, 0.5, 0.5);
    octree_destroy(ceiling);
}

TEST(a_wild_player_never_sees_inside_the_courtyard_walls)
{
    level yard = courtyard_build(1);
    octree *solid = level_octree(&yard, PART_SOLID);
    octree *blocking = level_octree(&yard, PART_BLOCKS_CAMERA);
    const character_config config = character_config_preset(CHARACTER_NATURAL);
    character_cache *cache = character_cache_create();
    character_state state = character_at(yard.spawns[0].feet, 0);
    random_state chance = random_from_seed(3);
    film_set set = film_start(CAMERA_THIRD, blocking);
    float turn = 0, tilt = 0;
    for (int tick = 0; tick < 40000; tick++) {
        if (tick % 45 == 0) {
            turn = random_between(&chance, -2, 2);
            tilt = random_between(&chance, -1.5f, 1.5f);
        }
        if (tick % 400 == 0)
            camera_set_style(&set.camera, &set.settings, random_below(&chance, CAMERA_STYLES));
        film_look(&set, turn, tilt);
        character_input input = camera_steer(&set.camera, &set.settings, 0, 1, TICK_S);
        input.buttons = random_below(&chance, 100) == 0 ? BUTTON_JUMP : 0;
        character_step(&config, &(collide_scene){.level = solid}, cache, &state, input);
        set.subject.feet = character_feet(&state);
        set.subject.grounded = character_grounded(&state);
        film_frame(&set, TICK_S);
        check(near_plane_is_clear(&set), "tick %d", tick);
        check(set.view.eye.y > -0.375f, "under the ground at tick %d", tick);
    }
    character_cache_destroy(cache);
    octree_destroy(solid);
    octree_destroy(blocking);
    level_free(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_wide_window_no_corner_of_the_near_plane_enters_a_wall),
        cmocka_unit_test(the_shoulder_offset_is_swept_too),
        cmocka_unit_test(it_comes_in_at_once_goes_out_gently_and_fades_the_avatar),
        cmocka_unit_test(a_row_of_thin_posts_causes_no_pumping),
        cmocka_unit_test(a_wall_behind_a_post_still_stops_the_camera),
        cmocka_unit_test(the_view_rises_smoothly_on_stairs_at_144_frames_a_second),
        cmocka_unit_test(the_close_up_stays_under_a_low_ceiling),
        cmocka_unit_test(a_wild_player_never_sees_inside_the_courtyard_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
