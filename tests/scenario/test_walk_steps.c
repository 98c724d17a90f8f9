/* Stairs, kerbs and slopes. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

/* Goes until past `goal_x`, on the ground and at the full speed along x once it has got going. */
static void cross_at_speed(walker *w, v3 from, v3 move, uint8_t buttons, float goal_x)
{
    float speed =
        move.x * (buttons & BUTTON_RUN ? w->config.run_speed_mps : w->config.walk_speed_mps);
    walker_put(w, from);
    while ((goal_x - w->feet.x) * move.x > 0) {
        walker_step(w, move.x, move.z, buttons);
        expect(w, w->grounded && (w->ticks < 30 || w->moved.x * TICK_HZ / speed > 0.85f));
    }
}

static void go_up_and_down(walker *w, float length, float height, float z, v3 move, uint8_t buttons)
{
    float margin = w->config.radius_m + 0.2f;
    cross_at_speed(w, (v3){-margin, 0, z}, move, buttons, length + margin);
    expect(w, about(w->feet.y, height, 0.001f));
    cross_at_speed(w, (v3){length + margin, height, z}, (v3){-move.x, 0, move.z}, buttons, -margin);
    expect(w, about(w->feet.y, 0, 0.001f));
}

static void take_stairs_every_way(const placement *where, character_config config, float rise,
                                  float run, bool risers)
{
    course c = {0};
    course_floor(&c);
    course_stairs(&c, rise, run, 6, 30, risers);
    course_wall(&c, -20, 30, 20, 30, 30);
    walker w = walker_on(&c, where, config);
    float beside_wall = 30 - config.radius_m - 0.01f;
    for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
        for (int degrees = 0; degrees <= 80; degrees += 20)
            go_up_and_down(&w, 5 * run, 6 * rise, -20, bearing((float)degrees), buttons);
        go_up_and_down(&w, 5 * run, 6 * rise, beside_wall, bearing(0), buttons);
        go_up_and_down(&w, 5 * run, 6 * rise, beside_wall, bearing(20), buttons);
    }
    go_up_and_down(&w, 5 * run, 6 * rise, 0, (v3){0.05f, 0, 0}, 0);
    walker_free(&w);
}

WALK_TEST(stairs_are_taken_at_full_speed)
{
    static const float sizes[][2] = {
        {0.18f, 0.28f}, {0.4f, 0.4f}, {0.3f, 0.2f}, {0.45f, 1}, {0.05f, 0.12f}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        take_stairs_every_way(where, NATURAL, sizes[i][0], sizes[i][1], true);
        take_stairs_every_way(where, NATURAL, sizes[i][0], sizes[i][1], false);
    }
}

WALK_TEST(capsules_of_any_size_take_stairs)
{
    static const float sizes[][2] = {{0.05f, 0.1f}, {0.1f, 0.5f}, {0.35f, 0.7f},
                                     {0.2f, 1.8f},  {0.6f, 1.2f}, {1.5f, 6}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        character_config config = NATURAL;
        config.radius_m = sizes[i][0];
        config.height_m = sizes[i][1];
        take_stairs_every_way(where, config, 0.18f, 0.28f, true);
        take_stairs_every_way(where, config, 0.4f, 0.4f, true);
    }
}

/* A point of a quarter circle from the riser to the tread, in a nosing taller than it is deep. */
static v3 on_nosing(v3 corner, float size, float share, float z)
{
    v3 way = bearing(90 * share);
    return (v3){corner.x + size * (1 - way.x), corner.y - 1.4f * size * (1 - way.z), z};
}

WALK_TEST(stairs_with_bevelled_or_rounded_nosings_are_not_fallen_down)
{
    static const struct {
        float rise, run, size, facets;
    } flights[] = {{0.4f, 0.4f, 0.02f, 1},
                   {0.25f, 0.3f, 0.06f, 1},
                   {0.3f, 0.3f, 0.04f, 6},
                   {0.23f, 0.22f, 0.01f, 4}};
    for (size_t i = 0; i < COUNT_OF(flights); i++) {
        float rise = flights[i].rise, run = flights[i].run, size = flights[i].size;
        course c = {0};
        course_floor(&c);
        v3 last = {0, 0, -30}, width = {0, 0, 60};
        for (int step = 0; step < 6; step++) {
            v3 corner = {run * (float)step, rise * (float)(step + 1), -30};
            for (int facet = 0; facet <= (int)flights[i].facets + 1; facet++) {
                v3 next = facet <= (int)flights[i].facets
                              ? on_nosing(corner, size, (float)facet / flights[i].facets, -30)
                              : v3_add(corner, (v3){step == 5 ? 9 : run, 0, 0});
                course_quad(&c, last, v3_add(last, width), v3_add(next, width), next);
                last = next;
            }
        }
        walker w = walker_on(&c, where, NATURAL);
        for (int buttons = 0; buttons <= BUTTON_RUN; buttons++)
            go_up_and_down(&w, 5 * run, 6 * rise, 0, bearing(20), buttons);
        go_up_and_down(&w, 5 * run, 6 * rise, 0, (v3){0.3f, 0, 0}, 0);
        walker_free(&w);
    }
}

static void brush_past(walker *w, v3 move, uint8_t buttons, float goal_x)
{
    float speed =
        move.x * (buttons & BUTTON_RUN ? w->config.run_speed_mps : w->config.walk_speed_mps);
    walker_put(w, w->feet);
    while ((goal_x - w->feet.x) * move.x > 0) {
        walker_step(w, move.x, move.z, buttons);
        expect(w, w->grounded && (w->ticks < 30 || w->moved.x * TICK_HZ / speed > 0.75f));
    }
}

/* Presses on a wall at z = 0 all the way up, and all the way down again. */
static void brush_along_stairs(walker *w, float length, float height)
{
    static const float throttles[] = {0.3f, 1, 1};
    for (int gait = 0; gait < 3; gait++) {
        for (int degrees = 10; degrees <= 30; degrees += 20) {
            v3 move = v3_scale(bearing((float)degrees), throttles[gait]);
            uint8_t buttons = gait == 2 ? BUTTON_RUN : 0;
            walker_put(w, (v3){-3, 0, -0.6f});
            brush_past(w, move, buttons, length + 3);
            expect(w, about(w->feet.y, height, 0.001f));
            brush_past(w, (v3){-move.x, 0, move.z}, buttons, -1);
            expect(w, about(w->feet.y, 0, 0.001f));
        }
    }
}

WALK_TEST(stairs_are_taken_along_a_wall_that_leans)
{
    static const float leans[] = {0.02f, 0.1f, 0.2f};
    for (size_t i = 0; i < COUNT_OF(leans); i++) {
        course c = {0};
        course_floor(&c);
        course_stairs(&c, 0.18f, 0.28f, 8, 9, true);
        course_quad(&c, (v3){-9, 0, 0}, (v3){20, 0, 0}, (v3){20, 9, 9 * leans[i]},
                    (v3){-9, 9, 9 * leans[i]});
        walker w = walker_on(&c, where, NATURAL);
        brush_along_stairs(&w, 1.96f, 1.44f);
        walker_free(&w);
    }
}

WALK_TEST(stairs_are_not_fallen_down_beside_a_wall_that_leans_and_cuts_across)
{
    static const float leans[] = {0.06f, 0.15f, 0.25f}, cuts[] = {-0.3f, 0.08f, 0.3f};
    for (size_t i = 0; i < COUNT_OF(leans) * COUNT_OF(cuts); i++) {
        float lean = leans[i / COUNT_OF(cuts)], cut = cuts[i % COUNT_OF(cuts)];
        course c = {0};
        course_floor(&c);
        course_stairs(&c, 0.22f, 0.3f, 8, 19, true);
        course_quad(&c, (v3){-9, 0, -9 * cut}, (v3){9, 0, 9 * cut}, (v3){9, 9, 9 * (cut + lean)},
                    (v3){-9, 9, 9 * (lean - cut)});
        walker w = walker_on(&c, where, NATURAL);
        for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
            v3 move = bearing(160);
            walker_put(&w, (v3){4, 1.76f, 4 * cut + 1.76f * lean - 0.45f});
            walker_go(&w, move.x, move.z, buttons, 110);
            expect(&w, w.air_ticks == 0 && about(w.feet.y, 0, 0.001f));
        }
        walker_free(&w);
    }
}

WALK_TEST(stairs_are_taken_along_a_handrail)
{
    course c = {0};
    course_floor(&c);
    course_stairs(&c, 0.15f, 0.35f, 8, 9, true);
    const v3 rail[] = {{-9, 1, -0.1f}, {0, 1, -0.1f}, {2.8f, 2.2f, -0.1f}, {20, 2.2f, -0.1f}};
    v3 width = {0, 0, 0.1f};
    for (size_t i = 0; i + 1 < COUNT_OF(rail); i++)
        course_quad(&c, rail[i], v3_add(rail[i], width), v3_add(rail[i + 1], width), rail[i + 1]);
    walker w = walker_on(&c, where, NATURAL);
    brush_along_stairs(&w, 2.45f, 1.2f);
    walker_free(&w);
}

static v3 round_the_newel(float degrees, float radius, float y)
{
    return v3_add(v3_scale(bearing(degrees), radius), (v3){0, y, 0});
}

static void follow_spiral(walker *w, float turn, uint8_t buttons, float goal_y)
{
    while (!about(w->feet.y, goal_y, 0.001f)) {
        float radius = hypotf(w->feet.x, w->feet.z), inward = radius - 1.2f;
        v3 out = {w->feet.x / radius, 0, w->feet.z / radius};
        walker_step(w, -out.z * turn - out.x * inward, out.x * turn - out.z * inward, buttons);
        expect(w, w->grounded && w->ticks < 600 && (w->ticks < 30 || walker_speed(w) > 3));
    }
}

WALK_TEST(stairs_of_overhanging_planks_are_taken_and_jumped_up)
{
    course c = {0};
    course_floor(&c);
    for (int i = 0; i < 10; i++) {
        v3 nose = {0.28f * (float)i, 0.18f * (float)(i + 1), -9};
        course_box(&c, (v3){nose.x, nose.y - 0.04f, -9},
                   (v3){i == 9 ? 60 : nose.x + 0.33f, nose.y, 9});
    }
    walker w = walker_on(&c, where, NATURAL);
    for (int buttons = 0; buttons <= BUTTON_RUN; buttons++)
        go_up_and_down(&w, 2.52f, 1.8f, -5, bearing(25), buttons);
    for (int start = 0; start < 20; start++) {
        walker_put(&w, (v3){-0.5f - 0.13f * (float)start, 0, 0});
        walker_go(&w, 1, 0, BUTTON_JUMP | (start & BUTTON_RUN), 150);
        expect(&w, w.feet.x > 4 && w.highest_y < 2.9f);
    }
    walker_free(&w);
}

WALK_TEST(a_spiral_stair_is_taken_both_ways)
{
    course c = {0};
    course_floor(&c);
    for (int i = 0; i < 40; i++) {
        float from = 15 * (float)i, to = from + (i == 39 ? 60.0f : 15.0f),
              y = 0.18f * (float)(i + 1);
        course_quad(&c, round_the_newel(from, 0.2f, y), round_the_newel(from, 2.2f, y),
                    round_the_newel(to, 2.2f, y), round_the_newel(to, 0.2f, y));
        course_quad(&c, round_the_newel(from, 0.2f, y), round_the_newel(from, 2.2f, y),
                    round_the_newel(from, 2.2f, y - 0.18f), round_the_newel(from, 0.2f, y - 0.18f));
    }
    walker w = walker_on(&c, where, NATURAL);
    for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
        walker_put(&w, round_the_newel(-40, 1.2f, 0));
        follow_spiral(&w, 1, buttons, 7.2f);
        walker_put(&w, w.feet);
        follow_spiral(&w, -1, buttons, 0);
    }
    walker_free(&w);
}

WALK_TEST(walking_under_open_stairs_stops_at_the_head)
{
    course c = {0};
    course_floor(&c);
    course_stairs(&c, 0.18f, 0.28f, 16, 2, false);
    walker w = walker_on(&c, where, NATURAL);
    for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
        walker_put(&w, (v3){6, 0, 0});
        walker_go(&w, -1, 0, buttons, 120);
        /* The back of the ninth tread, at 2.52 by 1.62, is 0.17 above the middle of the head. */
        expect(&w,
               about(w.feet.x, 2.52f + 0.306f, 0.003f) && w.highest_y < 0.001f && w.air_ticks == 0);
    }
    walker_free(&w);
}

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
        cmocka_unit_test(stairs_are_taken_at_full_speed),
        cmocka_unit_test(capsules_of_any_size_take_stairs),
        cmocka_unit_test(stairs_of_overhanging_planks_are_taken_and_jumped_up),
        cmocka_unit_test(stairs_with_bevelled_or_rounded_nosings_are_not_fallen_down),
        cmocka_unit_test(stairs_are_taken_along_a_wall_that_leans),
        cmocka_unit_test(stairs_are_not_fallen_down_beside_a_wall_that_leans_and_cuts_across),
        cmocka_unit_test(stairs_are_taken_along_a_handrail),
        cmocka_unit_test(a_spiral_stair_is_taken_both_ways),
        cmocka_unit_test(walking_under_open_stairs_stops_at_the_head),
        cmocka_unit_test(the_step_height_is_exact),
        cmocka_unit_test(steps_do_not_depend_on_the_slope_limit_or_the_speed),
        cmocka_unit_test(a_high_drop_is_a_fall_at_any_slope_limit),
        cmocka_unit_test(a_short_steep_slope_is_a_step),
        cmocka_unit_test(a_kerb_on_a_slope_is_measured_from_its_foot),
        cmocka_unit_test(a_kerb_above_a_slope_is_stepped_down_and_not_fallen_from),
        cmocka_unit_test(a_low_rail_is_stepped_over_but_a_skirting_is_no_ladder),
        cmocka_unit_test(a_step_needs_only_the_headroom_of_the_capsule),
        cmocka_unit_test(there_is_no_step_up_in_the_air),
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
