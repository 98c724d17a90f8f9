/* The settings and the keys. It edits a copy, and asks for that to be taken. */
#pragma once

#include "client/app/input/controls.h"
#include "client/app/screens/screen_data.h"

typedef struct {
    client_settings edited; /* goes with WINDOW_CHANGE_SETTINGS */
    ui_scroll scroll;
    uint32_t tab;
    bool rebinding; /* it waits for a key: give every edge to settings_screen_rebind */
    control rebound;
    int rebound_slot;
    double rebinding_until_s;
} settings_screen;

ui_action settings_screen_draw(settings_screen *screen, ui_state *ui, const screen_data *data);
ui_action settings_screen_rebind(settings_screen *screen, input_edge edge);
/* For the setting at that offset in client_settings; TEXT_COUNT if it has none. */
phrase settings_label(size_t offset);
