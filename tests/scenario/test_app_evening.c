/* One evening in one window, on a room that the window hosts. Each test goes on from the last. */
#include "tests/support/app_rig.h"

#include "client/camera/camera.h"
#include "client/present/screen.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

#define PASSWORD "osmanthus"

static player_pose pose_in_room(void)
{
    player_pose pose = {0};
    session_own_pose(flow()->session, &pose);
    return pose;
}

static float speed_in_room(void)
{
    v3 velocity = pose_in_room().velocity;
    return hypotf(velocity.x, velocity.z);
}

static bool was_said(const char *text)
{
    const hud *log = shown().hud;
    for (uint32_t i = 0; i < log->line_count; i++)
        if (strstr(log->lines[i].text, text))
            return true;
    return false;
}

static bool is_at_phase(game_phase phase)
{
    return shown().over_room && scene().picture->game->phase == phase;
}

/* Waits for the file that the newest toast names, and reads it. */
static byte_buffer saved_file(const char *ending)
{
    byte_buffer file = {0};
    error_info error;
    run_until(was_told(ending));
    const char *path = strstr(shown().toasts->words[0].text, rig.home.folder);
    check(path && file_read(path, 1 << 24, &file, &error), "%s", shown().toasts->words[0].text);
    return file;
}

static pid_t only_child(void)
{
    byte_buffer list = {0};
    error_info error;
    check(file_read("/proc/thread-self/children", 64, &list, &error) && list.size > 0, "no child");
    pid_t child = (pid_t)strtol((char *)list.data, NULL, 10);
    bytes_free(&list);
    assert_true(child > 1);
    return child;
}

static bool has_no_child(void)
{
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) < 0 && errno == ECHILD;
}

static float view_yaw(void)
{
    return atan2f(scene().view.forward.x, scene().view.forward.z) * 180 / PI_F;
}

static float turned_since(float yaw)
{
    return remainderf(yaw - view_yaw(), 360);
}

static client_settings saved_settings(void)
{
    client_settings settings;
    error_info error;
    check(client_settings_load(rig.settings_path, &settings, &error), "%s", error.message);
    return settings;
}

/* On the keyboard on the screen: "q", and then OK. */
static void spell_q(void)
{
    const ui_keyboard *keyboard = &widgets()->keyboard;
    assert_true(keyboard->open);
    while (keyboard->row != 1)
        tap_button(PAD(DPAD_UP));
    while (keyboard->column != 0)
        tap_button(PAD(DPAD_RIGHT));
    const SDL_GameControllerButton buttons[] = {PAD(A), PAD(DPAD_DOWN), PAD(DPAD_LEFT), PAD(A)};
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        tap_button(buttons[i]);
}

TEST(a_gamepad_gives_a_name_and_hosts_a_room)
{
    assert_int_equal(shown().screen, SCREEN_JOIN);
    tap_button(PAD(A));
    spell_q();
    tap_button(PAD(DPAD_DOWN));
    type_text(SDL_TEXTINPUT, PASSWORD);
    tap_button(PAD(DPAD_DOWN));
    tap_button(PAD(DPAD_DOWN));
    assert_int_equal(widgets()->focus, ui_action_id(ask_window(WINDOW_HOST)));
    tap_button(PAD(A));
    run_until(open_panel() == PANEL_INVITE);
    const session_status *status = session_get_status(flow()->session);
    assert_true(status->admin);
    assert_string_equal(status->name, "q");
    assert_string_equal(saved_settings().name, "q");

    assert_int_not_equal(widgets()->focus, ui_action_id((ui_action){DO_OPEN_PORT}));
    click((ui_action){DO_COPY_LINK, LINK_INVITE});
    char *copied = SDL_GetClipboardText();
    check_contains(copied, "moonroom://127.0.0.1:");
    check_contains(copied, "#");
    SDL_free(copied);
    tap_button(PAD(B));
    assert_int_equal(open_panel(), PANEL_NONE);
}

TEST(a_gamepad_sits_plays_and_chats)
{
    /* On a busy machine, a slow first frame can cost the connection, and a press with it. */
    run_until((tap_button(PAD(DPAD_DOWN)), was_told("Take a seat first")));
    tap_button(PAD(X));
    run_until(scene().picture->own_table == 0);
    tap_button(PAD(DPAD_DOWN));
    run_until(shown().hud->turn.own);
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    assert_true(shown().hud->winding);
    set_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    tap_button(PAD(DPAD_RIGHT));
    spell_q();
    run_until(was_said("q: q"));
    run_until(scene().picture->game->has_result);
    tap_button(PAD(DPAD_DOWN));
    run_until(scene().picture->game->phase == GAME_PAUSED);
    run_until(scene().view.close_up == 0);
}

TEST(a_stick_walks_at_any_speed_and_the_menu_puts_one_back)
{
    /* Half way between the dead zone and the rim, and away from the table. */
    set_axis(SDL_CONTROLLER_AXIS_LEFTY, 0.59f);
    run_until(abs_f(speed_in_room() - 2) < 0.05f);
    set_axis(SDL_CONTROLLER_AXIS_LEFTY, 0.1f);
    run_until(speed_in_room() == 0);

    uint8_t teleports = pose_in_room().teleports;
    tap_button(PAD(START));
    click((ui_action){DO_PUT_BACK});
    run_until(pose_in_room().teleports != teleports);
    assert_int_equal(open_panel(), PANEL_NONE);
}

TEST(chat_stops_the_walk_and_only_chat_composes)
{
    set_key(KEY(W), true);
    run_until(speed_in_room() > 1);
    assert_false(SDL_IsTextInputActive());
    tap_key(KEY(RETURN));
    assert_true(SDL_IsTextInputActive());
    run_until(speed_in_room() == 0);

    /* While it composes, Enter and Backspace are the input method's. */
    type_text(SDL_TEXTINPUT, "!");
    type_text(SDL_TEXTEDITING, "zhong qiu");
    tap_key(KEY(BACKSPACE));
    tap_key(KEY(RETURN));
    assert_string_equal(app_screens(rig.app)->panel.editor.field.composition, "zhong qiu");
    type_text(SDL_TEXTINPUT, "中秋");
    SDL_SetClipboardText("快乐\n");
    send_event((SDL_Event){
        .key = {SDL_KEYDOWN, .state = true, .keysym = {KEY(V), 0x43c /* Cyrillic */, KMOD_LCTRL}}});
    tap_key(KEY(RETURN));
    run_until(was_said("!中秋快乐"));
    assert_false(SDL_IsTextInputActive());
}

TEST(a_line_typed_within_one_frame_keeps_its_doubled_letters)
{
    const SDL_Scancode keys[] = {KEY(RETURN), KEY(M), KEY(O), KEY(O), KEY(N), KEY(RETURN)};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        SDL_Event event = {.key = {SDL_KEYDOWN, .state = true,
                                   .repeat = i > 0 && keys[i] == keys[i - 1],
                                   .keysym = {keys[i], SDL_GetKeyFromScancode(keys[i])}}};
        queue_event(event);
    }
    run_until(was_said("moon"));
}

TEST(the_console_names_the_room_as_it_is_typed_and_saves_the_prize_list)
{
    tap_key(KEY(F2));
    assert_int_equal(open_panel(), PANEL_CONSOLE);
    tap_button(PAD(RIGHTSHOULDER));
    assert_int_equal(open_panel(), PANEL_SETUP);
    click((ui_action){DO_EDIT, DRAFT_SETUP});
    type_text(SDL_TEXTINPUT, "<陈家/中秋>");
    tap_key(KEY(RETURN));
    run_until(strcmp(scene().picture->evening->name, "<陈家/中秋>") == 0);

    click((ui_action){DO_TAB, PANEL_PRIZES});
    click((ui_action){DO_SAVE_PRIZES});
    byte_buffer file = saved_file(".csv");
    assert_memory_equal(file.data, "\xef\xbb\xbf", 3);
    bytes_free(&file);
    click((ui_action){DO_PRINT});
    file = saved_file(".html");
    check_contains((char *)file.data, "<h1>&#60;陈家/中秋&#62;");
    bytes_free(&file);
    tap_key(KEY(ESCAPE));
    assert_int_equal(open_panel(), PANEL_NONE);
}

TEST(a_key_saves_a_picture_of_the_room)
{
    tap_key(KEY(F12));
    byte_buffer file = saved_file(".png");
    assert_memory_equal(file.data + 16, "\0\0\x01\x0e\0\0\0\xba", 8); /* 270 by 186 */
    assert_true(file.size > 10000); /* a blank one packs far smaller */
    bytes_free(&file);
}

TEST(a_room_that_crashes_comes_back_with_its_game)
{
    pid_t first = only_child();
    assert_int_equal(kill(first, SIGKILL), 0);
    run_until(!shown().over_room);
    run_until(is_at_phase(GAME_PAUSED) && scene().picture->own_table == 0);
    assert_int_not_equal(only_child(), first);
    tap_key(KEY(ESCAPE));
    assert_int_equal(open_panel(), PANEL_NONE);
}

TEST(losing_the_focus_stops_the_walk_and_its_return_does_not_jerk_the_view)
{
    /* The key where W is, in an AZERTY layout. */
    send_event((SDL_Event){.key = {SDL_KEYDOWN, .state = true, .keysym = {KEY(W), SDLK_z}}});
    run_until(speed_in_room() > 1);
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}});
    run_until(speed_in_room() == 0);

    tap_key(KEY(1));
    float yaw = view_yaw();
    move_mouse(700);
    check_near(turned_since(yaw), 0, 0.01);
    move_mouse(100);
    check_near(turned_since(yaw), 100 * CAMERA_DEGREES_PER_COUNT, 0.01);
}

TEST(the_window_changes_settings_and_keys_and_saves_them)
{
    tap_key(KEY(ESCAPE));
    click(ask_window(WINDOW_SETTINGS));
    const SDL_Scancode to_look_mode[] = {KEY(RIGHT), KEY(RETURN), KEY(DOWN), KEY(DOWN), KEY(LEFT)};
    for (size_t i = 0; i < sizeof to_look_mode / sizeof *to_look_mode; i++)
        tap_key(to_look_mode[i]);
    tap_key(KEY(UP));
    tap_button(PAD(RIGHTSHOULDER));
    const SDL_Scancode to_forward_key[] = {KEY(RETURN), KEY(I), KEY(ESCAPE), KEY(ESCAPE)};
    for (size_t i = 0; i < sizeof to_forward_key / sizeof *to_forward_key; i++)
        tap_key(to_forward_key[i]);
    assert_int_equal(open_panel(), PANEL_NONE);
    client_settings saved = saved_settings();
    assert_int_equal(saved.camera.look_mode, LOOK_RIGHT_HELD);
    assert_int_equal(saved.bindings.codes[CONTROL_FORWARD][BINDING_KEY], KEY(I));

    float yaw = view_yaw();
    move_mouse(100);
    check_near(turned_since(yaw), 0, 0.01);
    set_mouse_button(SDL_BUTTON_RIGHT, true, 0, 0);
    move_mouse(100);
    set_mouse_button(SDL_BUTTON_RIGHT, false, 0, 0);
    check_near(turned_since(yaw), 100 * CAMERA_DEGREES_PER_COUNT, 0.01);
}

TEST(locking_on_faces_the_bowl)
{
    v3 bowl = scene().picture->setup->bowl.origin;
    set_mouse_button(SDL_BUTTON_RIGHT, true, 0, 0);
    for (int turns = 0; !shown().tags->locked_on; turns++) {
        assert_true(turns < 12);
        move_mouse(250);
        tap_key(KEY(Q));
    }
    v3 toward = v3_sub(bowl, pose_in_room().feet);
    v3 level_toward = v3_unit_or((v3){toward.x, 0, toward.z}, (v3){0});
    run_until(v3_dot(heading_direction(pose_in_room().facing), level_toward) > 0.95f);
    tap_key(KEY(2));
    assert_false(shown().tags->locked_on);
}

TEST(the_close_button_asks_first_and_a_quit_by_signal_leaves_an_evening_to_resume)
{
    send_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    assert_int_equal(open_panel(), PANEL_CONFIRM);
    tap_key(KEY(RETURN));
    assert_int_equal(open_panel(), PANEL_NONE);

    queue_event((SDL_Event){SDL_QUIT});
    assert_false(app_frame(rig.app));
    assert_int_equal(app_destroy(rig.app), 0);
    assert_true(has_no_child());
    rig_start_window();
    click(ask_window(WINDOW_HOST));
    assert_int_equal(shown().screen, SCREEN_RESUME);
    tap_key(KEY(RETURN));
    run_until(is_at_phase(GAME_PAUSED) && scene().picture->own_table == 0);
    tap_key(KEY(ESCAPE));
}

static upload_phase upload_phase_now(void)
{
    return session_get_status(flow()->session)->upload.phase;
}

TEST(a_dropped_model_becomes_the_level_and_a_bad_one_changes_nothing)
{
    drop_file(rig_write("empty.glb", ""));
    run_until(upload_phase_now() == UPLOAD_FAILED);
    assert_int_equal(open_panel(), PANEL_LEVEL);
    assert_true(scene().picture->level->contents.triangle_count > 2);

    drop_file(rig_write("平台.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"));
    run_until(upload_phase_now() == UPLOAD_ASKING || upload_phase_now() == UPLOAD_DONE);
    if (upload_phase_now() == UPLOAD_ASKING)
        click((ui_action){DO_FIT_GO_ON, 1});
    run_until(shown().over_room && scene().picture->level &&
              scene().picture->level->contents.triangle_count == 2);
    run_until(upload_phase_now() == UPLOAD_DONE);
    tap_key(KEY(ESCAPE));
}

TEST(closing_the_room_asks_first_and_does_not_wait_for_a_room_that_hangs)
{
    byte_buffer file = {0};
    error_info error;
    assert_true(file_read(rig.settings_path, SETTINGS_BYTES_MAX, &file, &error));
    assert_null(strstr((char *)file.data, PASSWORD));
    bytes_free(&file);

    tap_key(KEY(ESCAPE));
    click((ui_action){DO_LEAVE});
    assert_int_equal(open_panel(), PANEL_CONFIRM);
    pid_t room = only_child();
    assert_int_equal(kill(room, SIGSTOP), 0);
    click((ui_action){DO_CONFIRM});
    assert_int_equal(shown().screen, SCREEN_JOIN);
    assert_int_equal(kill(room, SIGCONT), 0);
    run_until(has_no_child());
    assert_false(shown().last_evening->cut_short);
}

TEST(the_room_left_a_recording_that_the_join_screen_opens)
{
    click(ask_window(WINDOW_PICK_RECORDING));
    assert_int_equal(shown().picker->count, 3); /* the first, and one for each return */
    tap_key(KEY(RETURN));
    assert_non_null(flow()->playback);
    assert_null(playback_problem(flow()->playback));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_gives_a_name_and_hosts_a_room),
        cmocka_unit_test(a_gamepad_sits_plays_and_chats),
        cmocka_unit_test(a_stick_walks_at_any_speed_and_the_menu_puts_one_back),
        cmocka_unit_test(chat_stops_the_walk_and_only_chat_composes),
        cmocka_unit_test(a_line_typed_within_one_frame_keeps_its_doubled_letters),
        cmocka_unit_test(the_console_names_the_room_as_it_is_typed_and_saves_the_prize_list),
        cmocka_unit_test(a_key_saves_a_picture_of_the_room),
        cmocka_unit_test(a_room_that_crashes_comes_back_with_its_game),
        cmocka_unit_test(losing_the_focus_stops_the_walk_and_its_return_does_not_jerk_the_view),
        cmocka_unit_test(the_window_changes_settings_and_keys_and_saves_them),
        cmocka_unit_test(locking_on_faces_the_bowl),
        cmocka_unit_test(
            the_close_button_asks_first_and_a_quit_by_signal_leaves_an_evening_to_resume),
        cmocka_unit_test(a_dropped_model_becomes_the_level_and_a_bad_one_changes_nothing),
        cmocka_unit_test(closing_the_room_asks_first_and_does_not_wait_for_a_room_that_hangs),
        cmocka_unit_test(the_room_left_a_recording_that_the_join_screen_opens),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
