/* Speeds, jumps and settings. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

static walker on_a_platform(const placement *where, character_config config)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){-90, 0, 50}, (v3){0, 3, 60});
    return walker_on(&c, where, config);
}

WALK_TEST(natural_starts_and_stops_promptly)
{
    static const float speeds[] = {0.5f, 4, 7, 30, 100};
    walker w = on_a_platform(where, NATURAL);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        w.config.run_speed_mps = speeds[i];
        walker_put(&w, (v3){0});
        walker_go(&w, 1, 0, BUTTON_RUN, 15);
        expect(&w, about(walker_speed(&w), speeds[i], 0.001f * speeds[i]));
        float stop_x = w.feet.x;
        walker_go(&w, 0, 0, 0, 15);
        expect(&w, w.feet.x - stop_x < 0.4f && walker_speed(&w) == 0);
    }
    walker_free(&w);
}

WALK_TEST(the_slowest_walk_keeps_its_speed_and_heading)
{
    walker w = on_a_platform(where, NATURAL);
    walker_put(&w, (v3){0});
    walker_go(&w, 0.004f, 0.003f, 0, 3000);
    expect(&w, about(w.feet.x, 0.8f, 0.002f) && about(w.feet.z, 0.6f, 0.002f));
    walker_free(&w);
}

TEST(no_input_asks_for_more_than_full_speed)
{
    walker w = on_a_platform(&PLACEMENTS[0], NATURAL);
    walker_put(&w, (v3){0});
    for (int i = 0; i < 600; i++) {
        v3 before = character_feet(&w.state);
        character_input input = {.heading = (uint16_t)(i * 400), .throttle = 255, .buttons = 255};
        character_step(&w.config, &w.scene, w.cache, &w.state, input);
        v3 moved = v3_sub(character_feet(&w.state), before);
        check(hypotf(moved.x, moved.z) * TICK_HZ < 7.001f, "too fast at tick %d", i);
    }
    walker_free(&w);
}

static float apex_of(walker *w)
{
    walker_put(w, (v3){0});
    walker_step(w, 0, 0, BUTTON_JUMP);
    while (!w->grounded)
        walker_step(w, 0, 0, 0);
    return w->highest_y;
}

WALK_TEST(jumps_reach_their_closed_forms)
{
    walker w = on_a_platform(where, NATURAL);
    check_near(apex_of(&w), 6.6 * 6.6 / 40, 0.002);
    w.config.gravity_mps2 = 1.62f;
    w.config.jump_speed_mps = 3;
    check_near(apex_of(&w), 9 / 3.24, 0.002);
    w.config.jump_speed_mps = 0;
    check_near(apex_of(&w), 0, 0.001);
    w.config = ARCADE;
    check_near(apex_of(&w), 15 / 0.4 - 30 / 0.16 * log(1 + 0.4 * 15 / 30), 0.003);
    walker_free(&w);
}

WALK_TEST(arcade_follows_its_constants)
{
    walker w = on_a_platform(where, ARCADE);
    walker_put(&w, (v3){-50, 0, 0});
    walker_go(&w, 1, 0, 0, 30);
    check_near(walker_speed(&w), 25.0 / 4 * (1 - exp(-4 * 0.5)), 0.002);
    walker_go(&w, 1, 0, BUTTON_RUN, 150);
    check_near(walker_speed(&w), 6.25, 0.001);
    walker_step(&w, 1, 0, BUTTON_JUMP);
    walker_go(&w, 1, 0, 0, 30);
    check_near(walker_speed(&w), 20 - (20 - 6.25) * exp(-0.4 * 0.5), 0.002);
    walker_go(&w, 0, 0, 0, 180);
    expect(&w, walker_speed(&w) == 0);
    walker_free(&w);
}

/* Walks off the platform, and returns whether a press so many ticks after the edge is a jump. */
static bool jumps_after_edge(walker *w, int ticks)
{
    walker_put(w, (v3){-2, 3, 55});
    while (w->air_ticks < ticks)
        walker_step(w, 1, 0, 0);
    walker_step(w, 1, 0, BUTTON_JUMP);
    return w->moved.y > 0;
}

static bool jumps_on_landing(walker *w, int ticks_early)
{
    walker_put(w, (v3){0, 2.5f, 0}); /* 30 ticks from the floor */
    walker_go(w, 0, 0, 0, 30 - ticks_early);
    walker_step(w, 0, 0, BUTTON_JUMP);
    walker_go(w, 0, 0, 0, ticks_early + 10);
    return w->feet.y > 0.5f;
}

WALK_TEST(a_press_just_too_late_or_too_early_counts)
{
    walker w = on_a_platform(where, NATURAL);
    expect(&w, jumps_after_edge(&w, 1) && jumps_after_edge(&w, 6) && !jumps_after_edge(&w, 8));
    walker_go(&w, 1, 0, 0, 60);
    expect(&w, w.grounded && about(w.feet.y, 0, 0.001f) && w.air_ticks > 25);
    expect(&w, jumps_on_landing(&w, 2) && jumps_on_landing(&w, 6) && !jumps_on_landing(&w, 10));

    walker_put(&w, (v3){0});
    walker_go(&w, 0, 0, BUTTON_JUMP, 200);
    expect(&w, w.highest_y < 1.1f);
    walker_free(&w);
}

WALK_TEST(footing_is_the_nearest_floor_with_room)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){-2, 3, -2}, (v3){2, 3.2f, 2});
    course_box(&c, (v3){5, 1, -2}, (v3){9, 1.2f, 2});
    course_quad(&c, (v3){20, 0, -2}, (v3){20, 0, 2}, (v3){22, 4, 2}, (v3){22, 4, -2});
    walker w = walker_on(&c, where, NATURAL);
    static const struct {
        v3 near;
        float reach_m, y; /* -1 for none */
    } cases[] = {{{0, 1, 0}, 9, 0},    {{0, 2, 0}, 9, 3.2f}, {{0, 9, 0}, 2, -1},
                 {{7, 0, 0}, 2, 1.2f}, {{7, 0, 0}, 1, -1},   {{20.5f, 1, 0}, 5, -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        v3 feet;
        bool found = character_find_footing(
            &w.config, &w.scene, placement_point(where, cases[i].near), cases[i].reach_m, &feet);
        check_near(found ? placement_back(where, feet).y : -1, cases[i].y, 0.001);
    }
    walker_free(&w);
}

static bool read_config(const char *text, character_config *config, error_info *error)
{
    json_file *file = json_parse("room.json", text, strlen(text), error);
    assert_non_null(file);
    *config = NATURAL;
    character_config_read(file, json_root(file), config);
    bool ok = json_ok(file, error);
    json_close(file);
    return ok;
}

TEST(settings_apply_on_top_of_their_preset_and_come_back_the_same)
{
    character_config config, again, expected = ARCADE;
    error_info error;
    assert_true(read_config(
        "{\"radius\": 0.21, \"preset\": \"arcade\", \"collide_players\": false}", &config, &error));
    expected.radius_m = 0.21f;
    expected.collide_players = false;
    assert_memory_equal(&config, &expected, sizeof config);
    assert_true(character_config_valid(&config));

    cJSON *written = character_config_write(&config);
    char *text = cJSON_PrintUnformatted(written);
    assert_true(read_config(text, &again, &error));
    assert_memory_equal(&config, &again, sizeof config);
    cJSON_free(text);
    cJSON_Delete(written);
    config.gravity_mps2 = NAN;
    assert_false(character_config_valid(&config));
}

TEST(an_illegal_setting_is_refused_with_its_range)
{
    static const char *const cases[][2] = {{"{\"run_speed\": 101}", "0 to 100"},
                                           {"{\"max_slope\": 90}", "0 to 89"},
                                           {"{\"height\": 0.5}", "0.7 (twice the radius)"},
                                           {"{\"radius\": 1}", "0.9 (half the height)"},
                                           {"{\"step_heigth\": 1}", "step_height"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        character_config config;
        error_info error;
        assert_false(read_config(cases[i][0], &config, &error));
        check_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(natural_starts_and_stops_promptly),
        cmocka_unit_test(the_slowest_walk_keeps_its_speed_and_heading),
        cmocka_unit_test(no_input_asks_for_more_than_full_speed),
        cmocka_unit_test(jumps_reach_their_closed_forms),
        cmocka_unit_test(arcade_follows_its_constants),
        cmocka_unit_test(a_press_just_too_late_or_too_early_counts),
        cmocka_unit_test(footing_is_the_nearest_floor_with_room),
        cmocka_unit_test(settings_apply_on_top_of_their_preset_and_come_back_the_same),
        cmocka_unit_test(an_illegal_setting_is_refused_with_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
