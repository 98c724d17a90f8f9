/* Shows any panel of client/present, and works it by mouse, keyboard or gamepad. */
#pragma once

#include "client/ui/panel/boxes.h"

/* What lasts between passes. Zero is ready for use. */
typedef struct {
    panel_layout head, body; /* only the body scrolls */
    ui_scroll scroll;
    ui_action tab; /* the one that the scroll belongs to */
    field_editor editor;
} panel_view;

void panel_view_free(panel_view *view);

/* `back` labels the way back, which gives DO_BACK. The action's text lasts until the next call. */
ui_action panel_view_draw(panel_view *view, ui_state *ui, const panel *shown, const char *back);
/* With no controls, at the top of `space`, and shrunk or cut to fit it. Returns its place. */
rect panel_view_display(panel_view *view, ui_state *ui, const panel *shown, rect space);
