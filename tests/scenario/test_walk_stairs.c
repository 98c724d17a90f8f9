/* Flights of stairs. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_are_taken_at_full_speed),
        cmocka_unit_test(capsules_of_any_size_take_stairs),
        cmocka_unit_test(stairs_with_bevelled_or_rounded_nosings_are_not_fallen_down),
        cmocka_unit_test(stairs_are_taken_along_a_wall_that_leans),
        cmocka_unit_test(stairs_are_not_fallen_down_beside_a_wall_that_leans_and_cuts_across),
        cmocka_unit_test(stairs_are_taken_along_a_handrail),
        cmocka_unit_test(stairs_of_overhanging_planks_are_taken_and_jumped_up),
        cmocka_unit_test(a_spiral_stair_is_taken_both_ways),
        cmocka_unit_test(walking_under_open_stairs_stops_at_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
