#include "client/app/input/controls.h"

#include "common/math/scalar.h"

#define DEAD_ZONE 0.18f
#define TRIGGER_DOWN 0.5f

static input_edge read_axis(controls *c, const SDL_ControllerAxisEvent *event)
{
    if (event->axis >= SDL_CONTROLLER_AXIS_MAX)
        return (input_edge){0};
    float before = c->axes[event->axis], now = event->value / 32767.0f;
    c->axes[event->axis] = now;
    c->gamepad_last = c->gamepad_last || abs_f(now) > TRIGGER_DOWN;
    if (event->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT ||
        (before > TRIGGER_DOWN) == (now > TRIGGER_DOWN))
        return (input_edge){0};
    return (input_edge){INPUT_LEFT_TRIGGER + event->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                        now > TRIGGER_DOWN};
}

static input_edge read_edge(controls *c, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return (input_edge){event->key.keysym.scancode, event->key.state, event->key.repeat};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button <= SDL_BUTTON_X2)
            return (input_edge){INPUT_MOUSE + event->button.button, event->button.state};
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            return (input_edge){INPUT_GAMEPAD + event->cbutton.button, event->cbutton.state};
        break;
    case SDL_CONTROLLERAXISMOTION:
        return read_axis(c, &event->caxis);
    case SDL_CONTROLLERDEVICEREMOVED:
        *c = (controls){0};
        break;
    }
    return (input_edge){0};
}

input_edge controls_read(controls *c, const SDL_Event *event)
{
    input_edge edge = read_edge(c, event);
    if (edge.down)
        c->gamepad_last = edge.code >= INPUT_GAMEPAD;
    return edge;
}

void controls_hold(controls *c, input_edge edge)
{
    if (edge.code != INPUT_NONE)
        c->held[edge.code] = edge.down;
}

void controls_release_all(controls *c)
{
    memset(c->held, 0, sizeof c->held);
}

bool controls_held(const controls *c, const bindings *bound, control which)
{
    for (int slot = 0; slot < BINDING_SLOTS; slot++)
        if (c->held[bound->codes[which][slot]])
            return true;
    return false;
}

float controls_balance(const controls *c, const bindings *bound, control more, control less)
{
    return (float)(controls_held(c, bound, more) - controls_held(c, bound, less));
}

/* The dead zone is round, and what lies beyond it is stretched to start from zero. */
static stick read_stick(float x, float y)
{
    float length = hypotf(x, y);
    if (length <= DEAD_ZONE)
        return (stick){0};
    float scale = min_f((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
    return (stick){x * scale, y * scale};
}

stick controls_move(const controls *c, const bindings *bound)
{
    stick keys = read_stick(controls_balance(c, bound, CONTROL_RIGHT, CONTROL_LEFT),
                            controls_balance(c, bound, CONTROL_BACK, CONTROL_FORWARD));
    if (keys.x != 0 || keys.y != 0)
        return keys;
    return read_stick(c->axes[SDL_CONTROLLER_AXIS_LEFTX], c->axes[SDL_CONTROLLER_AXIS_LEFTY]);
}

stick controls_look(const controls *c)
{
    return read_stick(c->axes[SDL_CONTROLLER_AXIS_RIGHTX], c->axes[SDL_CONTROLLER_AXIS_RIGHTY]);
}
