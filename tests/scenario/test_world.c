#include "tests/support/test.h"

#include "common/base/memory.h"
#include "server/cli/settings.h"
#include "server/sim/world_save.h"
#include "tests/support/scripted_evening.h"

typedef struct {
    world *world;
    throw_source throws;
    world_events events;
} scene;

/* A square floor about `centre`. Its spawn is at the centre. */
static loaded_level *floor_at(v3 centre, float half_m)
{
    v3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = v3_add(centre, (v3){i & 1 ? half_m : -half_m, 0, i & 2 ? half_m : -half_m});
    level built = {.vertex_count = 4,
                   .triangle_count = 2,
                   .positions = corners,
                   .indices = (uint32_t[]){0, 2, 1, 1, 2, 3},
                   .part_count = 1,
                   .parts = &(level_part){.triangle_count = 2, .flags = PART_ORDINARY},
                   .material_count = 1,
                   .materials =
                       &(level_material){{1, 1, 1, 1}, {0}, LEVEL_NO_TEXTURE, LEVEL_NO_TEXTURE},
                   .spawn_count = 1,
                   .spawns = &(level_spawn){.feet = centre}};
    error_info error;
    loaded_level *made = loaded_level_bake(&built, LEVEL_SIMULATED, &error);
    check(made, "%s", error.message);
    return made;
}

static void step(scene *s, command order)
{
    s->events = world_step(s->world, &(frame){.commands = &order, .command_count = 1});
}

static const room_event *find_event(const scene *s, event_kind kind)
{
    for (uint32_t i = 0; i < s->events.count; i++)
        if (s->events.items[i].kind == kind)
            return &s->events.items[i];
    return NULL;
}

static scene open_scene(loaded_level *loaded, uint16_t players, bool table)
{
    world_config config = world_config_default();
    config.table = table;
    scene s = {world_create(&config, loaded), throw_source_from_seed(1)};
    for (uint16_t slot = 0; slot < players; slot++)
        step(&s, (command){COMMAND_JOIN, slot, .join.player = {{{(uint8_t)slot, 1}}, "guest"}});
    return s;
}

static view_setup setup_of(const scene *s)
{
    view_setup setup;
    world_setup(s->world, &setup);
    return setup;
}

static v3 feet_of(const scene *s, uint32_t slot)
{
    world_player player;
    check(world_get_player(s->world, slot, &player), "nobody is in slot %u", slot);
    return character_feet(player.character);
}

static void check_refused(const scene *s, refusal reason)
{
    const room_event *event = find_event(s, EVENT_REFUSED);
    check(event && event->refusal == reason, "not refused with \"%s\"", refusal_text(reason));
}

TEST(a_world_restored_on_every_tick_keeps_the_same_hashes)
{
    evening *e = evening_create(
        &(evening_plan){.seed = 3, .players = 12, .seated = 3, .level_change_tick = 500});
    byte_buffer state = {0};
    for (int tick = 0; tick < 900; tick++) {
        const world *warm = evening_world(e);
        error_info error;
        bytes_truncate(&state, 0);
        world_save(warm, &state);
        world *cold =
            world_load(world_settings(warm), world_level(warm), state.data, state.size, &error);
        check(cold, "tick %d: %s", tick, error.message);
        frame input = evening_next_frame(e);
        assert_int_equal(world_step(cold, &input).count, evening_apply(e, &input).count);
        check(!world_describe_difference(warm, cold, &error), "tick %d: %s", tick, error.message);
        assert_true(world_hash(cold) == world_hash(warm));
        world_destroy(cold);
    }
    assert_true(world_game(evening_world(e), 0)->throws > 0);
    bytes_free(&state);
    evening_destroy(e);
}

TEST(the_table_stands_within_reach_where_there_is_room_and_leave)
{
    loaded_level *wide = floor_at((v3){900, 5, -40}, 20), *cramped = floor_at((v3){0}, 2);
    scene s = open_scene(wide, 1, true);
    view_setup setup = setup_of(&s);
    assert_true(setup.bowl.kind == BOWL_TABLE &&
                view_at_bowl(&setup.bowl, setup.bowl_reach_m, feet_of(&s, 0)));
    world_destroy(s.world);

    for (int small = 0; small < 2; small++) {
        s = open_scene(small ? cramped : wide, 1, small);
        step(&s, throw_source_command(&s.throws, 0, 0, 500));
        check_refused(&s, REFUSAL_NO_BOWL);
        world_destroy(s.world);
    }
    loaded_level_release(wide);
    loaded_level_release(cramped);
}

TEST(a_crowd_arrives_spread_out_and_on_the_floor)
{
    loaded_level *loaded = floor_at((v3){0}, 5);
    scene s = open_scene(loaded, 64, false);
    float farthest_m = 0;
    for (uint32_t slot = 0; slot < 64; slot++) {
        check_near(feet_of(&s, slot).y, 0, 0.01);
        farthest_m = max_f(farthest_m, v3_length(feet_of(&s, slot)));
    }
    assert_true(farthest_m > 3);
    world_destroy(s.world);
    loaded_level_release(loaded);
}

TEST(only_those_at_the_bowl_sit_or_throw_for_fun)
{
    loaded_level *loaded = floor_at((v3){0}, 30);
    scene s = open_scene(loaded, 1, true);
    step(&s, (command){COMMAND_JOIN, 1, .join = {.has_spawn = true, .spawn = {25, 0, 0}}});
    step(&s, (command){COMMAND_SIT, 1});
    check_refused(&s, REFUSAL_TOO_FAR);
    step(&s, throw_source_command(&s.throws, 0, 1, 500));
    check_refused(&s, REFUSAL_TOO_FAR);
    step(&s, throw_source_command(&s.throws, 0, 0, 500));
    int impacts = 0;
    for (int tick = 0; tick < 3000 && !find_event(&s, EVENT_RESULT); tick++) {
        s.events = world_step(s.world, &(frame){0});
        impacts += find_event(&s, EVENT_IMPACT) != NULL;
    }
    const room_event *result = find_event(&s, EVENT_RESULT);
    assert_true(result && result->slot == 0 && result->result.game == 0 && impacts > 0);
    world_destroy(s.world);
    loaded_level_release(loaded);
}

TEST(a_level_change_keeps_the_game_and_whatever_places_it_can)
{
    loaded_level *first = floor_at((v3){0}, 30), *second = floor_at((v3){25, 0, 0}, 20),
                 *third = floor_at((v3){0, 9, 0}, 2);
    scene s = open_scene(first, 2, true);
    step(&s, (command){COMMAND_JOIN, 2, .join = {.has_spawn = true, .spawn = {10, 0, 7}}});
    step(&s, (command){COMMAND_SIT, 0});
    step(&s, (command){COMMAND_GAME_START, 0});
    step(&s, throw_source_command(&s.throws, 0, 0, 500));

    step(&s, (command){COMMAND_LEVEL, SLOT_NONE, .level = second});
    const room_event *result = find_event(&s, EVENT_RESULT);
    const game_state *game = world_game(s.world, 0);
    assert_true(result && result->result.outcome == THROW_VOID);
    assert_true(game->phase == GAME_PLAYING && game->turn == 0 && game->throws == 0);
    view_setup setup = setup_of(&s);
    assert_true(setup.epoch == 1 && view_at_bowl(&setup.bowl, setup.bowl_reach_m, feet_of(&s, 0)));
    check_near(v3_distance(feet_of(&s, 1), (v3){25, 0, 0}), 0, 2);
    check_near(v3_distance(feet_of(&s, 2), (v3){10, 0, 7}), 0, 0.01);

    step(&s, (command){COMMAND_LEVEL, SLOT_NONE, .level = third});
    assert_int_equal(game->phase, GAME_PAUSED);
    step(&s, (command){COMMAND_GAME_RESUME, 0});
    check_refused(&s, REFUSAL_NO_BOWL);
    world_destroy(s.world);
    loaded_level_release(first);
    loaded_level_release(second);
    loaded_level_release(third);
}

TEST(a_parked_player_stays_put_and_leaves_the_world_idle)
{
    loaded_level *loaded = floor_at((v3){0}, 30);
    scene s = open_scene(loaded, 1, true);
    assert_false(world_idle(s.world));
    step(&s, (command){COMMAND_PARK, 0});
    v3 before = feet_of(&s, 0);
    world_step(s.world, &(frame){.inputs = &(character_input){.throttle = 200}, .input_count = 1});
    assert_true(world_idle(s.world) && v3_distance(before, feet_of(&s, 0)) == 0);
    world_destroy(s.world);
    loaded_level_release(loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_restored_on_every_tick_keeps_the_same_hashes),
        cmocka_unit_test(the_table_stands_within_reach_where_there_is_room_and_leave),
        cmocka_unit_test(a_crowd_arrives_spread_out_and_on_the_floor),
        cmocka_unit_test(only_those_at_the_bowl_sit_or_throw_for_fun),
        cmocka_unit_test(a_level_change_keeps_the_game_and_whatever_places_it_can),
        cmocka_unit_test(a_parked_player_stays_put_and_leaves_the_world_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
