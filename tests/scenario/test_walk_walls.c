/* Walls, ceilings, gaps and faulty meshes. */
#include "common/base/memory.h"
#include "tests/support/walk_test.h"

static void come_to_rest(walker *w, v3 from, v3 move, uint8_t buttons)
{
    /* 8 km out, rounding turns a wall enough to creep along it. */
    float still_m = w->where->shift.x > 7000 ? 1e-4f : 1e-5f;
    walker_put(w, from);
    walker_go(w, move.x, move.z, buttons, (int)(150 / v3_length(move)));
    for (int i = 0; i < 60; i++) {
        walker_step(w, move.x, move.z, buttons);
        expect(w, v3_length(w->moved) < still_m &&
                      v3_length(character_velocity(&w->state)) < 100 * still_m);
    }
    expect(w, w->air_ticks == 0 && w->highest_y < 0.001f);
}

WALK_TEST(pushing_into_a_corner_comes_to_rest)
{
    static const float corners[] = {20, 45, 90, 135, 170};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        v3 side = v3_scale(bearing(corners[i] / 2), 10);
        course c = {0};
        course_floor(&c);
        course_wall(&c, 0, 0, -side.x, side.z, 3);
        course_wall(&c, 0, 0, -side.x, -side.z, 3);
        walker w = walker_on(&c, where, NATURAL);
        for (int run = 0; run < 8; run++) {
            w.config = run & 4 ? ARCADE : NATURAL;
            v3 move = bearing(run & 2 ? (90 - corners[i] / 2) / 3 : 0);
            come_to_rest(&w, (v3){-3, 0, corners[i] < 170 ? 0.1f : 0}, move, run & BUTTON_RUN);
            expect(&w, about(w.feet.x, -3.5f / side.z, 0.005f));
        }
        w.config = NATURAL;
        come_to_rest(&w, (v3){-3.5f / side.z - 0.2f, 0, 0}, (v3){0.05f, 0, 0}, 0);
        walker_free(&w);
    }
}

static void slide_along_x(walker *w)
{
    /* 4 km out, rounding leaves each tile up to 0.25 mm proud of the next. */
    float roughness = w->where->shift.x < -1000 ? 4 : 1;
    v3 move = bearing(30);
    walker_put(w, (v3){0, 0, -1});
    walker_go(w, move.x, move.z, 0, 60);
    for (int i = 0; i < 200; i++) {
        walker_step(w, move.x, move.z, 0);
        expect(w, about(walker_speed(w), 3.464f, 0.02f * roughness) &&
                      about(w->feet.z, -0.35f, 0.001f * roughness));
    }
    expect(w, w->air_ticks == 0 && w->highest_y < 0.001f);
}

WALK_TEST(a_wall_met_at_30_degrees_is_slid_along)
{
    course c = {0};
    course_floor(&c);
    course_wall(&c, -1000, 0, 1000, 0, 3);
    walker w = walker_on(&c, where, NATURAL);
    slide_along_x(&w);
    walker_free(&w);
}

WALK_TEST(a_sloping_roof_is_a_wall_to_the_head)
{
    for (int degrees = 5; degrees < 90; degrees += 20) {
        v3 slope = bearing((float)degrees);
        course c = {0};
        course_floor(&c);
        course_tiles(&c, (v3){-9, 0, 0}, (v3){60, 0, 0}, (v3){0, 3, -3 * slope.x / slope.z}, 30, 7,
                     0);
        walker w = walker_on(&c, where, NATURAL);
        v3 start = {0, 0, -1.9f * slope.x / slope.z - 0.5f}, move = bearing(30);
        come_to_rest(&w, start, (v3){0, 0, 1}, 0);
        walker_go(&w, move.x, move.z, 0, 60);
        while (w.feet.x < 15) {
            walker_step(&w, move.x, move.z, 0);
            expect(&w, w.grounded && about(walker_speed(&w), 3.464f, 0.1f));
        }
        walker_free(&w);
    }
}

WALK_TEST(tiles_with_gaps_and_t_junctions_do_not_snag)
{
    static const int counts[] = {20, 77};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        course c = {0};
        course_tiles(&c, (v3){-2, 0, -3}, (v3){20, 0, 0}, (v3){0, 0, 4}, counts[i], counts[i] / 5,
                     0.001f);
        course_tiles(&c, (v3){-2, 0, 0}, (v3){20, 0, 0}, (v3){0, 3, 0}, counts[i], counts[i] / 6,
                     0.001f);
        walker w = walker_on(&c, where, NATURAL);
        slide_along_x(&w);
        walker_put(&w, (v3){0, 0, -2});
        while (w.feet.x < 16) {
            walker_step(&w, 1, 0, BUTTON_RUN);
            expect(&w, w.grounded && (w.ticks < 15 || about(walker_speed(&w), 7, 0.001f)));
        }
        walker_free(&w);
    }
}

WALK_TEST(an_outer_corner_is_slid_round)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){0, 0, 0}, (v3){2, 3, 2});
    walker w = walker_on(&c, where, NATURAL);
    for (int run = 0; run < 14; run++) {
        walker_put(&w, (v3){-2, 0, -0.04f - 0.05f * (float)(run >> 1)});
        while (w.feet.x < 3) {
            walker_step(&w, 1, 0, run & BUTTON_RUN);
            expect(&w, w.moved.x >= 0 && w.ticks < 130 && w.grounded);
        }
        expect(&w, about(w.feet.z, -0.42f, 0.08f));
    }
    walker_free(&w);
}

WALK_TEST(a_gap_is_passed_only_if_it_is_wide_enough)
{
    for (int run = 0; run < 4; run++) {
        float half = run & 1 ? 0.39f : 0.33f, thickness = run & 2 ? 1 : 0;
        course c = {0};
        course_floor(&c);
        course_box(&c, (v3){0, 0, half}, (v3){thickness, 3, 5});
        course_box(&c, (v3){0, 0, -5}, (v3){thickness, 3, -half});
        walker w = walker_on(&c, where, NATURAL);
        for (int start = 0; start < 12; start++) {
            w.config.run_speed_mps = start < 8 ? 7 : 60;
            walker_put(&w, (v3){-2 - 0.017f * (float)start, 0, 0.015f * (float)(start % 3)});
            for (int i = 0; i < 90 && w.feet.x < 3; i++) {
                walker_step(&w, 1, 0, start & BUTTON_RUN);
                expect(&w, w.grounded && w.moved.x > -0.001f &&
                               (half < 0.35f || w.ticks < 12 || walker_speed(&w) > 3.99f));
            }
            expect(&w,
                   half > 0.35f || (about(w.feet.x, -0.117f, 0.005f) && walker_speed(&w) < 0.006f));
        }
        walker_free(&w);
    }
}

WALK_TEST(a_nearly_upright_wall_does_not_slow_a_fall)
{
    for (int degrees = 88; degrees <= 92; degrees += 2) {
        course c = {0};
        course_floor(&c);
        course_tiles(&c, (v3){0, 0, -5}, (v3){0, 0, 10},
                     v3_scale((v3){bearing((float)degrees).x, 1, 0}, 6), 9, 9, 0);
        walker w = walker_on(&c, where, NATURAL);
        walker_put(&w, (v3){-1, 0, 0});
        walker_go(&w, 1, 0, 0, 30);
        walker_step(&w, 1, 0, BUTTON_JUMP);
        walker_go(&w, 1, 0, 0, 60);
        expect(&w, about(w.highest_y, 1.089f, 0.03f) && about((float)w.air_ticks, 39, 1) &&
                       w.feet.y < 0.001f);
        walker_free(&w);
    }
}

WALK_TEST(a_low_ceiling_ends_a_jump)
{
    course c = {0};
    course_floor(&c);
    course_tiles(&c, (v3){-5, 2.1f, -5}, (v3){20, 0, 0}, (v3){0, 0, 10}, 20, 10, 0.001f);
    walker w = walker_on(&c, where, NATURAL);
    walker_put(&w, (v3){0});
    walker_go(&w, 1, 0, 0, 20);
    walker_step(&w, 1, 0, BUTTON_JUMP);
    walker_go(&w, 1, 0, 0, 2);
    expect(&w, about(w.feet.y, 0.3f, 0.001f) && character_velocity(&w.state).y == 0);
    walker_go(&w, 1, 0, 0, 11);
    expect(&w, w.grounded && about(walker_speed(&w), 4, 0.01f));
    walker_free(&w);
}

WALK_TEST(nothing_is_passed_through_at_speed)
{
    course c = {0};
    course_triangle(&c, (v3){-300, 0, -100}, (v3){-300, 0, 100}, (v3){100, 0, 0});
    course_wall(&c, 0, -5, 0, 5, 3);
    walker w = walker_on(&c, where, NATURAL);
    for (int run = 0; run < 8; run++) {
        w.config.run_speed_mps = run & 1 ? 100 : 60;
        w.config.radius_m = run & 4 ? 0.05f : 0.35f;
        walker_put(&w, (v3){-30 - 0.3f * (float)run, 0, 0});
        walker_go(&w, 1, 0, BUTTON_RUN, 15);
        walker_go(&w, 1, 0, BUTTON_RUN | (run & BUTTON_JUMP), 45);
        expect(&w, about(w.feet.x, -w.config.radius_m, 0.002f));
        walker_put(&w, (v3){-9, 200 + (float)run, 0});
        walker_go(&w, 0, 0, 0, 280);
        expect(&w, w.grounded && about(w.feet.y, 0, 0.001f));
    }
    walker_free(&w);
}

WALK_TEST(faulty_triangles_do_not_change_the_walk)
{
    course c = {0};
    for (int copy = 0; copy < 2; copy++)
        course_triangle(&c, (v3){-1000, 0, -700}, (v3){1000, 0, -700}, (v3){0, 0, 1000});
    for (int i = 0; i < 40; i++) {
        float x = 0.25f * (float)i;
        course_triangle(&c, (v3){x, 0, 0}, (v3){x, 0, 0}, (v3){x, 0, 0});
        course_triangle(&c, (v3){x, 0, -1}, (v3){x, 0, 0}, (v3){x, 0, 1});
        course_triangle(&c, (v3){x, 0, -30}, (v3){x + 1e-6f, 0, 30}, (v3){x, 0, 30});
        course_triangle(&c, (v3){x, 0, 0}, (v3){x + 50, 0, 0}, (v3){x + 20, 1e-5f, 0});
        course_triangle(&c, (v3){x, 0, 0}, (v3){x + 0.01f, 0, 0}, (v3){x, 0, 0.01f});
    }
    walker w = walker_on(&c, where, NATURAL);
    walker_put(&w, (v3){-2, 0, 0});
    while (w.feet.x < 12) {
        walker_step(&w, 1, 0, 0);
        expect(&w, w.grounded && about(w.feet.y, 0, 2e-4f) &&
                       (w.ticks < 15 || about(walker_speed(&w), 4, 0.001f)));
    }
    walker_free(&w);
}

WALK_TEST(a_spawn_inside_a_wall_is_freed)
{
    static const float thicknesses[] = {0, 0.2f, 0.6f, 1, 1.5f};
    for (size_t i = 0; i < COUNT_OF(thicknesses); i++) {
        course c = {0};
        course_floor(&c);
        course_box(&c, (v3){0, 0, -9}, (v3){thicknesses[i], 3, 9});
        walker w = walker_on(&c, where, NATURAL);
        for (int x = -2; x <= 7; x++) {
            walker_put(&w, (v3){0.1f * (float)x, -0.05f * (float)(x & 1), 0});
            walker_go(&w, 0, 0, 0, 20);
            expect(&w, w.grounded && about(w.feet.y, 0, 0.001f) &&
                           (w.feet.x < 0 || (x >= 0 && w.feet.x > thicknesses[i])));
        }
        walker_free(&w);
    }
}

WALK_TEST(a_spawn_inside_a_thick_block_is_freed)
{
    static const v3 sizes[] = {{1.7f, 3, 1.7f}, {2, 2, 2}, {3, 10, 30}, {4, 4, 4}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        v3 size = sizes[i / 2];
        course c = {0};
        course_floor(&c);
        course_box(&c, (v3){0, i % 2 ? -0.5f : 0, 0}, size);
        course_box(&c, (v3){-3.05f, 0, -1}, (v3){-0.05f, 5, 31}); /* no way out on this side */
        walker w = walker_on(&c, where, NATURAL);
        for (int tenths = 1; tenths < 10; tenths++) {
            walker_put(&w, (v3){0.1f * (float)tenths * size.x, 0, 0.45f * size.z});
            walker_go(&w, 0, 0, 0, 5);
            expect(&w, w.grounded && about(w.feet.y, 0, 0.001f) && w.feet.x > 0 &&
                           (w.feet.x > size.x || w.feet.z < 0 || w.feet.z > size.z));
        }
        walker_free(&w);
    }
}

typedef enum { ALONE, FACING_IN, THICK_WALLED, FURNISHED, WITH_A_DOOR, WIDE, ROOM_KINDS } room_kind;

/* Each differs in one way from a solid block on a floor. */
static course room_of_kind(room_kind kind)
{
    course c = {0};
    v3 low = {-1.5f, 0, -9}, high = {kind == WIDE ? 3.5f : 1.5f, 3, 9};
    if (kind != ALONE)
        course_floor(&c);
    if (kind == FACING_IN || kind == THICK_WALLED)
        course_box(&c, (v3){high.x, 0, low.z}, (v3){low.x, high.y, high.z});
    else
        course_box(&c, low, high);
    if (kind == THICK_WALLED)
        course_box(&c, (v3){-1.7f, 0, -9.2f}, (v3){1.7f, 3.2f, 9.2f});
    if (kind == FURNISHED)
        course_box(&c, (v3){0.8f, 0, 5}, (v3){1.3f, 1, 6});
    for (size_t i = 0; kind == WITH_A_DOOR && i < c.count; i++) {
        v3 *corners[] = {&c.triangles[i].a, &c.triangles[i].b, &c.triangles[i].c};
        bool in_wall =
            corners[0]->x == high.x && corners[1]->x == high.x && corners[2]->x == high.x;
        for (int k = 0; k < 3 && in_wall; k++)
            corners[k]->z = fminf(corners[k]->z, high.z - 0.8f);
    }
    return c;
}

WALK_TEST(a_spawn_in_a_room_stays_in_it)
{
    for (room_kind kind = 0; kind < ROOM_KINDS; kind++) {
        course c = room_of_kind(kind);
        walker w = walker_on(&c, where, NATURAL);
        for (int i = -2; i <= 2; i++) {
            v3 spawn = {0.5f * (float)i, 0, -3 * (float)i};
            walker_put(&w, spawn);
            walker_step(&w, 0, 0, 0);
            expect(&w, w.grounded && v3_distance(w.feet, spawn) < 0.002f);
        }
        walker_free(&w);
    }
}

WALK_TEST(a_spawn_behind_a_cupboard_in_a_sealed_room_stays_there)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){0, 0, -4}, (v3){8, 3, 4});
    course_box(&c, (v3){1, 0, -1.5f}, (v3){1.6f, 2, 1.5f});
    walker w = walker_on(&c, where, NATURAL);
    for (int i = -2; i <= 2; i++) {
        v3 spawn = {0.5f + 0.05f * (float)i, 0, 0.6f * (float)i};
        walker_put(&w, spawn);
        walker_step(&w, 0, 0, 0);
        expect(&w, w.grounded && v3_distance(w.feet, spawn) < 0.002f);
    }
    walker_free(&w);
}

WALK_TEST(a_spawn_inside_one_of_two_crossing_walls_is_freed)
{
    course c = {0};
    course_floor(&c);
    course_box(&c, (v3){-0.7f, 0, -5}, (v3){0.7f, 3, 5});
    course_box(&c, (v3){-5, 0, -0.7f}, (v3){5, 3, 0.7f});
    walker w = walker_on(&c, where, NATURAL);
    for (int z = 2; z <= 4; z++) {
        walker_put(&w, (v3){0.1f, 0, (float)z});
        walker_go(&w, 0, 0, 0, 5);
        expect(&w, w.grounded && (fabsf(w.feet.x) > 0.7f || w.feet.z > 5));
    }
    walker_free(&w);
}

WALK_TEST(a_spawn_in_a_narrow_passage_stays_in_it)
{
    course c = {0};
    course_floor(&c);
    course_wall(&c, -20, -0.5f, 20, -0.5f, 2);
    course_wall(&c, -20, 0.5f, 20, 0.5f, 2);
    course_tiles(&c, (v3){-20, 2, -0.5f}, (v3){40, 0, 0}, (v3){0, 0, 1}, 1, 1, 0);
    walker w = walker_on(&c, where, NATURAL);
    for (int z = 0; z <= 4; z++) {
        walker_put(&w, (v3){0, 0, 0.1f * (float)z});
        walker_step(&w, 0, 0, 0);
        expect(&w, w.grounded && about(w.feet.z, fminf(0.1f * (float)z, 0.15f), 0.001f));
    }
    walker_free(&w);
}

WALK_TEST(a_pit_with_steep_sides_can_be_jumped_out_of)
{
    course c = {0};
    for (int i = 0; i < 3; i++)
        course_triangle(&c, (v3){0}, v3_add(bearing(120 * (float)i), (v3){0, 1, 0}),
                        v3_add(bearing(120 * (float)i + 120), (v3){0, 1, 0}));
    walker w = walker_on(&c, where, NATURAL);
    walker_put(&w, (v3){0.1f, 1.5f, 0});
    walker_go(&w, 0, 0, 0, 60);
    expect(&w, w.grounded);
    walker_step(&w, 0, 0, BUTTON_JUMP);
    walker_go(&w, 0, 0, 0, 20);
    expect(&w, w.feet.y > 1.4f);
    walker_free(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushing_into_a_corner_comes_to_rest),
        cmocka_unit_test(a_wall_met_at_30_degrees_is_slid_along),
        cmocka_unit_test(a_sloping_roof_is_a_wall_to_the_head),
        cmocka_unit_test(tiles_with_gaps_and_t_junctions_do_not_snag),
        cmocka_unit_test(an_outer_corner_is_slid_round),
        cmocka_unit_test(a_gap_is_passed_only_if_it_is_wide_enough),
        cmocka_unit_test(a_nearly_upright_wall_does_not_slow_a_fall),
        cmocka_unit_test(a_low_ceiling_ends_a_jump),
        cmocka_unit_test(nothing_is_passed_through_at_speed),
        cmocka_unit_test(faulty_triangles_do_not_change_the_walk),
        cmocka_unit_test(a_spawn_inside_a_wall_is_freed),
        cmocka_unit_test(a_spawn_inside_a_thick_block_is_freed),
        cmocka_unit_test(a_spawn_in_a_room_stays_in_it),
        cmocka_unit_test(a_spawn_behind_a_cupboard_in_a_sealed_room_stays_there),
        cmocka_unit_test(a_spawn_inside_one_of_two_crossing_walls_is_freed),
        cmocka_unit_test(a_spawn_in_a_narrow_passage_stays_in_it),
        cmocka_unit_test(a_pit_with_steep_sides_can_be_jumped_out_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
