/* Who gets into a room, under what name, and what administrators can do about them. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/roster/auth.h"
#include "tests/support/room_test.h"
#include "tests/support/scratch_folder.h"

enum { HOME = 0x0a090909, LOOPBACK = 0x7f000001 };

static const session_config anyone = {0};

static rig_client *admit_from(room_rig *rig, session_config config, uint32_t host)
{
    rig_client *c = room_rig_connect_from(rig, config, (fake_line){0}, host);
    assert_true(room_rig_settle(rig));
    return c;
}

TEST(a_password_admits_and_a_token_needs_none)
{
    room_rig *rig =
        room_rig_create((room_rig_config){.room = {.password = "月饼\tcake", .name = "中秋"}});
    check_failed(room_rig_join(rig, anyone), FAILURE_PASSWORD_NEEDED, "needs a password");
    check_failed(room_rig_join(rig, (session_config){.password = "月饼"}), FAILURE_WRONG_PASSWORD,
                 "wrong password");
    check_failed(room_rig_join(rig, (session_config){.role = ROLE_CONSOLE}),
                 FAILURE_PASSWORD_NEEDED, "");
    check_failed(
        room_rig_join(rig, (session_config){.password = "月饼\tcake", .admin_token = "guess"}),
        FAILURE_WRONG_TOKEN, "token");

    rig_client *friend = room_rig_join(rig, (session_config){.password = "月饼\tcake"});
    rig_client *admin = room_rig_join(rig, (session_config){.admin_token = RIG_TOKEN});
    check_live(friend);
    check_live(admin);
    assert_string_equal(client_status(friend)->room_name, "中秋");
    assert_false(client_status(friend)->admin);
    assert_true(client_status(admin)->admin);
    assert_int_equal(room_statistics(rig->room).dismissals[CLOSE_WRONG_PASSWORD], 3);
    room_rig_destroy(rig);
}

TEST(a_room_with_no_token_has_no_administrators)
{
    room_rig *rig = room_rig_create((room_rig_config){.room = {.admin_token = ""}});
    assert_false(client_status(room_rig_join(rig, (session_config){.admin_token = ""}))->admin);
    check_failed(room_rig_join(rig, administrator), FAILURE_WRONG_TOKEN, "token");
    room_rig_destroy(rig);
}

TEST(guesses_are_limited_by_address)
{
    const session_config right = {.password = "right"}, wrong = {.password = "wrong"};
    room_rig *rig = room_rig_create((room_rig_config){.room = {.password = "right"}});
    rig_client *housemate = admit_from(rig, right, HOME);
    for (int i = 0; i < 5; i++)
        check_failed(admit_from(rig, wrong, HOME), FAILURE_WRONG_PASSWORD, "");
    check_failed(admit_from(rig, wrong, HOME), FAILURE_TOO_MANY_GUESSES, "too many");
    check_failed(admit_from(rig, right, HOME), FAILURE_TOO_MANY_GUESSES, "");
    check_failed(admit_from(rig, administrator, HOME), FAILURE_TOO_MANY_GUESSES, "");

    /* A place in the room gets its holder back in, but is no way to go on guessing the token. */
    rig_client *again =
        admit_from(rig,
                   (session_config){
                       .password = "right", .admin_token = RIG_TOKEN, .identity = &housemate->keys},
                   HOME);
    check_live(again);
    assert_false(client_status(again)->admin);
    room_rig_run(rig, 10);
    check_live(admit_from(rig, right, HOME));
    room_rig_destroy(rig);
}

TEST(loopback_may_guess_more_often_but_not_freely)
{
    const hello_message right = {.password = "right"}, wrong = {.password = "wrong"};
    auth secrets;
    error_info error;
    assert_true(auth_init(&secrets, "right", NULL, &error));
    for (uint32_t i = 0; i < 20; i++)
        assert_int_equal(auth_check(&secrets, &wrong, host_from_ipv4(LOOPBACK + i), false, 0),
                         AUTH_WRONG_PASSWORD);
    assert_int_equal(auth_check(&secrets, &right, host_from_ipv4(LOOPBACK), false, 0),
                     AUTH_TOO_MANY_GUESSES);
    assert_int_equal(auth_check(&secrets, &right, host_from_ipv4(LOOPBACK), false, SECOND_NS / 2),
                     AUTH_ORDINARY);
}

TEST(a_full_room_says_so_and_still_takes_spectators_and_consoles)
{
    room_rig *rig =
        room_rig_create((room_rig_config){.players_max = 2, .room = {.spectators_max = 1}});
    rig_client *first = room_rig_join(rig, anyone);
    check_live(room_rig_join(rig, anyone));
    check_failed(room_rig_join(rig, anyone), FAILURE_FULL, "full");
    check_live(room_rig_join(rig, (session_config){.role = ROLE_SPECTATOR}));
    check_failed(room_rig_join(rig, (session_config){.role = ROLE_SPECTATOR}), FAILURE_FULL,
                 "full");
    for (int i = 0; i < 40; i++)
        check_live(room_rig_join(rig, (session_config){.role = ROLE_CONSOLE}));

    rig_client *admin = room_rig_join(rig, administrator);
    check_done(rig, admin, REQUEST_MEMBERS, NULL);
    uint32_t count;
    const member_info *members = session_members(admin->session, &count);
    assert_int_equal(count, 3);
    assert_int_equal(members[0].standing, MEMBER_PLAYING);
    check_near(v3_distance(members[0].feet, room_rig_true_pose(rig, first).feet), 0, 0.01);
    assert_int_equal(members[2].standing, MEMBER_SPECTATING);
    assert_null(session_level(admin->session));
    assert_int_equal(client_status(admin)->level_triangles, 2);

    rig_client_leave(first);
    check_live(room_rig_join(rig, anyone));
    room_rig_destroy(rig);
}

TEST(someone_away_keeps_a_full_room_full_only_briefly)
{
    room_rig *rig = room_rig_create((room_rig_config){.players_max = 1});
    rig_client *dropped = room_rig_join(rig, anyone);
    fake_network_set_line(dropped->transport, (fake_line){.cut = true});
    room_rig_run(rig, 12);
    assert_int_equal(room_statistics(rig->room).players_away, 1);
    check_failed(room_rig_join(rig, anyone), FAILURE_FULL, "");
    room_rig_run(rig, 13);
    check_live(room_rig_join(rig, anyone));

    fake_network_set_line(dropped->transport, (fake_line){0});
    assert_true(room_rig_settle(rig));
    check_failed(dropped, FAILURE_FULL, "");
    room_rig_destroy(rig);
}

TEST(no_two_names_look_alike)
{
    char wide[200] = "";
    for (int i = 0; i < 40; i++)
        memcpy(wide + 3 * i, "月", 4);
    const char *const cases[][2] = {{"Lin", "Lin"},
                                    {"lin", "lin (2)"},
                                    {" L\x1b\u200bin\n", NULL},
                                    {"Ｌｉｎ", NULL},
                                    {"Lin (2)", "Lin (2) (2)"},
                                    {"", "Guest"},
                                    {"\u3000", "Guest (2)"},
                                    {wide, NULL},
                                    {wide, NULL}};
    room_rig *rig = room_rig_create((room_rig_config){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_role role = i == 1 ? ROLE_SPECTATOR : ROLE_PLAYER;
        const char *name =
            client_status(room_rig_join(rig, (session_config){.role = role, .name = cases[i][0]}))
                ->name;
        assert_true(text_is_clean(name, strlen(name)));
        if (cases[i][1])
            assert_string_equal(name, cases[i][1]);
    }
    check_contains(client_status(rig->clients[2])->name, "in (3)");
    check_contains(client_status(rig->clients[3])->name, " (4)");
    check_contains(client_status(rig->clients[8])->name, "月 (2)");
    room_rig_destroy(rig);
}

TEST(chat_is_cleaned_limited_and_can_be_muted)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *talker = room_rig_join(rig, (session_config){.name = "Mei"});
    rig_client *listener = room_rig_join(rig, (session_config){.role = ROLE_SPECTATOR});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *unseen = room_rig_join(rig, (session_config){.role = ROLE_CONSOLE});

    assert_true(session_chat(talker->session, "中秋\x1b快乐\n"));
    session_chat(talker->session, "   ");
    room_rig_run(rig, 1.5f);
    assert_string_equal(listener->last_events[EVENT_CHAT].text, "中秋快乐");
    assert_string_equal(listener->last_events[EVENT_CHAT].name, "Mei");
    assert_int_equal(admin->event_counts[EVENT_CHAT], 1);
    assert_int_equal(unseen->event_counts[EVENT_CHAT], 0);
    for (int i = 0; i < 20; i++)
        session_chat(talker->session, "again");
    room_rig_run(rig, 6);
    assert_int_equal(listener->event_counts[EVENT_CHAT], 1 + 6);
    assert_int_equal(talker->event_counts[EVENT_REFUSED], 14);
    assert_int_equal(listener->event_counts[EVENT_REFUSED], 0);

    check_done(rig, admin, REQUEST_MUTE, "mei");
    rig_client_leave(talker);
    talker = room_rig_join(rig, (session_config){.name = "Not Mei", .identity = &talker->keys});
    session_chat(talker->session, "unheard");
    room_rig_run(rig, 0.5f);
    assert_int_equal(talker->last_events[EVENT_REFUSED].refusal, REFUSAL_MUTED);
    assert_int_equal(listener->event_counts[EVENT_CHAT], 7);

    check_done(rig, admin, REQUEST_UNMUTE, "#0");
    session_chat(talker->session, "heard");
    check_done(rig, admin, REQUEST_SAY, "Tea is served");
    assert_string_equal(listener->last_events[EVENT_CHAT].text, "heard");
    assert_string_equal(listener->last_events[EVENT_NOTICE].text, "Tea is served");
    room_rig_destroy(rig);
}

TEST(only_administrators_administer)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, (session_config){.name = "Wu"});
    for (request_kind kind = REQUEST_KICK; kind < REQUEST_RESULTS; kind++) {
        request_message request = {0, (uint8_t)kind, "Wu",
                                   .settings = *session_settings(c->session)};
        request_answer answer = room_rig_ask(rig, c, &request);
        check(answer.code == ANSWER_NOT_ADMIN, "request %d: %s", kind, answer.text);
    }
    assert_false(room_close_requested(rig->room));
    assert_int_equal(room_setup_changes(rig->room), 0);
    rig_client *admin =
        room_rig_join(rig, (session_config){.name = "Boss", .admin_token = RIG_TOKEN});
    check_contains(room_rig_request(rig, admin, REQUEST_KICK, "Nobody").text, "nobody in the room");
    check_contains(room_rig_request(rig, admin, REQUEST_GAME_START, NULL).text, "nobody is seated");
    assert_false(room_rig_request(rig, admin, REQUEST_COUNT, NULL).ok);
    room_rig_request(rig, admin, REQUEST_KICK, "Boss");
    check_failed(admin, FAILURE_KICKED, "");
    check_live(c);
    room_rig_destroy(rig);
}

TEST(a_kick_holds_even_if_its_news_was_lost)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *c = room_rig_join(rig, (session_config){.name = "Wu"});
    fake_network_set_line(c->transport, (fake_line){.cut = true});
    check_done(rig, admin, REQUEST_KICK, "Wu");
    room_rig_run(rig, 10);
    fake_network_set_line(c->transport, (fake_line){0});
    assert_true(room_rig_settle(rig));
    check_failed(c, FAILURE_KICKED, "kicked");
    assert_int_equal(world_slot_count(rig->world), 0);
    check_live(room_rig_join(rig, (session_config){.identity = &c->keys}));
    room_rig_destroy(rig);
}

TEST(a_ban_covers_key_and_address_and_outlasts_the_room)
{
    scratch_folder data;
    scratch_open(&data);
    room_rig *rig = room_rig_create((room_rig_config){.room = {.data_dir = data.folder}});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *rude = admit_from(rig, (session_config){.name = "坏 蛋"}, HOME);
    char key[17];
    bytes_to_hex(key, rude->keys.public_key.bytes, 8);
    check_done(rig, admin, REQUEST_BAN, key);
    check_failed(rude, FAILURE_BANNED, "banned");

    room_rig_reopen(rig);
    room_rig_run(rig, 12);
    check_failed(room_rig_join(rig, (session_config){.identity = &rude->keys}), FAILURE_BANNED, "");
    check_failed(admit_from(rig, anyone, HOME), FAILURE_BANNED, "");
    check_done(rig, admin, REQUEST_UNBAN, "坏 蛋");
    check_live(admit_from(rig, (session_config){.identity = &rude->keys}, HOME));
    room_rig_destroy(rig);

    error_info error;
    const char edited[] = "\xef\xbb\xbf# mine\r\n\r\nnot-a-key - Wu\r\n";
    scratch_write(&data, "bans.txt", edited, sizeof edited - 1);
    assert_null(room_create(&(room_config){.data_dir = data.folder}, &error));
    check_contains(error.message, "bans.txt:3: ");
    scratch_close(&data);
}

TEST(an_address_that_may_be_shared_is_banned_only_on_request)
{
    enum { IN_A_CONTAINER, WITH_A_HOUSEMATE, WHOSE_HOUSEMATE_LEFT, ON_REQUEST, CASE_COUNT };
    for (int how = 0; how < CASE_COUNT; how++) {
        room_rig *rig = room_rig_create((room_rig_config){0});
        rig_client *admin = admit_from(rig, administrator, how == IN_A_CONTAINER ? LOOPBACK : 0);
        rig_client *rude = admit_from(rig, (session_config){.name = "Wu"}, HOME);
        rig_client *housemate = how == IN_A_CONTAINER ? NULL : admit_from(rig, anyone, HOME);
        if (how == WHOSE_HOUSEMATE_LEFT)
            rig_client_leave(housemate);
        room_rig_run(rig, 0.2f);
        request_message ban = {
            .kind = REQUEST_BAN, .text = "Wu", .ban_shared_address = how == ON_REQUEST};
        check_contains(room_rig_ask(rig, admin, &ban).text,
                       how == ON_REQUEST ? "by address" : "by key only");

        check_failed(admit_from(rig, (session_config){.identity = &rude->keys}, HOME),
                     FAILURE_BANNED, "");
        assert_int_equal(client_status(admit_from(rig, anyone, HOME))->failure,
                         how == ON_REQUEST ? FAILURE_BANNED : FAILURE_NONE);
        if (housemate && housemate->session) {
            room_rig_reopen(rig);
            room_rig_run(rig, 12);
            check_live(housemate);
        }
        room_rig_destroy(rig);
    }
}

TEST(two_rooms_on_one_data_folder_lose_no_ban_mute_or_lock)
{
    scratch_folder data;
    scratch_open(&data);
    room_rig *rigs[2];
    key_pair banned[2], muted[2];
    for (uint32_t i = 0; i < 2; i++)
        rigs[i] = room_rig_create((room_rig_config){
            .seed = i,
            .room = {.data_dir = data.folder, .room_id = i ? "b" : "a", .resumed = true}});
    for (uint32_t i = 0; i < 2; i++) {
        rig_client *admin = room_rig_join(rigs[i], administrator);
        banned[i] = room_rig_join(rigs[i], (session_config){.name = "Wu"})->keys;
        muted[i] = room_rig_join(rigs[i], (session_config){.name = "Mei"})->keys;
        check_done(rigs[i], admin, REQUEST_BAN, "Wu");
        check_done(rigs[i], admin, REQUEST_MUTE, "Mei");
        check_done(rigs[i], admin, i ? REQUEST_UNLOCK : REQUEST_LOCK, NULL);
    }
    for (uint32_t i = 0; i < 2; i++) {
        room_rig_reopen(rigs[i]);
        assert_int_equal(room_statistics(rigs[i]->room).locked, i == 0);
    }
    for (uint32_t i = 0; i < 2; i++) {
        check_failed(room_rig_join(rigs[1], (session_config){.identity = &banned[i]}),
                     FAILURE_BANNED, "");
        rig_client *talker = room_rig_join(rigs[1], (session_config){.identity = &muted[i]});
        session_chat(talker->session, "unheard");
        room_rig_run(rigs[1], 0.5f);
        assert_int_equal(talker->last_events[EVENT_REFUSED].refusal, REFUSAL_MUTED);
    }
    room_rig_destroy(rigs[0]);
    room_rig_destroy(rigs[1]);
    scratch_close(&data);
}

TEST(a_new_password_is_asked_only_of_newcomers)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *admin = room_rig_join(rig, administrator), *inside = room_rig_join(rig, anyone);
    check_done(rig, admin, REQUEST_PASSWORD, "月饼");
    assert_string_equal(room_password(rig->room), "月饼");
    assert_int_equal(room_setup_changes(rig->room), 1);
    assert_true(session_info(inside->session)->has_password);
    check_failed(room_rig_join(rig, anyone), FAILURE_PASSWORD_NEEDED, "");
    check_live(room_rig_join(rig, (session_config){.password = "月饼"}));
    check_live(room_rig_join(rig, (session_config){.identity = &inside->keys}));

    check_done(rig, admin, REQUEST_PASSWORD, "");
    check_live(room_rig_join(rig, anyone));
    room_rig_destroy(rig);
}

TEST(typing_errors_do_not_shut_out_a_venue_with_one_address)
{
    room_rig *rig =
        room_rig_create((room_rig_config){.players_max = 40, .room = {.password = "right"}});
    for (int guest = 0; guest < 30; guest++) {
        check_failed(admit_from(rig, (session_config){.password = "rihgt"}, HOME),
                     FAILURE_WRONG_PASSWORD, "");
        check_live(admit_from(rig, (session_config){.password = "right", .light = true}, HOME));
    }
    room_rig_destroy(rig);
}

TEST(a_lock_keeps_out_only_newcomers)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *inside[] = {room_rig_join(rig, anyone),
                            room_rig_join(rig, (session_config){.role = ROLE_SPECTATOR})};
    check_done(rig, admin, REQUEST_LOCK, NULL);
    assert_true(client_status(inside[0])->locked);
    check_failed(room_rig_join(rig, anyone), FAILURE_LOCKED, "locked");
    check_live(room_rig_join(rig, (session_config){.admin_token = RIG_TOKEN}));

    for (int cut = 1; cut >= 0; cut--) {
        for (size_t i = 0; i < COUNT_OF(inside); i++)
            fake_network_set_line(inside[i]->transport, (fake_line){.cut = cut});
        room_rig_run(rig, 12);
    }
    check_live(inside[0]);
    check_live(inside[1]);
    check_done(rig, admin, REQUEST_UNLOCK, NULL);
    check_live(room_rig_join(rig, anyone));
    room_rig_destroy(rig);
}

TEST(a_lock_and_a_mute_outlast_the_room_until_they_are_lifted)
{
    scratch_folder data;
    scratch_open(&data);
    room_rig *rig =
        room_rig_create((room_rig_config){.room = {.data_dir = data.folder, .resumed = true}});
    rig_client *admin = room_rig_join(rig, administrator);
    rig_client *talker = room_rig_join(rig, (session_config){.name = "Mei"});
    check_done(rig, admin, REQUEST_MUTE, "Mei");
    check_done(rig, admin, REQUEST_LOCK, NULL);

    room_rig_reopen(rig);
    room_rig_run(rig, 12);
    check_live(talker);
    check_failed(room_rig_join(rig, anyone), FAILURE_LOCKED, "locked");
    session_chat(talker->session, "unheard");
    check_done(rig, admin, REQUEST_UNLOCK, NULL);
    check_done(rig, admin, REQUEST_UNMUTE, "Mei");
    assert_int_equal(talker->event_counts[EVENT_CHAT], 0);

    room_rig_reopen(rig);
    room_rig_run(rig, 12);
    check_live(room_rig_join(rig, anyone));
    session_chat(talker->session, "heard");
    room_rig_run(rig, 0.5f);
    assert_int_equal(talker->event_counts[EVENT_CHAT], 1);

    scratch_close(&data);
    check_contains(room_rig_request(rig, admin, REQUEST_LOCK, NULL).text, "only until a restart");
    check_failed(room_rig_join(rig, anyone), FAILURE_LOCKED, "locked");
    room_rig_destroy(rig);
}

TEST(the_newer_of_two_connections_with_one_key_wins_for_good)
{
    for (int first_hears = 0; first_hears < 2; first_hears++) {
        room_rig *rig = room_rig_create((room_rig_config){0});
        rig_client *first = room_rig_join(rig, anyone);
        fake_network_set_line(first->transport, (fake_line){.cut = !first_hears});
        rig_client *second = room_rig_join(rig, (session_config){.identity = &first->keys});
        room_rig_run(rig, 10);
        fake_network_set_line(first->transport, (fake_line){0});
        room_rig_run(rig, 10);
        check_failed(first, FAILURE_REPLACED, "somewhere else");
        check_live(second);
        assert_int_equal(session_statistics(second->session).reconnections, 0);
        assert_int_equal(room_statistics(rig->room).joins, 1);
        room_rig_destroy(rig);
    }
}

TEST(a_closed_room_is_not_waited_for_and_an_absent_one_is_reported)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, anyone);
    room_close(rig->room);
    room_rig_kill_host(rig);
    room_rig_run(rig, 0.1f);
    check_failed(c, FAILURE_CLOSED, "shut down");
    assert_false(room_rig_request(rig, c, REQUEST_MEMBERS, NULL).ok);
    check_failed(room_rig_join(rig, anyone), FAILURE_UNREACHABLE, "rig:7815: no answer");
    room_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_admits_and_a_token_needs_none),
        cmocka_unit_test(a_room_with_no_token_has_no_administrators),
        cmocka_unit_test(guesses_are_limited_by_address),
        cmocka_unit_test(loopback_may_guess_more_often_but_not_freely),
        cmocka_unit_test(a_full_room_says_so_and_still_takes_spectators_and_consoles),
        cmocka_unit_test(someone_away_keeps_a_full_room_full_only_briefly),
        cmocka_unit_test(no_two_names_look_alike),
        cmocka_unit_test(chat_is_cleaned_limited_and_can_be_muted),
        cmocka_unit_test(only_administrators_administer),
        cmocka_unit_test(a_kick_holds_even_if_its_news_was_lost),
        cmocka_unit_test(a_ban_covers_key_and_address_and_outlasts_the_room),
        cmocka_unit_test(an_address_that_may_be_shared_is_banned_only_on_request),
        cmocka_unit_test(two_rooms_on_one_data_folder_lose_no_ban_mute_or_lock),
        cmocka_unit_test(a_new_password_is_asked_only_of_newcomers),
        cmocka_unit_test(typing_errors_do_not_shut_out_a_venue_with_one_address),
        cmocka_unit_test(a_lock_keeps_out_only_newcomers),
        cmocka_unit_test(a_lock_and_a_mute_outlast_the_room_until_they_are_lifted),
        cmocka_unit_test(the_newer_of_two_connections_with_one_key_wins_for_good),
        cmocka_unit_test(a_closed_room_is_not_waited_for_and_an_absent_one_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
