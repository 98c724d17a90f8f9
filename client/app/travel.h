/* Into and out of rooms and recordings, and what a room sends back meanwhile. */
#pragma once

#include "client/app/app.h"

/* Refuses a bad address or recording on the command line, before there is a window. */
bool travel_check_destination(app_state *app, error_info *error);
/* Goes where the command line says, or to the join screen. */
void travel_begin(app_state *app);
void travel_update(app_state *app);

/* These two use the join screen's fields. */
void travel_join(app_state *app);
void travel_host(app_state *app);
void travel_watch(app_state *app, const char *path);
/* Also closes a room that this window hosts. The caller shows the next page. */
void travel_leave(app_state *app);

/* A recording is watched, and anything else is uploaded as the room's level. */
void travel_drop_file(app_state *app, const char *path);
