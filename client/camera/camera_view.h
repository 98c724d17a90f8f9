/* Where a frame is drawn from. */
#pragma once

#include "common/math/vector.h"

typedef struct {
    v3 eye;
    v3 right, up, forward; /* unit */
    float fov_degrees;     /* vertical */
    float near_m;
    float avatar_opacity; /* of the one that is followed: 0 in first person */
    float close_up;       /* from 0 to 1 as the view eases to the bowl */
} camera_view;

/* A level view. Yaw 0 looks along +Z and 90 along +X; pitch is positive upward. */
camera_view camera_view_at(v3 eye, float yaw_degrees, float pitch_degrees, float fov_degrees);

/* Where `point` falls in a window of that shape, from (0, 0) at the top left to (1, 1). False when
 * it is behind the near plane; it may still be outside the window. */
bool camera_view_project(const camera_view *view, float aspect, v3 point, float *x, float *y);
