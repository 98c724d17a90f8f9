/* Reads the view of a version 1 recording as today's: a room of one table. */
#pragma once

#include "proto/recording/view_track.h"

/* These are made up from the rest, so they are no evidence of what the room had. */
enum { MREC_VIEW_NOT_IN_VERSION_1 = MREC_VIEW_LAYOUT | MREC_VIEW_EVENING };

/* As mrec_view_serialize, for a reader. */
bool mrec_view_read_version_1(wire *w, mrec_view_track *track, uint32_t *parts);
