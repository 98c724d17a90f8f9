/* The default level, walked by the real character. */
#include "common/base/memory.h"
#include "common/character/character.h"
#include "common/level/loaded_level.h"
#include "common/level/table_set.h"
#include "common/math/random.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/test.h"

#define UPSTAIRS_Y 3.25f

typedef struct {
    loaded_level *yard;
    table_set *tables;
    collide_scene scene;
    character_config config;
    character_cache *cache;
    character_state state;
    v3 feet;
    int air_ticks;
    float highest_y;
} visitor;

static visitor arrive(character_preset preset)
{
    level source = courtyard_build(1);
    error_info error;
    visitor v = {.yard = loaded_level_bake(&source, LEVEL_DRAWN, &error),
                 .tables = table_set_create(0.05f),
                 .config = character_config_preset(preset),
                 .cache = character_cache_create()};
    check(v.yard, "%s", error.message);
    bowl_site site = table_site(table_set_prop(v.tables, BOWL_TABLE), source.table_spot);
    table_set_place(v.tables, &site, 1, v.yard->solid);
    v.scene = *table_set_scene(v.tables);
    level_free(&source);
    return v;
}

static void leave(visitor *v)
{
    character_cache_destroy(v->cache);
    table_set_destroy(v->tables);
    loaded_level_release(v->yard);
}

static void step(visitor *v, float x, float z, uint8_t buttons)
{
    character_input input = {.buttons = buttons};
    character_input_move(&input, x, z);
    character_step(&v->config, &v->scene, v->cache, &v->state, input);
    v->feet = character_feet(&v->state);
    v->air_ticks += !character_grounded(&v->state);
    v->highest_y = max_f(v->highest_y, v->feet.y);
}

static void stand(visitor *v, v3 feet)
{
    v->state = character_at(feet, 0);
    for (int tick = 0; tick < 10; tick++)
        step(v, 0, 0, 0);
    v->air_ticks = 0;
    v->highest_y = feet.y;
}

/* Fails unless it gets there in good time, at that height, without leaving the ground. */
static void walk_to(visitor *v, float x, float y, float z)
{
    float left_m = hypotf(x - v->feet.x, z - v->feet.z);
    for (int ticks = 20 + (int)(left_m * 22); ticks > 0 && left_m > 0.12f; ticks--) {
        step(v, (x - v->feet.x) / left_m, (z - v->feet.z) / left_m, 0);
        left_m = hypotf(x - v->feet.x, z - v->feet.z);
    }
    check(left_m <= 0.12f && abs_f(v->feet.y - y) < 0.25f && v->air_ticks == 0,
          "bound for %.2f %.2f %.2f, but at %.2f %.2f %.2f after %d ticks in the air", x, y, z,
          v->feet.x, v->feet.y, v->feet.z, v->air_ticks);
}

TEST(it_bakes_small_and_the_same_every_time)
{
    visitor first = arrive(CHARACTER_NATURAL), second = arrive(CHARACTER_NATURAL);
    assert_true(level_hash_equal(&first.yard->hash, &second.yard->hash));
    assert_in_range(first.yard->file.size, 1, 120000);
    leave(&first);
    leave(&second);
}

TEST(a_dozen_spawns_stand_clear_and_in_sight_of_the_bowl)
{
    visitor v = arrive(CHARACTER_NATURAL);
    const level *yard = &v.yard->contents;
    assert_true(yard->has_table_spot);
    assert_int_equal(yard->spawn_count, 12);
    for (uint32_t i = 0; i < yard->spawn_count; i++) {
        const level_spawn *spawn = &yard->spawns[i];
        stand(&v, spawn->feet);
        check_near(v3_distance(v.feet, spawn->feet), 0, 0.03);
        v3 to_table = v3_unit_or(v3_sub(yard->table_spot, v.feet), (v3){0});
        assert_true(v3_dot(to_table, heading_direction((uint16_t)spawn->facing)) > 0.6f);
        for (uint32_t other = 0; other < i; other++)
            assert_true(v3_distance(spawn->feet, yard->spawns[other].feet) > 1.5f);
    }
    leave(&v);
}

TEST(walking_straight_on_from_the_first_spawn_leads_upstairs)
{
    for (character_preset preset = CHARACTER_NATURAL; preset <= CHARACTER_ARCADE; preset++) {
        visitor v = arrive(preset);
        const level_spawn *spawn = &v.yard->contents.spawns[0];
        v3 ahead = heading_direction((uint16_t)spawn->facing);
        stand(&v, spawn->feet);
        for (int tick = 0; tick < 4 * TICK_HZ; tick++)
            step(&v, ahead.x, ahead.z, 0);
        check_near(v.feet.y, UPSTAIRS_Y, 0.03);
        assert_int_equal(v.air_ticks, 0);
        walk_to(&v, 3.2f, UPSTAIRS_Y, -12);
        walk_to(&v, 3.2f, 0, -5);
        leave(&v);
    }
}

TEST(one_can_walk_under_the_open_stair_until_the_head_meets_it)
{
    visitor v = arrive(CHARACTER_NATURAL);
    stand(&v, (v3){0, 0, -10.3f});
    walk_to(&v, 6, 0, -10.3f);
    walk_to(&v, 3.2f, 0, -10.3f);
    for (int tick = 0; tick < 2 * TICK_HZ; tick++)
        step(&v, 0, 1, 0);
    check_near(v.feet.z, -9.4, 0.5);
    check_near(v.highest_y, 0, 0.03);
    leave(&v);
}

static void walk_spiral(visitor *v, int tread)
{
    sin_cos around = trig_degrees(82.5f - 15 * (float)tread);
    walk_to(v, -10.75f + 1.15f * around.sin, UPSTAIRS_Y * (float)tread / 18,
            -12 + 1.15f * around.cos);
}

TEST(the_spiral_and_the_ramp_join_up_along_the_gallery_both_ways)
{
    visitor v = arrive(CHARACTER_NATURAL);
    stand(&v, (v3){-6, 0, -12.5f});
    walk_to(&v, -9.3f, 0, -12.4f);
    for (int tread = 1; tread <= 17; tread += 2)
        walk_spiral(&v, tread);
    walk_to(&v, -9, UPSTAIRS_Y, -13);
    walk_to(&v, 13.8f, UPSTAIRS_Y, -12.5f);
    walk_to(&v, 13.8f, 0, 0);

    walk_to(&v, 13.8f, UPSTAIRS_Y, -12.5f);
    walk_to(&v, -9, UPSTAIRS_Y, -13);
    for (int tread = 17; tread >= 1; tread -= 2)
        walk_spiral(&v, tread);
    walk_to(&v, -9.3f, 0, -12.4f);
    leave(&v);
}

TEST(the_bridge_arches_over_a_pond_that_one_can_step_out_of)
{
    visitor v = arrive(CHARACTER_NATURAL);
    stand(&v, (v3){-4, 0, -2.5f});
    walk_to(&v, -9, 1.2f, -2.5f);
    walk_to(&v, -13.8f, 0, -2.5f);
    walk_to(&v, -13.8f, 0, 2);
    walk_to(&v, -9, -0.375f, 2);
    walk_to(&v, -4, 0, 2);
    leave(&v);
}

TEST(the_gallery_has_a_rail_and_a_gap_to_jump_from)
{
    visitor v = arrive(CHARACTER_NATURAL);
    static const float starts[][2] = {{-3, UPSTAIRS_Y}, {9, UPSTAIRS_Y}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        stand(&v, (v3){starts[i][0], UPSTAIRS_Y, -12.5f});
        for (int tick = 0; tick < 100; tick++)
            step(&v, 0, 1, 0);
        check_near(v.feet.y, starts[i][1], 0.03);
    }
    leave(&v);
}

TEST(nobody_gets_out_however_high_they_jump)
{
    visitor v = arrive(CHARACTER_ARCADE);
    random_state chance = random_from_seed(8);
    stand(&v, (v3){0, UPSTAIRS_Y, -12.5f});
    for (int leg = 0; leg < 200; leg++) {
        v3 way = heading_direction((uint16_t)random_next(&chance));
        for (int tick = 0; tick < 150; tick++) {
            step(&v, way.x, way.z, tick % 25 == 0 && leg % 3 ? BUTTON_JUMP : 0);
            check(abs_f(v.feet.x) < 15 && abs_f(v.feet.z) < 14 && v.feet.y > -0.4f,
                  "out at %.2f %.2f %.2f", v.feet.x, v.feet.y, v.feet.z);
        }
    }
    assert_true(v.highest_y > 6);
    leave(&v);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_bakes_small_and_the_same_every_time),
        cmocka_unit_test(a_dozen_spawns_stand_clear_and_in_sight_of_the_bowl),
        cmocka_unit_test(walking_straight_on_from_the_first_spawn_leads_upstairs),
        cmocka_unit_test(one_can_walk_under_the_open_stair_until_the_head_meets_it),
        cmocka_unit_test(the_spiral_and_the_ramp_join_up_along_the_gallery_both_ways),
        cmocka_unit_test(the_bridge_arches_over_a_pond_that_one_can_step_out_of),
        cmocka_unit_test(the_gallery_has_a_rail_and_a_gap_to_jump_from),
        cmocka_unit_test(nobody_gets_out_however_high_they_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
