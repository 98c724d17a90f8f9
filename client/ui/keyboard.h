/* The keyboard on the screen, with which a gamepad fills a text field. */
#pragma once

#include "client/ui/ui.h"

/* Moves among the keys, and turns a press into what a real keyboard would have sent. */
ui_event keyboard_translate(ui_keyboard *keyboard, ui_event event);
/* Keeps clear of the field's caret. */
void keyboard_draw(const ui_keyboard *keyboard, canvas *c, rect caret);
