#include "client/app/app.h"

#include "client/app/files/window_memory.h"
#include "client/app/frame_clock.h"
#include "client/app/input/control_actions.h"
#include "client/app/input/input.h"
#include "client/app/keepsakes.h"
#include "client/app/preferences.h"
#include "client/app/speaker.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"

#include <sodium.h>

#define CONTROLS_LEARNT_S 90.0
#define STEP_S_MAX 0.25f /* a longer frame is a stall, which the camera does not make up for */

static const shell_entry menu[] = {
    {TEXT_SETTINGS, WINDOW_SETTINGS},
    {TEXT_CONTROL_HELP, WINDOW_HELP},
    {TEXT_SAVED_FILES, WINDOW_SHOW_SAVED},
    {TEXT_CONTROL_NETWORK, WINDOW_NETWORK},
    {TEXT_CONTROL_COLLISION, WINDOW_COLLISION},
    {TEXT_QUIT, WINDOW_QUIT},
    {TEXT_COUNT},
};

struct app {
    app_options options;
    preferences *preferences;
    display display;
    speaker *speaker; /* NULL with no sound device */
    frame_clock clock;
    input_state input;
    screens screens;
    toast_list toasts;
    connection_flow *flow;
    const flow_state *state; /* the flow's */
    room_search search;
    file_picker picker;
    saved_files *files;

    bool has_dialog;
    screen_kind dialog; /* over whatever the flow shows */
    /* As last noticed. */
    flow_phase phase;
    screen_kind screen;
    panel_kind panel;

    bool show_controls, show_statistics, show_collision;
    bool drawn, was_slow; /* the last frame */
    bool settled;         /* past the point where the command line can fail */
    bool quit_on_leave;   /* the host is being asked whether to close the room */
    bool quitting;
    int exit_status;
};

static const client_settings *settings_of(const app *a)
{
    return preferences_settings(a->preferences);
}

static language spoken(const app *a)
{
    return a->display.has_chinese_font ? preferences_language(a->preferences) : LANGUAGE_ENGLISH;
}

/* `detail`, which is in English, fills the phrase's blank if it has one. */
static void toast(app *a, phrase what, const char *detail)
{
    toasts_add(&a->toasts,
               phrase_fill(spoken(a), (int)what, translated(spoken(a), detail).text).text,
               a->clock.time_s);
}

static void warn(app *a, phrase what, const error_info *error)
{
    log_warning("%s", error->message);
    toast(a, what, error->message);
}

static screen_kind current_screen(const app *a)
{
    static const screen_kind by_phase[] = {SCREEN_JOIN, SCREEN_CONNECTING, SCREEN_ROOM,
                                           SCREEN_FAILURE};
    return a->has_dialog ? a->dialog : by_phase[a->state->phase];
}

static panel_kind current_panel(const app *a)
{
    return current_screen(a) == SCREEN_ROOM ? controller_open_panel(a->state->controller)
                                            : PANEL_NONE;
}

static room_scene current_scene(const app *a)
{
    return a->state->phase == FLOW_IN_ROOM ? controller_scene(a->state->controller)
                                           : (room_scene){0};
}

static void open_dialog(app *a, screen_kind dialog)
{
    a->has_dialog = true;
    a->dialog = dialog;
}

static void tell_controller(app *a, ui_action action)
{
    if (a->state->controller)
        controller_apply(a->state->controller, action);
}

/* Settings */

static void follow_preferences(app *a)
{
    flow_set_language(a->flow, spoken(a));
    window_set_fullscreen(&a->display.window, preferences_fullscreen(a->preferences));
}

static void change_settings(app *a, const client_settings *edited)
{
    preferences_change(a->preferences, edited);
    follow_preferences(a);
}

static void save_settings(app *a)
{
    error_info error;
    if (!preferences_save(a->preferences, &error))
        warn(a, TEXT_SETTINGS_UNSAVED, &error);
}

static void note_controls_seen(app *a)
{
    client_settings edited = *settings_of(a);
    edited.controls_seen = true;
    change_settings(a, &edited);
}

static void toggle_mute(app *a)
{
    client_settings edited = *settings_of(a);
    edited.muted ^= true;
    change_settings(a, &edited);
    toast(a, edited.muted ? TEXT_SOUND_OFF : TEXT_SOUND_ON, "");
}

/* Into and out of rooms */

/* With no `address`, it hosts that `evening`. */
static void set_out(app *a, const char *address, evening_choice evening)
{
    const char *name = a->screens.join.name.text;
    char password[SECRET_BYTES];
    join_screen_take_password(&a->screens.join, password);
    preferences_set_name(a->preferences, name);
    if (address)
        flow_join(a->flow, address, name, password);
    else
        flow_host(a->flow, evening, name, password);
    sodium_memzero(password, sizeof password);
    a->has_dialog = false;
}

static void host(app *a)
{
    if (a->state->last_evening->cut_short)
        open_dialog(a, SCREEN_RESUME);
    else
        set_out(a, NULL, EVENING_ANY);
}

static void watch(app *a, playback *opened)
{
    flow_watch(a->flow, opened);
    if (playback_problem(opened)) {
        log_warning("%s", playback_problem(opened));
        toast(a, TEXT_RECORDING_PARTIAL, playback_problem(opened));
    }
}

static playback *open_recording(const char *path, error_info *error)
{
    return playback_open(file_source_open(path, error), error);
}

static void open_file(app *a, const char *path)
{
    error_info error;
    bool recording = text_ends_with_nocase(path, ".mrec"),
         in_room = a->state->phase == FLOW_IN_ROOM;
    playback *opened = recording && !a->state->hosting ? open_recording(path, &error) : NULL;
    a->has_dialog = false;
    if (opened)
        watch(a, opened);
    else if (recording && a->state->hosting)
        toast(a, TEXT_DROP_WHILE_HOSTING, "");
    else if (recording && in_room)
        toast(a, TEXT_RECORDING_REFUSED, error.message);
    else if (recording)
        flow_fail(a->flow, TEXT_FAILURE_RECORDING, &error);
    else if (in_room && a->state->session)
        controller_upload_path(a->state->controller, path);
    else
        toast(a, TEXT_DROP_NEEDS_ADMIN, "");
}

static void open_picked(app *a, const char *name, bool folder)
{
    char path[PATH_BYTES];
    error_info error;
    if (!path_join(path, a->picker.folder, name))
        return;
    if (!folder)
        open_file(a, path);
    else if (file_picker_enter(&a->picker, path, &error))
        ui_reset(&a->screens.ui);
    else
        toast(a, TEXT_REQUEST_FAILED, error.message);
}

static void pick_file(app *a, file_purpose purpose)
{
    file_picker_open(&a->picker, purpose);
    open_dialog(a, SCREEN_FILES);
}

/* The controller asks a host first. A second try, while it asks, is taken as yes. */
static void quit(app *a)
{
    if (a->state->hosting && a->state->phase == FLOW_IN_ROOM && !a->quit_on_leave) {
        a->has_dialog = false;
        a->quit_on_leave = true;
        tell_controller(a, (ui_action){DO_LEAVE});
    } else {
        a->quitting = true;
    }
}

static void remember_room(app *a)
{
    invite room;
    room_search_stop(&a->search);
    if (!flow_joined_room(a->flow, &room))
        return;
    client_settings edited = *settings_of(a);
    client_settings_remember_room(&edited, &room, session_get_status(a->state->session)->room_name);
    change_settings(a, &edited);
    /* An organiser's link would otherwise be on view after leaving. */
    join_screen_set_address(&a->screens.join, edited.recent[0].address);
}

/* Whoever typed a command looks for the answer in the terminal, but a password can be asked for. */
static void report_failure(app *a)
{
    int status = error_report(&a->state->error);
    bool unseen = a->options.screenshot || (a->display.window.offscreen && !a->options.stay);
    bool asked_in_terminal = !a->settled && !a->options.stay && system_shows_errors();
    if (unseen || (asked_in_terminal && a->state->failure != TEXT_FAILURE_PASSWORD_NEEDED)) {
        a->quitting = true;
        a->exit_status = status;
    }
}

/* Actions */

/* What is drawn over the room, which the menu would hide. */
static void toggle_overlay(app *a, bool *shown)
{
    *shown ^= true;
    tell_controller(a, (ui_action){DO_CLOSE});
}

static void apply_own(app *a, ui_action action)
{
    error_info error;
    switch ((window_action)action.index) {
    case WINDOW_JOIN:
        if (action.text[0])
            set_out(a, action.text, EVENING_ANY);
        else
            toast(a, TEXT_ADDRESS_MISSING, "");
        break;
    case WINDOW_HOST:
        host(a);
        break;
    case WINDOW_HOST_NEW:
    case WINDOW_HOST_LAST:
        set_out(a, NULL, action.index == WINDOW_HOST_NEW ? EVENING_NEW : EVENING_LAST);
        break;
    case WINDOW_SEARCH:
        if (!room_search_start(&a->search, a->clock.time_s, &error))
            toast(a, TEXT_SEARCH_FAILED, error.message);
        break;
    case WINDOW_RETRY:
        flow_retry(a->flow);
        break;
    case WINDOW_LEAVE:
        flow_leave(a->flow);
        a->quitting |= a->quit_on_leave;
        break;
    case WINDOW_QUIT:
        quit(a);
        break;
    case WINDOW_SETTINGS:
        open_dialog(a, SCREEN_SETTINGS);
        break;
    case WINDOW_CHANGE_SETTINGS:
        change_settings(a, &a->screens.settings.edited);
        break;
    case WINDOW_PICK_RECORDING:
        pick_file(a, PICK_RECORDING);
        break;
    case WINDOW_OPEN_FOLDER:
    case WINDOW_OPEN_FILE:
        open_picked(a, action.text, action.index == WINDOW_OPEN_FOLDER);
        break;
    case WINDOW_SHOW_SAVED:
        if (!keepsakes_show_folder(&error))
            toast(a, TEXT_REQUEST_FAILED, error.message);
        break;
    case WINDOW_HELP:
        toggle_overlay(a, &a->show_controls);
        note_controls_seen(a);
        break;
    case WINDOW_NETWORK:
    case WINDOW_COLLISION:
        toggle_overlay(a,
                       action.index == WINDOW_NETWORK ? &a->show_statistics : &a->show_collision);
        break;
    case WINDOW_MUTE:
        toggle_mute(a);
        break;
    case WINDOW_FULLSCREEN:
        preferences_toggle_fullscreen(a->preferences);
        follow_preferences(a);
        break;
    }
}

static void serve_requests(app *a)
{
    shell_request request;
    while (a->state->controller && controller_next_request(a->state->controller, &request)) {
        if (keepsakes_take_request(a->files, &a->display, a->state->controller, spoken(a),
                                   &request))
            continue;
        if (request.kind == SHELL_COPY && SDL_SetClipboardText(request.text) != 0)
            toast(a, TEXT_REQUEST_FAILED, SDL_GetError());
        else if (request.kind == SHELL_REMEMBER)
            window_memory_write(CONTROLLER_MEMORY, request.text);
        else if (request.kind == SHELL_CHOOSE_LEVEL)
            pick_file(a, PICK_LEVEL);
        else if (request.kind == SHELL_OPEN_PORT)
            flow_set_open_port(a->flow, request.number);
        else if (request.kind == SHELL_LEAVE)
            apply_own(a, ask_window(WINDOW_LEAVE));
    }
}

/* True if another screen or panel has come up. Between tabs, the focus stays where it is. */
static bool notice_changes(app *a, bool same_dialog)
{
    flow_phase phase = a->state->phase;
    if (phase != a->phase && phase == FLOW_IN_ROOM)
        remember_room(a);
    if (phase != a->phase && phase == FLOW_FAILED)
        report_failure(a);
    a->has_dialog &= phase == a->phase;
    a->phase = phase;
    if (current_screen(a) == a->screen && current_panel(a) == a->panel)
        return false;
    a->screen = current_screen(a);
    a->panel = current_panel(a);
    a->quit_on_leave &= a->panel == PANEL_CONFIRM;
    if (!same_dialog)
        ui_reset(&a->screens.ui);
    input_release_all(&a->input);
    tell_controller(a, (ui_action){DO_WIND_UP, .number = 0});
    save_settings(a);
    return true;
}

static bool apply(app *a, ui_action action)
{
    if (action.kind == DO_SHELL)
        apply_own(a, action);
    else if (action.kind == DO_BACK && a->has_dialog)
        a->has_dialog = false;
    else if (action.kind != DO_NOTHING)
        tell_controller(a, action);
    /* With a keyboard, a line of chat is an aside from walking. */
    if (action.kind == DO_CHAT)
        tell_controller(a, (ui_action){DO_CLOSE});
    serve_requests(a);
    return notice_changes(a, action.kind == DO_TAB);
}

/* The interface */

static statistics measure(const app *a, const room_scene *scene)
{
    const view_snapshot *poses = scene->picture->poses;
    bool following = scene->followed < poses->slot_count;
    return (statistics){true,
                        a->clock.frame_s,
                        display_triangles(&a->display),
                        following ? poses->players[scene->followed].feet : scene->view.eye,
                        a->state->session != NULL,
                        a->state->session ? session_statistics(a->state->session)
                                          : (session_stats){0}};
}

screen_data app_screen_data(app *a)
{
    const flow_state *state = a->state;
    room_scene scene = current_scene(a);
    screen_data data = {
        .screen = current_screen(a),
        .spoken = spoken(a),
        .settings = settings_of(a),
        .has_chinese_font = a->display.has_chinese_font,
        .has_sound = a->speaker != NULL,
        .gamepad = a->input.controls.gamepad_last,
        .toasts = &a->toasts,
        .search = &a->search,
        .picker = &a->picker,
        .last_evening = state->last_evening,
        .failure = state->failure,
        .failure_detail = state->error.message,
        .can_retry = state->can_retry,
        .hosting = state->hosting,
        .over_room = scene.picture != NULL,
        .role = state->role,
        .describer = state->controller,
        .show_controls = a->show_controls,
    };
    if (state->controller) {
        data.hud = controller_hud(state->controller);
        data.tags = controller_tags(state->controller);
        data.panel = data.screen == SCREEN_ROOM ? controller_panel(state->controller) : NULL;
    }
    if (state->playback)
        data.marks = playback_marks(state->playback, &data.mark_count);
    if (a->show_statistics && scene.picture)
        data.statistics = measure(a, &scene);
    return data;
}

static ui_action draw_screens(app *a, ui_event event)
{
    const app_window *window = &a->display.window;
    canvas_begin(&a->display.canvas, window->width_px, window->height_px,
                 window_scale(window, settings_of(a)->interface_scale));
    a->screens.ui.time_s = a->clock.time_s;
    screen_data data = app_screen_data(a);
    return screens_pass(&a->screens, &data, event);
}

static input_context input_context_of(const app *a)
{
    bool playing = current_screen(a) == SCREEN_ROOM && current_panel(a) == PANEL_NONE;
    bool projector = playing && controller_hud(a->state->controller)->projector;
    return (input_context){.playing = playing,
                           .typing = a->screens.ui.typing,
                           .pointer_needed = a->state->playback || projector,
                           .pointer_busy = a->screens.ui.held != UI_NO_ID,
                           .role = a->state->role,
                           .look_mode = settings_of(a)->camera.look_mode,
                           .bound = &settings_of(a)->bindings};
}

static ui_action act_in_play(app *a, const input_report *report)
{
    controller *c = a->state->controller;
    if (report->look_x != 0 || report->look_y != 0)
        controller_look(c, report->look_x, report->look_y);
    if (report->zoom != 0)
        controller_zoom(c, report->zoom);
    ui_action clicked =
        report->for_ui.kind != UI_NOTHING ? draw_screens(a, report->for_ui) : NO_ACTION;
    if (clicked.kind != DO_NOTHING || report->edge.code == INPUT_NONE)
        return clicked;
    room_scene scene = controller_scene(c);
    if (report->escape)
        return escape_pressed(controller_hud(c));
    if (!report->edge.down)
        return control_released(report->which);
    return control_pressed(report->which, report->edge.repeat, a->state->role, &scene,
                           controller_hud(c));
}

static ui_action act_in_menu(app *a, const input_report *report)
{
    if (a->screen == SCREEN_SETTINGS && a->screens.settings.rebinding)
        return settings_screen_rebind(&a->screens.settings, report->edge);
    bool pressed = report->edge.down && !report->edge.repeat && !a->screens.ui.typing;
    if (pressed && control_closes(report->which, report->for_ui.kind, a->panel))
        return (ui_action){DO_BACK};
    return report->for_ui.kind != UI_NOTHING ? draw_screens(a, report->for_ui) : NO_ACTION;
}

static void handle_window_event(app *a, const SDL_Event *event)
{
    Uint8 change = event->type == SDL_WINDOWEVENT ? event->window.event : SDL_WINDOWEVENT_NONE;
    a->quitting |= event->type == SDL_QUIT;
    if (change == SDL_WINDOWEVENT_CLOSE)
        quit(a);
    if (change == SDL_WINDOWEVENT_FOCUS_LOST)
        tell_controller(a, (ui_action){DO_WIND_UP, .number = 0});
    if (event->type == SDL_DROPFILE)
        open_file(a, event->drop.file);
}

static void handle_event(app *a, const SDL_Event *event)
{
    handle_window_event(a, event);
    input_context context = input_context_of(a);
    input_report report = input_read(&a->input, &context, event);
    if (report.pointed) {
        float points = a->display.window.density /
                       window_scale(&a->display.window, settings_of(a)->interface_scale);
        ui_point(&a->screens.ui, report.x * points, report.y * points);
    }
    bool changed = apply(a, context.playing ? act_in_play(a, &report) : act_in_menu(a, &report));
    /* The next event needs to know where the focus is, and whether that takes text. */
    if (changed || (report.edge.down && !context.playing))
        draw_screens(a, (ui_event){UI_NOTHING});
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
    if (event->type == SDL_TEXTEDITING_EXT)
        SDL_free(event->editExt.text);
}

static void handle_events(app *a)
{
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0)
        handle_event(a, &event);
    if (input_context_of(a).playing || a->screens.settings.rebinding)
        return;
    ui_event repeated = input_repeat(&a->input, a->clock.time_s);
    if (repeated.kind != UI_NOTHING)
        apply(a, draw_screens(a, repeated));
}

static void set_input_modes(app *a)
{
    const ui_state *ui = &a->screens.ui;
    float units = a->display.canvas.scale / a->display.window.density;
    SDL_Rect caret = {(int)(ui->caret.x * units), (int)(ui->caret.y * units), 1,
                      (int)(ui->caret.h * units)};
    input_context context = input_context_of(a);
    window_set_input_modes(&a->display.window, input_is_looking(&a->input, &context),
                           ui->typing ? &caret : NULL);
}

/* The frame */

static void update_controller(app *a, double elapsed_s)
{
    const app_window *window = &a->display.window;
    controller *c = a->state->controller;
    if (!c)
        return;
    controller_update(c, a->clock.now_ns, a->state->phase == FLOW_IN_ROOM ? elapsed_s : 0,
                      (float)window->width_px / (float)window->height_px);
    if (!a->speaker)
        return;
    synth *out = speaker_lock(a->speaker);
    out->volume = settings_of(a)->muted ? 0 : settings_of(a)->volume;
    controller_play_sounds(c, out);
    speaker_unlock(a->speaker);
}

/* This waits for something to show, so that a failed start prints its one line and no other. */
static void settle(app *a)
{
    error_info error;
    a->settled = true;
    a->speaker = speaker_open(&error);
    if (!a->speaker)
        warn(a, TEXT_NO_SOUND, &error);
    if (!a->display.has_chinese_font)
        warn(a, TEXT_NO_CHINESE_FONT,
             &(error_info){"no Chinese font is installed. Debian's fonts-wqy-microhei is one"});
}

static void update(app *a)
{
    input_context context = input_context_of(a);
    if (a->state->phase == FLOW_IN_ROOM)
        controller_steer(a->state->controller, input_steering(&a->input, &context),
                         min_f((float)a->clock.elapsed_s, STEP_S_MAX));
    update_controller(a, a->clock.elapsed_s);
    flow_update(a->flow, a->clock.now_ns);
    room_search_update(&a->search, a->clock.time_s);
    sentence news;
    if (keepsakes_poll(a->files, &a->display, spoken(a), &news))
        toasts_add(&a->toasts, news.text, a->clock.time_s);
    if (a->state->phase == FLOW_IN_ROOM && a->clock.shown_s > CONTROLS_LEARNT_S &&
        !settings_of(a)->controls_seen)
        note_controls_seen(a);
    apply(a, NO_ACTION);
    if (!a->settled && !a->quitting && a->state->phase != FLOW_CONNECTING)
        settle(a);
}

static void take_screenshot(app *a)
{
    error_info error;
    byte_buffer file = {0};
    rgb_picture picture = display_read(&a->display);
    if (!picture_encode_png(&picture, &file, &error) ||
        !file_write(a->options.screenshot, file.data, file.size, FILE_SHARED, &error))
        a->exit_status = error_report(&error);
    else if (a->clock.timed_s >= 1)
        log_info("drew %.1f frames a second", a->clock.timed_frames / a->clock.timed_s);
    bytes_free(&file);
    bytes_free(&picture.pixels);
    a->quitting = true;
}

/* False if there is nothing to swap. `slow` is set when a level has just been uploaded. */
static bool draw(app *a, bool *slow)
{
    const app_options *options = &a->options;
    /* Only a drag of the timeline or a slider acts with no event. */
    if (apply(a, draw_screens(a, (ui_event){UI_NOTHING})))
        draw_screens(a, (ui_event){UI_NOTHING});
    set_input_modes(a);
    bool due = options->screenshot && a->settled && a->state->phase != FLOW_CONNECTING &&
               a->clock.shown_s >= options->screenshot_after_s;
    if (!due && window_is_hidden(&a->display.window))
        return false;
    room_scene scene = current_scene(a);
    *slow = display_draw_scene(
        &a->display, &scene,
        (scene_style){a->clock.time_s, a->show_collision, options->screenshot != NULL});
    if (!(due && options->no_interface))
        display_draw_canvas(&a->display);
    if (due)
        take_screenshot(a);
    return true;
}

bool app_frame(app *a)
{
    /* Each of these three can wait: for the display, or on Windows for a drag of the window. */
    flow_lend_session(a->flow);
    if (a->drawn)
        SDL_GL_SwapWindow(a->display.window.handle);
    frame_clock_rest(&a->clock, window_frame_s(&a->display.window));
    SDL_PumpEvents();
    bool picture_is_stale = flow_take_session_back(a->flow);

    /* A level's first frame takes a while, which a recording should not play through unseen. */
    if (a->was_slow)
        frame_clock_forget(&a->clock);
    frame_clock_advance(&a->clock, a->settled);
    window_measure(&a->display.window);
    if (picture_is_stale)
        update_controller(a, 0);
    handle_events(a);
    update(a);
    a->was_slow = false;
    a->drawn = !a->quitting && draw(a, &a->was_slow);
    return !a->quitting;
}

/* A mistake in the command line is reported before any window opens. */
static bool check_destination(const app_options *options, playback **opened, error_info *error)
{
    invite parsed;
    if (options->recording)
        *opened = open_recording(options->recording, error);
    if (options->stay || !system_shows_errors())
        return true;
    return options->recording ? *opened != NULL
                              : !options->address || invite_parse(options->address, &parsed, error);
}

static void begin(app *a, playback *opened, const error_info *unopened)
{
    const app_options *options = &a->options;
    if (opened) {
        playback_seek(opened, options->seek_s);
        playback_set_paused(opened, options->paused || playback_paused(opened));
        watch(a, opened);
    } else if (options->recording) {
        flow_fail(a->flow, TEXT_FAILURE_RECORDING, unopened);
    } else if (options->address) {
        join_screen_set_address(&a->screens.join, options->address);
        set_out(a, options->address, EVENING_ANY);
    } else if (options->host) {
        host(a);
    }
}

app *app_create(const app_options *options, error_info *error)
{
    app *a = memory_zeroed(1, sizeof *a);
    playback *opened = NULL;
    a->options = *options;
    if (!(sodium_init() >= 0 || error_set(error, "cannot start libsodium")) ||
        !check_destination(options, &opened, error) ||
        !display_open(&a->display, options->width, options->height, options->screenshot, error)) {
        playback_close(opened);
        app_destroy(a);
        return NULL;
    }
    error_info problem;
    a->clock = frame_clock_start();
    a->preferences = preferences_load(&a->options, &problem);
    a->flow = flow_create(&a->options, settings_of(a), menu);
    a->state = flow_get_state(a->flow);
    a->files = saved_files_create();
    a->show_controls = !settings_of(a)->controls_seen;
    a->screens.ui.canvas = &a->display.canvas;
    ui_reset(&a->screens.ui);
    join_screen_init(&a->screens.join, preferences_name(a->preferences));
    follow_preferences(a);
    if (problem.message[0]) {
        log_warning("%s. Until that is mended, the defaults apply and nothing is saved",
                    problem.message);
        toast(a, TEXT_SETTINGS_UNREADABLE, problem.message);
    }
    begin(a, opened, error);
    return a;
}

int app_destroy(app *a)
{
    if (a->preferences)
        save_settings(a);
    speaker_close(a->speaker);
    screens_free(&a->screens);
    /* The window goes first, since a hosted room may take seconds to finish its recording. */
    display_close(&a->display);
    flow_destroy(a->flow);
    saved_files_destroy(a->files);
    room_search_stop(&a->search);
    file_picker_free(&a->picker);
    preferences_destroy(a->preferences);
    int status = a->exit_status;
    free(a);
    return status;
}

const screens *app_screens(const app *a)
{
    return &a->screens;
}

const flow_state *app_flow(const app *a)
{
    return a->state;
}
