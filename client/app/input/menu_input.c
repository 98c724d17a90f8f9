#include "client/app/input/menu_input.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#define REPEAT_AFTER_S 0.4
#define REPEAT_EVERY_S 0.07
#define STICK_PUSHED 0.6f

/* By what the layout makes of a key, wherever that key is. */
static const struct {
    SDL_Keycode key;
    ui_event_kind kind;
    bool on_keypad; /* with Num Lock it is a digit */
} keys[] = {
    {SDLK_UP, UI_UP},
    {SDLK_DOWN, UI_DOWN},
    {SDLK_LEFT, UI_LEFT},
    {SDLK_RIGHT, UI_RIGHT},
    {SDLK_TAB, UI_NEXT},
    {SDLK_RETURN, UI_ACCEPT},
    {SDLK_KP_ENTER, UI_ACCEPT},
    {SDLK_ESCAPE, UI_BACK},
    {SDLK_PAGEUP, UI_PAGE_UP},
    {SDLK_PAGEDOWN, UI_PAGE_DOWN},
    {SDLK_HOME, UI_HOME},
    {SDLK_END, UI_END},
    {SDLK_BACKSPACE, UI_ERASE_LEFT},
    {SDLK_DELETE, UI_ERASE_RIGHT},
    {SDLK_KP_8, UI_UP, true},
    {SDLK_KP_2, UI_DOWN, true},
    {SDLK_KP_4, UI_LEFT, true},
    {SDLK_KP_6, UI_RIGHT, true},
    {SDLK_KP_9, UI_PAGE_UP, true},
    {SDLK_KP_3, UI_PAGE_DOWN, true},
    {SDLK_KP_7, UI_HOME, true},
    {SDLK_KP_1, UI_END, true},
    {SDLK_KP_PERIOD, UI_ERASE_RIGHT, true},
};

static const ui_event_kind buttons[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = UI_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = UI_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = UI_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = UI_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = UI_ACCEPT,
    [SDL_CONTROLLER_BUTTON_B] = UI_BACK,
    [SDL_CONTROLLER_BUTTON_START] = UI_BACK,
    [SDL_CONTROLLER_BUTTON_X] = UI_ERASE_LEFT,
    [SDL_CONTROLLER_BUTTON_Y] = UI_PASTE,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = UI_TAB_LEFT,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = UI_TAB_RIGHT,
};

/* Shortcuts go by the letter printed, or by position in a layout that has no Latin letters. */
static ui_event_kind shortcut(SDL_Keysym key)
{
    switch (key.sym < 0x80 ? key.sym : 'a' + (int)key.scancode - SDL_SCANCODE_A) {
    case 'a':
        return UI_SELECT_ALL;
    case 'c':
        return UI_COPY;
    case 'x':
        return UI_CUT;
    case 'v':
        return UI_PASTE;
    case SDLK_TAB:
        return key.mod & KMOD_SHIFT ? UI_TAB_LEFT : UI_TAB_RIGHT;
    default:
        return UI_NOTHING;
    }
}

static ui_event_kind editing_key(SDL_Keysym key)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].key == key.sym && !(keys[i].on_keypad && key.mod & KMOD_NUM))
            return keys[i].kind;
    return UI_NOTHING;
}

static ui_event translate_key(const SDL_KeyboardEvent *event)
{
    SDL_Keysym key = event->keysym;
    ui_event out = {editing_key(key), .shift = key.mod & KMOD_SHIFT};
    /* Windows reports AltGr, with which many layouts type letters, as Ctrl and Alt. */
    if (key.mod & (KMOD_CTRL | KMOD_GUI) && !(key.mod & KMOD_ALT))
        out.kind = shortcut(key);
    else if (out.shift && key.sym == SDLK_INSERT)
        out.kind = UI_PASTE;
    else if (out.shift && out.kind == UI_NEXT)
        out.kind = UI_PREVIOUS;
    else if (event->repeat && (out.kind == UI_ACCEPT || out.kind == UI_BACK))
        out.kind = UI_NOTHING;
    return out;
}

static ui_event translate_button(menu_repeat *repeat, const SDL_ControllerButtonEvent *event)
{
    ui_event_kind kind = event->button < COUNT_OF(buttons) ? buttons[event->button] : UI_NOTHING;
    if (kind >= UI_UP && kind <= UI_RIGHT) {
        repeat->direction = repeat->dpad = event->state ? kind : UI_NOTHING;
        repeat->next_s = 0;
    }
    return (ui_event){event->state ? kind : UI_NOTHING, .from_gamepad = true};
}

static ui_event with_text(ui_event_kind kind, const char *text)
{
    ui_event out = {kind};
    text_copy(out.text, sizeof out.text, text);
    return out;
}

ui_event menu_input_translate(menu_repeat *repeat, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        return translate_key(&event->key);
    case SDL_TEXTINPUT:
        return with_text(UI_TEXT, event->text.text);
    case SDL_TEXTEDITING:
        return with_text(UI_COMPOSE, event->edit.text);
    case SDL_TEXTEDITING_EXT:
        return with_text(UI_COMPOSE, event->editExt.text);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            return (ui_event){event->button.state ? UI_PRESS : UI_RELEASE};
        break;
    case SDL_MOUSEWHEEL:
        return (ui_event){UI_WHEEL, .notches = event->wheel.preciseY};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return translate_button(repeat, &event->cbutton);
    }
    return (ui_event){UI_NOTHING};
}

static ui_event_kind held_direction(const menu_repeat *repeat, const controls *c)
{
    float x = c->axes[SDL_CONTROLLER_AXIS_LEFTX], y = c->axes[SDL_CONTROLLER_AXIS_LEFTY];
    float page = c->axes[SDL_CONTROLLER_AXIS_RIGHTY];
    if (abs_f(page) > STICK_PUSHED)
        return page < 0 ? UI_PAGE_UP : UI_PAGE_DOWN;
    if (max_f(abs_f(x), abs_f(y)) < STICK_PUSHED)
        return repeat->dpad;
    if (abs_f(x) > abs_f(y))
        return x < 0 ? UI_LEFT : UI_RIGHT;
    return y < 0 ? UI_UP : UI_DOWN;
}

ui_event menu_input_repeat(menu_repeat *repeat, const controls *c, double time_s)
{
    ui_event_kind held = held_direction(repeat, c);
    bool changed = held != repeat->direction, waiting = changed || repeat->next_s == 0;
    bool due = !waiting && time_s >= repeat->next_s;
    repeat->direction = held;
    if (waiting || due)
        repeat->next_s = time_s + (waiting ? REPEAT_AFTER_S : REPEAT_EVERY_S);
    return (ui_event){changed || due ? held : UI_NOTHING, .from_gamepad = true};
}

/* Repeats count, as they do in text input: SDL takes two quick presses of a key for one. */
ui_event menu_input_spell(const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN || event->key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return (ui_event){UI_NOTHING};
    SDL_Keycode key = event->key.keysym.sym;
    bool shifted = event->key.keysym.mod & KMOD_SHIFT;
    if (key >= 'a' && key <= 'z')
        return (ui_event){UI_TEXT, .text = {(char)(shifted ? key - 'a' + 'A' : key)}};
    if (key >= ' ' && key <= '~' && !shifted)
        return (ui_event){UI_TEXT, .text = {(char)key}};
    return (ui_event){UI_NOTHING};
}
