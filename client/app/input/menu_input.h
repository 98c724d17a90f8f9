/* The keyboard, mouse and gamepads, as far as menus are concerned. These are not rebound. */
#pragma once

#include "client/app/input/controls.h"
#include "client/ui/ui.h"

/* A direction held on a gamepad repeats, as a key would. */
typedef struct {
    ui_event_kind dpad, direction;
    double next_s;
} menu_repeat;

ui_event menu_input_translate(menu_repeat *repeat, const SDL_Event *event);
/* Call once a frame, for the left stick and for repeats. */
ui_event menu_input_repeat(menu_repeat *repeat, const controls *c, double time_s);
/* The letter, digit or space that a key would have typed had text input been on. */
ui_event menu_input_spell(const SDL_Event *event);
