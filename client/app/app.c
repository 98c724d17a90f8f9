#include "client/app/app.h"

#include "client/app/dispatcher.h"
#include "client/app/input/control_actions.h"
#include "client/app/input/input.h"
#include "client/app/speaker.h"
#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"

#include <sodium.h>

#define STEP_S_MAX 0.25f /* a longer frame is a stall, which the camera does not make up for */

struct app {
    app_options options;
    display display;
    speaker *speaker; /* NULL with no sound device */
    frame_clock clock;
    input_state input;
    screens screens;
    dispatcher *dispatcher;
    const dispatcher_status *status; /* the dispatcher's */
    const flow_state *state;         /* its flow's */
    uint32_t changes_seen;
    bool drawn, was_slow;  /* the last frame */
    bool picture_is_stale; /* the session has moved on since the controller last looked */
    bool quitting;
    int exit_status;
};

screen_data app_screen_data(app *a)
{
    screen_data data = dispatcher_screen_data(a->dispatcher);
    data.has_sound = a->speaker != NULL;
    data.gamepad = a->input.controls.gamepad_last;
    return data;
}

/* True if another screen or panel has come up since the last call. */
static bool apply(app *a, ui_action action)
{
    dispatcher_apply(a->dispatcher, action);
    bool changed = a->status->changes != a->changes_seen;
    a->changes_seen = a->status->changes;
    if (changed)
        input_release_all(&a->input);
    return changed;
}

static ui_action draw_screens(app *a, ui_event event)
{
    const app_window *window = &a->display.window;
    canvas_begin(&a->display.canvas, window->width_px, window->height_px,
                 window_scale(window, a->status->settings->interface_scale));
    a->screens.ui.time_s = a->clock.time_s;
    screen_data data = app_screen_data(a);
    return screens_pass(&a->screens, &data, event);
}

static input_context input_context_of(const app *a)
{
    bool playing = a->status->screen == SCREEN_ROOM && a->status->panel == PANEL_NONE;
    bool projector = playing && controller_hud(a->state->controller)->projector;
    return (input_context){.playing = playing,
                           .typing = a->screens.ui.typing,
                           .pointer_needed = a->state->playback || projector,
                           .pointer_busy = a->screens.ui.held != UI_NO_ID,
                           .role = a->state->role,
                           .look_mode = a->status->settings->camera.look_mode,
                           .bound = &a->status->settings->bindings};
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
    if (a->screens.settings.rebinding)
        return settings_screen_rebind(&a->screens.settings, report->edge);
    bool pressed = report->edge.down && !report->edge.repeat && !a->screens.ui.typing;
    if (pressed && control_closes(report->which, report->for_ui.kind, a->status->panel))
        return (ui_action){DO_BACK};
    return report->for_ui.kind != UI_NOTHING ? draw_screens(a, report->for_ui) : NO_ACTION;
}

static void handle_window_event(app *a, const SDL_Event *event)
{
    Uint8 change = event->type == SDL_WINDOWEVENT ? event->window.event : SDL_WINDOWEVENT_NONE;
    a->quitting |= event->type == SDL_QUIT;
    if (change == SDL_WINDOWEVENT_CLOSE)
        apply(a, ask_window(WINDOW_QUIT));
    if (change == SDL_WINDOWEVENT_FOCUS_LOST)
        apply(a, (ui_action){DO_WIND_UP, .number = 0});
    if (event->type == SDL_DROPFILE)
        dispatcher_open_file(a->dispatcher, event->drop.file);
}

static void handle_event(app *a, const SDL_Event *event)
{
    handle_window_event(a, event);
    input_context context = input_context_of(a);
    input_report report = input_read(&a->input, &context, event);
    if (report.pointed) {
        float points = a->display.window.density /
                       window_scale(&a->display.window, a->status->settings->interface_scale);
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
    out->volume = a->status->settings->muted ? 0 : a->status->settings->volume;
    controller_play_sounds(c, out);
    speaker_unlock(a->speaker);
}

/* This waits for something to show, so that a failed start prints its one line and no other. */
static void settle(app *a)
{
    error_info error;
    a->speaker = speaker_open(&error);
    if (!a->speaker)
        dispatcher_warn(a->dispatcher, TEXT_NO_SOUND, &error);
    if (!a->display.has_chinese_font)
        dispatcher_warn(
            a->dispatcher, TEXT_NO_CHINESE_FONT,
            &(error_info){"no Chinese font is installed. Debian's fonts-wqy-microhei is one"});
}

static void update(app *a)
{
    input_context context = input_context_of(a);
    if (a->state->phase == FLOW_IN_ROOM)
        controller_steer(a->state->controller, input_steering(&a->input, &context),
                         min_f((float)a->clock.elapsed_s, STEP_S_MAX));
    update_controller(a, a->clock.elapsed_s);
    bool was_settled = a->status->settled;
    dispatcher_update(a->dispatcher);
    if (a->status->settled && !was_settled)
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

/* False if there is nothing to swap. */
static bool draw(app *a)
{
    const app_options *options = &a->options;
    /* Only a drag of the timeline or a slider acts with no event. */
    if (apply(a, draw_screens(a, (ui_event){UI_NOTHING})))
        draw_screens(a, (ui_event){UI_NOTHING});
    set_input_modes(a);
    bool due = options->screenshot && a->status->settled && a->state->phase != FLOW_CONNECTING &&
               a->clock.shown_s >= options->screenshot_after_s;
    if (!due && window_is_hidden(&a->display.window))
        return false;
    room_scene scene = dispatcher_scene(a->dispatcher);
    /* The backdrop needs no session, and its first frame is slow enough to fail a handshake. */
    if (!scene.picture)
        flow_lend_session(a->status->flow);
    a->was_slow = display_draw_scene(
        &a->display, &scene,
        (scene_style){a->clock.time_s, a->status->show_collision, options->screenshot != NULL});
    if (!(due && options->no_interface))
        display_draw_canvas(&a->display);
    a->picture_is_stale = !scene.picture && flow_take_session_back(a->status->flow);
    if (due)
        take_screenshot(a);
    return true;
}

bool app_frame(app *a)
{
    /* Each of these three can wait: for the display, or on Windows for a drag of the window. */
    flow_lend_session(a->status->flow);
    if (a->drawn)
        SDL_GL_SwapWindow(a->display.window.handle);
    frame_clock_rest(&a->clock, window_frame_s(&a->display.window));
    SDL_PumpEvents();
    a->picture_is_stale |= flow_take_session_back(a->status->flow);

    /* A level's first frame takes a while, which a recording should not play through unseen. */
    if (a->was_slow)
        frame_clock_forget(&a->clock);
    frame_clock_advance(&a->clock, a->status->settled);
    window_measure(&a->display.window);
    if (a->picture_is_stale)
        update_controller(a, 0);
    a->picture_is_stale = false;
    handle_events(a);
    update(a);
    a->quitting |= a->status->quitting;
    a->was_slow = false;
    a->drawn = !a->quitting && draw(a);
    return !a->quitting;
}

/* A mistake in the command line is reported before any window opens. */
static bool check_destination(const app_options *options, playback **opened, error_info *error)
{
    invite parsed;
    if (options->recording)
        *opened = playback_open(file_source_open(options->recording, error), error);
    if (options->stay || !system_shows_errors())
        return true;
    return options->recording ? *opened != NULL
                              : !options->address || invite_parse(options->address, &parsed, error);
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
    a->clock = frame_clock_start();
    a->screens.ui.canvas = &a->display.canvas;
    ui_reset(&a->screens.ui);
    a->dispatcher = dispatcher_create(&a->options, &a->display, &a->screens, &a->clock);
    a->status = dispatcher_get_status(a->dispatcher);
    a->state = flow_get_state(a->status->flow);
    dispatcher_begin(a->dispatcher, opened, error);
    return a;
}

int app_destroy(app *a)
{
    int status = a->status && a->status->exit_status ? a->status->exit_status : a->exit_status;
    speaker_close(a->speaker);
    /* The window goes first, since a hosted room may take seconds to finish its recording. */
    display_close(&a->display);
    dispatcher_destroy(a->dispatcher);
    screens_free(&a->screens);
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
