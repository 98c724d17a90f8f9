/* Watching a recording in the window. Each test goes on from the last. */
#include "tests/support/app_rig.h"

#include "client/app/screens/screens.h"
#include "common/base/memory.h"

#define KEY(name) SDL_SCANCODE_##name
#define RECORDING SOURCE_DIR "/tests/fixtures/revision-1.mrec"

static double time_s(const app_state *app)
{
    return playback_time_s(app->visit.playback);
}

static void click_timeline(app_state *app, float share)
{
    rect track = rect_inset(app->ui.stops[0].place, GAP, 0);
    int x = (int)((track.x + share * track.w) * app->canvas.scale);
    int y = (int)((track.y + track.h / 2) * app->canvas.scale);
    set_mouse_button(app, SDL_BUTTON_LEFT, true, x, y);
    set_mouse_button(app, SDL_BUTTON_LEFT, false, x, y);
}

APP_TEST(a_dropped_recording_plays_and_pauses)
{
    drop_file(app, "level.glb");
    check_contains(app->toasts[0].words.text, "administrator");
    drop_file(app, RECORDING);
    run_until(app, time_s(app) > 0);
    tap_key(app, KEY(SPACE));
    double paused_s = time_s(app);
    app_frame(app);
    check_near(time_s(app), paused_s, 0);

    drop_file(app, "missing.mrec");
    check_contains(app->toasts[0].words.text, "missing.mrec");
    check_near(time_s(app), paused_s, 0);
}

APP_TEST(it_seeks_and_steps_both_ways)
{
    double duration_s = playback_duration_s(app->visit.playback);
    click_timeline(app, 0.5f);
    check_near(time_s(app), duration_s / 2, duration_s / 100);
    double start_s = time_s(app);
    tap_key(app, KEY(L));
    check_near(time_s(app), start_s + 5, 1e-6);
    tap_button(rig, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    check_near(time_s(app), start_s, 1e-6);

    tap_key(app, KEY(PERIOD));
    uint32_t tick = app->visit.picture.poses->tick;
    tap_key(app, KEY(PERIOD));
    assert_int_equal(app->visit.picture.poses->tick, tick + 1);
    tap_key(app, KEY(COMMA));
    assert_int_equal(app->visit.picture.poses->tick, tick);
}

APP_TEST(it_goes_from_throw_to_throw_and_announces_each_as_it_was)
{
    uint32_t count;
    const playback_mark *marks = playback_marks(app->visit.playback, &count);
    assert_true(count >= 4);
    visit_seek(&app->visit, marks[2].time_s + 0.001);
    check_near(visit_result_age_s(&app->visit), 0, 0.01);
    assert_string_equal(app->visit.result.player.name, marks[2].name);

    /* The announcement outlasts the start of the next throw. */
    visit_toggle_pause(&app->visit);
    while (!app->visit.picture.game->rolling)
        visit_update(&app->visit, 0, TICK_S);
    assert_true(visit_result_age_s(&app->visit) < 3);
    assert_string_equal(app->visit.result.player.name, marks[2].name);
    visit_toggle_pause(&app->visit);

    visit_seek(&app->visit, marks[2].time_s - 3.5);
    tap_key(app, KEY(RIGHTBRACKET));
    check_near(time_s(app), marks[3].time_s - 3.5, 1e-6);
    tap_key(app, KEY(LEFTBRACKET));
    check_near(time_s(app), marks[2].time_s - 3.5, 1e-6);
    visit_seek(&app->visit, marks[2].time_s - 0.5);
    run_until(app, app->frame.view.close_up > 0.5f);
}

APP_TEST(its_speed_runs_from_a_tenth_to_sixteen_times)
{
    const double speeds[] = {0.25, 0.5, 1, 2, 4, 8, 16, 16};
    for (int i = 0; i < 5; i++)
        tap_key(app, KEY(MINUS));
    check_near(playback_speed(app->visit.playback), 0.1, 0);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        tap_key(app, KEY(EQUALS));
        check_near(playback_speed(app->visit.playback), speeds[i], 0);
    }
}

APP_TEST(it_follows_anyone_in_any_style_or_flies_free)
{
    app->settings.camera.bowl_close_up = false;
    run_until(app, app->frame.view.close_up == 0);
    uint16_t first = app->viewpoint.followed;
    tap_key(app, KEY(N));
    uint16_t next = app->viewpoint.followed;
    assert_true(next != first && next != SLOT_NONE);
    v3 feet = app->visit.picture.poses->players[next].feet;
    tap_key(app, KEY(1));
    run_until(app, v3_distance(app->frame.view.eye, feet) < 1.9f);
    tap_key(app, KEY(4));
    run_until(app, app->frame.view.forward.y < -0.7f);

    tap_key(app, KEY(F));
    assert_int_equal(app->viewpoint.followed, SLOT_NONE);
    float height = app->frame.view.eye.y;
    set_key(app, KEY(E), true);
    run_until(app, app->frame.view.eye.y > height + 0.5f);
    set_key(app, KEY(E), false);

    tap_key(app, KEY(TAB));
    tap_key(app, KEY(RETURN));
    assert_int_equal(app->page, PAGE_NONE);
    assert_int_not_equal(app->viewpoint.followed, SLOT_NONE);
}

APP_TEST(the_last_of_a_thousand_players_can_be_picked_from_the_list)
{
    enum { PLAYERS = 1000 };
    roster_entry *roster = memory_zeroed(PLAYERS, sizeof *roster);
    view_snapshot *poses = memory_zeroed(1, sizeof *poses);
    game_state *game = memory_zeroed(1, sizeof *game);
    poses->slot_count = PLAYERS;
    for (uint32_t slot = 0; slot < PLAYERS; slot++) {
        roster[slot].in_use = true;
        snprintf(roster[slot].player.name, NAME_BYTES, "第 %u 位客人", slot);
    }
    app->visit.picture.roster = roster;
    app->visit.picture.poses = poses;
    app->visit.picture.game = game;

    app_show(app, PAGE_PLAYERS);
    screens_pass(app, (ui_event){UI_NOTHING});
    for (int i = 0; i < 100; i++)
        screens_pass(app, (ui_event){UI_PAGE_DOWN});
    for (int i = 0; i < 20; i++)
        screens_pass(app, (ui_event){UI_DOWN});
    assert_true(app->canvas.count < 6000); /* only what is in sight is drawn */
    screens_pass(app, (ui_event){UI_ACCEPT});
    assert_int_equal(app->viewpoint.chosen, PLAYERS - 1);
    visit_seek(&app->visit, 0);
    free(roster);
    free(poses);
    free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_recording_plays_and_pauses),
        cmocka_unit_test(it_seeks_and_steps_both_ways),
        cmocka_unit_test(it_goes_from_throw_to_throw_and_announces_each_as_it_was),
        cmocka_unit_test(its_speed_runs_from_a_tenth_to_sixteen_times),
        cmocka_unit_test(it_follows_anyone_in_any_style_or_flies_free),
        cmocka_unit_test(the_last_of_a_thousand_players_can_be_picked_from_the_list),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
