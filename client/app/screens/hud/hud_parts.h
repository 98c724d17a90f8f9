/* The pieces of the HUD. Those that take a `rect *` cut their place from it. */
#pragma once

#include "client/app/screens/screen_data.h"

/* What to press, on the device last used; empty if nothing. */
sentence key_for(const screen_data *data, control which);
sentence escape_key(const screen_data *data);

void controls_card_draw(canvas *c, const screen_data *data, rect *space);
void statistics_draw(canvas *c, const screen_data *data, rect *space);
void tags_draw(canvas *c, const screen_data *data);
void banner_draw(canvas *c, const screen_data *data, rect space);
void scoreboard_draw(canvas *c, const screen_data *data, rect space);
ui_action prompts_draw(ui_state *ui, const screen_data *data, rect *space);
ui_action timeline_draw(ui_state *ui, const screen_data *data, rect *space);
