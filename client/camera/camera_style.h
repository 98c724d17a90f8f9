/* What sets the four styles apart. */
#pragma once

#include "client/camera/camera.h"

/* The pitch that a style starts with. */
float camera_style_pitch(camera_style style);
/* Keeps the aim within the style's limits, or the free camera's. */
void camera_limit_aim(camera_state *camera, const camera_settings *settings);
camera_rig camera_style_rig(const camera_state *camera, const camera_settings *settings,
                            float avatar_height_m);

/* Otherwise the avatar strafes, and faces along the view. */
static inline bool camera_style_orbits(camera_style style)
{
    return style == CAMERA_THIRD || style == CAMERA_TOP;
}

/* When the avatar sits down, or leaves the table. */
void camera_aim_for_seat(camera_state *camera, const camera_settings *settings, bool seated);
