/* Things to press, slide and type in. Each returns true when it was chosen or changed. */
#pragma once

#include "client/ui/ui.h"

/* What a button is drawn on: it shows the pointer and the focus. `colour` may be 0. */
ui_item ui_plate(ui_state *ui, rect b, rgba colour);

bool ui_button(ui_state *ui, rect b, const char *text);
bool ui_primary_button(ui_state *ui, rect b, const char *text);
bool ui_icon_button(ui_state *ui, rect b, shape icon);
/* A row of a list, for the caller to draw on. */
bool ui_row(ui_state *ui, rect b, bool selected);
bool ui_tabs(ui_state *ui, rect b, const char *const *names, uint32_t count, uint32_t *current);

/* The bare controls, for an item that the caller has made. */
bool ui_switch(ui_state *ui, ui_item item, rect b, bool *value);
/* `shown` names the current value, which is below `count`. */
bool ui_stepper(ui_state *ui, ui_item item, rect b, const char *shown, uint32_t *value,
                uint32_t count);

/* These three fill a row, with the label at the left. */
bool ui_toggle(ui_state *ui, rect b, const char *label, bool *value);
bool ui_slider(ui_state *ui, rect b, const char *label, float *value, float min, float max,
               float step);
bool ui_choice(ui_state *ui, rect b, const char *label, const char *shown, uint32_t *value,
               uint32_t count);

/* True when Enter is pressed in it. `hint` shows while it is empty. */
bool ui_field(ui_state *ui, rect b, text_field *field, const char *hint);
