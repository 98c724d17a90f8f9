/* Living in a room: games, level changes, dropping out, and a host that dies. */
#include "common/base/memory.h"
#include "server/sim/world_save.h"
#include "tests/support/raw_client.h"
#include "tests/support/room_test.h"

static rig_client *seat_a_player(room_rig *rig, fake_line line)
{
    rig_client *c = room_rig_connect(rig, (session_config){0}, line);
    c->before_frame = client_walks_to_bowl;
    assert_true(room_rig_settle(rig));
    room_rig_run(rig, 4);
    assert_true(session_act(c->session, ACTION_SIT));
    room_rig_run_until(rig, 5,
                       game_seat_of(session_game(c->session), &c->keys.public_key) != SEAT_NONE);
    return c;
}

static void play_until_a_prize(room_rig *rig, rig_client *c)
{
    assert_true(session_act(c->session, ACTION_GAME_START));
    room_rig_run_until(rig, 5, session_game(c->session)->phase == GAME_PLAYING);
    for (uint32_t throws = 1; !session_game(c->session)->seats[0].prizes[TIER_ONE_RED]; throws++) {
        assert_true(session_throw(c->session, 0.5f));
        room_rig_run_until(rig, 30, c->event_counts[EVENT_RESULT] == throws);
        room_rig_run(rig, 3);
        assert_int_equal(c->event_counts[EVENT_THROWN], throws);
    }
}

static void check_unchanged(room_rig *rig, rig_client *c, v3 feet, const game_seat *seat)
{
    room_rig_run_until(rig, 20, client_status(c)->state == SESSION_LIVE);
    room_rig_run(rig, 1);
    const game_seat *now = &session_game(c->session)->seats[0];
    assert_int_equal(now->slot, seat->slot);
    assert_memory_equal(now->prizes, seat->prizes, sizeof seat->prizes);
    assert_true(room_rig_true_pose(rig, c).flags & POSE_PRESENT);
    check_near(v3_distance(c->picture.poses->players[c->picture.self].feet, feet), 0, 0.01);
}

static void no_turn_timer(world_config *config)
{
    config->evening.rules.turn_s = 0;
}

TEST(a_player_comes_back_to_the_same_avatar_seat_and_prizes)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 4, .adjust = no_turn_timer});
    rig_client *c = seat_a_player(rig, POOR_LINE);
    play_until_a_prize(rig, c);
    assert_true(c->event_counts[EVENT_IMPACT] > 0);
    game_seat seat = session_game(c->session)->seats[0];
    v3 feet = room_rig_true_pose(rig, c).feet;

    fake_network_move(c->transport, address_ipv4(0x0b000001, 999));
    room_rig_run_until(rig, 5, client_status(c)->state == SESSION_RECONNECTING);
    assert_true(c->has_picture);
    check_unchanged(rig, c, feet, &seat);

    fake_network_set_line(c->transport, (fake_line){.cut = true});
    room_rig_run(rig, 15);
    assert_false(room_rig_true_pose(rig, c).flags & POSE_PRESENT);
    fake_network_set_line(c->transport, POOR_LINE);
    check_unchanged(rig, c, feet, &seat);

    /* The recording ends a second before the host died, so the room's ticks go back. */
    byte_buffer saved = {0};
    world_save(rig->world, &saved);
    room_rig_run(rig, 1);
    room_rig_kill_host(rig);
    room_rig_run(rig, 30);
    room_rig_resume_host(rig, &saved);
    bytes_free(&saved);
    check_unchanged(rig, c, feet, &seat);
    assert_int_equal(session_statistics(c->session).reconnections, 3);
    room_rig_destroy(rig);
}

TEST(an_avatar_and_its_client_wait_only_so_long)
{
    room_rig *rig = room_rig_create((room_rig_config){.room = {.away_s = 20}});
    rig_client *c = room_rig_join(rig, (session_config){.light = true});
    rig_client *other = room_rig_join(rig, (session_config){0});
    fake_network_set_line(c->transport, (fake_line){.cut = true});
    room_rig_run(rig, 25);
    assert_true(other->picture.roster[0].in_use);
    assert_int_equal(other->picture.poses->players[0].flags, 0);
    room_rig_run(rig, 10);
    assert_false(other->picture.roster[0].in_use);
    assert_int_equal(other->event_counts[EVENT_LEFT], 1);
    room_rig_run_until(rig, 160, client_status(c)->state == SESSION_FAILED);
    assert_int_equal(client_status(c)->failure, FAILURE_LOST);
    room_rig_destroy(rig);
}

static void short_turns(world_config *config)
{
    config->evening.rules.turn_s = 5;
}

TEST(the_room_throws_for_an_idle_player_and_a_latecomer_sees_it_all)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = short_turns});
    rig_client *c = seat_a_player(rig, (fake_line){0});
    rig_client *admin = room_rig_join(rig, administrator);
    assert_true(room_rig_request(rig, admin, REQUEST_GAME_START, NULL).ok);
    room_rig_run_until(rig, 30, c->event_counts[EVENT_RESULT] == 1);
    assert_true(room_rig_request(rig, admin, REQUEST_GAME_PAUSE, NULL).ok);
    assert_int_equal(c->event_counts[EVENT_THROW_WANTED], 0);
    assert_int_equal(room_statistics(rig->room).throws[c->last_events[EVENT_RESULT].result.outcome],
                     1);

    rig_client *late = room_rig_join(rig, (session_config){.role = ROLE_SPECTATOR});
    room_rig_run(rig, 0.5f);
    assert_int_equal(late->picture.self, SLOT_NONE);
    assert_int_equal(late->picture.game->phase, GAME_PAUSED);
    assert_memory_equal(late->picture.game->throw.faces, c->last_events[EVENT_RESULT].result.faces,
                        DICE_COUNT);
    assert_true(late->picture.poses->table_dice[0].visible);
    for (int die = 0; die < DICE_COUNT; die++)
        check_near(
            v3_distance(
                late->picture.poses->table_dice[0].dice[die].position,
                room_rig_truth(rig, world_tick(rig->world))->table_dice[0].dice[die].position),
            0, 0.0003);
    assert_false(session_act(late->session, ACTION_SIT));
    room_rig_destroy(rig);
}

static request_answer upload_field(room_rig *rig, rig_client *c, float width_m)
{
    loaded_level *next = flat_level(width_m, 1);
    byte_buffer file = {0};
    bytes_append(&file, next->file.data, next->file.size);
    loaded_level_release(next);
    uint32_t number = session_upload_baked(c->session, &file, &(upload_source){0});
    request_answer answer;
    room_rig_run_until(rig, 20, session_next_answer(c->session, &answer));
    assert_int_equal(answer.request, number);
    return answer;
}

TEST(players_are_parked_until_they_have_a_new_level)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    level_cache *own =
        level_cache_create(&(level_cache_config){.use = LEVEL_DRAWN, .synchronous = true});
    rig_client *quick = room_rig_join(rig, (session_config){0});
    rig_client *slow = room_rig_join(rig, (session_config){.levels = own});
    assert_false(upload_field(rig, quick, 120).ok);

    slow->frame_slices = 0;
    assert_true(upload_field(rig, room_rig_join(rig, administrator), 120).ok);
    room_rig_run(rig, 1);
    assert_int_equal(quick->picture.setup->epoch, 1);
    check_near(quick->picture.level->extent.max.x, 60, 0.01);
    assert_true(quick->picture.poses->players[0].flags & POSE_PRESENT);
    assert_false(quick->picture.poses->players[1].flags & POSE_PRESENT);
    assert_int_equal(quick->event_counts[EVENT_LEVEL_CHANGED], 1);

    slow->frame_slices = RIG_SLICES;
    room_rig_run_until(rig, 1, client_status(slow)->state == SESSION_DOWNLOADING);
    assert_false(slow->has_picture);
    room_rig_run_until(rig, 5, quick->picture.poses->players[1].flags & POSE_PRESENT);
    rig_client_leave(slow);
    level_cache_destroy(own);
    room_rig_destroy(rig);
}

TEST(a_press_between_ticks_jumps_once)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 5});
    rig_client *c = room_rig_connect(rig, (session_config){0}, (fake_line){50, 30, .loss = 0.3f});
    c->frame_slices = 1;
    room_rig_run_until(rig, 30, client_status(c)->state == SESSION_LIVE);
    uint32_t take_offs = 0;
    for (uint32_t press = 1; press <= 30; press++) {
        c->input.buttons = BUTTON_JUMP;
        for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
            bool grounded = room_rig_true_pose(rig, c).flags & POSE_GROUNDED;
            room_rig_tick(rig);
            take_offs += grounded && room_rig_true_pose(rig, c).velocity.y > 1;
        }
        assert_int_equal(take_offs, press);
    }
    room_rig_destroy(rig);
}

TEST(an_avatar_keeps_its_facing_until_it_is_given_an_input)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *first = room_rig_join(rig, (session_config){0});
    first->input.facing = 16384;
    room_rig_run(rig, 0.5f);
    rig_client *second =
        room_rig_connect(rig, (session_config){.identity = &first->keys}, (fake_line){0});
    second->frame_slices = 0;
    for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
        session_update(second->session, room_rig_now_ns(rig));
        room_rig_tick(rig);
    }
    assert_int_equal(client_status(second)->state, SESSION_LIVE);
    assert_int_equal(room_rig_true_pose(rig, second).facing, 16384);
    room_rig_destroy(rig);
}

TEST(being_put_back_is_limited_and_is_not_blended)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, (session_config){0});
    v3 spawn = room_rig_true_pose(rig, c).feet;
    c->input.throttle = THROTTLE_FULL;
    room_rig_run(rig, 0.5f);
    c->input.throttle = 0;
    room_rig_run(rig, 1);
    for (int i = 0; i < 3; i++)
        session_act(c->session, ACTION_RESPAWN);
    room_rig_run(rig, 0.15f);
    check_near(v3_distance(c->picture.poses->players[0].feet, spawn), 0, 0.02);
    room_rig_run(rig, 0.2f);
    assert_int_equal(c->event_counts[EVENT_REFUSED], 2);
    assert_int_equal(session_statistics(c->session).corrections, 0);
    room_rig_destroy(rig);
}

TEST(clocks_recover_from_a_host_that_stood_still)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 6});
    rig_client *c = room_rig_connect(rig, (session_config){0}, POOR_LINE);
    c->before_frame = client_wanders;
    const float stalls_s[] = {0.1f, 0.3f, 1, 3};
    for (size_t i = 0; i < COUNT_OF(stalls_s); i++) {
        room_rig_run(rig, 5);
        room *stalled = rig->room;
        rig->room = NULL;
        room_rig_run(rig, stalls_s[i]);
        rig->room = stalled;
        room_rig_run(rig, 4);
        check_near(session_statistics(c->session).input_tick - world_tick(rig->world), 11, 5);
        check_near(world_tick(rig->world) - session_statistics(c->session).view_tick, 11, 5);
    }
    assert_int_equal(session_statistics(c->session).reconnections, 0);
    room_rig_destroy(rig);
}

TEST(a_client_that_talks_nonsense_is_sent_off_alone)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *good = room_rig_join(rig, (session_config){0});
    for (channel on = 0; on < CHANNEL_COUNT; on++) {
        raw_client bad = raw_client_join(rig, &(hello_message){0});
        raw_client_send(&bad, on, "\xff\xff\xff", 3);
        room_rig_run(rig, 0.2f);
        assert_int_equal(room_statistics(rig->room).dismissals[CLOSE_PROTOCOL], on + 1);
        raw_client_free(&bad);
    }
    assert_int_equal(client_status(good)->state, SESSION_LIVE);
    assert_int_equal(session_statistics(good->session).reconnections, 0);
    room_rig_destroy(rig);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
