#include "client/app/events.h"

#include "client/app/commands.h"
#include "client/app/screens/screens.h"
#include "client/app/travel.h"

/* A recording keeps the pointer for its timeline, so there any button drags the view. */
static bool is_looking(const app_state *app)
{
    if (app->page != PAGE_NONE || app->unfocused || app->ui.held != UI_NO_ID)
        return false;
    bool left = app->controls.held[INPUT_MOUSE + SDL_BUTTON_LEFT];
    bool right = app->controls.held[INPUT_MOUSE + SDL_BUTTON_RIGHT];
    switch (app->settings.camera.look_mode) {
    case LOOK_LEFT_HELD:
        return left;
    case LOOK_RIGHT_HELD:
        return right;
    default:
        return !app->visit.playback || left || right;
    }
}

static void move_pointer(app_state *app, int x, int y)
{
    float points = app->window.density / window_scale(&app->window, app->settings.interface_scale);
    app->ui.pointer_x = x * points;
    app->ui.pointer_y = y * points;
    app->ui.pointing = true;
}

static void handle_motion(app_state *app, const SDL_MouseMotionEvent *motion)
{
    /* The first motion after the focus returns is the way back from wherever the pointer went. */
    if (!is_looking(app))
        move_pointer(app, motion->x, motion->y);
    else if (!app->skip_motion)
        camera_look_mouse(&app->viewpoint.camera, &app->settings.camera, (float)motion->xrel,
                          (float)motion->yrel);
    app->skip_motion = false;
}

static void handle_focus(app_state *app, Uint8 change)
{
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED) {
        app->skip_motion = app->unfocused;
        app->unfocused = false;
    } else if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        app->unfocused = true;
        app->winding = false;
        controls_release_all(&app->controls);
    }
}

static void handle_system(app_state *app, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        app->quitting = true;
        break;
    case SDL_WINDOWEVENT:
        handle_focus(app, event->window.event);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(app, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
        move_pointer(app, event->button.x, event->button.y);
        break;
    case SDL_DROPFILE:
        travel_drop_file(app, event->drop.file);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    }
}

static bool is_escape(input_edge edge)
{
    return edge.code == SDL_SCANCODE_ESCAPE ||
           edge.code == INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_START;
}

static void handle_in_game(app_state *app, const SDL_Event *event, input_edge edge)
{
    control which = bindings_find(&app->settings.bindings, edge.code, visit_role(&app->visit));
    controls_hold(&app->controls, edge);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        screens_pass(app, menu_input_translate(&app->menu_repeat, event));

    if (event->type == SDL_MOUSEWHEEL)
        camera_zoom(&app->viewpoint.camera, &app->settings.camera, event->wheel.preciseY);
    else if (is_escape(edge) && edge.down && !edge.repeat && !standings_dismiss(app))
        app_show(app, PAGE_MENU);
    else if (which != CONTROL_COUNT && edge.down)
        commands_press(app, which, edge.repeat);
    else if (which != CONTROL_COUNT)
        commands_release(app, which);
}

/* Escape cancels, and Delete or Backspace leaves the control with no key. */
static void handle_rebinding(app_state *app, input_edge edge)
{
    page_state *pages = &app->pages;
    bool clears = edge.code == SDL_SCANCODE_DELETE || edge.code == SDL_SCANCODE_BACKSPACE;
    bool suits = (edge.code >= INPUT_GAMEPAD) == (pages->rebound_slot == BINDING_GAMEPAD) &&
                 input_from_name(input_name(edge.code), edge.code >= INPUT_GAMEPAD) == edge.code;
    if (!edge.down || edge.repeat || !(clears || suits || is_escape(edge)))
        return;
    pages->rebinding = false;
    if (is_escape(edge))
        return;
    input_code held = app->settings.bindings.codes[pages->rebound][pages->rebound_slot];
    /* A gamepad has no Delete key: there, giving the same button again clears it. */
    clears = clears || (held == edge.code && edge.code >= INPUT_GAMEPAD);
    bindings_set(&app->settings.bindings, pages->rebound, pages->rebound_slot,
                 clears ? INPUT_NONE : edge.code);
    app_settings_changed(app);
}

static bool closes_page(const app_state *app, input_edge edge)
{
    control which = bindings_find(&app->settings.bindings, edge.code, visit_role(&app->visit));
    return edge.down && !edge.repeat &&
           ((app->page == PAGE_PLAYERS && which == CONTROL_PLAYERS) ||
            (app->page == PAGE_RULES && which == CONTROL_RULES));
}

static void handle_in_page(app_state *app, const SDL_Event *event, input_edge edge)
{
    ui_event translated = menu_input_translate(&app->menu_repeat, event);
    if (closes_page(app, edge))
        translated.kind = UI_BACK;
    /* A quick typist is ahead of a slow frame: these keys came before text input was on. */
    if (translated.kind == UI_NOTHING && app->ui.typing && !SDL_IsTextInputActive())
        translated = menu_input_spell(event);
    if (translated.kind == UI_NOTHING && !app->ui.typing && edge.code == SDL_SCANCODE_SPACE &&
        edge.down && !edge.repeat)
        translated.kind = UI_ACCEPT;
    if (translated.kind != UI_NOTHING)
        screens_pass(app, translated);
}

static void handle(app_state *app, const SDL_Event *event)
{
    handle_system(app, event);
    input_edge edge = controls_read(&app->controls, event);
    page before = app->page;
    if (app->pages.rebinding)
        handle_rebinding(app, edge);
    else if (app->page == PAGE_NONE)
        handle_in_game(app, event, edge);
    else
        handle_in_page(app, event, edge);
    /* The next event needs to know where the focus is, and whether that takes text. */
    if (app->page != before || (edge.down && app->page != PAGE_NONE))
        screens_pass(app, (ui_event){UI_NOTHING});

    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
    if (event->type == SDL_TEXTEDITING_EXT)
        SDL_free(event->editExt.text);
}

void events_handle(app_state *app)
{
    SDL_Event event;
    while (SDL_PollEvent(&event))
        handle(app, &event);
    if (app->page == PAGE_NONE || app->pages.rebinding)
        return;
    ui_event repeated = menu_input_repeat(&app->menu_repeat, &app->controls, app->time_s);
    if (repeated.kind != UI_NOTHING)
        screens_pass(app, repeated);
}

void events_set_modes(app_state *app)
{
    bool looking = is_looking(app) && !app->window.offscreen;
    if (looking != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(looking);

    if (app->ui.typing) {
        float units = app->canvas.scale / app->window.density;
        rect caret = app->ui.caret;
        SDL_SetTextInputRect(
            &(SDL_Rect){(int)(caret.x * units), (int)(caret.y * units), 1, (int)(caret.h * units)});
    }
    if (app->ui.typing && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!app->ui.typing && SDL_IsTextInputActive())
        SDL_StopTextInput();
}
