/* Picks a recording or a model. */
#pragma once

#include "client/app/screens/screen_data.h"

ui_action files_screen_draw(ui_scroll *scroll, ui_state *ui, const screen_data *data);
