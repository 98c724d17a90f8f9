/* What counts as one step: kerbs, rails and drops. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

static void try_kerb(const placement *where, character_config config, float height, float lean,
                     bool climbs)
{
    static const float throttles[] = {0.1f, 1, 1};
    course c = {0};
    course_floor(&c);
    course_ramp(&c, 90 - lean, height, 50);
    walker w = walker_on(&c, where, config);
    for (int gait = 0; gait < 3; gait++) {
        for (int degrees = 0; degrees <= 70; degrees += 35) {
            v3 move = v3_scale(bearing((float)degrees), throttles[gait]);
            walker_put(&w, (v3){-config.radius_m - 0.1f, 0, 0});
            walker_go(&w, move.x, move.z, gait == 2 ? BUTTON_RUN : 0,
                      (int)(60 * (config.radius_m + 0.3f) / move.x));
            expect(&w, w.air_ticks == 0 &&
                           (climbs ? about(w.feet.y, height, 0.001f) : w.highest_y < 0.001f));
        }
    }
    walker_free(&w);
}

WALK_TEST(the_step_height_is_exact)
{
    static const float steps[] = {0, 0.05f, 0.1f, 0.2f, 0.3f, 0.45f, 0.8f, 1.2f},
                       radii[] = {0.15f, 0.35f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(steps) * COUNT_OF(radii); i++) {
        character_config config = NATURAL;
        config.step_height_m = steps[i / COUNT_OF(radii)];
        config.radius_m = radii[i % COUNT_OF(radii)];
        if (config.step_height_m > 0)
            try_kerb(where, config, config.step_height_m - 0.02f, 0, true);
        try_kerb(where, config, config.step_height_m + 0.04f, 0, false);
    }
}

WALK_TEST(steps_do_not_depend_on_the_slope_limit_or_the_speed)
{
    static const float slopes[] = {0, 10, 30, 70, 89};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        character_config config = i % 2 ? ARCADE : NATURAL;
        config.max_slope_degrees = slopes[i];
        try_kerb(where, config, 0.43f, 0, true);
        try_kerb(where, config, 0.49f, 0, false);
        config = NATURAL;
        config.max_slope_degrees = slopes[i];
        config.run_speed_mps = 8 * (float)(i + 1);
        take_stairs_every_way(where, config, 0.18f, 0.28f, true);
        take_stairs_every_way(where, config, 0.4f, 0.4f, false);
    }
}

WALK_TEST(a_high_drop_is_a_fall_at_any_slope_limit)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){-9, 0, -5}, (v3){0, 1, 5});
    walker w = walker_on(&c, where, NATURAL);
    for (int run = 0; run < 18; run++) {
        w.config.max_slope_degrees = (float)(run >> 1) * 11 + 1;
        walker_put(&w, (v3){-1 - 0.01f * (float)run, 1, 0});
        for (int i = 0; i < 60; i++) {
            walker_step(&w, 1, 0, run & BUTTON_RUN);
            expect(&w, w.moved.y > -0.3f && (w.ticks < 12 || walker_speed(&w) > 3.99f));
        }
        expect(&w, w.air_ticks > 12 && w.grounded && about(w.feet.y, 0, 0.001f));
    }
    walker_free(&w);
}

WALK_TEST(a_short_steep_slope_is_a_step)
{
    for (int lean = 5; lean <= 35; lean += 10) {
        try_kerb(where, NATURAL, 0.43f, (float)lean, true);
        try_kerb(where, NATURAL, 0.49f, (float)lean, false);
    }
}

WALK_TEST(a_kerb_on_a_slope_is_measured_from_its_foot)
{
    for (int too_high = 0; too_high < 2; too_high++) {
        course c = {0};
        course_floor(&c);
        course_ramp(&c, 30, 2, 5);
        course_box(&c, (v3){2, 0, -5}, (v3){20, 1.1547f + (too_high ? 0.49f : 0.43f), 5});
        walker w = walker_on(&c, where, NATURAL);
        walker_put(&w, (v3){-1, 0, 0});
        walker_go(&w, 1, 0, 0, 120);
        expect(&w, w.air_ticks == 0 && (w.feet.x < 2) == too_high);
        walker_free(&w);
    }
}

WALK_TEST(a_kerb_above_a_slope_is_stepped_down_and_not_fallen_from)
{
    for (int degrees = 10; degrees <= 40; degrees += 15) {
        for (int too_high = 0; too_high < 2; too_high++) {
            float height = too_high ? 0.8f : 0.43f, fall = 9 * tanf((float)degrees * PI_F / 180);
            course c = {0};
            course_box(&c, (v3){-9, -9, -9}, (v3){0, height, 9});
            course_quad(&c, (v3){0, 0, -9}, (v3){0, 0, 9}, (v3){9, -fall, 9}, (v3){9, -fall, -9});
            walker w = walker_on(&c, where, NATURAL);
            for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
                walker_put(&w, (v3){-1, height, 0});
                walker_go(&w, 1, 0, buttons, 60);
                expect(&w, w.feet.x > 2 && (w.air_ticks > 0) == too_high);
            }
            walker_free(&w);
        }
    }
}

WALK_TEST(a_low_rail_is_stepped_over_but_a_skirting_is_no_ladder)
{
    course c = {0};
    course_floor(&c);
    course_wall(&c, 0, -5, 0, 5, 0.3f);
    course_box(&c, (v3){2.97f, 0, -5}, (v3){3, 0.3f, 5});
    course_box(&c, (v3){3, 0, -5}, (v3){9, 0.6f, 5});
    walker w = walker_on(&c, where, NATURAL);
    walker_put(&w, (v3){-1, 0, 0});
    walker_go(&w, 1, 0, 0, 120);
    expect(&w, w.air_ticks == 0 && about(w.feet.x, 2.625f, 0.01f) && w.feet.y < 0.001f);
    walker_free(&w);
}

WALK_TEST(a_step_needs_only_the_headroom_of_the_capsule)
{
    static const float headrooms[] = {0.05f, 0.005f, -0.05f};
    for (size_t i = 0; i < COUNT_OF(headrooms); i++) {
        course c = {0};
        course_floor(&c);
        course_box(&c, (v3){0, 0, -5}, (v3){2, 0.4f, 5});
        course_box(&c, (v3){-3, 2.2f + headrooms[i], -5}, (v3){5, 3, 5});
        walker w = walker_on(&c, where, NATURAL);
        for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
            walker_put(&w, (v3){-2, 0, 0});
            walker_go(&w, 1, 0, buttons, 120);
            expect(&w, w.air_ticks == 0 &&
                           (headrooms[i] > 0 ? w.feet.x > 5.6f
                                             : w.feet.x < 0 && walker_speed(&w) < 0.006f));
        }
        walker_free(&w);
    }
}

WALK_TEST(there_is_no_step_up_in_the_air)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){0, 0, -5}, (v3){9, 1.09f + 0.16f, 5});
    walker w = walker_on(&c, where, NATURAL);
    for (int start = 0; start < 40; start++) {
        uint8_t run = start % 2 ? BUTTON_RUN : 0;
        walker_put(&w, (v3){-0.4f - 0.07f * (float)start, 0, 0});
        walker_go(&w, 1, 0, run | BUTTON_JUMP, 130);
        expect(&w, w.highest_y < 1.1f && w.feet.x < 0);
    }
    walker_free(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_step_height_is_exact),
        cmocka_unit_test(steps_do_not_depend_on_the_slope_limit_or_the_speed),
        cmocka_unit_test(a_high_drop_is_a_fall_at_any_slope_limit),
        cmocka_unit_test(a_short_steep_slope_is_a_step),
        cmocka_unit_test(a_kerb_on_a_slope_is_measured_from_its_foot),
        cmocka_unit_test(a_kerb_above_a_slope_is_stepped_down_and_not_fallen_from),
        cmocka_unit_test(a_low_rail_is_stepped_over_but_a_skirting_is_no_ladder),
        cmocka_unit_test(a_step_needs_only_the_headroom_of_the_capsule),
        cmocka_unit_test(there_is_no_step_up_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
