/* Which sounds the events of a room make. */
#pragma once

#include "client/app/speaker.h"
#include "client/app/visit/visit.h"
#include "client/camera/camera_view.h"

/* Plays the visit's news as heard from `listener`. It needs a picture. */
void soundtrack_play(speaker *out, const visit *v, const camera_view *listener);
