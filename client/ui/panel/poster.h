/* A panel as a picture to keep: under a full moon, over the roofs. */
#pragma once

#include "client/ui/panel/panel_view.h"

/* Starts the canvas afresh at the poster's size, and draws on it. */
void poster_draw(canvas *c, const panel *shown);
