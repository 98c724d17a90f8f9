#include "client/app/input/input.h"

bool input_is_escape(input_edge edge)
{
    return edge.code == SDL_SCANCODE_ESCAPE ||
           edge.code == INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_START;
}

bool input_is_looking(const input_state *in, const input_context *context)
{
    if (!context->playing || in->unfocused || context->pointer_busy)
        return false;
    bool left = in->controls.held[INPUT_MOUSE + SDL_BUTTON_LEFT];
    bool right = in->controls.held[INPUT_MOUSE + SDL_BUTTON_RIGHT];
    switch (context->look_mode) {
    case LOOK_LEFT_HELD:
        return left;
    case LOOK_RIGHT_HELD:
        return right;
    default:
        return !context->pointer_needed || left || right;
    }
}

void input_release_all(input_state *in)
{
    controls_release_all(&in->controls);
    in->repeat = (menu_repeat){0};
    in->jump = false;
}

static void follow_devices(input_state *in, const SDL_Event *event)
{
    Uint8 change = event->type == SDL_WINDOWEVENT ? event->window.event : SDL_WINDOWEVENT_NONE;
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED) {
        in->skip_motion = in->unfocused;
        in->unfocused = false;
    } else if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        in->unfocused = true;
        input_release_all(in);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    }
}

static input_report read_mouse(input_state *in, bool looking, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN && !looking)
        return (input_report){.pointed = true, .x = event->button.x, .y = event->button.y};
    if (event->type != SDL_MOUSEMOTION)
        return (input_report){0};
    /* The first motion after the focus returns is the way back from wherever the pointer went. */
    bool skipped = in->skip_motion;
    in->skip_motion = false;
    if (!looking)
        return (input_report){.pointed = true, .x = event->motion.x, .y = event->motion.y};
    return skipped ? (input_report){0}
                   : (input_report){.look_x = event->motion.xrel, .look_y = event->motion.yrel};
}

static ui_event read_in_menu(input_state *in, bool typing, const SDL_Event *event, input_edge edge)
{
    ui_event translated = menu_input_translate(&in->repeat, event);
    /* A quick typist is ahead of a slow frame: these keys came before text input was on. */
    if (translated.kind == UI_NOTHING && typing && !SDL_IsTextInputActive())
        translated = menu_input_spell(event);
    if (translated.kind == UI_NOTHING && !typing && edge.code == SDL_SCANCODE_SPACE && edge.down &&
        !edge.repeat)
        translated.kind = UI_ACCEPT;
    return translated;
}

input_report input_read(input_state *in, const input_context *context, const SDL_Event *event)
{
    follow_devices(in, event);
    bool looking = input_is_looking(in, context);
    input_report report = read_mouse(in, looking, event);
    input_edge edge = report.edge = controls_read(&in->controls, event);
    bool pressed = edge.down && !edge.repeat;
    report.which = bindings_find(context->bound, edge.code, context->role);
    if (!context->playing) {
        report.for_ui = read_in_menu(in, context->typing, event, edge);
        return report;
    }
    controls_hold(&in->controls, edge);
    in->jump |= pressed && report.which == CONTROL_JUMP;
    report.escape = pressed && input_is_escape(edge);
    if (event->type == SDL_MOUSEWHEEL)
        report.zoom = event->wheel.preciseY;
    else if (!looking && (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP))
        report.for_ui = menu_input_translate(&in->repeat, event);
    return report;
}

ui_event input_repeat(input_state *in, double time_s)
{
    return menu_input_repeat(&in->repeat, &in->controls, time_s);
}

steering input_steering(input_state *in, const input_context *context)
{
    if (!context->playing || in->unfocused)
        return (steering){0};
    const controls *c = &in->controls;
    const bindings *bound = context->bound;
    stick move = controls_move(c, bound), look = controls_look(c);
    steering held = {.right = move.x,
                     .forward = -move.y,
                     .look_x = look.x,
                     .look_y = look.y,
                     .run = controls_held(c, bound, CONTROL_RUN),
                     .jump = in->jump};
    if (context->role != AS_PLAYER)
        held.up = controls_balance(c, bound, CONTROL_FLY_UP, CONTROL_FLY_DOWN);
    if (context->role != AS_REPLAY)
        held.zoom = controls_balance(c, bound, CONTROL_ZOOM_IN, CONTROL_ZOOM_OUT);
    in->jump = false;
    return held;
}
