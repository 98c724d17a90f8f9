#include "client/app/dispatcher.h"

#include "client/app/files/window_memory.h"
#include "client/app/keepsakes.h"
#include "client/app/preferences.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"

#include <sodium.h>

#define CONTROLS_LEARNT_S 90.0

static const shell_entry menu[] = {
    {TEXT_SETTINGS, WINDOW_SETTINGS},
    {TEXT_CONTROL_HELP, WINDOW_HELP},
    {TEXT_SAVED_FILES, WINDOW_SHOW_SAVED},
    {TEXT_CONTROL_NETWORK, WINDOW_NETWORK},
    {TEXT_CONTROL_COLLISION, WINDOW_COLLISION},
    {TEXT_QUIT, WINDOW_QUIT},
    {TEXT_COUNT},
};

struct dispatcher {
    const app_options *options;
    display *display;
    screens *screens;
    const frame_clock *clock;
    dispatcher_status status;

    preferences *preferences;
    connection_flow *flow;
    const flow_state *state; /* the flow's */
    toast_list toasts;
    room_search search;
    file_picker picker;
    saved_files *files;

    bool has_dialog;
    screen_kind dialog; /* over whatever the flow shows */
    flow_phase phase;   /* as last noticed */
    bool show_controls, show_statistics;
    bool quit_on_leave; /* the host is being asked whether to close the room */
};

static const client_settings *settings_of(const dispatcher *d)
{
    return preferences_settings(d->preferences);
}

static language spoken(const dispatcher *d)
{
    return d->display->has_chinese_font ? preferences_language(d->preferences) : LANGUAGE_ENGLISH;
}

/* `detail`, which is in English, fills the phrase's blank if it has one. */
static void toast(dispatcher *d, phrase what, const char *detail)
{
    toasts_add(&d->toasts,
               phrase_fill(spoken(d), (int)what, translated(spoken(d), detail).text).text,
               d->clock->time_s);
}

void dispatcher_warn(dispatcher *d, phrase what, const error_info *error)
{
    log_warning("%s", error->message);
    toast(d, what, error->message);
}

static screen_kind current_screen(const dispatcher *d)
{
    static const screen_kind by_phase[] = {SCREEN_JOIN, SCREEN_CONNECTING, SCREEN_ROOM,
                                           SCREEN_FAILURE};
    return d->has_dialog ? d->dialog : by_phase[d->state->phase];
}

static panel_kind current_panel(const dispatcher *d)
{
    return current_screen(d) == SCREEN_ROOM ? controller_open_panel(d->state->controller)
                                            : PANEL_NONE;
}

room_scene dispatcher_scene(const dispatcher *d)
{
    return d->state->phase == FLOW_IN_ROOM ? controller_scene(d->state->controller)
                                           : (room_scene){0};
}

static void open_dialog(dispatcher *d, screen_kind dialog)
{
    d->has_dialog = true;
    d->dialog = dialog;
}

static void tell_controller(dispatcher *d, ui_action action)
{
    if (d->state->controller)
        controller_apply(d->state->controller, action);
}

/* Settings */

static void follow_preferences(dispatcher *d)
{
    flow_set_language(d->flow, spoken(d));
    window_set_fullscreen(&d->display->window, preferences_fullscreen(d->preferences));
}

static void change_settings(dispatcher *d, const client_settings *edited)
{
    preferences_change(d->preferences, edited);
    follow_preferences(d);
}

static void save_settings(dispatcher *d)
{
    error_info error;
    if (!preferences_save(d->preferences, &error))
        dispatcher_warn(d, TEXT_SETTINGS_UNSAVED, &error);
}

static void note_controls_seen(dispatcher *d)
{
    client_settings edited = *settings_of(d);
    edited.controls_seen = true;
    change_settings(d, &edited);
}

static void toggle_mute(dispatcher *d)
{
    client_settings edited = *settings_of(d);
    edited.muted ^= true;
    change_settings(d, &edited);
    toast(d, edited.muted ? TEXT_SOUND_OFF : TEXT_SOUND_ON, "");
}

/* Into and out of rooms */

/* With no `address`, it hosts that `evening`. */
static void set_out(dispatcher *d, const char *address, evening_choice evening)
{
    const char *name = d->screens->join.name.text;
    char password[SECRET_BYTES];
    join_screen_take_password(&d->screens->join, password);
    preferences_set_name(d->preferences, name);
    if (address)
        flow_join(d->flow, address, name, password);
    else
        flow_host(d->flow, evening, name, password);
    sodium_memzero(password, sizeof password);
    d->has_dialog = false;
}

static void host(dispatcher *d)
{
    if (d->state->last_evening->cut_short)
        open_dialog(d, SCREEN_RESUME);
    else
        set_out(d, NULL, EVENING_ANY);
}

static void watch(dispatcher *d, playback *opened)
{
    flow_watch(d->flow, opened);
    if (playback_problem(opened)) {
        log_warning("%s", playback_problem(opened));
        toast(d, TEXT_RECORDING_PARTIAL, playback_problem(opened));
    }
}

void dispatcher_open_file(dispatcher *d, const char *path)
{
    error_info error;
    bool recording = text_ends_with_nocase(path, ".mrec"),
         in_room = d->state->phase == FLOW_IN_ROOM;
    playback *opened = recording && !d->state->hosting
                           ? playback_open(file_source_open(path, &error), &error)
                           : NULL;
    d->has_dialog = false;
    if (opened)
        watch(d, opened);
    else if (recording && d->state->hosting)
        toast(d, TEXT_DROP_WHILE_HOSTING, "");
    else if (recording && in_room)
        toast(d, TEXT_RECORDING_REFUSED, error.message);
    else if (recording)
        flow_fail(d->flow, TEXT_FAILURE_RECORDING, &error);
    else if (in_room && d->state->session)
        controller_upload_path(d->state->controller, path);
    else
        toast(d, TEXT_DROP_NEEDS_ADMIN, "");
    dispatcher_apply(d, NO_ACTION);
}

static void open_picked(dispatcher *d, const char *name, bool folder)
{
    char path[PATH_BYTES];
    error_info error;
    if (!path_join(path, d->picker.folder, name))
        return;
    if (!folder)
        dispatcher_open_file(d, path);
    else if (file_picker_enter(&d->picker, path, &error))
        ui_reset(&d->screens->ui);
    else
        toast(d, TEXT_REQUEST_FAILED, error.message);
}

static void pick_file(dispatcher *d, file_purpose purpose)
{
    file_picker_open(&d->picker, purpose);
    open_dialog(d, SCREEN_FILES);
}

/* The controller asks a host first. A second try, while it asks, is taken as yes. */
static void quit(dispatcher *d)
{
    if (d->state->hosting && d->state->phase == FLOW_IN_ROOM && !d->quit_on_leave) {
        d->has_dialog = false;
        d->quit_on_leave = true;
        tell_controller(d, (ui_action){DO_LEAVE});
    } else {
        d->status.quitting = true;
    }
}

static void remember_room(dispatcher *d)
{
    invite room;
    room_search_stop(&d->search);
    if (!flow_joined_room(d->flow, &room))
        return;
    client_settings edited = *settings_of(d);
    client_settings_remember_room(&edited, &room, session_get_status(d->state->session)->room_name);
    change_settings(d, &edited);
    /* An organiser's link would otherwise be on view after leaving. */
    join_screen_set_address(&d->screens->join, edited.recent[0].address);
}

/* Whoever typed a command looks for the answer in the terminal, but a password can be asked for. */
static void report_failure(dispatcher *d)
{
    int status = error_report(&d->state->error);
    bool unseen = d->options->screenshot || (d->display->window.offscreen && !d->options->stay);
    bool asked_in_terminal = !d->status.settled && !d->options->stay && system_shows_errors();
    if (unseen || (asked_in_terminal && d->state->failure != TEXT_FAILURE_PASSWORD_NEEDED)) {
        d->status.quitting = true;
        d->status.exit_status = status;
    }
}

/* Actions */

/* What is drawn over the room, which the menu would hide. */
static void toggle_overlay(dispatcher *d, bool *shown)
{
    *shown ^= true;
    tell_controller(d, (ui_action){DO_CLOSE});
}

static void apply_own(dispatcher *d, ui_action action)
{
    error_info error;
    switch ((window_action)action.index) {
    case WINDOW_JOIN:
        if (action.text[0])
            set_out(d, action.text, EVENING_ANY);
        else
            toast(d, TEXT_ADDRESS_MISSING, "");
        break;
    case WINDOW_HOST:
        host(d);
        break;
    case WINDOW_HOST_NEW:
    case WINDOW_HOST_LAST:
        set_out(d, NULL, action.index == WINDOW_HOST_NEW ? EVENING_NEW : EVENING_LAST);
        break;
    case WINDOW_SEARCH:
        if (!room_search_start(&d->search, d->clock->time_s, &error))
            toast(d, TEXT_SEARCH_FAILED, error.message);
        break;
    case WINDOW_RETRY:
        flow_retry(d->flow);
        break;
    case WINDOW_LEAVE:
        flow_leave(d->flow);
        d->status.quitting |= d->quit_on_leave;
        break;
    case WINDOW_QUIT:
        quit(d);
        break;
    case WINDOW_SETTINGS:
        open_dialog(d, SCREEN_SETTINGS);
        break;
    case WINDOW_CHANGE_SETTINGS:
        change_settings(d, &d->screens->settings.edited);
        break;
    case WINDOW_PICK_RECORDING:
        pick_file(d, PICK_RECORDING);
        break;
    case WINDOW_OPEN_FOLDER:
    case WINDOW_OPEN_FILE:
        open_picked(d, action.text, action.index == WINDOW_OPEN_FOLDER);
        break;
    case WINDOW_SHOW_SAVED:
        if (!keepsakes_show_folder(&error))
            toast(d, TEXT_REQUEST_FAILED, error.message);
        break;
    case WINDOW_HELP:
        toggle_overlay(d, &d->show_controls);
        note_controls_seen(d);
        break;
    case WINDOW_NETWORK:
    case WINDOW_COLLISION:
        toggle_overlay(d, action.index == WINDOW_NETWORK ? &d->show_statistics
                                                         : &d->status.show_collision);
        break;
    case WINDOW_MUTE:
        toggle_mute(d);
        break;
    case WINDOW_FULLSCREEN:
        preferences_toggle_fullscreen(d->preferences);
        follow_preferences(d);
        break;
    }
}

static void serve_requests(dispatcher *d)
{
    shell_request request;
    while (d->state->controller && controller_next_request(d->state->controller, &request)) {
        if (keepsakes_take_request(d->files, d->display, d->state->controller, spoken(d), &request))
            continue;
        if (request.kind == SHELL_COPY && SDL_SetClipboardText(request.text) != 0)
            toast(d, TEXT_REQUEST_FAILED, SDL_GetError());
        else if (request.kind == SHELL_REMEMBER)
            window_memory_write(CONTROLLER_MEMORY, request.text);
        else if (request.kind == SHELL_CHOOSE_LEVEL)
            pick_file(d, PICK_LEVEL);
        else if (request.kind == SHELL_OPEN_PORT)
            flow_set_open_port(d->flow, request.number);
        else if (request.kind == SHELL_LEAVE)
            apply_own(d, ask_window(WINDOW_LEAVE));
    }
}

/* Between tabs, the focus stays where it is. */
static void notice_changes(dispatcher *d, bool same_dialog)
{
    flow_phase phase = d->state->phase;
    if (phase != d->phase && phase == FLOW_IN_ROOM)
        remember_room(d);
    if (phase != d->phase && phase == FLOW_FAILED)
        report_failure(d);
    d->has_dialog &= phase == d->phase;
    d->phase = phase;
    if (current_screen(d) == d->status.screen && current_panel(d) == d->status.panel)
        return;
    d->status.screen = current_screen(d);
    d->status.panel = current_panel(d);
    d->quit_on_leave &= d->status.panel == PANEL_CONFIRM;
    if (!same_dialog)
        ui_reset(&d->screens->ui);
    d->status.changes++;
    d->screens->settings.rebinding = false;
    tell_controller(d, (ui_action){DO_WIND_UP, .number = 0});
    save_settings(d);
}

void dispatcher_apply(dispatcher *d, ui_action action)
{
    if (action.kind == DO_SHELL)
        apply_own(d, action);
    else if (action.kind == DO_BACK && d->has_dialog)
        d->has_dialog = false;
    else if (action.kind != DO_NOTHING)
        tell_controller(d, action);
    /* With a keyboard, a line of chat is an aside from walking. */
    if (action.kind == DO_CHAT)
        tell_controller(d, (ui_action){DO_CLOSE});
    serve_requests(d);
    notice_changes(d, action.kind == DO_TAB);
}

static statistics measure(const dispatcher *d, const room_scene *scene)
{
    const view_snapshot *poses = scene->picture->poses;
    bool following = scene->followed < poses->slot_count;
    return (statistics){true,
                        d->clock->frame_s,
                        display_triangles(d->display),
                        following ? poses->players[scene->followed].feet : scene->view.eye,
                        d->state->session != NULL,
                        d->state->session ? session_statistics(d->state->session)
                                          : (session_stats){0}};
}

screen_data dispatcher_screen_data(dispatcher *d)
{
    const flow_state *state = d->state;
    room_scene scene = dispatcher_scene(d);
    screen_data data = {
        .screen = current_screen(d),
        .spoken = spoken(d),
        .settings = settings_of(d),
        .has_chinese_font = d->display->has_chinese_font,
        .toasts = &d->toasts,
        .search = &d->search,
        .picker = &d->picker,
        .last_evening = state->last_evening,
        .failure = state->failure,
        .failure_detail = state->error.message,
        .can_retry = state->can_retry,
        .hosting = state->hosting,
        .over_room = scene.picture != NULL,
        .role = state->role,
        .describer = state->controller,
        .show_controls = d->show_controls,
    };
    if (state->controller) {
        data.hud = controller_hud(state->controller);
        data.tags = controller_tags(state->controller);
        data.panel = data.screen == SCREEN_ROOM ? controller_panel(state->controller) : NULL;
    }
    if (state->playback)
        data.marks = playback_marks(state->playback, &data.mark_count);
    if (d->show_statistics && scene.picture)
        data.statistics = measure(d, &scene);
    return data;
}

void dispatcher_update(dispatcher *d)
{
    sentence news;
    flow_update(d->flow, d->clock->now_ns);
    room_search_update(&d->search, d->clock->time_s);
    if (keepsakes_poll(d->files, d->display, spoken(d), &news))
        toasts_add(&d->toasts, news.text, d->clock->time_s);
    if (d->state->phase == FLOW_IN_ROOM && d->clock->shown_s > CONTROLS_LEARNT_S &&
        !settings_of(d)->controls_seen)
        note_controls_seen(d);
    dispatcher_apply(d, NO_ACTION);
    d->status.settled |= !d->status.quitting && d->state->phase != FLOW_CONNECTING;
}

void dispatcher_begin(dispatcher *d, playback *opened, const error_info *unopened)
{
    const app_options *options = d->options;
    if (opened) {
        playback_seek(opened, options->seek_s);
        playback_set_paused(opened, options->paused || playback_paused(opened));
        watch(d, opened);
    } else if (options->recording) {
        flow_fail(d->flow, TEXT_FAILURE_RECORDING, unopened);
    } else if (options->address) {
        join_screen_set_address(&d->screens->join, options->address);
        set_out(d, options->address, EVENING_ANY);
    } else if (options->host) {
        host(d);
    }
    dispatcher_apply(d, NO_ACTION);
}

dispatcher *dispatcher_create(const app_options *options, display *shown_on, screens *all,
                              const frame_clock *clock)
{
    error_info problem;
    dispatcher *d = memory_zeroed(1, sizeof *d);
    *d = (dispatcher){options, shown_on, all, clock};
    d->preferences = preferences_load(options, &problem);
    d->status.settings = settings_of(d);
    d->flow = d->status.flow = flow_create(options, settings_of(d), menu);
    d->state = flow_get_state(d->flow);
    d->files = saved_files_create();
    d->show_controls = !settings_of(d)->controls_seen;
    join_screen_init(&all->join, preferences_name(d->preferences));
    follow_preferences(d);
    if (problem.message[0]) {
        log_warning("%s. Until that is mended, the defaults apply and nothing is saved",
                    problem.message);
        toast(d, TEXT_SETTINGS_UNREADABLE, problem.message);
    }
    return d;
}

void dispatcher_destroy(dispatcher *d)
{
    if (!d)
        return;
    save_settings(d);
    flow_destroy(d->flow);
    saved_files_destroy(d->files);
    room_search_stop(&d->search);
    file_picker_free(&d->picker);
    preferences_destroy(d->preferences);
    free(d);
}

const dispatcher_status *dispatcher_get_status(const dispatcher *d)
{
    return &d->status;
}
