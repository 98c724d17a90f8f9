/* The window client: a shell round client/controller. In each frame it turns SDL's events into
 * actions, does what the controller and its own screens ask, and draws. */
#pragma once

#include "client/app/connection_flow.h"
#include "client/app/screens/screens.h"

typedef struct app app;

/* Returns NULL and fills `error` when there can be no window, or no recording to show in it. */
app *app_create(const app_options *options, error_info *error);
/* Leaves the room, saves the settings, and returns the exit status. */
int app_destroy(app *a);
/* One frame. False when it is time to stop. */
bool app_frame(app *a);

/* For tests: what the screens are given, what they hold, and where the window is. */
screen_data app_screen_data(app *a);
const screens *app_screens(const app *a);
const flow_state *app_flow(const app *a);
