#include "client/app/commands.h"

#define WIND_UP_S 1.3
#define SEEK_STEP_S 5.0
#define ZOOM_NOTCHES_PER_S 8.0f

float commands_throw_strength(const app_state *app)
{
    double swing = fmod((app->time_s - app->wind_started_s) / WIND_UP_S, 2);
    return (float)(1 - fabs(1 - swing));
}

action_kind commands_game_action(const game_state *game)
{
    return game->phase == GAME_PLAYING  ? ACTION_GAME_PAUSE
           : game->phase == GAME_PAUSED ? ACTION_GAME_RESUME
                                        : ACTION_GAME_START;
}

static void press_in_window(app_state *app, control pressed)
{
    client_settings *settings = &app->settings;
    switch (pressed) {
    case CONTROL_CHAT:
        app_show(app, PAGE_CHAT);
        break;
    case CONTROL_PLAYERS:
        app_show(app, PAGE_PLAYERS);
        break;
    case CONTROL_RULES:
        app_show(app, PAGE_RULES);
        break;
    case CONTROL_HELP:
        app->show_controls ^= true;
        settings->controls_seen = true;
        app_settings_changed(app);
        break;
    case CONTROL_MUTE:
        settings->muted ^= true;
        app_settings_changed(app);
        app_toast(app, settings->muted ? SAY(SOUND_OFF) : SAY(SOUND_ON));
        break;
    case CONTROL_FULLSCREEN:
        settings->fullscreen = !app->window.fullscreen;
        app->options.has_size = false;
        app_settings_changed(app);
        break;
    case CONTROL_NETWORK:
        app->show_network ^= true;
        break;
    case CONTROL_COLLISION:
        app->show_collision ^= true;
        break;
    default:
        break;
    }
}

static void press_for_camera(app_state *app, control pressed)
{
    viewpoint *view = &app->viewpoint;
    const camera_settings *settings = &app->settings.camera;
    switch (pressed) {
    case CONTROL_SWITCH_PERSON:
        view->free = view->every_throw = false;
        camera_toggle_person(&view->camera, settings);
        break;
    case CONTROL_NEXT_CAMERA:
        viewpoint_set_style(view, settings, (view->camera.style + !view->free) % CAMERA_STYLES);
        break;
    case CONTROL_FIRST_PERSON:
    case CONTROL_THIRD_PERSON:
    case CONTROL_COMBAT:
    case CONTROL_TOP_DOWN:
        viewpoint_set_style(view, settings, (camera_style)(pressed - CONTROL_FIRST_PERSON));
        break;
    case CONTROL_LOCK_ON:
        viewpoint_toggle_lock(view, &app->visit, settings);
        break;
    case CONTROL_NEXT_PLAYER:
        viewpoint_follow_next(view, &app->visit);
        break;
    case CONTROL_FREE_CAMERA:
        view->free ^= true;
        break;
    default:
        break;
    }
}

static void press_as_player(app_state *app, control pressed)
{
    const visit *v = &app->visit;
    switch (pressed) {
    case CONTROL_JUMP:
        app->jump_wanted = true;
        break;
    case CONTROL_SIT:
        session_act(v->session,
                    visit_seat_of(v, v->picture.self) == SEAT_NONE ? ACTION_SIT : ACTION_STAND);
        break;
    case CONTROL_THROW:
        app->winding = true;
        app->wind_started_s = app->time_s;
        break;
    case CONTROL_GAME:
        session_act(v->session, commands_game_action(v->picture.game));
        break;
    case CONTROL_PUT_BACK:
        session_act(v->session, ACTION_RESPAWN);
        break;
    default:
        break;
    }
}

static void press_in_recording(app_state *app, control pressed, bool repeat)
{
    visit *v = &app->visit;
    /* Unless they fly the camera, the sideways keys seek, as in any player. */
    if (app->viewpoint.followed != SLOT_NONE &&
        (pressed == CONTROL_LEFT || pressed == CONTROL_RIGHT))
        pressed = pressed == CONTROL_LEFT ? CONTROL_SEEK_BACK : CONTROL_SEEK_ON;
    switch (pressed) {
    case CONTROL_PAUSE:
        if (!repeat)
            visit_toggle_pause(v);
        break;
    case CONTROL_SEEK_BACK:
    case CONTROL_SEEK_ON:
        visit_seek(v, playback_time_s(v->playback) +
                          (pressed == CONTROL_SEEK_ON ? SEEK_STEP_S : -SEEK_STEP_S));
        break;
    case CONTROL_STEP_BACK:
    case CONTROL_STEP_ON:
        visit_step(v, pressed == CONTROL_STEP_ON ? 1 : -1);
        break;
    case CONTROL_PREVIOUS_THROW:
    case CONTROL_NEXT_THROW:
        app->viewpoint.every_throw = true;
        visit_seek_throw(v, pressed == CONTROL_NEXT_THROW ? 1 : -1);
        break;
    case CONTROL_SLOWER:
    case CONTROL_FASTER:
        visit_change_speed(v, pressed == CONTROL_FASTER ? 1 : -1);
        break;
    default:
        break;
    }
}

void commands_press(app_state *app, control pressed, bool repeat)
{
    if (!repeat)
        press_in_window(app, pressed);
    if (!app->visit.has_picture)
        return;
    if (app->visit.playback)
        press_in_recording(app, pressed, repeat);
    if (repeat)
        return;
    press_for_camera(app, pressed);
    if (visit_role(&app->visit) == AS_PLAYER)
        press_as_player(app, pressed);
}

void commands_release(app_state *app, control released)
{
    if (released != CONTROL_THROW || !app->winding)
        return;
    app->winding = false;
    session_throw(app->visit.session, commands_throw_strength(app));
}

void commands_steer(app_state *app, float elapsed_s)
{
    static const controls untouched;
    if (!app->arrived || !app->viewpoint.started)
        return;
    const controls *c = app->page == PAGE_NONE && !app->unfocused ? &app->controls : &untouched;
    const bindings *bound = &app->settings.bindings;
    const camera_settings *settings = &app->settings.camera;
    camera_state *camera = &app->viewpoint.camera;
    stick move = controls_move(c, bound), look = controls_look(c);
    bool run = controls_held(c, bound, CONTROL_RUN);

    camera_look_stick(camera, settings, look.x, look.y, elapsed_s);
    float zoom = controls_balance(c, bound, CONTROL_ZOOM_IN, CONTROL_ZOOM_OUT);
    if (zoom != 0 && app->visit.session)
        camera_zoom(camera, settings,
                    (settings->invert_wheel ? -zoom : zoom) * ZOOM_NOTCHES_PER_S * elapsed_s);
    if (visit_role(&app->visit) != AS_PLAYER) {
        float up = controls_balance(c, bound, CONTROL_FLY_UP, CONTROL_FLY_DOWN);
        if (app->viewpoint.followed == SLOT_NONE)
            camera_fly(camera, move.x, up, -move.y, run, elapsed_s);
    } else if (app->viewpoint.followed != SLOT_NONE) {
        character_input input = camera_steer(camera, settings, move.x, -move.y, elapsed_s);
        input.buttons = (run ? BUTTON_RUN : 0) | (app->jump_wanted ? BUTTON_JUMP : 0);
        session_set_input(app->visit.session, input);
    } else {
        session_set_input(app->visit.session, (character_input){0});
    }
    app->jump_wanted = false;
}
