/* SDL's events, each sent to the game or to the page that is open. */
#pragma once

#include "client/app/app.h"

void events_handle(app_state *app);
/* Captures the mouse only while it looks around, and takes text only in a focused field. */
void events_set_modes(app_state *app);
