/* Random evenings at several tables, with power cuts, lost connections, changes of device and an
 * organiser who meddles. No result that anyone was told is lost, and no prize is given twice.
 * MOONROOM_SEEDS=N runs N seeds, and MOONROOM_SEED=N starts from that one. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "tests/support/recorded_room.h"
#include "tests/support/room_test.h"

#include <stdio.h>

enum { TABLES = 3, PEOPLE = 8, EVENING_S = 300, HEARD_MAX = 8192 };

typedef struct {
    uint32_t throws, prizes, power_cuts, seats_moved, finals, witnessed;
} totals;

typedef struct {
    rig_client *client;
    char name[16];
    uint32_t back_tick; /* when its line is mended, or it joins again; 0 if it is not away */
} guest;

typedef struct {
    recorded_room *host;
    room_rig *rig;
    uint32_t tick, resume_tick, sync_tick, ledger_revision;
    rig_client *organiser;
    guest people[PEOPLE];
    throw_result heard[HEARD_MAX];
    uint32_t heard_count;
    totals *seen;
} evening;

#define holds(e, condition, what) \
    check(condition, "seed %d, tick %u: %s", (int)(e)->rig->config.seed, (e)->tick, what)

static uint32_t any_below(evening *e, uint32_t limit)
{
    return random_below(&e->rig->random, limit);
}

static void hear(room_rig *rig, rig_client *c, const room_event *event)
{
    (void)rig;
    evening *e = c->notes;
    if (event->kind == EVENT_RESULT && event->result.game != 0) {
        holds(e, e->heard_count < HEARD_MAX, "too many results");
        e->heard[e->heard_count++] = event->result;
    }
    e->seen->seats_moved += c == e->organiser && event->kind == EVENT_SEAT_TAKEN_OVER;
}

static void check_frame(room_rig *rig, rig_client *c)
{
    (void)rig;
    evening *e = c->notes;
    for (throw_check alarm; session_next_alarm(c->session, &alarm);)
        holds(e, alarm.verdict != CHECK_FAILED, check_fault_text(alarm.fault));
    session_failure failure = client_status(c)->failure;
    holds(e, failure == FAILURE_NONE || failure == FAILURE_KICKED || failure == FAILURE_REPLACED,
          client_status(c)->error.message);
}

static rig_client *connect_client(evening *e, session_config config)
{
    rig_client *c = room_rig_connect(e->rig, config, (fake_line){.delay_ms = any_below(e, 80)});
    c->notes = e;
    c->on_event = hear;
    c->after_frame = check_frame;
    c->before_frame = config.role == ROLE_PLAYER ? client_takes_turns : NULL;
    c->frame_slices = 2 * RIG_SLICES;
    return c;
}

static void order(evening *e, request_kind kind, const char *text, uint8_t table)
{
    request_message request = {.kind = (uint8_t)kind, .table = table};
    text_copy(request.text, sizeof request.text, text);
    session_send_request(e->organiser->session, &request);
}

static void change_tables(evening *e)
{
    request_message request = {.kind = REQUEST_CONFIGURE,
                               .settings = world_settings(e->rig->world)->evening};
    request.settings.tables = (uint8_t)(TABLES - 1 + any_below(e, 3));
    request.settings.rules.final = (uint8_t)any_below(e, 2);
    session_send_request(e->organiser->session, &request);
}

static void meddle(evening *e, const guest *who)
{
    static const request_kind kinds[] = {REQUEST_GAME_START, REQUEST_GAME_START, REQUEST_GAME_START,
                                         REQUEST_GAME_START, REQUEST_GAME_START, REQUEST_GAME_PAUSE,
                                         REQUEST_GAME_STOP,  REQUEST_MOVE,       REQUEST_MOVE,
                                         REQUEST_UNSEAT,     REQUEST_STAND_IN,   REQUEST_FINAL,
                                         REQUEST_KICK,       REQUEST_CONFIGURE};
    request_kind kind = kinds[any_below(e, COUNT_OF(kinds))];
    if (kind == REQUEST_CONFIGURE)
        change_tables(e);
    else
        order(e, kind, who->name,
              kind == REQUEST_GAME_START ? TABLE_ALL : (uint8_t)any_below(e, TABLES));
}

/* The answer brings the new device: see tend. */
static void ask_for_seat_code(guest *who)
{
    session_request(who->client->session, REQUEST_SEAT_CODE, NULL);
}

static void disturb(evening *e, guest *who)
{
    session *s = who->client->session;
    uint32_t roll = any_below(e, 8);
    if (roll < 3)
        who->back_tick = e->tick + 1 + any_below(e, 25 * TICK_HZ);
    if (roll < 2)
        fake_network_set_line(who->client->transport, (fake_line){.cut = true});
    else if (roll == 2)
        rig_client_leave(who->client);
    else if (roll == 3)
        ask_for_seat_code(who);
    else if (roll == 4)
        session_request(s, any_below(e, 3) ? REQUEST_ADD_GUEST : REQUEST_REMOVE_GUEST,
                        any_below(e, 2) ? "Ama" : "Akong");
    else
        session_send_action(s, &(action_message){ACTION_SEAT, .table = TABLE_NONE});
}

static void tend(evening *e, guest *who)
{
    rig_client *c = who->client;
    request_answer answer;
    if (who->back_tick > e->tick)
        return;
    if (who->back_tick && c->session)
        fake_network_set_line(c->transport, POOR_LINE);
    who->back_tick = 0;
    if (!e->rig->room)
        return;
    if (!c->session || client_status(c)->state == SESSION_FAILED) {
        rig_client_leave(c);
        who->client = connect_client(e, (session_config){.name = who->name, .identity = &c->keys});
    } else if (session_next_answer(c->session, &answer) && answer.ok && answer.text[4] == '-') {
        c->before_frame = NULL;
        who->client = connect_client(e, (session_config){.seat_code = answer.text});
    }
}

/* Every result reaches the disk within a few ticks, which leaves time for the power to fail. */
static void run_disk(evening *e)
{
    if (e->ledger_revision != results_revision(e->host->ledger) && !e->sync_tick)
        e->sync_tick = e->tick + any_below(e, 12);
    e->ledger_revision = results_revision(e->host->ledger);
    if (e->sync_tick && e->tick >= e->sync_tick) {
        recorded_room_sync(e->host);
        e->sync_tick = 0;
    }
}

static bool all_have_joined(const evening *e)
{
    for (uint32_t i = 0; i < e->rig->client_count; i++)
        if (e->rig->clients[i]->session && !session_setup(e->rig->clients[i]->session))
            return false;
    return true;
}

static void cause_trouble(evening *e)
{
    guest *who = &e->people[any_below(e, PEOPLE)];
    uint32_t roll = any_below(e, 12000);
    bool is_live = !who->back_tick && who->client->session &&
                   client_status(who->client)->state == SESSION_LIVE;
    if (roll < 25) {
        meddle(e, who);
    } else if (roll < 55 && is_live) {
        disturb(e, who);
    } else if (roll >= (e->sync_tick ? 11980 : 11999) && all_have_joined(e)) {
        recorded_room_cut_power(e->host);
        e->resume_tick = e->tick + 1 + any_below(e, 5 * TICK_HZ);
        e->seen->power_cuts++;
    }
}

static void run_tick(evening *e)
{
    if (++e->tick == e->resume_tick)
        recorded_room_resume(e->host);
    for (guest *who = e->people; who < e->people + PEOPLE; who++)
        tend(e, who);
    for (request_answer ignored; session_next_answer(e->organiser->session, &ignored);)
        continue;
    room_rig_tick(e->rig);
    if (!e->rig->room)
        return;
    run_disk(e);
    room_stats stats = room_statistics(e->rig->room);
    holds(e, stats.results_unrecorded == 0, "a result did not wait for the disk");
    holds(e, stats.dismissals[CLOSE_PROTOCOL] == 0, "the room did not understand a client");
}

static void check_heard(evening *e, const throw_result *heard)
{
    uint32_t count, matches = 0;
    const results_throw *throws = results_throws(e->host->ledger, &count);
    for (uint32_t i = 0; i < count; i++) {
        const throw_result *listed = &throws[i].result;
        if (listed->table != heard->table || listed->origin.serial != heard->origin.serial)
            continue;
        matches++;
        holds(e,
              listed->game == heard->game && listed->takes_title == heard->takes_title &&
                  player_key_equal(&listed->player.key, &heard->player.key) &&
                  memcmp(listed->faces, heard->faces, DICE_COUNT) == 0 &&
                  memcmp(listed->prizes, heard->prizes, TIER_COUNT) == 0,
              "a result has changed since it was announced");
    }
    holds(e, matches == 1, "a result that was announced is not listed once");
}

static void check_game(evening *e, const results_game *game)
{
    uint32_t champions = 0, given[TIER_COUNT] = {0};
    for (uint32_t row = 0; row < game->standing_count; row++) {
        champions += game->standings[row].champion;
        for (int tier = 0; tier < TIER_COUNT; tier++)
            given[tier] += game->standings[row].prizes[tier];
    }
    holds(e, champions <= 1, "a game has two champions");
    for (int tier = 0; tier < TIER_COUNT && !game->final; tier++) {
        holds(e, given[tier] + game->prizes_left[tier] == game->rules.prize_counts[tier],
              "a prize was lost, or given twice");
        e->seen->prizes += given[tier];
    }
    e->seen->throws += game->tally.throws;
    e->seen->witnessed += game->tally.witnessed;
    e->seen->finals += game->final;
}

static void check_ledger(evening *e)
{
    const results *ledger = e->host->ledger;
    for (uint32_t i = 0; i < e->heard_count; i++)
        check_heard(e, &e->heard[i]);
    uint32_t count;
    const results_game *games = results_games(ledger, &count);
    for (uint32_t i = 0; i < count; i++)
        check_game(e, &games[i]);
    holds(e, results_check_balance(ledger) == RESULTS_ADD_UP, "the throws do not add up");
    results *recorded = recorded_room_finish(e->host);
    holds(e, results_agree(ledger, recorded), "the recording tells of another evening");
    results_destroy(recorded);
}

static void short_games(world_config *config)
{
    game_rules *rules = &config->evening.rules;
    rules->turn_s = 6;
    rules->time_limit_s = 90;
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++)
        rules->prize_counts[tier] = (uint16_t)tier;
}

static void run_evening(uint64_t seed, totals *seen)
{
    evening *e = memory_zeroed(1, sizeof *e);
    e->seen = seen;
    /* Witnessed throws draw fresh shares, so only the even seeds repeat exactly. */
    e->host = recorded_room_create((room_rig_config){.seed = seed,
                                                     .players_max = 64,
                                                     .tables = TABLES,
                                                     .witnessed = seed % 2,
                                                     .adjust = short_games});
    e->rig = e->host->rig;
    e->organiser = connect_client(e, administrator);
    session_watch_all(e->organiser->session, true);
    for (guest *who = e->people; who < e->people + PEOPLE; who++) {
        snprintf(who->name, sizeof who->name, "Player %c", (char)('A' + (who - e->people)));
        who->client = connect_client(e, (session_config){.name = who->name});
    }
    assert_true(room_rig_settle(e->rig));
    for (guest *who = e->people; who < e->people + PEOPLE; who++)
        session_act(who->client->session, ACTION_SEAT);

    while (e->tick < EVENING_S * TICK_HZ || !e->rig->room) {
        if (e->rig->room)
            cause_trouble(e);
        run_tick(e);
    }
    check_ledger(e);
    recorded_room_destroy(e->host);
    free(e);
}

TEST(no_prize_is_lost_or_given_twice)
{
    uint64_t first = test_setting("MOONROOM_SEED", 1), count = test_setting("MOONROOM_SEEDS", 2);
    totals seen = {0};
    for (uint64_t seed = first; seed < first + count; seed++)
        run_evening(seed, &seen);
    printf("%d evenings: %u throws (%u witnessed), %u prizes, %u finals, %u power cuts, %u seats "
           "moved to another device\n",
           (int)count, seen.throws, seen.witnessed, seen.prizes, seen.finals, seen.power_cuts,
           seen.seats_moved);
    assert_true(count < 2 || (seen.prizes > 10 * count && seen.witnessed > 0 && seen.finals > 0 &&
                              seen.power_cuts > 0 && seen.seats_moved > 0));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_prize_is_lost_or_given_twice),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
