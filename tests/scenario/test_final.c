/* The final's rules, on chosen faces, and its place in an evening, on real dice. */
#include "tests/support/test.h"

#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/bobing/final.h"
#include "server/bobing/game.h"
#include "server/bobing/rules.h"
#include "tests/support/banquet_rig.h"

static game_state game;
static room_event events[64];
static event_log log_of_tick = {.items = events, .capacity = COUNT_OF(events)};

static event_log *next_tick(void)
{
    log_of_tick.tick++;
    log_of_tick.count = 0;
    return &log_of_tick;
}

static void open_final(final_rule rule, uint8_t rounds, uint8_t finalists)
{
    game_rules rules = rules_default();
    rules.final = rule;
    rules.final_rounds = rounds;
    game_init(&game, &rules);
    final_prepare(&game);
    for (uint8_t i = 0; i < finalists; i++) {
        player_identity person = banquet_person(i);
        final_add_finalist(&game, &person, i, i);
    }
    final_start(&game, &rules, next_tick());
}

static void throws(uint16_t slot, const char *digits)
{
    uint8_t faces[DICE_COUNT];
    for (int die = 0; die < DICE_COUNT; die++)
        faces[die] = (uint8_t)(digits[die] - '0');
    assert_true(game.phase == GAME_PLAYING && game_check_throw(&game, slot) == REFUSAL_NONE);
    game_begin_throw(&game, &game.seats[game.turn].player);
    game_finish_throw(&game, THROW_SCORED, faces, 0, slot, next_tick());
}

static void check_places(const char *order_wanted, const char *places_wanted)
{
    uint8_t order[SEATS_MAX], places[SEATS_MAX];
    assert_int_equal(game.phase, GAME_OVER);
    assert_int_equal(game.champion, order_wanted[0] - '0');
    game_places(&game, order, places);
    for (int row = 0; row < game.seat_count; row++)
        check(order[row] == order_wanted[row] - '0' && places[row] == places_wanted[row] - '0',
              "row %d holds seat %u in place %u", row, order[row], places[row]);
}

TEST(the_best_of_the_first_round_with_a_champion_throw_wins)
{
    open_final(FINAL_FIRST_CHAMPION, 0, 4);
    throws(0, "123456");
    throws(1, "112233");
    throws(2, "112233");
    throws(3, "123456");
    throws(0, "112233");
    throws(1, "444412");
    throws(2, "444456");
    throws(3, "112233");
    check_places("2103", "1233");
}

TEST(by_rounds_each_players_best_throw_counts)
{
    open_final(FINAL_ROUNDS, 2, 3);
    throws(0, "444412");
    throws(1, "444123");
    throws(2, "112234");
    throws(0, "112233");
    throws(1, "112233");
    throws(2, "123456");
    check_places("021", "123");
}

TEST(those_tied_for_first_throw_again_until_one_leads)
{
    open_final(FINAL_ROUNDS, 1, 4);
    throws(0, "444123");
    throws(1, "441122");
    throws(2, "444556");
    throws(3, "444666");
    throws(0, "412233");
    throws(2, "112233");
    throws(3, "456655");
    throws(0, "112233");
    throws(3, "411223");
    check_places("3021", "1234");
}

TEST(a_tie_between_players_who_have_gone_goes_to_the_earlier_throw)
{
    open_final(FINAL_ROUNDS, 1, 3);
    throws(0, "444123");
    throws(1, "444556");
    game_player_left(&game, 0, next_tick());
    game_player_left(&game, 1, next_tick());
    throws(2, "112233");
    check_places("012", "123");
}

static const command start_all = {COMMAND_GAME_START, SLOT_NONE, TABLE_ALL};
static const command call_final = {COMMAND_FINAL, SLOT_NONE};

/* Games end at the first champion throw or soon after. */
static world_config quick_config(uint8_t tables)
{
    world_config config = world_config_default();
    config.evening.tables = tables;
    config.evening.rules.final = FINAL_ROUNDS;
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++)
        config.evening.rules.prize_counts[tier] = tier == TIER_ONE_RED ? 3 : 0;
    return config;
}

static uint16_t champion_slot(const banquet *b, uint32_t table)
{
    const game_state *played = banquet_game(b, table);
    return played->seats[played->champion].slot;
}

TEST(the_champions_meet_when_every_table_has_finished_and_then_go_back)
{
    world_config config = quick_config(3);
    banquet *b = banquet_open(&config, 3);
    assert_int_equal(banquet_do(b, call_final), REFUSAL_NO_CHAMPIONS);
    banquet_do(b, start_all);
    banquet_until(b, EVENT_FINAL_SOON, true);
    uint16_t champions[] = {champion_slot(b, 0), champion_slot(b, 1), champion_slot(b, 2)};
    banquet_until(b, EVENT_GAME_STARTED, true);
    const game_state *final = banquet_game(b, 0);
    assert_true(final->final && final->seat_count == 3);
    for (int table = 0; table < 3; table++)
        assert_true(final->seats[table].slot == champions[table] &&
                    final->seats[table].from_table == table);
    uint16_t onlooker = champions[1] == 1 ? 4 : 1;
    assert_int_equal(banquet_do(b, (command){COMMAND_GAME_START, onlooker}), REFUSAL_FINAL_ON);
    assert_int_equal(banquet_do(b, (command){COMMAND_SEAT, onlooker, 0}), REFUSAL_FINAL_ON);

    assert_int_not_equal(banquet_until(b, EVENT_GAME_ENDED, true)->slot, SLOT_NONE);
    banquet_do(b, call_final);
    banquet_wait(b, 2 * TICK_HZ);
    assert_true(final->number == 2 && final->phase == GAME_OVER);
    banquet_do(b, start_all);
    for (uint32_t slot = 0; slot < 9; slot++)
        assert_int_equal(world_roster(b->world)[slot].table, slot % 3);
    assert_true(!final->final && final->phase == GAME_PLAYING && !game_finalist(final));
    banquet_close(b);
}

TEST(a_lone_champion_wins_and_a_stand_in_plays_for_one_who_left)
{
    world_config config = quick_config(3);
    banquet *b = banquet_open(&config, 2);
    banquet_do(b, (command){COMMAND_STAND_IN, 1, 1});
    banquet_do(b, call_final);
    assert_int_equal(banquet_until(b, EVENT_GAME_ENDED, false)->slot, 1);

    banquet_do(b, start_all);
    banquet_do(b, (command){COMMAND_STAND_IN, 1, 1});
    assert_int_equal(banquet_do(b, (command){COMMAND_STAND_IN, 1, 2}), REFUSAL_SEAT_CLASH);
    banquet_do(b, (command){COMMAND_STAND_IN, 2, 2});
    banquet_do(b, (command){COMMAND_LEAVE, 2});
    banquet_do(b, call_final);
    assert_int_equal(banquet_game(b, 1)->phase, GAME_OVER);
    banquet_until(b, EVENT_GAME_STARTED, false);
    const game_state *final = banquet_game(b, 0);
    assert_true(final->seat_count == 2 && final->seats[1].slot == SLOT_NONE);
    banquet_do(b, (command){COMMAND_STAND_IN, 5, 2});
    assert_true(final->seats[1].slot == 5 && world_roster(b->world)[5].table == 0);
    banquet_until(b, EVENT_GAME_ENDED, true);
    assert_true(final->seats[1].throws >= FINAL_ROUNDS_DEFAULT);
    banquet_close(b);
}

TEST(a_final_with_no_winner_can_be_called_again_after_a_guest_sits_down)
{
    world_config config = quick_config(2);
    banquet *b = banquet_open(&config, 2);
    banquet_do(b, start_all);
    banquet_until(b, EVENT_FINAL_SOON, true);
    uint16_t champions[] = {champion_slot(b, 0), champion_slot(b, 1)};
    banquet_do(b, call_final);
    banquet_until(b, EVENT_GAME_STARTED, false);
    banquet_do(b, (command){COMMAND_GAME_STOP, SLOT_NONE, 0});
    banquet_wait(b, 6 * TICK_HZ);
    const game_state *final = banquet_game(b, 0);
    assert_int_equal(banquet_do(b, (command){COMMAND_SEAT, champions[0] ^ 2, 0}), REFUSAL_NONE);
    assert_false(final->final);

    assert_int_equal(banquet_do(b, call_final), REFUSAL_NONE);
    banquet_until(b, EVENT_GAME_STARTED, false);
    assert_true(final->final && final->seat_count == 2);
    assert_true(final->seats[0].slot == champions[0] && final->seats[1].slot == champions[1]);
    banquet_close(b);
}

enum { PEOPLE = 14, RANDOM_TABLES = 4 };

static command random_command(random_state *chance, evening_settings *settings)
{
    static const uint8_t kinds[] = {
        COMMAND_JOIN,       COMMAND_JOIN,       COMMAND_JOIN,       COMMAND_LEAVE,
        COMMAND_SEAT,       COMMAND_SEAT,       COMMAND_SEAT,       COMMAND_SIT,
        COMMAND_STAND,      COMMAND_GAME_START, COMMAND_GAME_START, COMMAND_GAME_START,
        COMMAND_GAME_PAUSE, COMMAND_GAME_STOP,  COMMAND_ASK_THROW,  COMMAND_RELEASE,
        COMMAND_TAKE_OVER,  COMMAND_STAND_IN,   COMMAND_FINAL,      COMMAND_CONFIGURE};
    uint32_t table = random_below(chance, RANDOM_TABLES + 1);
    command order = {kinds[random_below(chance, COUNT_OF(kinds))],
                     random_below(chance, 8) ? random_below(chance, PEOPLE) : SLOT_NONE,
                     table == RANDOM_TABLES ? TABLE_ALL : table};
    player_identity someone = banquet_person(random_below(chance, PEOPLE + 2));
    if (order.kind == COMMAND_JOIN)
        order.join.player = random_below(chance, 4) ? banquet_person(order.slot) : someone;
    if (order.kind == COMMAND_TAKE_OVER)
        order.seat_key = someone.key;
    if (order.kind == COMMAND_CONFIGURE) {
        settings->tables = 1 + random_below(chance, RANDOM_TABLES);
        settings->pace = random_below(chance, 2);
        settings->rules.final = random_below(chance, 2);
        order.settings = settings;
    }
    return order;
}

static void check_prizes_add_up(const game_state *played)
{
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        uint32_t total = played->prizes_left[tier];
        for (uint8_t seat = 0; seat < played->seat_count; seat++)
            total += played->seats[seat].prizes[tier];
        assert_int_equal(total, played->rules.prize_counts[tier]);
    }
}

TEST(random_evenings_lose_no_prize_and_can_be_restored_at_any_moment)
{
    uint32_t finals = 0, throws = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        random_state chance = random_from_seed(seed);
        world_config config = quick_config(RANDOM_TABLES);
        config.evening.rules.turn_s = 2;
        config.evening.rules.timer_skips = true;
        banquet *b = banquet_open(&config, 3);
        for (int i = 0; i < 1200; i++) {
            banquet_do(b, random_command(&chance, &config.evening));
            banquet_play(b, random_below(&chance, 40));
            for (uint32_t table = 0; table < world_layout(b->world)->count; table++) {
                check_prizes_add_up(banquet_game(b, table));
                throws += banquet_game(b, table)->throws > 0;
            }
            finals += banquet_game(b, 0)->final;
            if (i % 16 == 0)
                banquet_restore(b);
        }
        banquet_close(b);
    }
    assert_true(finals > 100 && throws > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_of_the_first_round_with_a_champion_throw_wins),
        cmocka_unit_test(by_rounds_each_players_best_throw_counts),
        cmocka_unit_test(those_tied_for_first_throw_again_until_one_leads),
        cmocka_unit_test(a_tie_between_players_who_have_gone_goes_to_the_earlier_throw),
        cmocka_unit_test(the_champions_meet_when_every_table_has_finished_and_then_go_back),
        cmocka_unit_test(a_lone_champion_wins_and_a_stand_in_plays_for_one_who_left),
        cmocka_unit_test(a_final_with_no_winner_can_be_called_again_after_a_guest_sits_down),
        cmocka_unit_test(random_evenings_lose_no_prize_and_can_be_restored_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
