/* The keyboard, mouse and gamepads, as far as the game is concerned: what is held, and how far. */
#pragma once

#include "client/app/input/bindings.h"

typedef struct {
    input_code code; /* INPUT_NONE when the event was no key or button */
    bool down, repeat;
} input_edge;

typedef struct {
    float x, y; /* y is downward, and the length at most 1 */
} stick;

typedef struct {
    bool held[INPUT_CODES];
    float axes[SDL_CONTROLLER_AXIS_MAX];
    bool gamepad_last; /* prompts name the device that was used last */
} controls;

/* Follows the sticks, and reports a key, button or trigger that went down or up. */
input_edge controls_read(controls *c, const SDL_Event *event);
/* Call with the edges that are the game's, and not a menu's. */
void controls_hold(controls *c, input_edge edge);
/* For when a menu opens or the window loses the focus. */
void controls_release_all(controls *c);

bool controls_held(const controls *c, const bindings *bound, control which);
/* 1, -1 or 0. */
float controls_balance(const controls *c, const bindings *bound, control more, control less);
stick controls_move(const controls *c, const bindings *bound);
stick controls_look(const controls *c);
