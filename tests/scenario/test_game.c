#include "tests/support/test.h"

#include "common/math/random.h"
#include "server/bobing/game.h"
#include "server/bobing/rules.h"

#include <stdio.h>

enum { X, Y, Z };
#define NOTHING "112233"

typedef struct {
    game_state game;
    game_rules rules;
    event_log log;
    room_event events[2 * (TABLE_SEATS_MAX + 4)];
} table;

static player_identity person(uint16_t number)
{
    player_identity player = {.key.bytes = {(uint8_t)number, 1}};
    snprintf(player.name, NAME_BYTES, "p%u", number);
    return player;
}

static event_log *next_tick(table *t)
{
    t->log = (event_log){t->log.tick + 1, t->events, 0, 2 * (TABLE_SEATS_MAX + 4)};
    return &t->log;
}

static bool logged(const table *t, event_kind kind)
{
    for (uint32_t i = 0; i < t->log.count; i++)
        if (t->events[i].kind == kind)
            return true;
    return false;
}

static refusal sit(table *t, uint16_t who)
{
    player_identity player = person(who);
    return game_sit(&t->game, &player, who, next_tick(t));
}

static void come_back(table *t, uint16_t who)
{
    player_identity player = person(who);
    game_player_joined(&t->game, &player, who, next_tick(t));
}

static void start(table *t, uint16_t players)
{
    game_init(&t->game, &t->rules);
    for (uint16_t who = 0; who < players; who++)
        assert_int_equal(sit(t, who), REFUSAL_NONE);
    assert_int_equal(game_start(&t->game, &t->rules, X, next_tick(t)), REFUSAL_NONE);
}

static refusal begin(table *t, uint16_t who)
{
    player_identity player = person(who);
    next_tick(t);
    refusal refused = game_check_throw(&t->game, who);
    if (!refused)
        game_begin_throw(&t->game, &player);
    return refused;
}

static void land(table *t, throw_outcome outcome, const char *roll)
{
    uint8_t faces[DICE_COUNT];
    for (int die = 0; die < DICE_COUNT; die++)
        faces[die] = (uint8_t)(roll[die] - '0');
    game_finish_throw(&t->game, outcome, faces, 0, SLOT_NONE, next_tick(t));
}

static void throws(table *t, uint16_t who, const char *roll)
{
    assert_int_equal(begin(t, who), REFUSAL_NONE);
    land(t, THROW_SCORED, roll);
}

static void pass_time(table *t, uint32_t ticks)
{
    while (ticks-- > 0)
        game_tick(&t->game, next_tick(t));
}

static void offer_one_prize(table *t)
{
    memcpy(t->rules.prize_counts, (uint16_t[]){1, 0, 0, 0, 0, 1}, sizeof t->rules.prize_counts);
}

TEST(a_second_champion_throw_counts_or_not_by_house_rule)
{
    for (int best = 0; best < 2; best++) {
        table t = {.rules = rules_default()};
        t.rules.best_champion_stays = best;
        start(&t, 2);
        throws(&t, X, "555556");
        throws(&t, Y, "444456");
        assert_int_equal(t.game.champion, X);
        throws(&t, X, "444412");
        assert_int_equal(t.game.champion, best ? X : Y);
    }
}

TEST(only_a_strictly_better_throw_takes_the_title)
{
    table t = {.rules = rules_default()};
    start(&t, 2);
    throws(&t, X, "444426");
    throws(&t, Y, "444435");
    throws(&t, X, "444435");
    assert_int_equal(t.game.champion, X);
    throws(&t, Y, "444436");
    assert_true(t.game.champion == Y && t.game.throw.takes_title);
}

TEST(carry_and_sweep_pay_extra_and_an_empty_tier_pays_nothing)
{
    for (uint16_t on = 0; on < 2; on++) {
        table t = {.rules = rules_default()};
        t.rules.carry = t.rules.sweep = on;
        start(&t, 1);
        throws(&t, X, "222244");
        throws(&t, X, "333334");
        throws(&t, X, "444411");
        uint16_t expected[TIER_COUNT] = {0, 2 * on, 0, 1, on, on};
        assert_memory_equal(t.game.seats[X].prizes, expected, sizeof expected);
        throws(&t, X, "123456");
        assert_int_equal(t.game.throw.prizes[TIER_STRAIGHT], !on);
    }
}

TEST(throws_are_refused_with_the_reason)
{
    table t = {.rules = rules_default()};
    start(&t, 2);
    assert_int_equal(begin(&t, Y), REFUSAL_NOT_YOUR_TURN);
    assert_int_equal(begin(&t, Z), REFUSAL_NOT_SEATED);
    assert_int_equal(game_pause(&t.game, Z, next_tick(&t)), REFUSAL_NOT_SEATED);
    assert_int_equal(game_stop(&t.game, Y, next_tick(&t)), REFUSAL_GAME_ON);
    assert_int_equal(begin(&t, X), REFUSAL_NONE);
    assert_int_equal(begin(&t, X), REFUSAL_DICE_ROLLING);
    game_pause(&t.game, Y, next_tick(&t));
    land(&t, THROW_SCORED, NOTHING);
    assert_int_equal(begin(&t, Y), REFUSAL_PAUSED);
}

TEST(a_cocked_throw_is_repeated_and_a_die_out_ends_the_turn)
{
    for (int harsh = 0; harsh < 2; harsh++) {
        table t = {.rules = rules_default()};
        t.rules.out_loses_next_turn = harsh;
        start(&t, 2);
        begin(&t, X);
        land(&t, THROW_COCKED, "444444");
        assert_true(t.game.turn == X && t.game.champion == SEAT_NONE);
        begin(&t, X);
        land(&t, THROW_OUT, "444444");
        throws(&t, Y, NOTHING);
        assert_true(t.game.turn == (harsh ? Y : X) && t.game.champion == SEAT_NONE);
    }
}

TEST(the_timer_throws_or_skips_and_stops_for_a_pause)
{
    for (int skips = 0; skips < 2; skips++) {
        table t = {.rules = rules_default()};
        t.rules.timer_skips = skips;
        start(&t, 2);
        game_pause(&t.game, X, next_tick(&t));
        pass_time(&t, 5000);
        game_resume(&t.game, Y, next_tick(&t));
        pass_time(&t, 30 * TICK_HZ - 2);
        assert_true(t.log.count == 0 && t.game.turn == X);
        pass_time(&t, 1);
        assert_true(logged(&t, skips ? EVENT_TURN_SKIPPED : EVENT_THROW_WANTED));
        assert_int_equal(t.game.turn, skips ? Y : X);
    }
}

TEST(the_last_prize_starts_the_ending)
{
    table t = {.rules = rules_default()};
    offer_one_prize(&t);
    start(&t, 2);
    throws(&t, X, "411223");
    throws(&t, Y, "444412");
    throws(&t, X, "444413");
    assert_int_equal(t.game.phase, GAME_PLAYING);
    throws(&t, Y, NOTHING);
    assert_true(t.game.phase == GAME_OVER && logged(&t, EVENT_GAME_ENDED));
    assert_int_equal(t.game.seats[X].prizes[TIER_CHAMPION], 1);

    throws(&t, Z, "444444");
    assert_true(t.game.throw.game == 0 && t.game.champion == X);
    assert_int_equal(game_start(&t.game, &t.rules, Y, next_tick(&t)), REFUSAL_NONE);
    assert_true(t.game.number == 2 && t.game.seats[X].prizes[TIER_CHAMPION] == 0);
}

TEST(with_no_champion_play_goes_on_or_ends)
{
    for (int ends = 0; ends < 2; ends++) {
        table t = {.rules = rules_default()};
        t.rules.end_without_champion = ends;
        offer_one_prize(&t);
        start(&t, 2);
        for (int i = 0; i < 4; i++)
            throws(&t, i % 2, "411223");
        assert_int_equal(t.game.phase, ends ? GAME_OVER : GAME_PLAYING);
        if (!ends)
            throws(&t, X, "444412");
        assert_true(t.game.phase == GAME_OVER && t.game.prizes_left[TIER_CHAMPION] == ends);
    }
}

TEST(the_time_limit_ends_the_game_with_its_round)
{
    table t = {.rules = rules_default()};
    t.rules.time_limit_s = 5;
    start(&t, 2);
    pass_time(&t, 6 * TICK_HZ);
    throws(&t, X, NOTHING);
    assert_int_equal(t.game.phase, GAME_PLAYING);
    throws(&t, Y, NOTHING);
    assert_int_equal(t.game.phase, GAME_OVER);
}

TEST(a_late_arrival_waits_for_the_next_round)
{
    table t = {.rules = rules_default()};
    start(&t, 2);
    sit(&t, Z);
    for (int i = 0; i < 4; i++)
        throws(&t, i % 2, NOTHING);
    assert_int_equal(t.game.turn, Z);
}

TEST(a_throw_counts_once_for_someone_who_left_and_their_prize_waits)
{
    table t = {.rules = rules_default()};
    start(&t, 2);
    begin(&t, X);
    game_player_left(&t.game, X, next_tick(&t));
    land(&t, THROW_SCORED, "123456");
    throws(&t, Y, NOTHING);
    come_back(&t, X);
    throws(&t, Y, NOTHING);
    assert_true(t.game.turn == X && t.game.seats[X].throws == 1);
    assert_int_equal(t.game.seats[X].prizes[TIER_STRAIGHT], 1);
}

TEST(the_first_one_back_does_not_take_the_turn_of_another)
{
    table t = {.rules = rules_default()};
    start(&t, 2);
    game_player_left(&t.game, Y, next_tick(&t));
    game_player_left(&t.game, X, next_tick(&t));
    pass_time(&t, 10000);
    come_back(&t, Y);
    pass_time(&t, 2 * TICK_HZ);
    assert_int_equal(t.game.turn, X);
    pass_time(&t, 10 * TICK_HZ);
    assert_int_equal(t.game.turn, Y);
}

TEST(leaving_during_a_pause_costs_a_turn_only_if_play_resumes_without_you)
{
    for (int returns = 0; returns < 2; returns++) {
        table t = {.rules = rules_default()};
        start(&t, 3);
        game_pause(&t.game, X, next_tick(&t));
        for (int who = X; who <= Z; who++)
            game_player_left(&t.game, (uint16_t)who, next_tick(&t));
        sit(&t, 9);
        come_back(&t, Z);
        come_back(&t, Y);
        if (returns)
            come_back(&t, X);
        assert_true(t.game.turn == X && t.game.round == 1);
        game_resume(&t.game, Z, next_tick(&t));
        pass_time(&t, 30 * TICK_HZ);
        assert_true(t.game.turn == (returns ? X : Y) && logged(&t, EVENT_THROW_WANTED));
    }
}

TEST(the_game_ends_when_the_last_player_stands_up_in_mid_throw)
{
    table t = {.rules = rules_default()};
    start(&t, 1);
    begin(&t, X);
    game_stand(&t.game, X, next_tick(&t));
    land(&t, THROW_SCORED, "444412");
    assert_true(t.game.phase == GAME_OVER && t.game.seats[X].prizes[TIER_CHAMPION] == 1);
}

TEST(a_full_table_frees_a_seat_that_holds_nothing)
{
    table t = {.rules = rules_default()};
    start(&t, TABLE_SEATS_MAX);
    throws(&t, X, "123456");
    assert_int_equal(sit(&t, 100), REFUSAL_SEATS_FULL);
    game_player_left(&t.game, X, next_tick(&t));
    assert_int_equal(sit(&t, 100), REFUSAL_SEATS_FULL);
    game_player_left(&t.game, Y, next_tick(&t));
    assert_int_equal(sit(&t, 100), REFUSAL_NONE);
    assert_int_equal(t.game.seats[t.game.turn].slot, Z);
}

static game_rules random_rules(random_state *random)
{
    game_rules rules = rules_default();
    bool *switches[] = {&rules.five_alike_by_face,
                        &rules.best_champion_stays,
                        &rules.carry,
                        &rules.sweep,
                        &rules.out_loses_next_turn,
                        &rules.timer_skips,
                        &rules.end_without_champion};
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        *switches[i] = random_below(random, 2);
    rules.ranks = (uint8_t)random_below(random, 2);
    rules.turn_s = random_below(random, 3);
    rules.time_limit_s = random_below(random, 4) == 0 ? 200 : 0;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (random_below(random, 3) == 0)
            rules.prize_counts[tier] = (uint16_t)random_below(random, 6);
    return rules;
}

static void act_at_random(table *t, random_state *random, bool here[12])
{
    uint16_t who = (uint16_t)random_below(random, 12);
    uint32_t action = random_below(random, 100);
    char roll[DICE_COUNT];
    for (int die = 0; die < DICE_COUNT; die++)
        roll[die] = (char)('1' + random_below(random, 6));
    if (t->game.rolling && action >= 50) {
        land(t, action < 90 ? THROW_SCORED : 1 + action % 4, roll);
    } else if (!here[who]) {
        come_back(t, who);
        here[who] = true;
    } else if (action < 6) {
        game_player_left(&t->game, who, next_tick(t));
        here[who] = false;
    } else if (action < 7 && who != X) {
        game_stand(&t->game, who, next_tick(t));
    } else if (action < 10) {
        sit(t, who);
    } else if (action < 20) {
        (action == 10 ? game_pause : game_resume)(&t->game, who, next_tick(t));
    } else if (action < 25) {
        pass_time(t, 70);
    } else {
        begin(t, who);
    }
}

TEST(two_hundred_unruly_games_end_with_every_prize_accounted_for)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        random_state random = random_from_seed(seed);
        table t = {.rules = random_rules(&random)};
        bool here[12] = {0};
        uint16_t announced[TIER_COUNT] = {0};
        start(&t, (uint16_t)(1 + random_below(&random, 10)));
        memset(here, true, t.game.seat_count);
        for (int step = 0; t.game.phase != GAME_OVER; step++) {
            check(step < 500000, "seed %u never ends", seed);
            game_state before = t.game;
            act_at_random(&t, &random, here);
            check(game_sound(&t.game), "seed %u is unsound", seed);
            uint8_t bytes[GAME_STATE_BYTES_MAX];
            wire out = wire_writer(bytes, sizeof bytes);
            check(before.revision == t.game.revision || game_state_serialize(&out, &t.game),
                  "seed %u cannot be saved", seed);
            check(before.revision != t.game.revision ||
                      memcmp((char *)&before, (char *)&t.game, sizeof before) == 0,
                  "seed %u changed the game but not its revision", seed);
            for (int tier = 0; tier < TIER_COUNT && logged(&t, EVENT_RESULT); tier++)
                announced[tier] += t.game.throw.prizes[tier];
        }
        announced[TIER_CHAMPION] = t.game.champion == SEAT_NONE ? 0 : t.rules.prize_counts[0];
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            uint32_t held = 0;
            for (uint8_t seat = 0; seat < t.game.seat_count; seat++)
                held += t.game.seats[seat].prizes[tier];
            check(held == announced[tier] &&
                      held + t.game.prizes_left[tier] == t.rules.prize_counts[tier],
                  "seed %u lost a prize", seed);
            if (tier > 0 && t.rules.time_limit_s == 0)
                check(t.game.prizes_left[tier] == 0, "seed %u ended early", seed);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_champion_throw_counts_or_not_by_house_rule),
        cmocka_unit_test(only_a_strictly_better_throw_takes_the_title),
        cmocka_unit_test(carry_and_sweep_pay_extra_and_an_empty_tier_pays_nothing),
        cmocka_unit_test(throws_are_refused_with_the_reason),
        cmocka_unit_test(a_cocked_throw_is_repeated_and_a_die_out_ends_the_turn),
        cmocka_unit_test(the_timer_throws_or_skips_and_stops_for_a_pause),
        cmocka_unit_test(the_last_prize_starts_the_ending),
        cmocka_unit_test(with_no_champion_play_goes_on_or_ends),
        cmocka_unit_test(the_time_limit_ends_the_game_with_its_round),
        cmocka_unit_test(a_late_arrival_waits_for_the_next_round),
        cmocka_unit_test(a_throw_counts_once_for_someone_who_left_and_their_prize_waits),
        cmocka_unit_test(the_first_one_back_does_not_take_the_turn_of_another),
        cmocka_unit_test(leaving_during_a_pause_costs_a_turn_only_if_play_resumes_without_you),
        cmocka_unit_test(the_game_ends_when_the_last_player_stands_up_in_mid_throw),
        cmocka_unit_test(a_full_table_frees_a_seat_that_holds_nothing),
        cmocka_unit_test(two_hundred_unruly_games_end_with_every_prize_accounted_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
