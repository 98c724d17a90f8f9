/* Whatever its guests and its organiser do, no client accuses an honest room, and every code that a
 * client computes is the list's. */
#include "common/base/memory.h"
#include "tests/support/room_test.h"

#include <stdio.h>

enum { GUESTS = 7, TABLES = 3, DEEDS = 400 };

typedef struct {
    room_rig *rig;
    results *ledger;
    random_state random;
    rig_client *organiser, *guests[GUESTS];
    uint32_t witnessed, codes;
} evening;

static void quick_tables(world_config *config)
{
    config->evening.tables = TABLES;
    config->evening.rules.turn_s = 2;
}

static rig_client *arrive(evening *e)
{
    fake_line line = random_below(&e->random, 2) ? POOR_LINE : (fake_line){0};
    rig_client *c = room_rig_connect(e->rig, (session_config){.no_predict = true}, line);
    c->frame_slices = 2 * RIG_SLICES;
    return c;
}

static void order(evening *e, request_kind kind, uint8_t table, const rig_client *whom)
{
    request_message request = {.kind = (uint8_t)kind, .table = table};
    snprintf(request.text, sizeof request.text, "#%u", client_status(whom)->slot);
    memcpy(request.seat_holder, client_status(e->guests[0])->name, NAME_BYTES);
    request.settings = *session_settings(e->organiser->session);
    request.settings.tables = (uint8_t)(TABLES + random_below(&e->random, 2));
    session_send_request(e->organiser->session, &request);
}

static void do_something(evening *e)
{
    static const request_kind orders[] = {REQUEST_MOVE,      REQUEST_GAME_PAUSE, REQUEST_GAME_STOP,
                                          REQUEST_GIVE_SEAT, REQUEST_CONFIGURE,  REQUEST_STAND_IN,
                                          REQUEST_UNSEAT,    REQUEST_FINAL};
    rig_client **who = &e->guests[random_below(&e->random, GUESTS)], *c = *who;
    uint8_t table = (uint8_t)random_below(&e->random, TABLES);
    uint32_t deed = random_below(&e->random, 24);
    if (deed == 0) {
        rig_client_leave(c);
        *who = arrive(e);
    } else if (deed == 1) {
        fake_network_move(c->transport, address_ipv4(0x0b000000 + world_tick(e->rig->world), 999));
    } else if (deed == 2) {
        session_watch_table(c->session, random_below(&e->random, 3) ? table : TABLE_NONE);
    } else if (deed == 3) {
        session_request(c->session, REQUEST_ADD_GUEST, "Grandmother");
    } else if (deed == 4) {
        c->frame_slices = 0;
        room_rig_run(e->rig, random_between(&e->random, 0.2f, 10));
        c->frame_slices = 2 * RIG_SLICES;
    } else if (deed <= 6) {
        order(e, orders[random_below(&e->random, COUNT_OF(orders))], table, c);
    } else if (deed <= 9) {
        order(e, REQUEST_GAME_START, TABLE_ALL, c);
    } else if (deed == 10 || client_status(c)->table == TABLE_NONE) {
        session_send_action(c->session, &(action_message){ACTION_SEAT, .table = table % 2});
    } else {
        session_throw(c->session, random_unit(&e->random));
    }
}

static void check_client(evening *e, const rig_client *c)
{
    for (throw_check alarm; session_next_alarm(c->session, &alarm);)
        check(alarm.verdict != CHECK_FAILED, "seed %u, tick %u, client %u, table %u, throw %u: %s",
              (unsigned)e->rig->config.seed, world_tick(e->rig->world), c->index, alarm.table,
              alarm.serial, check_fault_text(alarm.fault));
    const throw_check *last = session_throw_check(c->session, 0);
    e->witnessed += last && last->verdict == CHECK_WITNESSED;

    for (uint8_t table = 0; table < (uint8_t)TABLES; table++) {
        const game_state *shown = session_table_game(c->session, table);
        game_code code;
        if (!shown || shown->revision != world_game(e->rig->world, table)->revision ||
            shown->throws == 0 || !session_game_code(c->session, table, &code))
            continue;
        const results_game *listed = results_find_game(e->ledger, table, shown->number);
        check(memcmp(&code, &listed->tally.code, sizeof code) == 0,
              "seed %u, tick %u: client %u has another code for table %u",
              (unsigned)e->rig->config.seed, world_tick(e->rig->world), c->index, table);
        e->codes++;
    }
}

static void play_evening(uint64_t seed)
{
    evening e = {.ledger = results_create(0), .random = random_from_seed(seed)};
    e.rig = room_rig_create((room_rig_config){seed, .players_max = 64, .room.results = e.ledger,
                                              .witnessed = true, .adjust = quick_tables});
    e.organiser =
        room_rig_join(e.rig, (session_config){.role = ROLE_CONSOLE, .admin_token = RIG_TOKEN});
    session_watch_all(e.organiser->session, true);
    for (uint32_t i = 0; i < GUESTS; i++)
        e.guests[i] = arrive(&e);
    for (uint32_t deed = 0; deed < DEEDS; deed++) {
        do_something(&e);
        room_rig_run(e.rig, random_between(&e.random, 0, 0.8f));
        check_client(&e, e.organiser);
        for (uint32_t i = 0; i < GUESTS; i++)
            check_client(&e, e.guests[i]);
    }
    check(e.witnessed > 0 && e.codes > 0, "seed %u checked nothing", (unsigned)seed);
    room_rig_destroy(e.rig);
    results_destroy(e.ledger);
}

TEST(nobody_accuses_an_honest_room)
{
    uint64_t first = test_setting("MOONROOM_SEED", 1), count = test_setting("MOONROOM_SEEDS", 1);
    for (uint64_t seed = first; seed < first + count; seed++)
        play_evening(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nobody_accuses_an_honest_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
