#include "tests/support/camera_rig.h"

film_set film_start(camera_style style, const octree *obstacles)
{
    film_set set = {
        .settings = camera_settings_default(),
        .subject = {.grounded = true,
                    .steered = true,
                    .height_m = 1.8f,
                    .radius_m = 0.35f,
                    .step_height_m = 0.45f},
        .scene = {.obstacles = obstacles, .aspect = 16.0f / 9},
    };
    set.settings.start_style = style;
    set.camera = camera_start(&set.settings);
    return set;
}

void film_frame(film_set *set, float elapsed_s)
{
    set->scene.subject = &set->subject;
    set->view = camera_update(&set->camera, &set->settings, &set->scene, elapsed_s);
}

void film_wait(film_set *set, float seconds, float frames_per_s)
{
    for (int i = 0; i < round_to_int(seconds * frames_per_s); i++)
        film_frame(set, 1 / frames_per_s);
}

float film_yaw(const film_set *set)
{
    return atan2f(set->view.forward.x, set->view.forward.z) * 180 / PI_F;
}

float film_pitch(const film_set *set)
{
    return asinf(set->view.forward.y) * 180 / PI_F;
}

float film_distance(const film_set *set)
{
    return hypotf(set->view.eye.x - set->subject.feet.x, set->view.eye.z - set->subject.feet.z);
}

void film_look(film_set *set, float right_degrees, float down_degrees)
{
    camera_look_mouse(&set->camera, &set->settings, right_degrees / CAMERA_DEGREES_PER_COUNT,
                      down_degrees / CAMERA_DEGREES_PER_COUNT);
}
