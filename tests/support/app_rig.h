/* The whole window client, off screen, in a home of its own, with SDL's events pushed into it. It
 * is a header because the support library does not link the client. */
#pragma once

#include "tests/support/test.h"

#include "client/app/app.h"
#include "common/platform/clock.h"
#include "tests/support/scratch_folder.h"

#define RIG_PATIENCE_NS (60 * SECOND_NS)
#define PAD(name) SDL_CONTROLLER_BUTTON_##name
#define KEY(name) SDL_SCANCODE_##name

/* One to a program, as SDL's queue of events is. */
static struct {
    app *app;
    SDL_Joystick *gamepad;
    scratch_folder home;
    char settings_path[PATH_BYTES];
} rig;

#define run_until(condition)                                                 \
    for (uint64_t end_ns_ = clock_now_ns() + RIG_PATIENCE_NS; !(condition);) \
    check(app_frame(rig.app) && clock_now_ns() < end_ns_, "never: %s", #condition)

static inline void rig_start_window(void)
{
    error_info error;
    rig.app = app_create(
        &(app_options){
            .settings_path = rig.settings_path, .width = 270, .height = 186, .stay = true},
        &error);
    check(rig.app, "%s", error.message);
    /* Otherwise a room hosted here would be open to the network. */
    assert_string_equal(app_screen_data(rig.app).settings->host_bind, "127.0.0.1");
    rig.gamepad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(rig.gamepad);
    SDL_JoystickSetVirtualAxis(rig.gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    SDL_JoystickSetVirtualAxis(rig.gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    app_frame(rig.app);
}

static inline const char *rig_write(const char *name, const char *text)
{
    return scratch_write(&rig.home, name, text, strlen(text));
}

static inline int rig_open(void **state)
{
    (void)state;
    scratch_open(&rig.home);
    const char *const variables[][2] = {
        {"XDG_CONFIG_HOME", rig.home.folder},
        {"XDG_DATA_HOME", rig.home.folder},
        {"XDG_CACHE_HOME", rig.home.folder},
        {"SDL_VIDEODRIVER", "offscreen"},
        {"SDL_AUDIODRIVER", "dummy"},
        {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"},
        {"PATH", BIN_DIR},
        {"LANGUAGE", "en"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
    };
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        setenv(variables[i][0], variables[i][1], true);
    unsetenv("MOONROOM_PASSWORD");
    snprintf(rig.settings_path, PATH_BYTES, "%s",
             rig_write("client.json", "{\"host_bind\": \"127.0.0.1\", \"host_port\": 0}"));
    rig_start_window();
    return 0;
}

static inline int rig_close(void **state)
{
    (void)state;
    int status = app_destroy(rig.app);
    scratch_close(&rig.home);
    return status;
}

/* What is on the screen. */

static inline screen_data shown(void)
{
    return app_screen_data(rig.app);
}

static inline const flow_state *flow(void)
{
    return app_flow(rig.app);
}

static inline const ui_state *widgets(void)
{
    return &app_screens(rig.app)->ui;
}

static inline room_scene scene(void)
{
    assert_non_null(flow()->controller);
    return controller_scene(flow()->controller);
}

static inline panel_kind open_panel(void)
{
    const panel *open = shown().panel;
    return open ? open->kind : PANEL_NONE;
}

static inline bool was_told(const char *words)
{
    screen_data data = shown();
    for (uint32_t i = 0; data.hud && i < data.hud->toast_count; i++)
        if (strstr(data.hud->toasts[i].text, words))
            return true;
    return strstr(data.toasts->words[0].text, words) != NULL;
}

/* NULL unless the widget with that action is in sight. */
static inline const ui_stop *find_widget(ui_action action)
{
    for (const ui_stop *stop = widgets()->stops; stop < widgets()->stops + widgets()->stop_count;
         stop++)
        if (stop->id == ui_action_id(action) && stop->visible)
            return stop;
    return NULL;
}

/* Each of these runs a frame or more. */

static inline void queue_event(SDL_Event event)
{
    assert_int_equal(SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0), 1);
}

static inline void send_event(SDL_Event event)
{
    queue_event(event);
    assert_true(app_frame(rig.app));
}

static inline SDL_Event key_event(SDL_Scancode key, bool down)
{
    return (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down,
                               .keysym = {key, SDL_GetKeyFromScancode(key)}}};
}

static inline void set_key(SDL_Scancode key, bool down)
{
    send_event(key_event(key, down));
}

static inline void tap_key(SDL_Scancode key)
{
    queue_event(key_event(key, true));
    set_key(key, false);
}

static inline void type_text(Uint32 type, const char *text)
{
    SDL_Event event = {.type = type};
    snprintf(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, sizeof event.text.text,
             "%s", text);
    send_event(event);
}

static inline void set_mouse_button(Uint8 button, bool down, int x, int y)
{
    send_event((SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                      .button = button, .state = down, .x = x, .y = y}});
}

static inline void click_at(float x, float y)
{
    float scale = widgets()->canvas->scale;
    for (int down = 1; down >= 0; down--)
        set_mouse_button(SDL_BUTTON_LEFT, down, (int)(x * scale), (int)(y * scale));
}

/* It scrolls down until that widget is in sight. */
static inline void click(ui_action action)
{
    for (int steps = 0; !find_widget(action); steps++) {
        check(steps < 200, "no widget has the action %s", action_name(action).text);
        tap_key(KEY(PAGEDOWN));
    }
    rect place = find_widget(action)->place;
    click_at(place.x + place.w / 2, place.y + place.h / 2);
}

static inline void move_mouse(int counts)
{
    send_event((SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = counts}});
}

static inline void drop_file(const char *path)
{
    send_event((SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
} /* NOLINT(clang-analyzer-unix.Malloc): the client frees the path, as it would SDL's own */

static inline void tap_button(SDL_GameControllerButton button)
{
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(rig.gamepad, button, (Uint8)down);
        assert_true(app_frame(rig.app));
    }
}

/* A trigger at rest is -1. */
static inline void set_axis(SDL_GameControllerAxis axis, float value)
{
    SDL_JoystickSetVirtualAxis(rig.gamepad, axis, (Sint16)(value * INT16_MAX));
    assert_true(app_frame(rig.app));
}
