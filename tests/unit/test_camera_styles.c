/* The four styles, their movement rules and their settings, with nothing in the way. */
#include "common/base/memory.h"
#include "tests/support/camera_rig.h"
#include "tests/support/test.h"

#define FRAME_S (1.0f / 60)

static film_set running(camera_style style)
{
    film_set set = film_start(style, NULL);
    film_frame(&set, FRAME_S);
    return set;
}

static float degrees(uint16_t heading)
{
    return (float)(int16_t)heading * 360 / HEADING_STEPS;
}

static character_input steer(film_set *set, float right, float forward, int frames)
{
    character_input input = {0};
    for (int i = 0; i < frames; i++) {
        input = camera_steer(&set->camera, &set->settings, right, forward, FRAME_S);
        set->subject.facing = input.facing;
        film_frame(set, FRAME_S);
    }
    return input;
}

static v3 on_screen(const film_set *set, v3 point)
{
    v3 at = {0};
    assert_true(camera_view_project(&set->view, set->scene.aspect, point, &at.x, &at.y));
    return at;
}

TEST(mouse_counts_turn_the_same_at_any_frame_rate)
{
    for (int frames = 30; frames <= 240; frames *= 2) {
        film_set set = running(CAMERA_FIRST);
        for (int i = 0; i < frames; i++) {
            camera_look_mouse(&set.camera, &set.settings, 1000.0f / (float)frames, 0);
            film_frame(&set, 1 / (float)frames);
        }
        check_near(film_yaw(&set), -120, 0.01);
    }
}

TEST(a_huge_mouse_jump_is_ignored)
{
    film_set set = running(CAMERA_FIRST);
    camera_look_mouse(&set.camera, &set.settings, 3840, -700);
    camera_look_mouse(&set.camera, &set.settings, NAN, 0);
    film_frame(&set, FRAME_S);
    check_near(film_yaw(&set), 0, 1e-3);
    check_near(film_pitch(&set), 0, 1e-3);
}

TEST(a_lag_time_is_99_percent_of_the_way_at_any_frame_rate)
{
    for (int rate = 30; rate <= 240; rate *= 2) {
        film_set set = running(CAMERA_THIRD);
        set.settings.rotation_lag_s = 0.5f;
        film_look(&set, 100, 0);
        film_wait(&set, 0.5f, (float)rate);
        check_near(film_yaw(&set), -99, 0.01);
    }
}

TEST(a_lagging_view_follows_a_fast_spin_the_way_it_went)
{
    film_set set = running(CAMERA_THIRD);
    set.settings.rotation_lag_s = 1;
    film_look(&set, 150, 0);
    film_look(&set, 150, 0);
    film_frame(&set, FRAME_S);
    check(film_yaw(&set) < -10, "the view turned to %.1f", film_yaw(&set));
}

TEST(sensitivity_inversion_and_pitch_limits_apply)
{
    film_set set = running(CAMERA_FIRST);
    set.settings.sensitivity_x = 2;
    set.settings.sensitivity_y = 0.5f;
    set.settings.invert_y = true;
    film_look(&set, 10, 10);
    film_frame(&set, FRAME_S);
    check_near(film_yaw(&set), -20, 0.01);
    check_near(film_pitch(&set), 5, 0.01);
    film_look(&set, 0, 170);
    film_frame(&set, FRAME_S);
    check_near(film_pitch(&set), 60, 0.01);
    set.settings.first_pitch_max_degrees = 30;
    film_frame(&set, FRAME_S);
    check_near(film_pitch(&set), 30, 0.01);
}

TEST(first_person_strafes_and_may_leave_the_avatar_unturned)
{
    film_set set = running(CAMERA_FIRST);
    check_near(v3_distance(set.view.eye, (v3){0, 1.62f, 0}), 0, 1e-4);
    check_near(set.view.avatar_opacity, 0, 0);
    film_look(&set, -90, 40);
    character_input input = steer(&set, 1, 0, 1);
    check_near(degrees(input.facing), 90, 0.1);
    check_near(v3_dot(heading_direction(input.heading), set.view.right), 1, 1e-3);
    assert_int_equal(input.throttle, THROTTLE_FULL);

    set.settings.look_turns_avatar = false;
    film_look(&set, 45, 0);
    input = steer(&set, 0, 0.5f, 1);
    check_near(degrees(input.facing), 90, 0.1);
    check_near(degrees(input.heading), 45, 0.1);
    assert_int_equal(input.throttle, THROTTLE_FULL / 2);
}

TEST(in_the_orbit_styles_the_avatar_turns_smoothly_and_goes_the_way_it_faces)
{
    static const camera_style styles[] = {CAMERA_THIRD, CAMERA_TOP};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        film_set set = running(styles[i]);
        set.settings.turn_rate_dps = 360;
        character_input input = steer(&set, -1, 0, 5);
        check_near(degrees(input.facing), 30, 0.1);
        assert_int_equal(input.heading, input.facing);
        input = steer(&set, -1, 1, 30);
        check_near(degrees(input.heading), 45, 0.1);
        assert_int_equal(input.throttle, THROTTLE_FULL);
        check_near(film_yaw(&set), 0, 1e-3);

        film_look(&set, 70, 0);
        input = steer(&set, 0, 0, 30);
        check_near(degrees(input.facing), 45, 0.1);
        assert_int_equal(input.throttle, 0);
    }
    film_set top = running(CAMERA_TOP);
    check(top.view.eye.y > 8 && film_pitch(&top) < -45, "the top view is low");
}

TEST(combat_strafes_with_the_avatar_at_the_lower_left)
{
    film_set set = running(CAMERA_COMBAT);
    v3 chest = on_screen(&set, (v3){0, 1.2f, 0});
    check(chest.x < 0.42f && chest.y > 0.6f, "the chest is at %.2f, %.2f", chest.x, chest.y);
    film_look(&set, 30, 0);
    character_input input = steer(&set, 1, 0, 20);
    check_near(degrees(input.facing), -30, 0.1);
    check_near(degrees(input.heading), -120, 0.1);
}

TEST(lock_on_faces_the_target_while_the_avatar_circles_it)
{
    film_set set = running(CAMERA_COMBAT);
    const v3 targets[] = {{0, 1, -5}, {4, 1, 5}, {1, 1, 4}};
    assert_int_equal(camera_pick_target(&set.view, targets, 3), 2);
    assert_int_equal(camera_pick_target(&set.view, targets, 1), -1);

    set.scene.locked_on = true;
    set.scene.lock_point = targets[2];
    film_wait(&set, 1, 60);
    for (int i = 0; i < 300; i++) {
        film_look(&set, 5, 0);
        character_input input = steer(&set, 1, 0, 1);
        set.subject.feet = v3_add_scaled(set.subject.feet, heading_direction(input.heading), 0.05f);
        v3 to_target = v3_unit_or(v3_sub(targets[2], set.subject.feet), (v3){0});
        check(v3_dot(to_target, heading_direction(input.facing)) > 0.95f, "frame %d", i);
        check_near(on_screen(&set, targets[2]).x, 0.5, 0.12);
    }
}

TEST(first_person_cuts_in_level_and_third_cuts_in_behind)
{
    film_set set = running(CAMERA_THIRD);
    steer(&set, -1, 0, 30);
    film_look(&set, 40, 20);
    camera_toggle_person(&set.camera, &set.settings);
    film_frame(&set, FRAME_S);
    check_near(film_yaw(&set), 90, 0.01);
    check_near(film_pitch(&set), 0, 0.01);
    check_near(film_distance(&set), 0, 1e-4);

    camera_toggle_person(&set.camera, &set.settings);
    film_frame(&set, FRAME_S);
    check_near(film_yaw(&set), 90, 0.01);
    check_near(set.view.eye.x, -set.settings.distance_m, 0.1);
    check_near(set.view.avatar_opacity, 1, 0);
}

TEST(other_switches_ease_to_the_same_place_at_any_frame_rate)
{
    v3 eyes[2];
    for (int fast = 0; fast < 2; fast++) {
        film_set set = running(CAMERA_THIRD);
        v3 before = set.view.eye;
        camera_set_style(&set.camera, &set.settings, CAMERA_TOP);
        film_frame(&set, 0.001f);
        check_near(v3_distance(set.view.eye, before), 0, 0.1);
        film_wait(&set, 0.2f, fast ? 240 : 30);
        eyes[fast] = set.view.eye;
        film_wait(&set, 2, 30);
        check_near(v3_distance(set.view.eye, running(CAMERA_TOP).view.eye), 0, 0.01);
    }
    check_near(v3_distance(eyes[0], eyes[1]), 0, 0.01);
}

TEST(the_wheel_sets_the_distance_within_its_limits)
{
    film_set set = running(CAMERA_THIRD);
    const v3 pivot = {0, set.settings.pivot_height_m, 0};
    camera_zoom(&set.camera, &set.settings, 50);
    film_wait(&set, 2, 60);
    check_near(v3_distance(set.view.eye, pivot), set.settings.distance_min_m, 0.01);
    set.settings.invert_wheel = true;
    camera_zoom(&set.camera, &set.settings, 50);
    film_wait(&set, 2, 60);
    check_near(v3_distance(set.view.eye, pivot), set.settings.distance_max_m, 0.01);
}

TEST(offsets_and_alignment_apply)
{
    film_set set = running(CAMERA_THIRD);
    set.settings.horizontal_offset_m = 1;
    film_wait(&set, 2, 60);
    check_near(set.view.eye.x, -1, 0.01);

    set.settings.align_with_avatar = true;
    film_look(&set, 80, 0);
    film_wait(&set, 3, 60);
    check_near(film_yaw(&set), 0, 0.1);

    set.settings.first_distance_m = 0.5f;
    camera_set_style(&set.camera, &set.settings, CAMERA_FIRST);
    camera_zoom(&set.camera, &set.settings, -5);
    film_frame(&set, FRAME_S);
    check_near(film_distance(&set), 0.5, 1e-3);
}

TEST(a_watched_player_turns_the_view_and_a_teleport_cuts_it)
{
    film_set set = running(CAMERA_FIRST);
    set.subject.steered = false;
    set.subject.facing = HEADING_STEPS / 4;
    film_wait(&set, 1, 60);
    check_near(film_yaw(&set), 90, 0.1);

    set.subject.id++;
    set.subject.feet = (v3){100, 30, 0};
    set.subject.facing = 0;
    film_frame(&set, FRAME_S);
    check_near(set.view.eye.y, 31.62, 1e-3);
    check_near(film_yaw(&set), 0, 1e-3);
}

TEST(the_close_up_frames_any_bowl_in_any_window_and_comes_back)
{
    static const float radii[] = {0.1f, 0.33f, 1.3f}, aspects[] = {0.5f, 16.0f / 9};
    for (size_t i = 0; i < COUNT_OF(radii) * COUNT_OF(aspects); i++) {
        film_set set = running(CAMERA_THIRD);
        v3 before = set.view.eye;
        float radius = radii[i / 2];
        set.scene = (camera_scene){.aspect = aspects[i % 2],
                                   .close_up = true,
                                   .bowl_origin = {2, 0.9f, 3},
                                   .bowl_radius_m = radius,
                                   .bowl_depth_m = radius * 0.55f};
        film_frame(&set, FRAME_S);
        check_near(v3_distance(set.view.eye, before), 0, 0.05);
        film_wait(&set, 1, 60);
        for (int step = 0; step < 16; step++) {
            v3 outward = heading_direction((uint16_t)(step * 4096));
            v3 die = v3_add_scaled(set.scene.bowl_origin, outward, radius * 0.8f);
            v3 at = on_screen(&set, v3_add(die, (v3){0, -radius * 0.25f, 0}));
            float off_centre = hypotf((at.x - 0.5f) * set.scene.aspect, at.y - 0.5f);
            check_near(off_centre / min_f(set.scene.aspect, 1), 0.36, 0.1);
        }
        set.settings.bowl_close_up = false;
        film_wait(&set, 1, 60);
        check_near(v3_distance(set.view.eye, before), 0, 1e-4);
    }
}

TEST(the_free_camera_flies_where_it_looks)
{
    film_set set = running(CAMERA_THIRD);
    const camera_scene nobody = {.aspect = 1};
    camera_place(&set.camera, (v3){0, 4, 0}, (v3){3, 0, 0});
    camera_fly(&set.camera, 0, 0, 1, false, 0.5f);
    camera_view view = camera_update(&set.camera, &set.settings, &nobody, 0.5f);
    check_near(v3_distance(view.eye, (v3){1.8f, 1.6f, 0}), 0, 1e-3);
}

TEST(defaults_are_in_range_and_wild_settings_are_repaired)
{
    camera_settings settings = camera_settings_default();
    for (const camera_setting *row = camera_setting_table; row->key; row++) {
        if (row->kind != CAMERA_SETTING_NUMBER)
            continue;
        float *value = (float *)((char *)&settings + row->offset);
        check(*value >= row->min && *value <= row->max, "%s is out of range", row->key);
        *value = NAN;
    }
    settings.start_style = 99;
    settings.distance_min_m = 20;
    settings.distance_max_m = 3;
    camera_settings_repair(&settings);
    assert_in_range(settings.start_style, 0, CAMERA_STYLES - 1);
    check_near(settings.distance_m, 3, 0);
    check_near(settings.fov_degrees, 30, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mouse_counts_turn_the_same_at_any_frame_rate),
        cmocka_unit_test(a_huge_mouse_jump_is_ignored),
        cmocka_unit_test(a_lag_time_is_99_percent_of_the_way_at_any_frame_rate),
        cmocka_unit_test(a_lagging_view_follows_a_fast_spin_the_way_it_went),
        cmocka_unit_test(sensitivity_inversion_and_pitch_limits_apply),
        cmocka_unit_test(first_person_strafes_and_may_leave_the_avatar_unturned),
        cmocka_unit_test(in_the_orbit_styles_the_avatar_turns_smoothly_and_goes_the_way_it_faces),
        cmocka_unit_test(combat_strafes_with_the_avatar_at_the_lower_left),
        cmocka_unit_test(lock_on_faces_the_target_while_the_avatar_circles_it),
        cmocka_unit_test(first_person_cuts_in_level_and_third_cuts_in_behind),
        cmocka_unit_test(other_switches_ease_to_the_same_place_at_any_frame_rate),
        cmocka_unit_test(the_wheel_sets_the_distance_within_its_limits),
        cmocka_unit_test(offsets_and_alignment_apply),
        cmocka_unit_test(a_watched_player_turns_the_view_and_a_teleport_cuts_it),
        cmocka_unit_test(the_close_up_frames_any_bowl_in_any_window_and_comes_back),
        cmocka_unit_test(the_free_camera_flies_where_it_looks),
        cmocka_unit_test(defaults_are_in_range_and_wild_settings_are_repaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
