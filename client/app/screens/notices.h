/* The small screens on the way into a room. */
#pragma once

#include "client/app/screens/screen_data.h"

ui_action resume_screen_draw(ui_state *ui, const screen_data *data);
ui_action connecting_screen_draw(ui_state *ui, const screen_data *data);
ui_action failure_screen_draw(ui_state *ui, const screen_data *data);
