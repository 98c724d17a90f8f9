/* Many tables in one world: where they stand, who sits where, and the pace of a throw. */
#include "tests/support/test.h"

#include "common/base/memory.h"
#include "common/dice/dice.h"
#include "server/bobing/rank.h"
#include "server/courtyard/courtyard.h"
#include "server/sim/table_placer.h"
#include "tests/support/banquet_rig.h"

static world_config config_for(uint8_t tables)
{
    world_config config = world_config_default();
    config.evening.tables = tables;
    config.evening.pace = true;
    config.players_max = 256;
    return config;
}

static const command start_all = {COMMAND_GAME_START, SLOT_NONE, TABLE_ALL};

static v3 feet_of(const banquet *b, uint32_t slot)
{
    world_player player;
    assert_true(world_get_player(b->world, slot, &player));
    return character_feet(player.character);
}

static float across_m(v3 a, v3 b)
{
    return v3_length((v3){a.x - b.x, 0, a.z - b.z});
}

TEST(the_garden_grows_to_hold_any_number_of_tables)
{
    static const uint8_t counts[] = {1, 2, 5, 30, TABLES_MAX};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        world_config config = config_for(counts[i]);
        config.table = false;
        loaded_level *garden = courtyard_load(counts[i], LEVEL_SIMULATED);
        assert_int_equal(tables_fitting(garden, &config), counts[i]);
        loaded_level_release(garden);
    }
}

TEST(a_guest_can_walk_from_the_yard_to_the_last_row)
{
    world_config config = config_for(30);
    banquet *b = banquet_open(&config, 0);
    banquet_do(b, (command){COMMAND_JOIN, 0, .join = {banquet_person(0), true, {0, 0, 4}}});
    character_input south = {.buttons = BUTTON_RUN};
    character_input_move(&south, 0, 1);
    for (int tick = 0; tick < 10 * TICK_HZ; tick++)
        world_step(b->world, &(frame){.inputs = &south, .input_count = 1});
    v3 feet = feet_of(b, 0);
    assert_true(feet.z > world_layout(b->world)->bowls[29].origin.z && abs_f(feet.y) < 0.05f);
    banquet_close(b);
}

TEST(unmarked_tables_take_the_open_floor_and_the_rest_are_counted)
{
    loaded_level *yard = courtyard_load(1, LEVEL_SIMULATED);
    world_config config = config_for(8);
    world *w = world_create(&config, yard);
    const table_layout *layout = world_layout(w);
    assert_int_equal(table_layout_placed(layout), 8);
    for (uint32_t a = 0; a < 8; a++) {
        assert_int_equal(layout->bowls[a].kind, BOWL_TABLE);
        for (uint32_t b = 0; b < a; b++)
            assert_true(across_m(layout->bowls[a].origin, layout->bowls[b].origin) > 4);
    }
    world_destroy(w);
    config.evening.tables = TABLES_MAX;
    assert_in_range(tables_fitting(yard, &config), 20, TABLES_MAX - 1);
    loaded_level_release(yard);
}

TEST(one_press_puts_each_avatar_in_its_own_place_facing_the_bowl)
{
    world_config config = config_for(3);
    banquet *b = banquet_open(&config, 24);
    banquet_wait(b, TICK_HZ);
    for (uint32_t slot = 0; slot < 72; slot++) {
        world_player player;
        world_get_player(b->world, slot, &player);
        v3 feet = feet_of(b, slot), bowl = world_layout(b->world)->bowls[slot % 3].origin;
        v3 ahead = v3_add_scaled(feet, heading_direction(character_facing(player.character)),
                                 across_m(feet, bowl));
        assert_int_equal(world_roster(b->world)[slot].table, slot % 3);
        check(across_m(feet, bowl) < 3.2f && across_m(ahead, bowl) < 0.2f, "slot %u", slot);
        for (uint32_t other = 0; other < slot; other++)
            assert_true(across_m(feet, feet_of(b, other)) > 0.69f);
    }
    banquet_close(b);
}

TEST(newcomers_fill_the_emptiest_table_and_guests_follow_their_device)
{
    world_config config = config_for(3);
    banquet *b = banquet_open(&config, 2);
    const roster_entry *roster = world_roster(b->world);
    assert_int_equal(banquet_do(b, (command){COMMAND_SEAT, 1, 3}), REFUSAL_NO_SUCH_TABLE);
    banquet_do(b, (command){COMMAND_SEAT, 1, 2});
    assert_true(banquet_game(b, 1)->seat_count == 1 && banquet_game(b, 2)->seat_count == 3);
    banquet_do(b, (command){COMMAND_JOIN, 6, .join.player = banquet_person(6)});
    banquet_do(b, (command){COMMAND_SEAT, 6, TABLE_NONE});
    assert_int_equal(roster[6].table, 1);
    banquet_do(b, (command){COMMAND_JOIN, 7,
                            .join = {banquet_person(7), .guest = true, banquet_person(1).key}});
    banquet_do(b, (command){COMMAND_SEAT, 7, TABLE_NONE});
    assert_true(roster[7].guest && roster[7].table == 2);
    banquet_close(b);
}

TEST(nobody_is_given_the_look_of_another_until_all_are_in_use)
{
    world_config config = config_for(2);
    banquet *b = banquet_open(&config, COLOURS * FIGURE_COUNT / 2);
    const roster_entry *roster = world_roster(b->world);
    for (uint32_t slot = 0; slot < COLOURS * FIGURE_COUNT; slot++)
        for (uint32_t other = 0; other < slot; other++)
            assert_true(roster[slot].look.colour != roster[other].look.colour ||
                        (slot >= COLOURS && roster[slot].look.figure != roster[other].look.figure));
    banquet_do(b, (command){COMMAND_LOOK, 0, .look = {FIGURE_PANDA, 9}});
    assert_true(roster[0].look.figure == FIGURE_PANDA && roster[0].look.colour == 9);
    banquet_close(b);
}

TEST(the_next_throw_waits_for_the_result_to_be_read_and_is_not_lost)
{
    world_config config = config_for(1);
    banquet *b = banquet_open(&config, 3);
    banquet_do(b, start_all);
    for (bool seen_champion = false; !seen_champion;) {
        room_event result = *banquet_until(b, EVENT_RESULT, true);
        const game_state *game = banquet_game(b, 0);
        uint16_t next = game->seats[game->turn].slot;
        assert_true(game->turn_ends_tick >= game->hold_ends_tick + game->rules.turn_s * TICK_HZ);
        banquet_do(b, (command){COMMAND_ASK_THROW, next, .throw.strength = 123});
        room_event announced = *banquet_until(b, EVENT_THROW_ANNOUNCED, false);
        seen_champion = rank_is_champion(result.result.rank);
        assert_int_equal(announced.tick - result.tick, seen_champion ? 300 : 90);
        assert_true(announced.slot == next && announced.announcement.strength == 123);
    }
    banquet_close(b);
}

TEST(the_dice_depend_on_the_seed_and_strength_alone)
{
    world_config config = config_for(4);
    banquet *b = banquet_open(&config, 2);
    table_prop *prop = table_create(config.dice.size_m, BOWL_TABLE);
    banquet_do(b, start_all);
    for (int i = 0; i < 24; i++) {
        throw_result result = banquet_until(b, EVENT_RESULT, true)->result;
        dice_report again =
            dice_simulate(&config.dice, &world_layout(b->world)->bowls[result.table],
                          b->level->solid, prop, &result.origin);
        assert_int_equal(again.outcome, result.outcome);
        if (result.outcome == THROW_SCORED)
            assert_memory_equal(again.faces, result.faces, DICE_COUNT);
    }
    table_destroy(prop);
    banquet_close(b);
}

static throw_proof announce(banquet *b)
{
    b->holds_releases = true;
    return (throw_proof){{banquet_until(b, EVENT_THROW_ANNOUNCED, true)->announcement}};
}

static void check_voided_by(banquet *b, const throw_proof *proof)
{
    banquet_do(b, (command){COMMAND_RELEASE, SLOT_NONE, .proof = proof});
    assert_null(banquet_event(b, EVENT_THROWN));
    assert_int_equal(banquet_event(b, EVENT_RESULT)->result.outcome, THROW_VOID);
    assert_int_equal(banquet_game(b, 0)->turn, 0);
}

TEST(a_throw_with_a_wrong_proof_or_none_is_void_and_thrown_again)
{
    world_config config = config_for(1);
    banquet *b = banquet_open(&config, 2);
    banquet_do(b, start_all);
    throw_proof first = announce(b);
    check_voided_by(b, NULL);
    announce(b);
    check_voided_by(b, &first);
    throw_proof proof = announce(b);
    proof.challenge.announcement.strength++;
    check_voided_by(b, &proof);
    proof = announce(b);
    proof.challenge.witness_count = 1;
    proof.challenge.witnesses[0] = (witness_entry){1, true, witness_commit(&(witness_share){{1}})};
    proof.revealed[0] = true;
    check_voided_by(b, &proof);

    announce(b);
    banquet_restore(b);
    throw_result forgotten = banquet_until(b, EVENT_RESULT, false)->result;
    assert_true(forgotten.outcome == THROW_VOID && forgotten.origin.serial == 5);
    banquet_close(b);
}

TEST(the_host_can_keep_players_from_running_games)
{
    world_config config = config_for(2);
    banquet *b = banquet_open(&config, 2);
    config.evening.host_runs_games = true;
    config.evening.rules.prize_counts[TIER_ONE_RED] = 7;
    banquet_do(b, (command){COMMAND_CONFIGURE, SLOT_NONE, .settings = &config.evening});
    assert_int_equal(banquet_game(b, 1)->prizes_left[TIER_ONE_RED], 7);
    assert_int_equal(banquet_do(b, (command){COMMAND_GAME_START, 1}), REFUSAL_HOST_ONLY);
    banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, 1});
    assert_true(banquet_game(b, 0)->phase == GAME_IDLE &&
                banquet_game(b, 1)->phase == GAME_PLAYING);
    assert_int_equal(banquet_do(b, (command){COMMAND_GAME_PAUSE, 1}), REFUSAL_HOST_ONLY);
    banquet_close(b);
}

TEST(a_table_is_removed_only_between_games_and_keeps_its_count)
{
    world_config config = config_for(3);
    banquet *b = banquet_open(&config, 1);
    const command configure = {COMMAND_CONFIGURE, SLOT_NONE, .settings = &config.evening};
    banquet_do(b, start_all);
    config.evening.tables = 2;
    assert_int_equal(banquet_do(b, configure), REFUSAL_TABLE_IN_USE);
    banquet_do(b, (command){COMMAND_GAME_STOP, SLOT_NONE, 2});
    assert_int_equal(banquet_do(b, configure), REFUSAL_NONE);
    assert_int_equal(world_roster(b->world)[2].table, TABLE_NONE);
    banquet_restore(b);
    config.evening.tables = 3;
    banquet_do(b, configure);
    assert_true(banquet_game(b, 2)->number == 1 && banquet_game(b, 0)->phase == GAME_PLAYING);
    banquet_close(b);
}

TEST(another_device_takes_over_the_seat_the_prizes_and_the_guests)
{
    world_config config = config_for(2);
    banquet *b = banquet_open(&config, 2);
    const player_identity old = banquet_person(1);
    banquet_do(b, (command){COMMAND_JOIN, 4, .join = {banquet_person(4), .guest = true, old.key}});
    banquet_do(b, (command){COMMAND_GAME_START, 1});
    const game_state *game = banquet_game(b, 1);
    while (!game->seats[0].prizes[TIER_ONE_RED] || !game->seats[1].prizes[TIER_ONE_RED])
        banquet_until(b, EVENT_RESULT, true);
    game_seat before = game->seats[0];
    assert_int_equal(banquet_do(b, (command){COMMAND_TAKE_OVER, 3, .seat_key = old.key}),
                     REFUSAL_SEAT_CLASH);

    banquet_do(b, (command){COMMAND_JOIN, 5, .join.player = banquet_person(5)});
    banquet_do(b, (command){COMMAND_SEAT, 5, 1});
    banquet_do(b, (command){COMMAND_TAKE_OVER, 5, .seat_key = old.key});
    const roster_entry *roster = world_roster(b->world);
    assert_true(game->seat_count == 2 && game->seats[0].slot == 5 && roster[1].table == TABLE_NONE);
    assert_memory_equal(game->seats[0].prizes, before.prizes, sizeof before.prizes);
    assert_string_equal(roster[5].player.name, old.name);
    assert_true(player_key_equal(&roster[4].owner, &roster[5].player.key));
    banquet_close(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_garden_grows_to_hold_any_number_of_tables),
        cmocka_unit_test(a_guest_can_walk_from_the_yard_to_the_last_row),
        cmocka_unit_test(unmarked_tables_take_the_open_floor_and_the_rest_are_counted),
        cmocka_unit_test(one_press_puts_each_avatar_in_its_own_place_facing_the_bowl),
        cmocka_unit_test(newcomers_fill_the_emptiest_table_and_guests_follow_their_device),
        cmocka_unit_test(nobody_is_given_the_look_of_another_until_all_are_in_use),
        cmocka_unit_test(the_next_throw_waits_for_the_result_to_be_read_and_is_not_lost),
        cmocka_unit_test(the_dice_depend_on_the_seed_and_strength_alone),
        cmocka_unit_test(a_throw_with_a_wrong_proof_or_none_is_void_and_thrown_again),
        cmocka_unit_test(the_host_can_keep_players_from_running_games),
        cmocka_unit_test(a_table_is_removed_only_between_games_and_keeps_its_count),
        cmocka_unit_test(another_device_takes_over_the_seat_the_prizes_and_the_guests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
