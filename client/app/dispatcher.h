/* Applies every action: the window's own, the controller's, and the requests that come back from
 * it. It decides which screen is up, and gives the screens their data. */
#pragma once

#include "client/app/connection_flow.h"
#include "client/app/display.h"
#include "client/app/frame_clock.h"
#include "client/app/screens/screens.h"

typedef struct dispatcher dispatcher;

typedef struct {
    screen_kind screen;
    panel_kind panel;
    uint32_t changes; /* counts those of either */
    const client_settings *settings;
    connection_flow *flow;
    bool show_collision;
    bool settled; /* past the point where the command line can fail */
    bool quitting;
    int exit_status;
} dispatcher_status;

/* All four are borrowed. */
dispatcher *dispatcher_create(const app_options *options, display *shown_on, screens *all,
                              const frame_clock *clock);
/* Leaves the room and saves the settings. It needs no display. Accepts NULL. */
void dispatcher_destroy(dispatcher *d);
/* Goes where the command line says. It takes that recording, or reports why it is NULL. */
void dispatcher_begin(dispatcher *d, playback *opened, const error_info *unopened);

void dispatcher_apply(dispatcher *d, ui_action action);
void dispatcher_open_file(dispatcher *d, const char *path); /* a recording or a model */
void dispatcher_warn(dispatcher *d, phrase what, const error_info *error); /* logs and shows it */
void dispatcher_update(dispatcher *d); /* every frame, after the controller's update */

const dispatcher_status *dispatcher_get_status(const dispatcher *d); /* the same address for ever */
room_scene dispatcher_scene(const dispatcher *d);
screen_data dispatcher_screen_data(dispatcher *d); /* less what it says of devices */
