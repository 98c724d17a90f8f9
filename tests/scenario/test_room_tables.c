/* An evening in a room: tables, seats, guests with no device, and the organiser's requests. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "tests/support/room_test.h"

static const fake_line perfect = {0};

static void act(room_rig *rig, rig_client *c, action_message action)
{
    assert_true(session_send_action(c->session, &action));
    room_rig_run(rig, 0.3f);
}

static void check_refused(room_rig *rig, rig_client *c, action_message action, refusal reason)
{
    uint32_t before = c->event_counts[EVENT_REFUSED];
    act(rig, c, action);
    assert_int_equal(c->event_counts[EVENT_REFUSED], before + 1);
    assert_int_equal(c->last_events[EVENT_REFUSED].refusal, reason);
}

/* As the world has it; SLOT_NONE if nobody has that name. */
static uint16_t slot_named(const room_rig *rig, const char *name)
{
    for (uint16_t slot = 0; slot < (uint16_t)world_slot_count(rig->world); slot++)
        if (strcmp(world_roster(rig->world)[slot].player.name, name) == 0)
            return slot;
    return SLOT_NONE;
}

static const roster_entry *entry_named(const room_rig *rig, const char *name)
{
    check(slot_named(rig, name) != SLOT_NONE, "%s is not in the room", name);
    return &world_roster(rig->world)[slot_named(rig, name)];
}

static game_seat seat_named(const room_rig *rig, const char *name)
{
    const roster_entry *entry = entry_named(rig, name);
    check(entry->table != TABLE_NONE, "%s is not seated", name);
    const game_state *game = world_game(rig->world, entry->table);
    return game->seats[game_seat_of(game, &entry->player.key)];
}

static uint32_t prizes_of(game_seat seat)
{
    uint32_t count = 0;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        count += seat.prizes[tier];
    return count;
}

static void play_until_a_prize_for(room_rig *rig, rig_client *thrower, const char *name)
{
    thrower->before_frame = client_takes_turns;
    act(rig, thrower, (action_message){ACTION_GAME_START});
    room_rig_run_until(rig, 300, prizes_of(seat_named(rig, name)) > 0);
    thrower->before_frame = NULL;
    room_rig_run(rig, 8);
}

static void configure(room_rig *rig, rig_client *admin, evening_settings settings)
{
    check_asked(rig, admin, &(request_message){.kind = REQUEST_CONFIGURE, .settings = settings});
}

static evening_settings settings_of(const room_rig *rig)
{
    return world_settings(rig->world)->evening;
}

static float dice_error_m(const room_rig *rig, const rig_client *c, uint32_t table)
{
    const dice_poses *drawn = &c->picture.poses->table_dice[table],
                     *truth = &room_rig_truth(rig, world_tick(rig->world))->table_dice[table];
    float error_m = drawn->visible == truth->visible ? 0 : 1;
    for (int die = 0; die < DICE_COUNT; die++)
        error_m = max_f(error_m, v3_distance(drawn->dice[die].position, truth->dice[die].position));
    return error_m;
}

TEST(one_press_fills_the_emptiest_table)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 3});
    rig_client *chooser = join_table(rig, NULL, 2, perfect);
    for (int i = 0; i < 5; i++)
        join_table(rig, NULL, TABLE_NONE, perfect);
    room_rig_run(rig, 1);
    for (uint32_t table = 0; table < 3; table++)
        assert_int_equal(chooser->picture.summaries[table].seated, 2);
    assert_true(view_at_bowl(&chooser->picture.layout->bowls[2],
                             chooser->picture.setup->bowl_reach_m,
                             room_rig_true_pose(rig, chooser).feet));
    check_refused(rig, chooser, (action_message){ACTION_SEAT, .table = 3}, REFUSAL_NO_SUCH_TABLE);
    assert_int_equal(client_status(chooser)->table, 2);
    room_rig_destroy(rig);
}

static void count_rolling_frames(room_rig *rig, rig_client *c)
{
    (void)rig;
    for (uint32_t table = 0; table < c->picture.poses->table_count; table++)
        ((uint32_t *)c->notes)[table] += c->picture.poses->table_dice[table].moving;
}

static uint8_t table_by_distance(const room_rig *rig, uint8_t from, float sign)
{
    const table_layout *layout = world_layout(rig->world);
    uint8_t best = TABLE_NONE;
    float best_m = 1e9f;
    for (uint8_t table = 0; table < layout->count; table++) {
        float m = sign * v3_distance(layout->bowls[table].origin, layout->bowls[from].origin);
        if (table != from && m < best_m) {
            best = table;
            best_m = m;
        }
    }
    return best;
}

/* Returns once the dice have lain for long enough for far tables to have had their turn. */
static void throw_for_fun(room_rig *rig, rig_client *c)
{
    uint32_t before = c->event_counts[EVENT_RESULT];
    assert_true(session_throw(c->session, 0.5f));
    room_rig_run_until(rig, 20, c->event_counts[EVENT_RESULT] > before);
    room_rig_run(rig, 5);
}

TEST(dice_come_by_distance_and_results_to_those_who_follow_the_table)
{
    enum { TABLES = 30, OWN = TABLES - 1 };
    room_rig *rig = room_rig_create((room_rig_config){.tables = TABLES});
    uint8_t next = table_by_distance(rig, OWN, 1), furthest = table_by_distance(rig, OWN, -1);
    rig_client *viewer = join_table(rig, NULL, OWN, perfect);
    rig_client *neighbour = join_table(rig, NULL, next, perfect);
    rig_client *stranger = join_table(rig, NULL, furthest, perfect);
    uint32_t rolling_frames[TABLES] = {0};
    viewer->notes = rolling_frames;
    viewer->after_frame = count_rolling_frames;
    room_rig_run(rig, 1);

    throw_for_fun(rig, neighbour);
    throw_for_fun(rig, stranger);
    assert_true(rolling_frames[next] > TICK_HZ / 2);
    assert_int_equal(rolling_frames[furthest], 0);
    check_near(dice_error_m(rig, viewer, next), 0, 0.001);
    check_near(dice_error_m(rig, viewer, furthest), 0, 0.001);
    assert_int_equal(viewer->event_counts[EVENT_RESULT], 0);
    assert_null(session_table_game(viewer->session, furthest));

    session_watch_table(viewer->session, furthest);
    room_rig_run(rig, 0.3f);
    assert_int_equal(viewer->picture.game->table, furthest);
    throw_for_fun(rig, stranger);
    assert_true(rolling_frames[furthest] > TICK_HZ / 2);
    assert_memory_equal(viewer->last_events[EVENT_RESULT].result.faces,
                        stranger->last_events[EVENT_RESULT].result.faces, DICE_COUNT);
    throw_for_fun(rig, viewer);
    assert_true(rolling_frames[OWN] > TICK_HZ / 2);
    room_rig_destroy(rig);
}

static void few_prizes(world_config *config)
{
    uint16_t *counts = config->evening.rules.prize_counts;
    memset(counts, 0, sizeof config->evening.rules.prize_counts);
    counts[TIER_CHAMPION] = counts[TIER_ONE_RED] = 1;
    config->evening.host_runs_games = true;
}

static results *fetch_results(room_rig *rig, rig_client *c)
{
    check_asked(rig, c, &(request_message){.kind = REQUEST_RESULTS, .with_throws = true});
    byte_buffer file = {0};
    assert_true(session_take_attachment(c->session, &file));
    results *list = results_decode(file.data, file.size);
    assert_non_null(list);
    bytes_free(&file);
    return list;
}

TEST(a_champion_is_news_everywhere_and_lies_to_be_read_and_outlasts_the_next_game)
{
    room_rig *rig =
        room_rig_create((room_rig_config){.seed = 1, .tables = 2, .adjust = few_prizes});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *elsewhere = join_table(rig, "Wu", 0, perfect);
    rig_client *player = join_table(rig, "Mei", 1, perfect);
    player->before_frame = client_takes_turns;
    check_asked(rig, admin, &(request_message){.kind = REQUEST_GAME_START, .table = 1});
    room_rig_run_until(rig, 3000, elsewhere->event_counts[EVENT_RESULT] == 1);
    assert_true(elsewhere->last_events[EVENT_RESULT].result.takes_title);
    assert_string_equal(elsewhere->picture.summaries[1].champion, "Mei");
    uint32_t thrown = player->event_counts[EVENT_THROWN];
    room_rig_run(rig, 4);
    assert_int_equal(player->event_counts[EVENT_THROWN], thrown);
    room_rig_run_until(rig, 60, elsewhere->event_counts[EVENT_GAME_ENDED] == 1);
    assert_int_equal(elsewhere->event_counts[EVENT_THROWN], 0);

    check_done(rig, admin, REQUEST_GAME_START, NULL);
    results *list = fetch_results(rig, elsewhere);
    const results_game *first = results_find_game(list, 1, 1);
    assert_true(first && results_find_game(list, 1, 2) && first->standings[0].champion);
    assert_int_equal(first->tally.throws, player->event_counts[EVENT_RESULT]);
    results_destroy(list);
    room_rig_destroy(rig);
}

TEST(the_organiser_runs_the_games_and_moves_people)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 3, .adjust = few_prizes});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *mei = join_table(rig, "Mei", 0, perfect);
    join_table(rig, "Wu", 1, perfect);
    check_refused(rig, mei, (action_message){ACTION_GAME_START}, REFUSAL_HOST_ONLY);
    check_done(rig, admin, REQUEST_GAME_START, NULL);
    check_refused(rig, mei, (action_message){ACTION_GAME_PAUSE}, REFUSAL_HOST_ONLY);
    check_asked(rig, admin, &(request_message){.kind = REQUEST_GAME_PAUSE, .table = 1});
    uint32_t count;
    const table_summary *tables = session_tables(admin->session, &count);
    assert_true(tables[0].phase == GAME_PLAYING && tables[1].phase == GAME_PAUSED &&
                tables[2].phase == GAME_IDLE);

    request_answer answer = room_rig_request(rig, admin, REQUEST_FINAL, NULL);
    assert_true(answer.code == ANSWER_REFUSED && answer.refusal == REFUSAL_NO_CHAMPIONS);
    check_asked(rig, admin, &(request_message){.kind = REQUEST_MOVE, .text = "mei", .table = 2});
    assert_int_equal(client_status(mei)->table, 2);
    answer = room_rig_ask(rig, admin, &(request_message){0, REQUEST_MOVE, "Mei", .table = 9});
    assert_int_equal(answer.refusal, REFUSAL_NO_SUCH_TABLE);
    check_done(rig, admin, REQUEST_UNSEAT, "Mei");
    assert_int_equal(client_status(mei)->table, TABLE_NONE);
    assert_int_equal(mei->event_counts[EVENT_REFUSED], 2);

    check_asked(rig, admin, &(request_message){0, REQUEST_STAND_IN, "Mei", .table = 0});
    check_asked(rig, admin, &(request_message){0, REQUEST_STAND_IN, "Wu", .table = 1});
    check_done(rig, admin, REQUEST_FINAL, NULL);
    room_rig_run_until(rig, 3, mei->picture.game->final && mei->picture.game->seat_count == 2);

    assert_false(room_close_requested(rig->room));
    check_done(rig, admin, REQUEST_CLOSE, NULL);
    assert_true(room_close_requested(rig->room));
    room_rig_destroy(rig);
}

TEST(settings_reach_everyone_and_the_garden_follows_the_tables)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 1});
    rig_client *admin = room_rig_join(rig, administrator), *c = join_table(rig, "Mei", 0, perfect);
    evening_settings wanted = settings_of(rig);
    text_copy(wanted.name, NAME_BYTES, "中秋");
    text_copy(wanted.rules.prize_labels[TIER_CHAMPION], PRIZE_LABEL_BYTES, "电视");
    wanted.tables = 12;
    configure(rig, admin, wanted);
    room_rig_run_until(rig, 20, client_status(c)->state == SESSION_LIVE);
    assert_memory_equal(session_settings(c->session), &wanted, sizeof wanted);
    assert_int_equal(table_layout_placed(session_layout(c->session)), 12);
    assert_int_equal(client_status(c)->table, 0);
    assert_int_equal(room_setup_changes(rig->room), 1);

    act(rig, c, (action_message){ACTION_SEAT, .table = 11});
    act(rig, c, (action_message){ACTION_GAME_START});
    level_hash garden = world_level(rig->world)->hash;
    request_message fewer = {.kind = REQUEST_CONFIGURE, .settings = wanted};
    fewer.settings.tables = 2;
    assert_int_equal(room_rig_ask(rig, admin, &fewer).refusal, REFUSAL_TABLE_IN_USE);
    assert_true(level_hash_equal(&garden, &world_level(rig->world)->hash));
    assert_int_equal(room_setup_changes(rig->room), 1);
    room_rig_destroy(rig);
}

TEST(an_old_client_plays_until_the_room_has_several_tables)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 1, .witnessed = true});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *old = room_rig_join(rig, (session_config){.name = "Old", .protocol = 1});
    rig_client *today = join_table(rig, "Mei", 0, perfect);
    check_done(rig, today, REQUEST_ADD_GUEST, "Ama");
    check_done(rig, admin, REQUEST_MOVE, "Old");
    act(rig, today, (action_message){ACTION_CHEER, .table = 0});
    today->before_frame = client_takes_turns;
    play_until_a_prize_for(rig, old, "Old");
    assert_int_equal(client_status(old)->protocol, 1);
    assert_int_equal(old->picture.game->seat_count, 3);
    assert_int_equal(old->event_counts[EVENT_RESULT], today->event_counts[EVENT_RESULT]);

    evening_settings wanted = settings_of(rig);
    wanted.tables = 2;
    configure(rig, admin, wanted);
    check_failed(old, FAILURE_VERSION, "update");
    check_failed(room_rig_join(rig, (session_config){.protocol = 1}), FAILURE_VERSION, "update");
    room_rig_destroy(rig);
}

TEST(a_guest_follows_its_device_which_alone_throws_for_it)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 2, .players_max = 32});
    rig_client *mei = join_table(rig, "Mei", 0, perfect), *wu = join_table(rig, "Wu", 0, perfect);
    check_asked(rig, mei,
                &(request_message){0, REQUEST_ADD_GUEST, "阿嬷", .look = {FIGURE_TOAD, 5}});
    uint16_t slot = slot_named(rig, "阿嬷");
    const roster_entry *seen = &wu->picture.roster[slot];
    assert_true(seen->guest && seen->table == 0 && seen->look.figure == FIGURE_TOAD);
    assert_true(wu->picture.poses->players[slot].flags & POSE_PRESENT);

    act(rig, mei, (action_message){ACTION_SEAT, .table = 1});
    assert_int_equal(entry_named(rig, "阿嬷")->table, 1);
    check_refused(rig, wu, (action_message){ACTION_THROW, .for_guest = true, .guest_slot = slot},
                  REFUSAL_NOT_SEATED);
    assert_false(room_rig_request(rig, wu, REQUEST_REMOVE_GUEST, "阿嬷").ok);
    assert_false(room_rig_request(rig, wu, REQUEST_SEAT_CODE, "阿嬷").ok);
    play_until_a_prize_for(rig, mei, "阿嬷");

    uint32_t won = prizes_of(seat_named(rig, "阿嬷"));
    check_done(rig, mei, REQUEST_REMOVE_GUEST, "阿嬷");
    assert_int_equal(slot_named(rig, "阿嬷"), SLOT_NONE);
    check_done(rig, mei, REQUEST_ADD_GUEST, "阿嬷");
    assert_int_equal(prizes_of(seat_named(rig, "阿嬷")), won);
    for (int i = 1; i < GUESTS_PER_DEVICE_MAX; i++)
        check_done(rig, mei, REQUEST_ADD_GUEST, "Child");
    assert_int_equal(room_rig_request(rig, mei, REQUEST_ADD_GUEST, "Child").code,
                     ANSWER_TOO_MANY_GUESTS);
    assert_int_equal(room_statistics(rig->room).guests, GUESTS_PER_DEVICE_MAX);
    room_rig_destroy(rig);
}

TEST(whoever_leaves_in_mid_game_gets_back_into_a_locked_room_with_their_guests_unless_kicked)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *admin = room_rig_join(rig, administrator);
    join_table(rig, "Wu", 0, perfect)->before_frame = client_takes_turns;
    rig_client *mei = join_table(rig, "Mei", 0, perfect);
    check_done(rig, mei, REQUEST_ADD_GUEST, "Ama");
    play_until_a_prize_for(rig, mei, "Ama");
    uint32_t won = prizes_of(seat_named(rig, "Ama"));
    check_done(rig, admin, REQUEST_LOCK, NULL);
    assert_int_equal(room_rig_request(rig, mei, REQUEST_ADD_GUEST, "Late").code,
                     ANSWER_ROOM_LOCKED);
    rig_client_leave(mei);
    room_rig_run_until(rig, 1, slot_named(rig, "Ama") == SLOT_NONE);

    const session_config again = {.name = "Mei", .identity = &mei->keys};
    check_live(room_rig_join(rig, again));
    assert_int_equal(entry_named(rig, "Mei")->table, 0);
    assert_int_equal(prizes_of(seat_named(rig, "Ama")), won);

    check_done(rig, admin, REQUEST_KICK, "Mei");
    check_failed(room_rig_join(rig, again), FAILURE_LOCKED, "");
    room_rig_destroy(rig);
}

static void no_turn_timer(world_config *config)
{
    config->evening.rules.turn_s = 0;
    config->evening.rules.prize_counts[TIER_ONE_RED] = 500;
}

TEST(a_seat_waits_through_half_an_hour_in_a_pocket_and_the_table_plays_on)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = no_turn_timer});
    rig_client *wu = join_table(rig, "Wu", 0, perfect), *mei = join_table(rig, "Mei", 0, perfect);
    wu->before_frame = client_takes_turns;
    act(rig, wu, (action_message){ACTION_GAME_START});
    uint16_t slot = client_status(mei)->slot;
    mei->frame_slices = 0;
    room_rig_run_until(rig, 180, seat_named(rig, "Mei").throws >= 3);

    act(rig, wu, (action_message){ACTION_GAME_PAUSE});
    wu->frame_slices = 4 * RIG_SLICES;
    room_rig_run(rig, 30 * 60);
    mei->frame_slices = RIG_SLICES;
    room_rig_run_until(rig, 10, session_statistics(mei->session).reconnections == 1);
    assert_true(client_status(mei)->slot == slot && client_status(mei)->table == 0);
    assert_int_equal(room_statistics(rig->room).joins, 2);
    room_rig_destroy(rig);
}

TEST(a_code_moves_a_seat_to_another_device_even_after_a_restart_and_through_a_lock)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 2});
    rig_client *admin = room_rig_join(rig, administrator),
               *old = join_table(rig, "Mei", 1, perfect);
    check_done(rig, old, REQUEST_ADD_GUEST, "Ama");
    play_until_a_prize_for(rig, old, "Mei");
    act(rig, old, (action_message){ACTION_GAME_PAUSE});
    game_seat before = seat_named(rig, "Mei");
    request_answer code = room_rig_request(rig, old, REQUEST_SEAT_CODE, NULL);
    room_rig_reopen(rig);
    room_rig_run(rig, 12);
    check_done(rig, admin, REQUEST_LOCK, NULL);

    check_failed(room_rig_join(rig, (session_config){.seat_code = "0000-0000"}), FAILURE_LOCKED,
                 "");
    rig_client *phone = room_rig_join(rig, (session_config){.seat_code = code.text});
    room_rig_run(rig, 0.5f);
    assert_string_equal(client_status(phone)->name, "Mei");
    assert_int_equal(client_status(phone)->table, 1);
    assert_int_equal(prizes_of(seat_named(rig, "Mei")), prizes_of(before));
    assert_true(player_key_equal(&entry_named(rig, "Ama")->owner, &phone->keys.public_key));
    check_failed(old, FAILURE_REPLACED, "");
    check_failed(room_rig_join(rig, (session_config){.seat_code = code.text}), FAILURE_LOCKED, "");
    room_rig_destroy(rig);
}

TEST(a_guest_takes_their_seat_to_a_device_and_codes_cannot_be_guessed)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *mei = join_table(rig, "Mei", 0, perfect);
    check_done(rig, mei, REQUEST_ADD_GUEST, "Ama");
    request_answer code = room_rig_request(rig, mei, REQUEST_SEAT_CODE, "Ama");
    rig_client *phone = room_rig_join(rig, (session_config){0});
    for (int guess = 0; guess < 5; guess++)
        assert_int_equal(room_rig_request(rig, phone, REQUEST_CLAIM_SEAT, "12345678").code,
                         ANSWER_WRONG_CODE);
    assert_int_equal(room_rig_request(rig, phone, REQUEST_CLAIM_SEAT, code.text).code,
                     ANSWER_TOO_MANY_GUESSES);

    room_rig_run(rig, 10);
    byte_buffer full_width = {0};
    for (const char *c = code.text; *c; c++)
        bytes_printf(&full_width, *c == '-' ? " " : "\xef\xbc%c", 0x90 + *c - '0');
    check_done(rig, phone, REQUEST_CLAIM_SEAT, (const char *)full_width.data);
    bytes_free(&full_width);
    assert_string_equal(client_status(phone)->name, "Ama");
    assert_int_equal(client_status(phone)->table, 0);
    assert_int_equal(room_statistics(rig->room).guests, 0);
    check_live(mei);
    room_rig_destroy(rig);
}

TEST(the_organiser_gives_back_the_seat_of_a_device_that_is_gone)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *admin = room_rig_join(rig, administrator),
               *old = join_table(rig, "Mei", 0, perfect);
    play_until_a_prize_for(rig, old, "Mei");
    join_table(rig, "Wu", 0, perfect);
    act(rig, old, (action_message){ACTION_GAME_PAUSE});
    uint32_t won = prizes_of(seat_named(rig, "Mei"));
    rig_client_leave(old);

    rig_client *phone = room_rig_join(rig, (session_config){.name = "Mei"});
    assert_string_equal(client_status(phone)->name, "Mei (2)");
    check_asked(rig, admin,
                &(request_message){0, REQUEST_GIVE_SEAT, "Mei (2)", .seat_holder = "Mei"});
    assert_int_equal(seat_named(rig, "Mei").slot, client_status(phone)->slot);
    assert_int_equal(prizes_of(seat_named(rig, "Mei")), won);
    room_rig_destroy(rig);
}

TEST(people_look_different_unless_they_choose_otherwise)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    uint32_t colours = 0, figures = 0;
    for (uint32_t slot = 0; slot < COLOURS; slot++) {
        room_rig_join(rig, (session_config){.light = slot > 0});
        colours |= 1u << world_roster(rig->world)[slot].look.colour;
        figures |= 1u << world_roster(rig->world)[slot].look.figure;
    }
    assert_int_equal(__builtin_popcount(colours), COLOURS);
    assert_int_equal(__builtin_popcount(figures), FIGURE_COUNT);

    const player_look first = {FIGURE_RABBIT, 3}, second = {FIGURE_LANTERN, 7};
    rig_client *chooser = room_rig_join(rig, (session_config){.look = first});
    room_rig_run(rig, 0.3f);
    assert_memory_equal(&rig->clients[0]->picture.roster[COLOURS].look, &first, sizeof first);
    act(rig, chooser, (action_message){ACTION_LOOK, .look = second});
    assert_memory_equal(&rig->clients[0]->picture.roster[COLOURS].look, &second, sizeof second);
    room_rig_destroy(rig);
}

TEST(cheers_reach_their_table_within_limits_and_not_from_the_muted)
{
    room_rig *rig = room_rig_create((room_rig_config){.tables = 2});
    rig_client *admin = room_rig_join(rig, administrator), *fan = join_table(rig, "Wu", 0, perfect);
    rig_client *cheered = join_table(rig, NULL, 1, perfect);
    const action_message cheer = {ACTION_CHEER, .table = 1, .cheer = CHEER_WOW};
    for (int i = 0; i < 4; i++)
        session_send_action(fan->session, &cheer);
    check_refused(rig, fan, cheer, REFUSAL_TOO_SOON);
    assert_int_equal(cheered->event_counts[EVENT_CHEER], 4);
    assert_int_equal(cheered->last_events[EVENT_CHEER].cheer, CHEER_WOW);
    assert_int_equal(fan->event_counts[EVENT_CHEER], 0);

    room_rig_run(rig, 2);
    check_done(rig, admin, REQUEST_MUTE, "Wu");
    check_refused(rig, fan, cheer, REFUSAL_MUTED);
    room_rig_destroy(rig);
}

TEST(only_administrators_hear_that_the_room_is_behind_even_if_they_come_later)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *early = room_rig_join(rig, administrator);
    rig_client *guest = room_rig_join(rig, (session_config){0});
    room_set_overload(rig->room, OVERLOAD_WORLD, "the level is slow");
    rig_client *late = room_rig_join(rig, administrator);
    room_rig_run(rig, 0.2f);
    assert_int_equal(session_health(early->session)->overload, OVERLOAD_WORLD);
    assert_string_equal(session_health(late->session)->text, "the level is slow");
    assert_int_equal(session_health(guest->session)->overload, OVERLOAD_NONE);

    room_set_overload(rig->room, OVERLOAD_NONE, "it keeps up again");
    room_rig_run(rig, 0.2f);
    assert_int_equal(session_health(early->session)->overload, OVERLOAD_NONE);
    room_rig_destroy(rig);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_press_fills_the_emptiest_table),
        cmocka_unit_test(dice_come_by_distance_and_results_to_those_who_follow_the_table),
        cmocka_unit_test(
            a_champion_is_news_everywhere_and_lies_to_be_read_and_outlasts_the_next_game),
        cmocka_unit_test(the_organiser_runs_the_games_and_moves_people),
        cmocka_unit_test(settings_reach_everyone_and_the_garden_follows_the_tables),
        cmocka_unit_test(an_old_client_plays_until_the_room_has_several_tables),
        cmocka_unit_test(a_guest_follows_its_device_which_alone_throws_for_it),
        cmocka_unit_test(
            whoever_leaves_in_mid_game_gets_back_into_a_locked_room_with_their_guests_unless_kicked),
        cmocka_unit_test(a_seat_waits_through_half_an_hour_in_a_pocket_and_the_table_plays_on),
        cmocka_unit_test(
            a_code_moves_a_seat_to_another_device_even_after_a_restart_and_through_a_lock),
        cmocka_unit_test(a_guest_takes_their_seat_to_a_device_and_codes_cannot_be_guessed),
        cmocka_unit_test(the_organiser_gives_back_the_seat_of_a_device_that_is_gone),
        cmocka_unit_test(people_look_different_unless_they_choose_otherwise),
        cmocka_unit_test(cheers_reach_their_table_within_limits_and_not_from_the_muted),
        cmocka_unit_test(only_administrators_hear_that_the_room_is_behind_even_if_they_come_later),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
