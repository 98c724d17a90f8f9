#include "client/camera/camera_style.h"

#include "client/camera/camera_math.h"

#define STANDARD_HEIGHT_M 1.8f
#define EYE_HEIGHT_M 1.62f
#define STEEPEST_DEGREES 89.0f
#define SEATED_PITCH_DEGREES (-42.0f)
#define SEATED_EYES_PITCH_DEGREES (-25.0f)
#define SEATED_YAW_DEGREES 30.0f /* beside the avatar, whose head would hide the bowl */
#define TOP_SHALLOWEST_DEGREES (-40.0f)

float camera_style_pitch(camera_style style)
{
    static const float pitches[CAMERA_STYLES] = {
        [CAMERA_FIRST] = 0, [CAMERA_THIRD] = -9, [CAMERA_COMBAT] = -6, [CAMERA_TOP] = -60};
    return pitches[style];
}

void camera_limit_aim(camera_state *camera, const camera_settings *settings)
{
    float low = settings->orbit_pitch_min_degrees, high = settings->orbit_pitch_max_degrees;
    if (!camera->following) {
        low = -STEEPEST_DEGREES;
        high = STEEPEST_DEGREES;
    } else if (camera->style == CAMERA_FIRST) {
        low = settings->first_pitch_min_degrees;
        high = settings->first_pitch_max_degrees;
    } else if (camera->style == CAMERA_TOP) {
        low = -STEEPEST_DEGREES;
        high = TOP_SHALLOWEST_DEGREES;
    }
    camera->aim.pitch = glm_clamp(camera->aim.pitch, low, high);
}

camera_rig camera_style_rig(const camera_state *camera, const camera_settings *settings,
                            float avatar_height_m)
{
    float distance_m = glm_clamp(settings->distance_m * camera->zoom, settings->distance_min_m,
                                 settings->distance_max_m);
    const camera_rig rigs[CAMERA_STYLES] = {
        [CAMERA_FIRST] = {EYE_HEIGHT_M, 0, settings->first_distance_m},
        [CAMERA_THIRD] = {settings->pivot_height_m, settings->horizontal_offset_m, distance_m},
        [CAMERA_COMBAT] = {settings->pivot_height_m, settings->shoulder_offset_m,
                           distance_m * 0.6f},
        [CAMERA_TOP] = {settings->pivot_height_m, 0, distance_m * 2.6f},
    };
    camera_rig rig = rigs[camera->style];
    float scale = avatar_height_m / STANDARD_HEIGHT_M;
    return (camera_rig){rig.height_m * scale, rig.offset_m * scale, rig.distance_m * scale};
}

camera_state camera_start(const camera_settings *settings)
{
    return (camera_state){.style = settings->start_style,
                          .view = camera_view_at((v3){0}, 0, 0, settings->fov_degrees),
                          .zoom = 1,
                          .cut = true};
}

/* The view eases from where it was to an aim that has jumped. */
static void swing_to_aim(camera_state *camera, const camera_settings *settings)
{
    camera_limit_aim(camera, settings);
    camera->swing.yaw = degrees_wrapped(camera->swing.yaw + camera->lagged.yaw - camera->aim.yaw);
    camera->swing.pitch += camera->lagged.pitch - camera->aim.pitch;
    camera->lagged = camera->aim;
}

void camera_aim_for_seat(camera_state *camera, const camera_settings *settings, bool seated)
{
    camera->was_seated = seated;
    camera->aim.pitch = camera_style_pitch(camera->style);
    if (seated && camera->style == CAMERA_THIRD)
        camera->aim = (camera_angles){degrees_wrapped(camera->facing + SEATED_YAW_DEGREES),
                                      SEATED_PITCH_DEGREES};
    else if (seated && camera->style != CAMERA_TOP)
        camera->aim.pitch = SEATED_EYES_PITCH_DEGREES;
    swing_to_aim(camera, settings);
}

void camera_set_style(camera_state *camera, const camera_settings *settings, camera_style style)
{
    camera_style before = camera->style;
    camera->style = style;
    if (style == before || !camera->following)
        return;
    camera->cut |= style == CAMERA_FIRST || before == CAMERA_FIRST;

    if (style == CAMERA_FIRST || style == CAMERA_THIRD)
        camera->aim.yaw = camera->facing;
    camera->aim.pitch = camera_style_pitch(style);
    swing_to_aim(camera, settings);
}

void camera_toggle_person(camera_state *camera, const camera_settings *settings)
{
    camera_set_style(camera, settings, camera->style == CAMERA_FIRST ? CAMERA_THIRD : CAMERA_FIRST);
}
