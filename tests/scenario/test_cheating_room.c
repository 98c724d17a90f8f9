/* A room with a changed server, against honest clients. The linker passes what the real room says
 * to a table, and each frame that it steps, through the cheat that a test has chosen. */
#include "common/base/memory.h"
#include "common/dice/dice.h"
#include "common/level/table_set.h"
#include "server/room/replication/broadcast.h"
#include "tests/support/room_test.h"

enum { PLAYERS = 3 };

#define LINE_OF_150_MS ((fake_line){.delay_ms = 75})

typedef struct {
    room_rig *rig;
    results *ledger;
    rig_client *players[PLAYERS]; /* by seat, slot and peer */
    uint32_t thrower, throws;
    broadcast *clients;

    /* It may change the message, and returns whether to send it. A change to a challenge or a proof
     * also reaches the world. */
    bool (*cheat)(room_message *message);
    void (*change_release)(command *release);
    throw_proof last_proof;
    command held_release;
    uint32_t held_ticks;
} dishonest_host;

static dishonest_host host;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __real_broadcast_to_table(broadcast *self, uint32_t table, const room_message *message);
void __wrap_broadcast_to_table(broadcast *self, uint32_t table, const room_message *message);
void __real_broadcast_to_all(broadcast *self, const room_message *message);
void __wrap_broadcast_to_all(broadcast *self, const room_message *message);
world_events __real_world_step(world *w, const frame *input);
world_events __wrap_world_step(world *w, const frame *input);

void __wrap_broadcast_to_table(broadcast *self, uint32_t table, const room_message *message)
{
    room_message changed = *message;
    host.clients = self;
    if (!host.cheat || host.cheat(&changed))
        __real_broadcast_to_table(self, table, &changed);
    if (message->kind == TELLS_PROOF)
        host.last_proof = *message->proof;
}

void __wrap_broadcast_to_all(broadcast *self, const room_message *message)
{
    room_message changed = *message;
    if (!host.cheat || host.cheat(&changed))
        __real_broadcast_to_all(self, &changed);
}

world_events __wrap_world_step(world *w, const frame *input)
{
    command commands[16];
    frame changed = *input;
    assert_true(input->command_count < COUNT_OF(commands));
    changed.commands = commands;
    for (uint32_t i = 0; i < input->command_count; i++) {
        commands[i] = input->commands[i];
        if (commands[i].kind == COMMAND_RELEASE && host.change_release)
            host.change_release(&commands[i]);
    }
    if (host.held_ticks > 0 && --host.held_ticks == 0)
        commands[changed.command_count++] = host.held_release;
    return __real_world_step(w, &changed);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool is_result(const room_message *message)
{
    return message->kind == TELLS_EVENT && message->event.kind == EVENT_RESULT;
}

/* What the host works out in private. */
static dice_report foresee(const throw_proof *proof, const dice_config *dice)
{
    const bowl_site *bowl = &world_layout(host.rig->world)->bowls[0];
    throw_origin origin;
    assert_true(throw_proof_origin(proof, &origin));
    table_set *furniture = table_set_create(dice->size_m);
    dice_report report = dice_simulate(dice, bowl, world_level(host.rig->world)->solid,
                                       table_set_prop(furniture, bowl->kind), &origin);
    table_set_destroy(furniture);
    return report;
}

static const dice_config *true_dice(void)
{
    return &world_layout(host.rig->world)->dice;
}

/* Counted from the thrower, as a challenge lists them. */
static rig_client *witness(uint32_t index)
{
    return host.players[(host.thrower + 1 + index) % PLAYERS];
}

static rig_client *thrower(void)
{
    return host.players[host.thrower];
}

/* Returns once everyone has been told how it ended, and the dice have been read. */
static void play_throw(void)
{
    const game_state *game = world_game(host.rig->world, 0);
    host.thrower = game->turn;
    assert_true(session_throw(thrower()->session, 0.5f));
    room_rig_run_until(host.rig, 10, game->rolling);
    room_rig_run_until(host.rig, 40, !game->rolling);
    room_rig_run(host.rig, 6);
    host.throws++;
}

static const throw_check *last_check(const rig_client *c)
{
    const throw_check *found = session_throw_check(c->session, 0);
    check(found, "client %u has checked nothing", c->index);
    return found;
}

static void check_no_alarm(const rig_client *c)
{
    throw_check alarm;
    check(!session_next_alarm(c->session, &alarm), "client %u: %s %s", c->index,
          check_verdict_ids[alarm.verdict], check_fault_text(alarm.fault));
}

static void check_alarm(const rig_client *c, check_verdict verdict, check_fault fault)
{
    throw_check alarm;
    check(session_next_alarm(c->session, &alarm), "client %u noticed nothing", c->index);
    assert_int_equal(alarm.verdict, verdict);
    assert_int_equal(alarm.fault, fault);
}

static const results_tally *listed(void)
{
    return &results_last_game(host.ledger, 0)->tally;
}

static bool code_matches_the_list(const rig_client *c)
{
    game_code code;
    return session_game_code(c->session, 0, &code) &&
           memcmp(&code, &listed()->code, sizeof code) == 0;
}

static void check_all_honest(void)
{
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const rig_client *c = host.players[i];
        check_no_alarm(c);
        assert_int_equal(last_check(c)->verdict, c == thrower() ? CHECK_PASSED : CHECK_WITNESSED);
        assert_true(last_check(c)->simulated);
        assert_true(code_matches_the_list(c));
    }
    assert_int_equal(listed()->witnessed, host.throws);
    assert_int_equal(listed()->passed_over + listed()->voided, 0);
}

/* Everyone is told at once, and nobody's code agrees with the organiser's list. */
static void check_caught_by_all(check_fault fault)
{
    for (uint32_t i = 0; i < PLAYERS; i++) {
        check_alarm(host.players[i], CHECK_FAILED, fault);
        assert_false(code_matches_the_list(host.players[i]));
    }
}

static void no_turn_timer(world_config *config)
{
    config->evening.rules.turn_s = 0;
}

/* Each test begins after one honest throw. */
static int start_game(__attribute__((unused)) void **state)
{
    host = (dishonest_host){.ledger = results_create(0)};
    host.rig = room_rig_create(
        (room_rig_config){.witnessed = true, .adjust = no_turn_timer, .room.results = host.ledger});
    for (uint32_t i = 0; i < PLAYERS; i++) {
        rig_client *c = host.players[i] =
            room_rig_connect(host.rig, (session_config){0}, LINE_OF_150_MS);
        assert_true(room_rig_settle(host.rig));
        assert_true(session_act(c->session, ACTION_SEAT));
        room_rig_run_until(host.rig, 5, client_status(c)->table == 0);
    }
    assert_true(session_act(host.players[0]->session, ACTION_GAME_START));
    room_rig_run(host.rig, 3);
    play_throw();
    check_all_honest();
    return 0;
}

static int end_game(__attribute__((unused)) void **state)
{
    host.cheat = NULL;
    room_rig_destroy(host.rig);
    results_destroy(host.ledger);
    return 0;
}

TEST(witnessing_takes_one_round_trip_and_names_the_witnesses)
{
    const game_state *game = world_game(host.rig->world, 0);
    host.thrower = game->turn;
    session_throw(thrower()->session, 0.8f);
    room_rig_run_until(host.rig, 5, world_announcement(host.rig->world, 0));
    uint32_t announced_tick = world_tick(host.rig->world);
    room_rig_run_until(host.rig, 5, !world_announcement(host.rig->world, 0));
    assert_in_range(world_tick(host.rig->world) - announced_tick, 9, 14);
    room_rig_run_until(host.rig, 40, !game->rolling);
    room_rig_run(host.rig, 1);

    const throw_check *seen = last_check(thrower());
    assert_int_equal(seen->strength, 800);
    assert_int_equal(seen->witness_count, 2);
    assert_string_equal(seen->thrower, client_status(thrower())->name);
    for (uint32_t i = 0; i < 2; i++)
        assert_string_equal(seen->witnesses[i], client_status(witness(i))->name);
}

TEST(a_sleeping_phone_is_passed_over_and_raises_no_alarm)
{
    host.thrower = world_game(host.rig->world, 0)->turn;
    rig_client *sleeper = witness(1);
    sleeper->frame_slices = 0;
    session_throw(thrower()->session, 0.5f);
    room_rig_run(host.rig, 1.2f);
    sleeper->frame_slices = RIG_SLICES;
    room_rig_run_until(host.rig, 40, !world_game(host.rig->world, 0)->rolling);
    room_rig_run(host.rig, 1);
    check_no_alarm(sleeper);
    assert_int_equal(last_check(sleeper)->verdict, CHECK_LEFT_OUT);
    assert_int_equal(last_check(witness(0))->verdict, CHECK_WITNESSED);
    assert_int_equal(listed()->passed_over, 1);
    assert_true(code_matches_the_list(sleeper));
}

static uint32_t count_fours(dice_report report)
{
    uint32_t fours = 0;
    for (uint32_t die = 0; die < DICE_COUNT; die++)
        fours += report.outcome == THROW_SCORED && report.faces[die] == 4;
    return fours;
}

static bool choose_share_last(room_message *message)
{
    if (message->kind == TELLS_PROOF)
        do
            message->proof->challenge.room_share = witness_share_random();
        while (count_fours(foresee(message->proof, true_dice())) != 2);
    return true;
}

TEST(choosing_its_share_last_is_caught)
{
    host.cheat = choose_share_last;
    play_throw();
    assert_int_not_equal(world_game(host.rig->world, 0)->throw.rank, RANK_NONE);
    check_caught_by_all(FAULT_CHALLENGE_CHANGED);
}

/* Of three players, one witnesses both of two throws in a row. */
static uint32_t place_in(const throw_challenge *challenge, uint16_t slot)
{
    uint32_t place = 0;
    while (place < challenge->witness_count && challenge->witnesses[place].slot != slot)
        place++;
    assert_true(place < challenge->witness_count);
    return place;
}

static uint16_t reused_slot;

static bool reuse_share(room_message *message)
{
    const throw_proof *old = &host.last_proof;
    if (message->kind == TELLS_CHALLENGE) {
        message->challenge->witnesses[place_in(message->challenge, reused_slot)] =
            old->challenge.witnesses[place_in(&old->challenge, reused_slot)];
    } else if (message->kind == TELLS_PROOF) {
        uint32_t place = place_in(&message->proof->challenge, reused_slot);
        check(!message->proof->revealed[place], "a share was revealed twice");
        message->proof->revealed[place] = true;
        message->proof->shares[place] = old->shares[place_in(&old->challenge, reused_slot)];
    }
    return true;
}

TEST(reusing_a_share_is_caught_by_its_owner)
{
    rig_client *owner = witness(1);
    reused_slot = client_status(owner)->slot;
    host.cheat = reuse_share;
    play_throw();
    check_alarm(owner, CHECK_FAILED, FAULT_FORGED_SHARE);
    assert_false(code_matches_the_list(owner));
}

static throw_proof held_proof;

static bool keep_quiet(room_message *message)
{
    return message->kind != TELLS_CHALLENGE && message->kind != TELLS_PROOF;
}

/* Meanwhile the room would call the witnesses again. */
static void release_late(command *release)
{
    if (!host.cheat) {
        held_proof = *release->proof;
        host.held_release = (command){COMMAND_RELEASE, SLOT_NONE, .proof = &held_proof};
        host.held_ticks = 37;
        host.cheat = keep_quiet;
    }
    release->table = TABLE_NONE;
}

TEST(varying_the_tick_changes_nothing)
{
    host.change_release = release_late;
    play_throw();
    check_all_honest();
}

static bool vary_strength_in_proof(room_message *message)
{
    if (message->kind == TELLS_PROOF)
        message->proof->challenge.announcement.strength++;
    return true;
}

static bool vary_strength_in_result(room_message *message)
{
    if (is_result(message))
        message->event.result.origin.strength++;
    return true;
}

TEST(varying_the_strength_is_caught)
{
    host.cheat = vary_strength_in_result;
    play_throw();
    check_caught_by_all(FAULT_RESULT);
    host.cheat = vary_strength_in_proof;
    play_throw();
    check_caught_by_all(FAULT_CHALLENGE_CHANGED);
    assert_int_equal(listed()->voided, 1);
}

/* It finds a friction under which the true seed rolls something else, and says that it has that. */
static bool vary_the_dice(room_message *message)
{
    if (!is_result(message))
        return true;
    static table_layout layout;
    layout = *world_layout(host.rig->world);
    throw_result *result = &message->event.result;
    dice_report rolled;
    do {
        layout.dice.friction += 0.001f;
        rolled = foresee(&host.last_proof, &layout.dice);
    } while (rolled.outcome != THROW_SCORED || !memcmp(rolled.faces, result->faces, DICE_COUNT));
    result->outcome = THROW_SCORED;
    memcpy(result->faces, rolled.faces, DICE_COUNT);
    __real_broadcast_to_all(host.clients, &(room_message){TELLS_LAYOUT, .layout = &layout});
    return true;
}

TEST(varying_the_physics_is_caught)
{
    host.cheat = vary_the_dice;
    play_throw();
    check_caught_by_all(FAULT_DICE);
}

static bool choose_witnesses(room_message *message)
{
    if (message->kind == TELLS_CHALLENGE)
        message->challenge->witness_count--;
    return true;
}

TEST(choosing_the_witnesses_is_caught)
{
    host.cheat = choose_witnesses;
    play_throw();
    check_caught_by_all(FAULT_WITNESSES);
}

static void withhold_proof(command *release)
{
    release->proof = NULL;
}

TEST(voiding_a_throw_is_shown_and_counted)
{
    host.change_release = withhold_proof;
    play_throw();
    for (uint32_t i = 0; i < PLAYERS; i++) {
        check_alarm(host.players[i], CHECK_VOIDED, FAULT_NONE);
        assert_true(code_matches_the_list(host.players[i]));
    }
    assert_int_equal(listed()->voided, 1);
}

static bool hide_the_outcome(room_message *message)
{
    return message->kind != TELLS_PROOF && !is_result(message);
}

TEST(voiding_a_throw_in_silence_shows_at_the_next)
{
    host.change_release = withhold_proof;
    host.cheat = hide_the_outcome;
    play_throw();
    host.change_release = NULL;
    host.cheat = NULL;
    play_throw();
    for (uint32_t i = 0; i < PLAYERS; i++) {
        check_alarm(host.players[i], CHECK_VOIDED, FAULT_NONE);
        assert_false(code_matches_the_list(host.players[i]));
    }
}

static bool call_it_practice(room_message *message)
{
    if (is_result(message))
        message->event.result.game = 0;
    return true;
}

TEST(voiding_a_throw_by_calling_it_practice_is_shown)
{
    host.cheat = call_it_practice;
    play_throw();
    for (uint32_t i = 0; i < PLAYERS; i++)
        check_alarm(host.players[i], CHECK_VOIDED, FAULT_NONE);
}

static bool drop_share(room_message *message)
{
    if (message->kind == TELLS_PROOF)
        message->proof->revealed[0] = false;
    return true;
}

TEST(dropping_a_share_is_shown_to_its_witness_and_counted)
{
    host.cheat = drop_share;
    play_throw();
    check_alarm(witness(0), CHECK_LEFT_OUT, FAULT_NONE);
    assert_int_equal(last_check(thrower())->passed_over, 1);
    assert_string_equal(last_check(thrower())->witnesses[1], client_status(witness(0))->name);
    assert_int_equal(listed()->passed_over, 1);
}

static bool deny_commitments(room_message *message)
{
    for (uint32_t i = 0; message->kind == TELLS_CHALLENGE && i < WITNESSES_MAX; i++)
        message->challenge->witnesses[i].committed = false;
    return true;
}

TEST(saying_that_the_witnesses_sleep_is_shown_to_them_and_counted)
{
    host.cheat = deny_commitments;
    play_throw();
    check_alarm(witness(0), CHECK_LEFT_OUT, FAULT_NONE);
    check_alarm(witness(1), CHECK_LEFT_OUT, FAULT_NONE);
    assert_int_equal(last_check(thrower())->verdict, CHECK_UNWITNESSED);
    assert_int_equal(listed()->witnessed, listed()->throws - 1);
}

static bool cut_off_witness(room_message *message)
{
    if (message->kind == TELLS_PROOF)
        fake_network_set_line(witness(0)->transport, (fake_line){.cut = true});
    return true;
}

TEST(cutting_a_witness_off_after_its_share_is_shown_to_it)
{
    host.cheat = cut_off_witness;
    play_throw();
    check_alarm(witness(0), CHECK_UNSEEN, FAULT_NONE);
}

/* The last witness gets a throw of its own, which holds in every way. */
static bool show_another_throw(room_message *message)
{
    static throw_proof other;
    room_message shown = *message;
    if (message->kind == TELLS_CHALLENGE) {
        other.challenge = *message->challenge;
        other.challenge.room_share = witness_share_random();
        shown.challenge = &other.challenge;
    } else if (message->kind == TELLS_PROOF) {
        throw_challenge challenge = other.challenge;
        other = *message->proof;
        other.challenge = challenge;
        shown.proof = &other;
    } else if (is_result(message)) {
        dice_report rolled = foresee(&other, true_dice());
        throw_result *result = &shown.event.result;
        *result = (throw_result){result->player, result->game, rolled.outcome, .rank = RANK_NONE};
        if (rolled.outcome == THROW_SCORED)
            memcpy(result->faces, rolled.faces, DICE_COUNT);
        throw_proof_origin(&other, &result->origin);
    }
    for (peer_id peer = 0; peer < PLAYERS; peer++)
        broadcast_to_peer(host.clients, peer, peer == witness(1)->index ? &shown : message);
    return false;
}

TEST(showing_clients_different_throws_gives_them_different_codes)
{
    host.cheat = show_another_throw;
    play_throw();
    assert_int_equal(last_check(witness(1))->verdict, CHECK_WITNESSED);
    assert_true(code_matches_the_list(witness(0)));
    assert_false(code_matches_the_list(witness(1)));
}

int main(void)
{
#define IN_A_GAME(test) cmocka_unit_test_setup_teardown(test, start_game, end_game)
    const struct CMUnitTest tests[] = {
        IN_A_GAME(witnessing_takes_one_round_trip_and_names_the_witnesses),
        IN_A_GAME(a_sleeping_phone_is_passed_over_and_raises_no_alarm),
        IN_A_GAME(choosing_its_share_last_is_caught),
        IN_A_GAME(reusing_a_share_is_caught_by_its_owner),
        IN_A_GAME(varying_the_tick_changes_nothing),
        IN_A_GAME(varying_the_strength_is_caught),
        IN_A_GAME(varying_the_physics_is_caught),
        IN_A_GAME(choosing_the_witnesses_is_caught),
        IN_A_GAME(voiding_a_throw_is_shown_and_counted),
        IN_A_GAME(voiding_a_throw_in_silence_shows_at_the_next),
        IN_A_GAME(voiding_a_throw_by_calling_it_practice_is_shown),
        IN_A_GAME(dropping_a_share_is_shown_to_its_witness_and_counted),
        IN_A_GAME(saying_that_the_witnesses_sleep_is_shown_to_them_and_counted),
        IN_A_GAME(cutting_a_witness_off_after_its_share_is_shown_to_it),
        IN_A_GAME(showing_clients_different_throws_gives_them_different_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
