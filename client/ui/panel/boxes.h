/* Draws the boxes of a laid-out panel, and works its controls. */
#pragma once

#include "client/ui/panel/layout.h"
#include "client/ui/ui.h"

/* The field that has the focus. Every other one shows its node's value. */
typedef struct {
    int id;
    text_field field;
    char last_value[FIELD_BYTES]; /* the node's, in the pass before */
} field_editor;

/* `editor` may be NULL for a layout that is display_only. `preferred` starts with the focus.
 * Returns DO_NOTHING unless a control was used; the action's text lasts until the next call. */
ui_action boxes_draw(ui_state *ui, const panel_layout *layout, rect at, field_editor *editor,
                     const panel_node *preferred);
