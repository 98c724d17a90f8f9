/* A framed box with a title and a way back. */
#pragma once

#include "client/ui/ui.h"

enum { DIALOG_HEADER = 54, DIALOG_INSET_Y = 16 };

/* The place of one whose content is of that size, or as near as fits in the window. */
rect dialog_place(const canvas *c, float width, float height);
/* Draws it, and returns the place for its content. */
rect dialog_draw(canvas *c, rect frame, const char *title);
/* True when it is chosen, or Escape is pressed. Call it last, so the focus starts in the content.
 */
bool dialog_back_button(ui_state *ui, rect frame, const char *label);
