/* Random evenings with crashes among them: the results lose no prize and give none twice, and the
 * room's agree with those of its recordings. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/recording/resume.h"
#include "tests/support/banquet_rig.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

enum { EVENINGS = 4, TABLES = 2, PEOPLE = 6, RUNS = 3, ORDERS_PER_RUN = 8 };

static const char *const paths[RUNS] = {"first.mrec", "second.mrec", "third.mrec"};

static void start_recording(banquet *b, uint32_t run, const resumed_room *resumed)
{
    file_remove(paths[run]);
    recorder_config config = {paths[run], .origin = resumed->origin, .earlier = resumed->results,
                              .wait_for_disk = true};
    b->recording = rig_open_recorder(&config, b->world);
}

static banquet *open_evening(uint64_t seed)
{
    world_config config = world_config_default();
    config.evening.tables = TABLES;
    config.evening.rules.final = FINAL_ROUNDS;
    config.evening.rules.final_rounds = 1;
    config.evening.rules.end_without_champion = true;
    memcpy(config.evening.rules.prize_counts, (uint16_t[TIER_COUNT]){1, 0, 0, 0, 1, 2},
           sizeof config.evening.rules.prize_counts);
    banquet *b = banquet_open(&config, 0);
    b->source = throw_source_from_seed(seed);
    b->results = results_create(0);
    start_recording(b, 0, &(resumed_room){0});
    for (uint32_t slot = 0; slot < PEOPLE; slot++) {
        banquet_do(b, (command){COMMAND_JOIN, slot, .join.player = banquet_person(slot)});
        banquet_do(b, (command){COMMAND_SEAT, slot, slot % TABLES});
    }
    banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, TABLE_ALL});
    return b;
}

static void change_device(banquet *b, uint16_t slot, uint32_t number)
{
    player_key old = world_roster(b->world)[slot].player.key;
    banquet_do(b, (command){COMMAND_LEAVE, slot});
    banquet_do(b, (command){COMMAND_JOIN, slot, .join.player = banquet_person(number)});
    banquet_do(b, (command){COMMAND_TAKE_OVER, slot, .seat_key = old});
}

static void give_random_order(banquet *b, random_state *random)
{
    uint16_t slot = (uint16_t)random_below(random, PEOPLE);
    uint8_t table = (uint8_t)random_below(random, TABLES);
    const command orders[] = {
        {COMMAND_GAME_START, SLOT_NONE, TABLE_ALL}, {COMMAND_GAME_START, SLOT_NONE, table},
        {COMMAND_GAME_STOP, SLOT_NONE, table},      {COMMAND_SEAT, slot, table},
        {COMMAND_STAND_IN, slot, slot % TABLES},    {COMMAND_FINAL, SLOT_NONE}};
    uint32_t choice = random_below(random, COUNT_OF(orders) + 1);
    if (choice == COUNT_OF(orders))
        change_device(b, slot, PEOPLE + world_tick(b->world));
    else
        banquet_do(b, orders[choice]);
}

/* A closed recording stands in for the file that a crash leaves on the same tick. */
static void crash_and_resume(banquet *b, uint32_t run)
{
    resumed_room resumed;
    error_info error;
    rig_close_recorder(b->recording, b->world);
    check(resume_room(paths[run - 1], RESUME_EXACTLY, &resumed, &error), "%s", error.message);
    assert_true(resumed.exact && results_agree(resumed.results, b->results));
    world_destroy(b->world);
    loaded_level_release(b->level);
    results_destroy(b->results);
    b->world = resumed.world;
    b->level = resumed.level;
    b->results = resumed.results;
    start_recording(b, run, &resumed);
}

static void expect_prizes_add_up(const results *list)
{
    uint32_t game_count, award_count, people_count, paid[TIER_COUNT] = {0};
    const results_game *games = results_games(list, &game_count);
    for (uint32_t i = 0; i < game_count; i++)
        for (int tier = 0; tier < TIER_COUNT && !games[i].final; tier++)
            paid[tier] += games[i].rules.prize_counts[tier] - games[i].prizes_left[tier];
    assert_int_equal(results_check_balance(list), RESULTS_ADD_UP);

    for (prize_order order = PRIZES_BY_PERSON; order <= PRIZES_BY_PRIZE; order++) {
        uint32_t listed[TIER_COUNT] = {0};
        prize_award *awards = prize_awards(list, order, &award_count);
        for (uint32_t i = 0; i < award_count; i++) {
            listed[awards[i].tier] += awards[i].game->final ? 0 : awards[i].count;
            assert_true(order != PRIZES_BY_PRIZE || i == 0 || awards[i - 1].tier <= awards[i].tier);
        }
        assert_memory_equal(listed, paid, sizeof paid);
        free(awards);
    }

    uint32_t held = 0;
    overall_standing *people = overall_standings(list, &people_count);
    for (uint32_t i = 0; i < people_count; i++) {
        held += people[i].prizes[TIER_ONE_RED];
        assert_in_range(people[i].place, i > 0 ? people[i - 1].place : 1, i + 1);
    }
    assert_int_equal(held, paid[TIER_ONE_RED]);
    free(people);
}

static void expect_chain_gives(const results *live)
{
    mrec_reader *readers[RUNS];
    replay r = {0};
    for (uint32_t run = 0; run < RUNS; run++) {
        readers[run] = rig_open(paths[run]);
        if (run == 0)
            r = replay_start(readers[run], NULL);
        else
            replay_continue(&r, readers[run]);
        while (replay_next(&r) != MREC_AT_END)
            continue;
    }
    check(replay_verified(&r) && replay_complete(&r), "%s", r.why.message);
    assert_true(results_agree(r.results, live));
    replay_free(&r);
    for (uint32_t run = 0; run < RUNS; run++)
        mrec_close(readers[run]);
}

TEST(no_prize_is_lost_or_given_twice)
{
    uint32_t games = 0, finals = 0;
    for (uint64_t seed = 1; seed <= (getenv("MOONROOM_LONG_TESTS") ? 100 : EVENINGS); seed++) {
        print_message("seed %u\n", (unsigned)seed);
        random_state random = random_from_seed(seed);
        banquet *b = open_evening(seed);
        for (uint32_t order = 0; order < RUNS * ORDERS_PER_RUN; order++) {
            if (order > 0 && order % ORDERS_PER_RUN == 0)
                crash_and_resume(b, order / ORDERS_PER_RUN);
            give_random_order(b, &random);
            banquet_play(b, random_below(&random, 400));
            expect_prizes_add_up(b->results);
        }
        rig_close_recorder(b->recording, b->world);
        expect_chain_gives(b->results);
        uint32_t count;
        results_games(b->results, &count);
        games += count;
        finals += results_final(b->results) != NULL;
        results_destroy(b->results);
        banquet_close(b);
    }
    check(games > 3 * EVENINGS && finals > 0, "%u games and %u finals", games, finals);
}

/* What a resume does with the results that a damaged or invented file carries. */
TEST(carried_results_with_impossible_counts_can_be_recorded_again)
{
    static game_state game = {.number = 1, .phase = GAME_PLAYING, .seat_count = 1};
    results *invented = results_create(0), *resumed = results_create(0);
    results_note_game(invented, &game, 1);
    game.number++;
    results_note_game(invented, &game, 2);
    results_game *first = (results_game *)results_find_game(invented, 0, 1);
    first->phase = GAME_PLAYING;
    first->prizes_left[TIER_CHAMPION] = 2 * PRIZES_PER_TIER_MAX;
    first->standings[0].prizes[TIER_CHAMPION] = 2 * PRIZES_PER_TIER_MAX;

    byte_buffer bytes = {0};
    results_carry(resumed, invented);
    results_encode(resumed, true, &bytes);
    results *read = results_decode(bytes.data, bytes.size);
    assert_true(read && results_agree(read, resumed));
    bytes_free(&bytes);
    results_destroy(read);
    results_destroy(resumed);
    results_destroy(invented);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_prize_is_lost_or_given_twice),
        cmocka_unit_test(carried_results_with_impossible_counts_can_be_recorded_again),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
