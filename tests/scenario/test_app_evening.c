/* One evening in one window, on a room that the window hosts. Each test goes on from the last. */
#include "tests/support/app_rig.h"

#include "client/app/events.h"

#include <errno.h>
#include <sys/wait.h>

#define PAD(name) SDL_CONTROLLER_BUTTON_##name
#define KEY(name) SDL_SCANCODE_##name
#define PASSWORD "osmanthus"

enum { JOIN_HOST_BUTTON = 4 }; /* in the order that the join screen makes its widgets */

static player_pose pose_in_room(const app_state *app)
{
    player_pose pose = {0};
    session_own_pose(app->visit.session, &pose);
    return pose;
}

static float speed_in_room(const app_state *app)
{
    v3 velocity = pose_in_room(app).velocity;
    return hypotf(velocity.x, velocity.z);
}

static bool was_logged(const app_state *app, event_kind kind, const char *text)
{
    for (uint32_t i = 0; i < app->visit.log_count; i++)
        if (app->visit.log[i].kind == kind && strcmp(app->visit.log[i].text, text) == 0)
            return true;
    return false;
}

static bool was_said(const app_state *app, const char *text)
{
    return was_logged(app, EVENT_CHAT, text);
}

static bool was_told(const app_state *app, const char *words)
{
    return strstr(app->toasts[0].words.text, words) != NULL;
}

static float view_yaw(const app_state *app)
{
    return atan2f(app->frame.view.forward.x, app->frame.view.forward.z) * 180 / PI_F;
}

static float turned_since(const app_state *app, float yaw)
{
    return remainderf(yaw - view_yaw(app), 360);
}

static client_settings saved_settings(const app_rig *rig)
{
    client_settings settings;
    error_info error;
    check(client_settings_load(rig->settings_path, &settings, &error), "%s", error.message);
    return settings;
}

/* From the first key of the keyboard on the screen: "q", and then OK. */
static void spell_q(app_rig *rig)
{
    rig->app->ui.keyboard.row = rig->app->ui.keyboard.column = 0;
    const SDL_GameControllerButton buttons[] = {PAD(DPAD_DOWN), PAD(A), PAD(DPAD_DOWN),
                                                PAD(DPAD_LEFT), PAD(A)};
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        tap_button(rig, buttons[i]);
}

APP_TEST(a_gamepad_gives_a_name_and_hosts_a_room)
{
    assert_int_equal(app->page, PAGE_JOIN);
    tap_button(rig, PAD(A));
    spell_q(rig);
    tap_button(rig, PAD(DPAD_DOWN));
    type_text(app, SDL_TEXTINPUT, PASSWORD);
    tap_button(rig, PAD(DPAD_DOWN));
    tap_button(rig, PAD(DPAD_DOWN));
    assert_int_equal(app->ui.focus, JOIN_HOST_BUTTON);
    tap_button(rig, PAD(A));
    run_until(app, app->page == PAGE_MENU);
    const session_status *status = session_get_status(app->visit.session);
    assert_true(status->admin);
    assert_string_equal(status->name, "q");
    assert_string_equal(saved_settings(rig).name, "q");

    tap_button(rig, PAD(DPAD_UP));
    tap_button(rig, PAD(A));
    char *copied = SDL_GetClipboardText();
    check_contains(copied, "moonroom://127.0.0.1:");
    check_contains(copied, "#");
    SDL_free(copied);
    tap_button(rig, PAD(B));
    assert_int_equal(app->page, PAGE_NONE);
}

APP_TEST(a_gamepad_sits_plays_and_chats)
{
    tap_button(rig, PAD(DPAD_DOWN));
    run_until(app, was_told(app, "Take a seat first"));
    tap_button(rig, PAD(X));
    run_until(app, visit_seat_of(&app->visit, app->visit.picture.self) != SEAT_NONE);
    tap_button(rig, PAD(DPAD_DOWN));
    run_until(app, visit_is_own_turn(&app->visit));
    set_axis(rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    assert_true(app->winding);
    set_axis(rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    tap_button(rig, PAD(DPAD_RIGHT));
    spell_q(rig);
    run_until(app, was_said(app, "q"));
    run_until(app, app->visit.picture.game->has_result);
    tap_button(rig, PAD(DPAD_DOWN));
    run_until(app, app->visit.picture.game->phase == GAME_PAUSED);
    run_until(app, app->frame.view.close_up == 0);
}

APP_TEST(a_stick_walks_at_any_speed_and_the_menu_puts_one_back)
{
    /* Half way between the dead zone and the rim. */
    set_axis(rig, SDL_CONTROLLER_AXIS_LEFTY, -0.59f);
    run_until(app, abs_f(speed_in_room(app) - 2) < 0.05f);
    set_axis(rig, SDL_CONTROLLER_AXIS_LEFTY, 0.1f);
    run_until(app, speed_in_room(app) == 0);

    uint8_t teleports = pose_in_room(app).teleports;
    tap_button(rig, PAD(START));
    for (int row = 0; row < 4; row++)
        tap_button(rig, PAD(DPAD_DOWN));
    tap_button(rig, PAD(A));
    run_until(app, pose_in_room(app).teleports != teleports);
}

APP_TEST(chat_stops_the_walk_and_only_chat_composes)
{
    set_key(app, KEY(W), true);
    run_until(app, speed_in_room(app) > 1);
    assert_false(SDL_IsTextInputActive());
    tap_key(app, KEY(RETURN));
    assert_true(SDL_IsTextInputActive());
    assert_int_equal(controls_move(&app->controls, &app->settings.bindings).y, 0);
    run_until(app, speed_in_room(app) == 0);

    /* While it composes, Enter and Backspace are the input method's. */
    type_text(app, SDL_TEXTINPUT, "!");
    type_text(app, SDL_TEXTEDITING, "zhong qiu");
    tap_key(app, KEY(BACKSPACE));
    tap_key(app, KEY(RETURN));
    assert_string_equal(app->pages.chat.composition, "zhong qiu");
    type_text(app, SDL_TEXTINPUT, "中秋");
    SDL_SetClipboardText("快乐\n");
    send_event(app, (SDL_Event){.key = {SDL_KEYDOWN, .state = true,
                                        .keysym = {KEY(V), 0x43c /* Cyrillic */, KMOD_LCTRL}}});
    tap_key(app, KEY(RETURN));
    run_until(app, was_said(app, "!中秋快乐"));
    assert_false(SDL_IsTextInputActive());
}

APP_TEST(a_line_typed_within_one_frame_keeps_its_doubled_letters)
{
    const SDL_Scancode keys[] = {KEY(RETURN), KEY(M), KEY(O), KEY(O), KEY(N), KEY(RETURN)};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        SDL_Event event = {.key = {SDL_KEYDOWN, .state = true,
                                   .repeat = i > 0 && keys[i] == keys[i - 1],
                                   .keysym = {keys[i], SDL_GetKeyFromScancode(keys[i])}}};
        assert_int_equal(SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0), 1);
    }
    run_until(app, was_said(app, "moon"));
}

/* Presses one of the buttons under the list for its first player, and then says a line. */
static void moderate_and_say(app_state *app, int button, const char *line)
{
    tap_key(app, KEY(TAB));
    tap_key(app, KEY(RETURN));
    tap_key(app, KEY(DOWN));
    for (int i = 0; i < 3; i++)
        tap_key(app, KEY(LEFT));
    for (int i = 0; i < button; i++)
        tap_key(app, KEY(RIGHT));
    tap_key(app, KEY(RETURN));
    tap_key(app, KEY(ESCAPE));
    tap_key(app, KEY(RETURN));
    type_text(app, SDL_TEXTINPUT, line);
    tap_key(app, KEY(RETURN));
}

APP_TEST(the_player_list_mutes_and_unmutes)
{
    moderate_and_say(app, 0, "unheard");
    run_until(app, was_logged(app, EVENT_NOTICE, "An administrator has muted you."));
    moderate_and_say(app, 1, "heard");
    run_until(app, was_said(app, "heard"));
    assert_false(was_said(app, "unheard"));
}

APP_TEST(losing_the_focus_stops_the_walk_and_its_return_does_not_jerk_the_view)
{
    /* The key where W is, in an AZERTY layout. */
    send_event(app, (SDL_Event){.key = {SDL_KEYDOWN, .state = true, .keysym = {KEY(W), SDLK_z}}});
    run_until(app, speed_in_room(app) > 1);
    send_event(app, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    send_event(app,
               (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}});
    assert_int_equal(controls_move(&app->controls, &app->settings.bindings).y, 0);
    run_until(app, speed_in_room(app) == 0);

    tap_key(app, KEY(1));
    float yaw = view_yaw(app);
    move_mouse(app, 700);
    check_near(turned_since(app, yaw), 0, 0.01);
    move_mouse(app, 100);
    check_near(turned_since(app, yaw), 100 * CAMERA_DEGREES_PER_COUNT, 0.01);
}

APP_TEST(the_window_changes_settings_and_keys_and_saves_them)
{
    const SDL_Scancode to_look_mode[] = {KEY(ESCAPE), KEY(DOWN), KEY(RETURN), KEY(RIGHT),
                                         KEY(RETURN), KEY(DOWN), KEY(DOWN),   KEY(LEFT)};
    for (size_t i = 0; i < sizeof to_look_mode / sizeof *to_look_mode; i++)
        tap_key(app, to_look_mode[i]);
    tap_key(app, KEY(UP));
    tap_button(rig, PAD(RIGHTSHOULDER));
    const SDL_Scancode to_forward_key[] = {KEY(RETURN), KEY(I), KEY(ESCAPE), KEY(ESCAPE)};
    for (size_t i = 0; i < sizeof to_forward_key / sizeof *to_forward_key; i++)
        tap_key(app, to_forward_key[i]);
    assert_int_equal(app->page, PAGE_NONE);
    client_settings saved = saved_settings(rig);
    assert_int_equal(saved.camera.look_mode, LOOK_RIGHT_HELD);
    assert_int_equal(saved.bindings.codes[CONTROL_FORWARD][BINDING_KEY], KEY(I));

    float yaw = view_yaw(app);
    move_mouse(app, 100);
    check_near(turned_since(app, yaw), 0, 0.01);
    set_mouse_button(app, SDL_BUTTON_RIGHT, true, 0, 0);
    move_mouse(app, 100);
    set_mouse_button(app, SDL_BUTTON_RIGHT, false, 0, 0);
    check_near(turned_since(app, yaw), 100 * CAMERA_DEGREES_PER_COUNT, 0.01);
}

APP_TEST(locking_on_faces_the_bowl)
{
    v3 bowl = app->visit.picture.setup->bowl.origin;
    set_mouse_button(app, SDL_BUTTON_RIGHT, true, 0, 0);
    for (int turns = 0; app->viewpoint.lock == LOCK_NONE; turns++) {
        assert_true(turns < 12);
        move_mouse(app, 250);
        tap_key(app, KEY(Q));
    }
    assert_int_equal(app->viewpoint.camera.style, CAMERA_COMBAT);
    v3 toward = v3_sub(bowl, pose_in_room(app).feet);
    v3 level_toward = v3_unit_or((v3){toward.x, 0, toward.z}, (v3){0});
    run_until(app, v3_dot(heading_direction(pose_in_room(app).facing), level_toward) > 0.95f);
    tap_key(app, KEY(2));
    assert_int_equal(app->viewpoint.lock, LOCK_NONE);
}

APP_TEST(a_dropped_model_becomes_the_level_and_a_bad_one_changes_nothing)
{
    char path[PATH_BYTES];
    rig_write(rig, "empty.glb", "", path);
    drop_file(app, path);
    run_until(app, was_told(app, "empty.glb"));
    assert_true(app->visit.picture.level->contents.triangle_count > 2);

    rig_write(rig, "平台.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n", path);
    drop_file(app, path);
    run_until(app,
              app->visit.has_picture && app->visit.picture.level->contents.triangle_count == 2);
    run_until(app, was_told(app, "runs on your level"));
}

APP_TEST(a_click_lands_on_a_dense_screen_and_closes_the_room)
{
    byte_buffer file = {0};
    error_info error;
    assert_true(file_read(rig->settings_path, SETTINGS_BYTES_MAX, &file, &error));
    assert_null(strstr((char *)file.data, PASSWORD));
    assert_null(strstr((char *)file.data, hosting_admin_token(app->hosting)));
    bytes_free(&file);

    tap_key(app, KEY(ESCAPE));
    rect leave = app->ui.stops[app->ui.stop_count - 2].place;
    app->window.density = 2;
    float units = app->canvas.scale / app->window.density;
    for (int down = 1; down >= 0; down--)
        SDL_PushEvent(&(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                              .button = SDL_BUTTON_LEFT, .state = (Uint8)down,
                                              .x = (int)((leave.x + leave.w / 2) * units),
                                              .y = (int)((leave.y + leave.h / 2) * units)}});
    events_handle(app);
    assert_int_equal(app->page, PAGE_JOIN);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

APP_TEST(the_room_left_a_recording_that_the_join_screen_opens)
{
    for (int i = 0; i < 3; i++)
        tap_key(app, KEY(DOWN));
    tap_key(app, KEY(TAB));
    assert_int_equal(app->ui.focus, JOIN_HOST_BUTTON + 1);
    tap_key(app, KEY(RETURN));
    assert_int_equal(app->pages.entry_count, 1);
    tap_key(app, KEY(RETURN));
    assert_non_null(app->visit.playback);
    assert_null(playback_problem(app->visit.playback));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_gives_a_name_and_hosts_a_room),
        cmocka_unit_test(a_gamepad_sits_plays_and_chats),
        cmocka_unit_test(a_stick_walks_at_any_speed_and_the_menu_puts_one_back),
        cmocka_unit_test(chat_stops_the_walk_and_only_chat_composes),
        cmocka_unit_test(a_line_typed_within_one_frame_keeps_its_doubled_letters),
        cmocka_unit_test(the_player_list_mutes_and_unmutes),
        cmocka_unit_test(losing_the_focus_stops_the_walk_and_its_return_does_not_jerk_the_view),
        cmocka_unit_test(the_window_changes_settings_and_keys_and_saves_them),
        cmocka_unit_test(locking_on_faces_the_bowl),
        cmocka_unit_test(a_dropped_model_becomes_the_level_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_click_lands_on_a_dense_screen_and_closes_the_room),
        cmocka_unit_test(the_room_left_a_recording_that_the_join_screen_opens),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
