/* The view track: each view as its differences from the one before. Its coding belongs to the file
 * format, not to the network or the simulation, so every later release can read it. */
#pragma once

#include "proto/recording/view.h"

typedef struct mrec_view_track mrec_view_track;

mrec_view_track *mrec_view_track_create(void);
void mrec_view_track_destroy(mrec_view_track *track); /* accepts NULL */
void mrec_view_track_reset(mrec_view_track *track);   /* before a checkpoint's records */
const mrec_view *mrec_view_track_view(const mrec_view_track *track);
/* For a reader. Valid until the next record. */
const game_state *mrec_view_track_game(const mrec_view_track *track, uint32_t table);

/* One record, which brings *parts of the track's view to `target`. A reader passes NULL, and
 * learns *parts. After a failure the view is still safe to use. */
bool mrec_view_serialize(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t *parts);
