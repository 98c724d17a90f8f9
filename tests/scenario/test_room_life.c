/* Living in a room: games, level changes, dropping out, a host that dies, and a slow disk. */
#include "client/session/session_internal.h"
#include "common/base/memory.h"
#include "server/sim/world_save.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <unistd.h>

#define run_until(p, seconds, condition)                           \
    for (uint32_t tick_ = 0; !(condition); tick_++, party_tick(p)) \
    check(tick_ < (seconds)*TICK_HZ, "never: %s", #condition)

static const session_config administrator = {.role = ROLE_CONSOLE, .admin_token = PARTY_TOKEN};

static guest *seat_a_player(party *p, fake_line line)
{
    guest *g = party_invite(p, (session_config){0}, line);
    g->before_frame = guest_walks_to_bowl;
    assert_true(party_settle(p));
    party_run(p, 4);
    assert_true(session_act(g->session, ACTION_SIT));
    run_until(p, 5, game_seat_of(session_game(g->session), &g->keys.public_key) != SEAT_NONE);
    return g;
}

static void play_until_a_prize(party *p, guest *g)
{
    assert_true(session_act(g->session, ACTION_GAME_START));
    run_until(p, 5, session_game(g->session)->phase == GAME_PLAYING);
    for (uint32_t throws = 1; !session_game(g->session)->seats[0].prizes[TIER_ONE_RED]; throws++) {
        assert_true(session_throw(g->session, 0.5f));
        run_until(p, 30, g->event_counts[EVENT_RESULT] == throws);
        party_run(p, 3);
        assert_int_equal(g->event_counts[EVENT_THROWN], throws);
    }
}

static void check_unchanged(party *p, guest *g, v3 feet, const game_seat *seat)
{
    run_until(p, 20, guest_status(g)->state == SESSION_LIVE);
    party_run(p, 1);
    const game_seat *now = &session_game(g->session)->seats[0];
    assert_int_equal(now->slot, seat->slot);
    assert_memory_equal(now->prizes, seat->prizes, sizeof seat->prizes);
    assert_true(party_true_pose(p, g).flags & POSE_PRESENT);
    check_near(v3_distance(g->picture.poses->players[g->picture.self].feet, feet), 0, 0.01);
}

static void no_turn_timer(world_config *config)
{
    config->game.turn_s = 0;
}

TEST(a_player_comes_back_to_the_same_avatar_seat_and_prizes)
{
    party *p = party_create((party_config){.seed = 4, .adjust = no_turn_timer});
    guest *g = seat_a_player(p, POOR_LINE);
    play_until_a_prize(p, g);
    assert_true(g->event_counts[EVENT_IMPACT] > 0);
    game_seat seat = session_game(g->session)->seats[0];
    v3 feet = party_true_pose(p, g).feet;

    fake_network_move(g->transport, (net_address){0x0b000001, 999});
    run_until(p, 5, guest_status(g)->state == SESSION_RECONNECTING);
    assert_true(g->has_picture);
    check_unchanged(p, g, feet, &seat);

    fake_network_set_line(g->transport, (fake_line){.cut = true});
    party_run(p, 15);
    assert_false(party_true_pose(p, g).flags & POSE_PRESENT);
    fake_network_set_line(g->transport, POOR_LINE);
    check_unchanged(p, g, feet, &seat);

    /* The recording ends a second before the host died, so the room's ticks go back. */
    byte_buffer saved = {0};
    world_save(p->world, &saved);
    party_run(p, 1);
    party_kill_host(p);
    party_run(p, 30);
    party_resume_host(p, &saved);
    bytes_free(&saved);
    check_unchanged(p, g, feet, &seat);
    assert_int_equal(session_statistics(g->session).reconnections, 3);
    party_destroy(p);
}

TEST(an_avatar_and_its_client_wait_only_so_long)
{
    party *p = party_create((party_config){.room = {.away_s = 20}});
    guest *g = party_admit(p, (session_config){0});
    guest *other = party_admit(p, (session_config){0});
    fake_network_set_line(g->transport, (fake_line){.cut = true});
    party_run(p, 25);
    assert_true(other->picture.roster[0].in_use);
    assert_int_equal(other->picture.poses->players[0].flags, 0);
    party_run(p, 10);
    assert_false(other->picture.roster[0].in_use);
    assert_int_equal(other->event_counts[EVENT_LEFT], 1);
    run_until(p, 160, guest_status(g)->state == SESSION_FAILED);
    assert_int_equal(guest_status(g)->failure, FAILURE_LOST);
    party_destroy(p);
}

static void short_turns(world_config *config)
{
    config->game.turn_s = 5;
}

TEST(the_room_throws_for_an_idle_player_and_a_latecomer_sees_it_all)
{
    party *p = party_create((party_config){.adjust = short_turns});
    guest *g = seat_a_player(p, (fake_line){0});
    guest *admin = party_admit(p, administrator);
    assert_true(party_ask(p, admin, REQUEST_GAME_START, NULL).ok);
    run_until(p, 30, g->event_counts[EVENT_RESULT] == 1);
    assert_true(party_ask(p, admin, REQUEST_GAME_PAUSE, NULL).ok);
    assert_int_equal(g->event_counts[EVENT_THROW_WANTED], 0);
    assert_int_equal(room_statistics(p->room).throws[g->last_events[EVENT_RESULT].result.outcome],
                     1);

    guest *late = party_admit(p, (session_config){.role = ROLE_SPECTATOR});
    party_run(p, 0.5f);
    assert_int_equal(late->picture.self, SLOT_NONE);
    assert_int_equal(late->picture.game->phase, GAME_PAUSED);
    assert_memory_equal(late->picture.game->throw.faces, g->last_events[EVENT_RESULT].result.faces,
                        DICE_COUNT);
    assert_true(late->picture.poses->dice.visible);
    for (int die = 0; die < DICE_COUNT; die++)
        check_near(v3_distance(late->picture.poses->dice.dice[die].position,
                               party_truth(p, world_tick(p->world))->dice.dice[die].position),
                   0, 0.0003);
    assert_false(session_act(late->session, ACTION_SIT));
    party_destroy(p);
}

static request_answer upload_field(party *p, guest *g, float width_m)
{
    loaded_level *next = party_field(width_m, 1);
    byte_buffer file = {0};
    bytes_append(&file, next->file.data, next->file.size);
    loaded_level_release(next);
    uint32_t number = session_upload(g->session, &file);
    request_answer answer;
    run_until(p, 20, session_next_answer(g->session, &answer));
    assert_int_equal(answer.request, number);
    return answer;
}

TEST(players_are_parked_until_they_have_a_new_level)
{
    party *p = party_create((party_config){0});
    level_cache *own =
        level_cache_create(&(level_cache_config){.use = LEVEL_DRAWN, .synchronous = true});
    guest *quick = party_admit(p, (session_config){0});
    guest *slow = party_admit(p, (session_config){.levels = own});
    assert_false(upload_field(p, quick, 120).ok);

    slow->frame_slices = 0;
    assert_true(upload_field(p, party_admit(p, administrator), 120).ok);
    party_run(p, 1);
    assert_int_equal(quick->picture.setup->epoch, 1);
    check_near(quick->picture.level->extent.max.x, 60, 0.01);
    assert_true(quick->picture.poses->players[0].flags & POSE_PRESENT);
    assert_false(quick->picture.poses->players[1].flags & POSE_PRESENT);
    assert_int_equal(quick->event_counts[EVENT_LEVEL_CHANGED], 1);

    slow->frame_slices = PARTY_SLICES;
    run_until(p, 1, guest_status(slow)->state == SESSION_DOWNLOADING);
    assert_false(slow->has_picture);
    run_until(p, 5, quick->picture.poses->players[1].flags & POSE_PRESENT);
    party_send_home(slow);
    level_cache_destroy(own);
    party_destroy(p);
}

TEST(a_press_between_ticks_jumps_once)
{
    party *p = party_create((party_config){.seed = 5});
    guest *g = party_invite(p, (session_config){0}, (fake_line){50, 30, .loss = 0.3f});
    g->frame_slices = 1;
    run_until(p, 30, guest_status(g)->state == SESSION_LIVE);
    uint32_t take_offs = 0;
    for (uint32_t press = 1; press <= 30; press++) {
        g->input.buttons = BUTTON_JUMP;
        for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
            bool grounded = party_true_pose(p, g).flags & POSE_GROUNDED;
            party_tick(p);
            take_offs += grounded && party_true_pose(p, g).velocity.y > 1;
        }
        assert_int_equal(take_offs, press);
    }
    party_destroy(p);
}

TEST(an_avatar_keeps_its_facing_until_it_is_given_an_input)
{
    party *p = party_create((party_config){0});
    guest *first = party_admit(p, (session_config){0});
    first->input.facing = 16384;
    party_run(p, 0.5f);
    guest *second = party_invite(p, (session_config){.identity = &first->keys}, (fake_line){0});
    second->frame_slices = 0;
    for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
        session_update(second->session, party_now_ns(p));
        party_tick(p);
    }
    assert_int_equal(guest_status(second)->state, SESSION_LIVE);
    assert_int_equal(party_true_pose(p, second).facing, 16384);
    party_destroy(p);
}

TEST(being_put_back_is_limited_and_is_not_blended)
{
    party *p = party_create((party_config){0});
    guest *g = party_admit(p, (session_config){0});
    v3 spawn = party_true_pose(p, g).feet;
    g->input.throttle = THROTTLE_FULL;
    party_run(p, 0.5f);
    g->input.throttle = 0;
    party_run(p, 1);
    for (int i = 0; i < 3; i++)
        session_act(g->session, ACTION_RESPAWN);
    party_run(p, 0.15f);
    check_near(v3_distance(g->picture.poses->players[0].feet, spawn), 0, 0.02);
    party_run(p, 0.2f);
    assert_int_equal(g->event_counts[EVENT_REFUSED], 2);
    assert_int_equal(session_statistics(g->session).corrections, 0);
    party_destroy(p);
}

TEST(clocks_recover_from_a_host_that_stood_still)
{
    party *p = party_create((party_config){.seed = 6});
    guest *g = party_invite(p, (session_config){0}, POOR_LINE);
    g->before_frame = guest_wanders;
    const float stalls_s[] = {0.1f, 0.3f, 1, 3};
    for (size_t i = 0; i < COUNT_OF(stalls_s); i++) {
        party_run(p, 5);
        room *stalled = p->room;
        p->room = NULL;
        party_run(p, stalls_s[i]);
        p->room = stalled;
        party_run(p, 4);
        check_near(g->session->stream.input_clock - world_tick(p->world), 11, 5);
        check_near(world_tick(p->world) - g->session->stream.view_clock, 11, 5);
    }
    assert_int_equal(session_statistics(g->session).reconnections, 0);
    party_destroy(p);
}

TEST(a_client_that_talks_nonsense_is_sent_off_alone)
{
    party *p = party_create((party_config){0});
    guest *good = party_admit(p, (session_config){0});
    for (channel on = 0; on < CHANNEL_COUNT; on++) {
        guest *bad = party_admit(p, (session_config){0});
        link_send(bad->session->link, bad->session->peer, on, "\xff\xff\xff", 3);
        party_run(p, 0.2f);
        assert_int_equal(room_statistics(p->room).dismissals[CLOSE_PROTOCOL], on + 1);
    }
    assert_int_equal(guest_status(good)->state, SESSION_LIVE);
    assert_int_equal(session_statistics(good->session).reconnections, 0);
    party_destroy(p);
}

static atomic_bool disk_is_stuck;

static ssize_t write_unless_stuck(int file, const void *bytes, size_t size)
{
    while (disk_is_stuck)
        usleep(1000);
    return write(file, bytes, size);
}

/* Returns the tick of the result. */
static uint32_t throw_for_fun(party *p, guest *g)
{
    assert_true(session_throw(g->session, 0.5f));
    run_until(p, 2, world_game(p->world)->rolling);
    run_until(p, 30, !world_game(p->world)->rolling);
    return world_tick(p->world);
}

TEST(a_result_waits_for_the_disk_but_not_for_long)
{
    char folder[] = "/tmp/moonroom-hold-XXXXXX", path[PATH_BYTES];
    assert_non_null(mkdtemp(folder));
    path_join(path, folder, "a.mrec");
    party *p = party_create((party_config){0});
    error_info error;
    recorder *tape = p->config.room.recorder = recorder_open(
        &(recorder_config){.path = path, .write = write_unless_stuck}, p->world, &error);
    party_reopen(p);
    guest *g = seat_a_player(p, (fake_line){0});
    guest *admin = party_admit(p, administrator);

    disk_is_stuck = true;
    uint32_t result_tick = throw_for_fun(p, g);
    guest *latecomer = party_admit(p, administrator);
    run_until(p, 1, world_tick(p->world) == result_tick + 12);
    assert_int_equal(admin->event_counts[EVENT_RESULT], 0);
    assert_false(session_game(admin->session)->has_result);
    assert_false(session_game(latecomer->session)->has_result);
    run_until(p, 1, admin->event_counts[EVENT_RESULT] == 1);
    assert_in_range(world_tick(p->world) - result_tick, 14, 18);
    assert_true(admin->event_counts[EVENT_NOTICE] > 0);
    assert_int_equal(g->event_counts[EVENT_NOTICE], 0);
    assert_int_equal(room_statistics(p->room).results_unrecorded, 1);

    party_run(p, 3);
    disk_is_stuck = false;
    result_tick = throw_for_fun(p, g);
    while (recorder_get_status(tape).written_tick < result_tick)
        usleep(1000);
    party_run(p, 0.07f);
    assert_int_equal(admin->event_counts[EVENT_RESULT], 2);
    assert_int_equal(room_statistics(p->room).results_unrecorded, 1);

    assert_true(recorder_close(tape, p->world, &error));
    party_destroy(p);
    unlink(path);
    rmdir(folder);
}

TEST(each_window_of_a_user_has_a_lasting_key_of_its_own)
{
    char folder[] = "/tmp/moonroom-keys-XXXXXX", path[PATH_BYTES];
    assert_non_null(mkdtemp(folder));
    setenv("XDG_CONFIG_HOME", folder, 1);
    key_pair keys[3];
    int locks[3];
    error_info error;
    assert_true(identity_claim(&keys[0], &locks[0], &error));
    assert_true(identity_claim(&keys[1], &locks[1], &error));
    assert_false(player_key_equal(&keys[0].public_key, &keys[1].public_key));
    close(locks[1]);
    assert_true(identity_claim(&keys[2], &locks[2], &error));
    assert_true(player_key_equal(&keys[1].public_key, &keys[2].public_key));
    close(locks[0]);
    close(locks[2]);

    const char *const made[] = {"moonroom/player.key", "moonroom/player-2.key", "moonroom", ""};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        path_join(path, folder, made[i]);
        assert_int_equal(remove(path), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_comes_back_to_the_same_avatar_seat_and_prizes),
        cmocka_unit_test(an_avatar_and_its_client_wait_only_so_long),
        cmocka_unit_test(the_room_throws_for_an_idle_player_and_a_latecomer_sees_it_all),
        cmocka_unit_test(players_are_parked_until_they_have_a_new_level),
        cmocka_unit_test(a_press_between_ticks_jumps_once),
        cmocka_unit_test(an_avatar_keeps_its_facing_until_it_is_given_an_input),
        cmocka_unit_test(being_put_back_is_limited_and_is_not_blended),
        cmocka_unit_test(clocks_recover_from_a_host_that_stood_still),
        cmocka_unit_test(a_client_that_talks_nonsense_is_sent_off_alone),
        cmocka_unit_test(a_result_waits_for_the_disk_but_not_for_long),
        cmocka_unit_test(each_window_of_a_user_has_a_lasting_key_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
