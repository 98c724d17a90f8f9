/* Which events make which sounds. */
#pragma once

#include "client/audio/synth.h"
#include "client/camera/camera_view.h"
#include "common/model/picture.h"

void soundtrack_play(synth *out, const room_picture *picture, const room_event *events,
                     uint32_t count, const camera_view *listener);
