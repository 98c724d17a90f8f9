/* The whole window client, off screen, in a home of its own, with SDL's events pushed into it. It
 * is a header because the support library does not link the client. */
#pragma once

#include "tests/support/test.h"

#include "client/app/app.h"

#include <ftw.h>

#define RIG_PATIENCE_S 60

typedef struct {
    app_state *app;
    SDL_Joystick *gamepad;
    char home[64], settings_path[PATH_BYTES];
} app_rig;

#define APP_TEST(name)                                     \
    static void name##_body(app_rig *rig, app_state *app); \
    static void name(void **state)                         \
    {                                                      \
        app_rig *rig = *state;                             \
        name##_body(rig, rig->app);                        \
    }                                                      \
    static void name##_body(__attribute__((unused)) app_rig *rig, app_state *app)

#define run_until(app, condition)                                       \
    for (double end_s_ = (app)->time_s + RIG_PATIENCE_S; !(condition);) \
    check(app_frame(app) && (app)->time_s < end_s_, "never: %s", #condition)

static inline void rig_write(const app_rig *rig, const char *name, const char *text,
                             char path[PATH_BYTES])
{
    error_info error;
    assert_true(path_join(path, rig->home, name));
    assert_true(file_write(path, text, strlen(text), FILE_PRIVATE, &error));
}

static inline int rig_open(void **state)
{
    app_rig *rig = *state = calloc(1, sizeof *rig);
    snprintf(rig->home, sizeof rig->home, "/tmp/moonroom-test-XXXXXX");
    assert_non_null(mkdtemp(rig->home));
    const char *const variables[][2] = {
        {"XDG_CONFIG_HOME", rig->home},
        {"XDG_DATA_HOME", rig->home},
        {"XDG_CACHE_HOME", rig->home},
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
    rig_write(rig, "client.json", "{\"host_bind\": \"127.0.0.1\", \"host_port\": 0}",
              rig->settings_path);

    error_info error;
    app_options options = {.settings_path = rig->settings_path, .width = 270, .height = 186};
    rig->app = app_create(&options, &error);
    check(rig->app, "%s", error.message);
    /* Otherwise a room hosted here would be open to the network. */
    assert_string_equal(rig->app->settings.host_bind, "127.0.0.1");
    rig->gamepad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(rig->gamepad);
    SDL_JoystickSetVirtualAxis(rig->gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    SDL_JoystickSetVirtualAxis(rig->gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    app_frame(rig->app);
    return 0;
}

static inline int rig_remove(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static inline int rig_close(void **state)
{
    app_rig *rig = *state;
    int status = app_destroy(rig->app);
    nftw(rig->home, rig_remove, 8, FTW_DEPTH | FTW_PHYS);
    free(rig);
    return status;
}

/* Each of these runs a frame. */

static inline void send_event(app_state *app, SDL_Event event)
{
    assert_int_equal(SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0), 1);
    assert_true(app_frame(app));
}

static inline void set_key(app_state *app, SDL_Scancode key, bool down)
{
    send_event(app, (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down,
                                        .keysym = {key, SDL_GetKeyFromScancode(key)}}});
}

static inline void tap_key(app_state *app, SDL_Scancode key)
{
    set_key(app, key, true);
    set_key(app, key, false);
}

static inline void type_text(app_state *app, Uint32 type, const char *text)
{
    SDL_Event event = {.type = type};
    snprintf(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, sizeof event.text.text,
             "%s", text);
    send_event(app, event);
}

static inline void set_mouse_button(app_state *app, Uint8 button, bool down, int x, int y)
{
    send_event(app, (SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                           .button = button, .state = down, .x = x, .y = y}});
}

static inline void move_mouse(app_state *app, int counts)
{
    send_event(app, (SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = counts}});
}

static inline void drop_file(app_state *app, const char *path)
{
    send_event(app, (SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
} /* NOLINT(clang-analyzer-unix.Malloc): the client frees the path, as it would SDL's own */

static inline void tap_button(app_rig *rig, SDL_GameControllerButton button)
{
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(rig->gamepad, button, (Uint8)down);
        assert_true(app_frame(rig->app));
    }
}

/* A trigger at rest is -1. */
static inline void set_axis(app_rig *rig, SDL_GameControllerAxis axis, float value)
{
    SDL_JoystickSetVirtualAxis(rig->gamepad, axis, (Sint16)(value * INT16_MAX));
    assert_true(app_frame(rig->app));
}
