/* The whole interface, one pass at a time. */
#pragma once

#include "client/app/screens/join.h"
#include "client/app/screens/settings.h"
#include "client/ui/panel/panel_view.h"

/* What the widgets remember between passes. Zero but for ui.canvas is ready for use. */
typedef struct {
    ui_state ui;
    join_screen join;
    settings_screen settings;
    ui_scroll files;
    panel_view panel, card;
} screens;

void screens_free(screens *all);
/* Draws on a canvas that has been begun. The action's text lasts until the next pass. */
ui_action screens_pass(screens *all, const screen_data *data, ui_event event);
