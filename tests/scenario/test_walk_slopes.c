/* Slopes, crests and troughs. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

static void try_slope(const placement *where, character_config config, float degrees, bool tiled)
{
    float length = 4 / tanf(degrees * PI_F / 180);
    course c = {0};
    course_floor(&c);
    if (tiled) {
        course_tiles(&c, (v3){0, 0, -8}, (v3){0, 0, 16}, (v3){length, 4, 0}, 40, 30, 0);
        course_box(&c, (v3){length, 0, -8}, (v3){60, 4, 8});
    } else {
        course_ramp(&c, degrees, 4, 8);
    }
    walker w = walker_on(&c, where, config);
    for (int buttons = 0; buttons <= BUTTONS_ALL; buttons++) {
        if (degrees < config.max_slope_degrees && !(buttons & BUTTON_JUMP)) {
            go_up_and_down(&w, length, 4, 0, bearing(0), buttons);
            go_up_and_down(&w, length, 4, -6, bearing(25), buttons);
            continue;
        }
        walker_put(&w, (v3){-1, 0, 0});
        walker_go(&w, 1, 0, buttons, 400);
        if (degrees < config.max_slope_degrees)
            expect(&w, w.highest_y >= 4);
        else
            expect(&w, w.highest_y < (buttons & BUTTON_JUMP ? 1.1f : 0.001f));
    }
    walker_free(&w);
}

WALK_TEST(the_slope_limit_is_exact)
{
    static const float limits[] = {20, 50, 75};
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        character_config config = NATURAL;
        config.max_slope_degrees = limits[i / 2];
        try_slope(where, config, config.max_slope_degrees - 3, i % 2);
        try_slope(where, config, config.max_slope_degrees + 4, i % 2);
    }
}

WALK_TEST(slopes_need_no_step_height)
{
    character_config config = NATURAL;
    config.step_height_m = 0;
    try_slope(where, config, 30, true);
    try_slope(where, config, 47, false);
    try_slope(where, config, 54, false);
}

WALK_TEST(a_steep_slope_is_slid_down)
{
    course c = {0};
    course_floor(&c);
    course_ramp(&c, 54, 6, 5);
    walker w = walker_on(&c, where, NATURAL);
    for (int uphill = 0; uphill < 2; uphill++) {
        walker_put(&w, (v3){3, 5, 0});
        walker_go(&w, (float)uphill, 0, BUTTON_RUN, 240);
        expect(&w, w.grounded && w.feet.y < 0.001f);
    }
    walker_free(&w);
}

WALK_TEST(standing_changes_no_byte)
{
    course c = {0};
    course_floor(&c);
    course_ramp(&c, 35, 3, 2);
    course_box(&c, (v3){0, 0, 5}, (v3){3, 0.4f, 9});
    walker w = walker_on(&c, where, NATURAL);
    static const v3 places[] = {
        {2, 1.6f, 0}, {2, 1.4f, 0}, {0, 0.4f, 7}, {-0.15f, 0.4f, 7}, {-0.32f, 0.5f, 7}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        walker_put(&w, places[i]);
        walker_go(&w, 0, 0, 0, 20);
        character_state rest = w.state;
        walker_go(&w, 0, 0, 0, 3600);
        expect(&w, w.grounded && about(w.feet.x, places[i].x, 0.001f));
        assert_memory_equal(&rest, &w.state, sizeof rest);
    }
    walker_free(&w);
}

WALK_TEST(running_over_a_crest_stays_grounded)
{
    course c = {0};
    course_floor(&c);
    course_quad(&c, (v3){0, 0, -9}, (v3){0, 0, 9}, (v3){3, 2.517f, 9}, (v3){3, 2.517f, -9});
    course_quad(&c, (v3){6, 0, -9}, (v3){6, 0, 9}, (v3){3, 2.517f, 9}, (v3){3, 2.517f, -9});
    walker w = walker_on(&c, where, NATURAL);
    cross_at_speed(&w, (v3){-2, 0, 0}, bearing(0), BUTTON_RUN, 8);
    w.config.run_speed_mps = 40;
    cross_at_speed(&w, (v3){-9, 0, -5}, bearing(20), BUTTON_RUN, 8);
    walker_free(&w);
}

WALK_TEST(a_trough_can_be_walked_along_and_jumped_from)
{
    for (int rise = 0; rise <= 4; rise += 4) {
        course c = {0};
        course_floor(&c);
        for (int side = -1; side <= 1; side += 2)
            course_quad(&c, (v3){-2, 0, 0}, (v3){28, (float)rise, 0},
                        (v3){28, 3.464f + (float)rise, 2 * (float)side},
                        (v3){-2, 3.464f, 2 * (float)side});
        walker w = walker_on(&c, where, NATURAL);
        for (int degrees = -30; degrees <= 30; degrees += 15) {
            walker_put(&w, degrees == 0 ? (v3){0, (float)rise / 15, 0} : (v3){0, 2, 0.3f});
            walker_go(&w, 0, 0, 0, 60);
            w.air_ticks = 0;
            v3 move = bearing((float)degrees);
            walker_go(&w, move.x, move.z, 0, 120);
            expect(&w, w.air_ticks == 0 && about(walker_speed(&w), 4 * move.x, 0.2f));
            walker_go(&w, -move.x, move.z, BUTTON_RUN, 60);
            expect(&w, w.air_ticks == 0 && about(walker_speed(&w), 7 * move.x, 0.35f));
        }
        walker_step(&w, 0, 0, BUTTON_JUMP);
        expect(&w, w.moved.y > 0.1f);
        walker_free(&w);
    }
}

WALK_TEST(a_steep_bank_beside_a_ramp_is_a_wall)
{
    course c = {0};
    course_floor(&c);
    course_ramp(&c, 20, 3, 5);
    course_tiles(&c, (v3){-9, 0, 0}, (v3){30, 0, 0}, (v3){0, 6, 3}, 30, 12, 0);
    walker w = walker_on(&c, where, NATURAL);
    walker_put(&w, (v3){-2, 0, -0.5f});
    walker_go(&w, 0.8f, 0.6f, 0, 220);
    expect(&w, w.air_ticks == 0 && about(w.feet.y, 3, 0.001f));
    walker_go(&w, -0.8f, 0.6f, 0, 320);
    expect(&w, w.air_ticks == 0 && w.feet.y < 0.001f);
    walker_free(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slope_limit_is_exact),
        cmocka_unit_test(slopes_need_no_step_height),
        cmocka_unit_test(a_steep_slope_is_slid_down),
        cmocka_unit_test(standing_changes_no_byte),
        cmocka_unit_test(running_over_a_crest_stays_grounded),
        cmocka_unit_test(a_trough_can_be_walked_along_and_jumped_from),
        cmocka_unit_test(a_steep_bank_beside_a_ramp_is_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
