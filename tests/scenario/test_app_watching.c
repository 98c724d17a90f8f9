/* Watching a recording in the window. Each test goes on from the last. */
#include "tests/support/app_rig.h"

#include "common/base/memory.h"

#define RECORDING SOURCE_DIR "/tests/fixtures/revision-1.mrec"

static double time_s(void)
{
    return playback_time_s(flow()->playback);
}

static void seek(double to_s)
{
    controller_apply(flow()->controller, (ui_action){DO_SEEK, .number = to_s});
    assert_true(app_frame(rig.app));
}

static void click_timeline(float share)
{
    rect track = rect_inset(find_widget((ui_action){DO_SEEK})->place, GAP, 0);
    click_at(track.x + share * track.w, track.y + track.h / 2);
}

TEST(a_dropped_recording_plays_and_pauses)
{
    drop_file("level.glb");
    assert_true(was_told("Only the host"));
    drop_file(RECORDING);
    run_until(time_s() > 0);
    tap_key(KEY(SPACE));
    double paused_s = time_s();
    app_frame(rig.app);
    check_near(time_s(), paused_s, 0);

    drop_file("missing.mrec");
    assert_true(was_told("missing.mrec"));
    check_near(time_s(), paused_s, 0);
}

TEST(it_seeks_and_steps_both_ways)
{
    double duration_s = playback_duration_s(flow()->playback);
    click_timeline(0.5f);
    check_near(time_s(), duration_s / 2, duration_s / 100);
    double start_s = time_s();
    tap_key(KEY(L));
    check_near(time_s(), start_s + 5, 1e-6);
    tap_button(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    check_near(time_s(), start_s, 1e-6);

    tap_key(KEY(PERIOD));
    uint32_t tick = scene().picture->poses->tick;
    tap_key(KEY(PERIOD));
    assert_int_equal(scene().picture->poses->tick, tick + 1);
    tap_key(KEY(COMMA));
    assert_int_equal(scene().picture->poses->tick, tick);
}

TEST(it_goes_from_throw_to_throw_and_announces_each_as_it_was)
{
    uint32_t count;
    const playback_mark *marks = playback_marks(flow()->playback, &count);
    assert_true(count >= 4);
    seek(marks[2].time_s + 0.001);
    assert_true(shown().hud->result.shown);
    assert_string_equal(shown().hud->result.name, marks[2].name);

    seek(marks[2].time_s - 3.5);
    tap_key(KEY(RIGHTBRACKET));
    check_near(time_s(), marks[3].time_s - 3.5, 1e-6);
    tap_key(KEY(LEFTBRACKET));
    check_near(time_s(), marks[2].time_s - 3.5, 1e-6);
    seek(marks[2].time_s - 0.5);
    run_until(scene().view.close_up > 0.5f);
}

TEST(its_speed_runs_from_a_tenth_to_sixteen_times)
{
    const double speeds[] = {0.25, 0.5, 1, 2, 4, 8, 16, 16};
    for (int i = 0; i < 5; i++)
        tap_key(KEY(MINUS));
    check_near(playback_speed(flow()->playback), 0.1, 0);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        tap_key(KEY(EQUALS));
        check_near(playback_speed(flow()->playback), speeds[i], 0);
    }
}

TEST(it_follows_anyone_in_any_style_or_flies_free)
{
    assert_int_equal(app_destroy(rig.app), 0);
    rig_write("client.json",
              "{\"host_bind\": \"127.0.0.1\", \"camera\": {\"bowl_close_up\": false}}");
    rig_start_window();
    drop_file(RECORDING);
    run_until(shown().screen == SCREEN_ROOM);
    tap_key(KEY(SPACE));
    seek(8);
    uint16_t first = scene().followed;
    tap_key(KEY(N));
    uint16_t next = scene().followed;
    assert_true(next != first && next != SLOT_NONE);
    v3 feet = scene().picture->poses->players[next].feet;
    tap_key(KEY(1));
    run_until(v3_distance(scene().view.eye, feet) < 1.9f);
    tap_key(KEY(4));
    run_until(scene().view.forward.y < -0.7f);

    tap_key(KEY(F));
    assert_int_equal(scene().followed, SLOT_NONE);
    float height = scene().view.eye.y;
    set_key(KEY(E), true);
    run_until(scene().view.eye.y > height + 0.5f);
    set_key(KEY(E), false);

    tap_key(KEY(TAB));
    assert_int_equal(open_panel(), PANEL_PLAYERS);
    tap_key(KEY(RETURN));
    assert_int_equal(open_panel(), PANEL_NONE);
    assert_int_not_equal(scene().followed, SLOT_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_recording_plays_and_pauses),
        cmocka_unit_test(it_seeks_and_steps_both_ways),
        cmocka_unit_test(it_goes_from_throw_to_throw_and_announces_each_as_it_was),
        cmocka_unit_test(its_speed_runs_from_a_tenth_to_sixteen_times),
        cmocka_unit_test(it_follows_anyone_in_any_style_or_flies_free),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
