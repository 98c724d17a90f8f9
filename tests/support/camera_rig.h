/* A camera that follows an avatar which the test moves by hand. */
#pragma once

#include "client/camera/camera.h"

typedef struct {
    camera_settings settings;
    camera_state camera;
    camera_subject subject;
    camera_scene scene;
    camera_view view;
} film_set;

/* The avatar stands at the origin, facing +Z. The first frame has not been taken. */
film_set film_start(camera_style style, const octree *obstacles);
void film_frame(film_set *set, float elapsed_s);
void film_wait(film_set *set, float seconds, float frames_per_s);

float film_yaw(const film_set *set); /* degrees, from -180 to 180 */
float film_pitch(const film_set *set);
float film_distance(const film_set *set); /* from the eye to the avatar, across the ground */
/* Turns the view by that much, with the mouse. Right and down are positive. */
void film_look(film_set *set, float right_degrees, float down_degrees);
