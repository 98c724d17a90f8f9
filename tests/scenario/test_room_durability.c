/* What a room announces is on the disk and has witnesses, whatever happens to the disk, the power
 * or the network. */
#include "tests/support/recorded_room.h"
#include "tests/support/recording_rig.h"
#include "tests/support/room_test.h"

#include <uv.h>

static const fake_line perfect = {0}, far_away = {.delay_ms = 75};

/* Returns how many ticks passed from the press until the room let the dice go. */
static uint32_t release_a_throw(room_rig *rig, rig_client *thrower)
{
    uint32_t start = world_tick(rig->world);
    assert_true(session_throw(thrower->session, 0.5f));
    room_rig_run_until(rig, 2,
                       world_game(rig->world, 0)->rolling && !world_announcement(rig->world, 0));
    return world_tick(rig->world) - start;
}

static throw_result await_landing(room_rig *rig)
{
    room_rig_run_until(rig, 30, !world_game(rig->world, 0)->rolling);
    return world_game(rig->world, 0)->throw;
}

TEST(witnesses_cost_one_round_trip_and_a_silent_one_half_a_second_once)
{
    enum { WITNESSES = 7, ONE_WAY_TICKS = 5 };
    room_rig *rig = room_rig_create((room_rig_config){.witnessed = true});
    rig_client *thrower = join_table(rig, NULL, 0, far_away), *last = NULL;
    release_a_throw(rig, thrower);
    assert_int_equal(await_landing(rig).origin.witness_count, 0);
    for (int i = 0; i < WITNESSES; i++)
        last = join_table(rig, NULL, 0, far_away);

    for (int i = 0; i < 3; i++) {
        room_rig_run(rig, 6);
        assert_in_range(release_a_throw(rig, thrower), 3 * ONE_WAY_TICKS - 1,
                        3 * ONE_WAY_TICKS + 4);
        assert_int_equal(await_landing(rig).origin.witness_count, WITNESSES);
    }
    room_rig_run(rig, 6);
    assert_int_equal(session_throw_check(last->session, 0)->verdict, CHECK_WITNESSED);

    last->frame_slices = 0;
    assert_in_range(release_a_throw(rig, thrower), WITNESS_WAIT_TICKS, WITNESS_WAIT_TICKS + 12);
    throw_origin origin = await_landing(rig).origin;
    assert_true(origin.witness_count == WITNESSES - 1 && origin.passed_over_count == 1);
    room_rig_run_until(rig, 6, world_tick(rig->world) > world_game(rig->world, 0)->hold_ends_tick);
    assert_true(release_a_throw(rig, thrower) <= 3 * ONE_WAY_TICKS + 4);
    room_rig_destroy(rig);
}

TEST(a_throw_that_was_announced_before_a_restart_is_void)
{
    room_rig *rig = room_rig_create((room_rig_config){.witnessed = true});
    rig_client *thrower = join_table(rig, NULL, 0, far_away);
    join_table(rig, NULL, 0, far_away);
    session_throw(thrower->session, 0.5f);
    room_rig_run_until(rig, 1, world_announcement(rig->world, 0));
    room_rig_reopen(rig);
    assert_int_equal(await_landing(rig).outcome, THROW_VOID);
    room_rig_destroy(rig);
}

TEST(a_result_waits_for_the_disk_while_the_room_goes_on)
{
    recorded_room *host = recorded_room_create((room_rig_config){0});
    room_rig *rig = host->rig;
    rig_client *c = join_table(rig, NULL, 0, perfect);
    release_a_throw(rig, c);
    await_landing(rig);
    rig_client *late = room_rig_join(rig, administrator);
    session_request(late->session, REQUEST_RESULTS, NULL);
    session_chat(c->session, "Well?");
    room_rig_run(rig, 1.5f);
    request_answer answer;
    assert_int_equal(c->event_counts[EVENT_CHAT], 1);
    assert_int_equal(c->event_counts[EVENT_RESULT], 0);
    assert_false(session_game(c->session)->has_result || session_game(late->session)->has_result ||
                 session_next_answer(late->session, &answer));

    recorded_room_sync(host);
    room_rig_run_until(rig, 0.2f, c->event_counts[EVENT_RESULT] == 1);
    room_rig_run_until(rig, 1, session_next_answer(late->session, &answer));
    assert_int_equal(room_statistics(rig->room).results_unrecorded, 0);
    recorded_room_destroy(host);
}

TEST(play_goes_on_with_a_warning_when_the_disk_hangs_or_fails)
{
    recorded_room *host = recorded_room_create((room_rig_config){0});
    room_rig *rig = host->rig;
    rig_client *c = join_table(rig, NULL, 0, perfect), *admin = room_rig_join(rig, administrator);
    release_a_throw(rig, c);
    await_landing(rig);
    room_rig_run_until(rig, 2.2f, c->event_counts[EVENT_RESULT] == 1);
    room_rig_run(rig, 5);
    assert_int_equal(session_health(admin->session)->disk, DISK_SLOW);

    host->failure = UV_EIO;
    while (!recorder_get_status(host->recorder).failing)
        uv_sleep(1);
    release_a_throw(rig, c);
    await_landing(rig);
    room_rig_run_until(rig, 0.5f, c->event_counts[EVENT_RESULT] == 2);
    assert_int_equal(session_health(admin->session)->disk, DISK_FAILING);
    check_contains(session_health(admin->session)->text, "cannot be written");
    assert_int_equal(session_health(c->session)->disk, DISK_SOUND);
    assert_int_equal(room_statistics(rig->room).results_unrecorded, 2);
    recorded_room_destroy(host);
}

TEST(guests_get_the_recording_once_it_is_shared)
{
    recorded_room *host = recorded_room_create((room_rig_config){0});
    room_rig *rig = host->rig;
    rig_client *c = join_table(rig, NULL, 0, perfect), *admin = room_rig_join(rig, administrator);
    release_a_throw(rig, c);
    await_landing(rig);
    recorded_room_sync(host);
    assert_int_equal(room_rig_request(rig, c, REQUEST_RECORDING, NULL).code, ANSWER_NOT_SHARED);

    request_message share = {.kind = REQUEST_CONFIGURE, .settings = *session_settings(c->session)};
    share.settings.recording_shared = true;
    check_asked(rig, admin, &share);
    check_done(rig, c, REQUEST_RECORDING, NULL);
    byte_buffer file = {0};
    assert_true(session_take_attachment(c->session, &file));
    rig_outcome kept = rig_replay(scratch_write(&host->folder, "kept.mrec", file.data, file.size));
    assert_true(kept.verdict == REPLAY_AGREES && kept.throws == 1);
    bytes_free(&file);
    recorded_room_destroy(host);
}

TEST(seats_guests_bans_and_the_lock_outlast_a_power_cut)
{
    recorded_room *host = recorded_room_create((room_rig_config){.tables = 2, .witnessed = true});
    room_rig *rig = host->rig;
    rig_client *admin = room_rig_join(rig, administrator), *wu = join_table(rig, "Wu", 0, perfect);
    rig_client *mei = join_table(rig, "Mei", 1, perfect);
    check_done(rig, mei, REQUEST_ADD_GUEST, "Ama");
    release_a_throw(rig, wu);
    await_landing(rig);
    check_done(rig, admin, REQUEST_BAN, "Wu");
    check_done(rig, admin, REQUEST_LOCK, NULL);
    recorded_room_sync(host);
    recorded_room_cut_power(host);
    room_rig_run(rig, 60);

    recorded_room_resume(host);
    room_rig_run_until(rig, 20, session_statistics(mei->session).reconnections == 1);
    assert_int_equal(client_status(mei)->table, 1);
    assert_int_equal(session_game(mei->session)->seat_count, 2);
    check_failed(room_rig_join(rig, (session_config){0}), FAILURE_LOCKED, "");
    check_failed(room_rig_join(rig, (session_config){.identity = &wu->keys}), FAILURE_BANNED, "");
    recorded_room_destroy(host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(witnesses_cost_one_round_trip_and_a_silent_one_half_a_second_once),
        cmocka_unit_test(a_throw_that_was_announced_before_a_restart_is_void),
        cmocka_unit_test(a_result_waits_for_the_disk_while_the_room_goes_on),
        cmocka_unit_test(play_goes_on_with_a_warning_when_the_disk_hangs_or_fails),
        cmocka_unit_test(guests_get_the_recording_once_it_is_shared),
        cmocka_unit_test(seats_guests_bans_and_the_lock_outlast_a_power_cut),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
