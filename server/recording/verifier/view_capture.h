/* Takes the view of a world that a recording holds. The recorder writes it, and a replay takes it
 * again to see that the file's view is the simulation's. */
#pragma once

#include "proto/recording/view.h"
#include "server/sim/world.h"

/* Zero, with `die_model` set, is ready for capture_all. Free its view with mrec_view_free. */
typedef struct {
    mrec_view view;
    level_hash die_model;
    uint32_t game_revisions[TABLES_MAX];
    view_snapshot snapshot;
} view_capture;

void capture_all(view_capture *capture, const world *w);
/* Call after each step. Takes only what may have changed or is due, and returns those parts. */
uint32_t capture_tick(view_capture *capture, const world *w, const frame *input);

/* False for events that are for one player, or for whoever makes frames. */
bool capture_keeps_event(const room_event *event);
