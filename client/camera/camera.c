/* Places the camera for one frame. */
#include "client/camera/camera.h"

#include "client/camera/camera_math.h"
#include "client/camera/camera_style.h"

#define STYLE_LAG_S 0.6f
#define LOCK_LAG_S 0.35f
#define WATCHED_LAG_S 0.3f
#define ALIGN_LAG_S 1.5f
#define ALIGN_RATE_DPS 150.0f
#define STEP_SPRING_PER_S 18.0f

#define NEAR_MAX_M 0.1f
#define PROBE_PER_AVATAR_RADIUS 0.7f
/* Each leg of the sweep uses a smaller sphere than the last, and so starts clear. */
#define PROBE_SHRINK 0.96f

#define CLOSE_UP_S 0.6f
#define CLOSE_UP_PITCH_DEGREES (-72.0f)
#define CLOSE_UP_FOV_DEGREES 36.0f
#define CLOSE_UP_MARGIN 1.04f

/* The farthest near plane whose corners all lie within `radius_m` of the eye. */
static float near_within(float radius_m, float fov_degrees, float aspect)
{
    float half_height = tanf(glm_rad(fov_degrees) / 2);
    return min_f(radius_m / glm_vec3_norm((vec3){half_height * aspect, half_height, 1}),
                 NEAR_MAX_M);
}

static void adopt_subject(camera_state *camera, const camera_subject *subject)
{
    camera->following = true;
    camera->subject_id = subject->id;
    camera->facing = degrees_from_heading(subject->facing);
    camera->aim = (camera_angles){camera->facing, camera_style_pitch(camera->style)};
    camera->was_grounded = camera->was_seated = false;
    camera->sag_m = camera->sag_rate_mps = 0;
    camera->cut = true;
}

/* Turns the aim for the reasons that are not the player's hand. */
static void guide_aim(camera_state *camera, const camera_settings *settings,
                      const camera_scene *scene, float elapsed_s)
{
    const camera_subject *subject = scene->subject;
    camera_angles *aim = &camera->aim;
    if (!subject->steered)
        camera->facing = degrees_from_heading(subject->facing);

    float turn = 0, to_facing = degrees_wrapped(camera->facing - aim->yaw);
    if (camera->locked_on) {
        v3 sight = v3_sub(scene->lock_point, subject->feet);
        float range_m = hypotf(sight.x, sight.z), share = lag_share(LOCK_LAG_S, elapsed_s);
        if (range_m > subject->radius_m) /* a target overhead has no heading */
            turn = degrees_wrapped(yaw_of(sight) - aim->yaw) * share;
        v3 from_eye = {range_m + camera->rig.distance_m, sight.y - camera->rig.height_m, 0};
        aim->pitch = glm_lerp(aim->pitch, pitch_of(from_eye), share);
    } else if (!camera_style_orbits(camera->style)) {
        turn = subject->steered ? 0 : to_facing * lag_share(WATCHED_LAG_S, elapsed_s);
    } else if (settings->align_with_avatar && !camera->backing && !subject->seated) {
        float most = ALIGN_RATE_DPS * elapsed_s;
        turn = glm_clamp(to_facing * lag_share(ALIGN_LAG_S, elapsed_s), -most, most);
    }
    float yaw = aim->yaw + turn;
    aim->yaw = degrees_wrapped(yaw);
    camera->lagged.yaw += aim->yaw - yaw;
}

static camera_view turn_view(camera_state *camera, const camera_settings *settings, float elapsed_s)
{
    camera_limit_aim(camera, settings);
    float follow = camera->cut ? 1 : lag_share(settings->rotation_lag_s, elapsed_s);
    float remain = camera->cut ? 0 : 1 - lag_share(STYLE_LAG_S, elapsed_s);
    camera->lagged.yaw = glm_lerp(camera->lagged.yaw, camera->aim.yaw, follow);
    camera->lagged.pitch = glm_lerp(camera->lagged.pitch, camera->aim.pitch, follow);
    camera->swing.yaw *= remain;
    camera->swing.pitch *= remain;
    return camera_view_at(camera->free_eye, camera->lagged.yaw + camera->swing.yaw,
                          glm_clamp(camera->lagged.pitch + camera->swing.pitch, -89, 89),
                          settings->fov_degrees);
}

/* On the ground the view follows the feet's height on a critically damped spring, solved exactly
 * for a steady climb across the frame. A jump or a fall is followed without delay. */
static void trail_steps(camera_state *camera, const camera_subject *subject, float elapsed_s)
{
    if (elapsed_s <= 0)
        return;
    const float rate = STEP_SPRING_PER_S;
    bool walking = subject->grounded && camera->was_grounded;
    float climb_mps = walking ? (subject->feet.y - camera->last_feet_y) / elapsed_s : 0;
    float steady_m = -2 * climb_mps / rate;
    float error_m = camera->sag_m - steady_m, error_mps = camera->sag_rate_mps - climb_mps;
    float drive = (error_mps + rate * error_m) * elapsed_s, decay = expf(-rate * elapsed_s);

    float limit_m = max_f(0.4f * subject->height_m, subject->step_height_m);
    camera->sag_m = glm_clamp(steady_m + (error_m + drive) * decay, -limit_m, limit_m);
    camera->sag_rate_mps = climb_mps + (error_mps - rate * drive) * decay;
    camera->was_grounded = subject->grounded;
    camera->last_feet_y = subject->feet.y;
}

static void ease_rig(camera_state *camera, camera_rig wanted, float elapsed_s)
{
    float share = camera->cut ? 1 : lag_share(STYLE_LAG_S, elapsed_s);
    camera->rig.height_m = glm_lerp(camera->rig.height_m, wanted.height_m, share);
    camera->rig.offset_m = glm_lerp(camera->rig.offset_m, wanted.offset_m, share);
    camera->rig.distance_m = glm_lerp(camera->rig.distance_m, wanted.distance_m, share);
    if (camera->cut)
        camera->shoulder = camera->boom = (camera_boom){0};
}

/* Sweeps from inside the avatar, which is known to be clear: up, across and then back. */
static void mount_eye(camera_state *camera, const camera_scene *scene, camera_view *view,
                      float elapsed_s)
{
    const camera_subject *subject = scene->subject;
    float probe_m = subject->radius_m * PROBE_PER_AVATAR_RADIUS;
    float heart_m = subject->height_m / 2;
    v3 heart = v3_add(subject->feet, (v3){0, heart_m, 0});
    v3 lift = {0, camera->rig.height_m + camera->sag_m - heart_m, 0};
    v3 pivot = camera_sweep(scene->obstacles, heart, lift, probe_m);

    probe_m *= PROBE_SHRINK;
    pivot = camera_boom_extend(&camera->shoulder, scene->obstacles, pivot,
                               v3_scale(view->right, camera->rig.offset_m), probe_m, elapsed_s);
    probe_m *= PROBE_SHRINK;
    view->eye =
        camera_boom_extend(&camera->boom, scene->obstacles, pivot,
                           v3_scale(view->forward, -camera->rig.distance_m), probe_m, elapsed_s);
    view->near_m = near_within(probe_m * PROBE_SHRINK, view->fov_degrees, scene->aspect);
}

/* From steeply above, where the rim hides no die, and as near as still shows the whole bowl. */
static camera_view bowl_view(const camera_scene *scene, float yaw)
{
    camera_view view = camera_view_at((v3){0}, yaw, CLOSE_UP_PITCH_DEGREES, CLOSE_UP_FOV_DEGREES);
    float half_height_m =
        scene->bowl_radius_m * CLOSE_UP_MARGIN / min_f(scene->aspect * (1 - scene->covered), 1);
    float wanted_m = half_height_m / tanf(glm_rad(view.fov_degrees) / 2);
    float probe_m = scene->bowl_radius_m * 0.2f;
    v3 rim = v3_add(scene->bowl_origin, (v3){0, probe_m, 0});
    view.eye = camera_sweep(scene->obstacles, rim, v3_scale(view.forward, -wanted_m), probe_m);

    v3 sight = v3_sub(scene->bowl_origin, view.eye);
    float fov = glm_deg(2 * atanf(half_height_m / v3_length(sight)));
    sight.y -= scene->bowl_depth_m * 0.3f;
    view = camera_view_at(view.eye, yaw, pitch_of(sight), min_f(fov, 110));
    view.near_m = near_within(probe_m * PROBE_SHRINK, view.fov_degrees, scene->aspect);
    return view;
}

static camera_view ease_to_bowl(camera_state *camera, const camera_settings *settings,
                                const camera_scene *scene, camera_view from, float elapsed_s)
{
    float yaw = yaw_of(from.forward);
    if (camera->close_up == 0)
        camera->close_up_yaw = yaw;
    bool wanted = scene->close_up && settings->bowl_close_up;
    camera->close_up =
        glm_clamp_zo(camera->close_up + (wanted ? 1.0f : -1) * elapsed_s / CLOSE_UP_S);
    if (!(scene->bowl_radius_m > 0))
        camera->close_up = 0;
    if (camera->close_up == 0)
        return from;

    camera_view to = bowl_view(scene, camera->close_up_yaw);
    float share = glm_smoothstep(0, 1, camera->close_up);
    collide_hit wall;
    if (collide_ray(&(collide_scene){.level = scene->obstacles}, from.eye, v3_sub(to.eye, from.eye),
                    &wall))
        share = roundf(share);
    camera_view view = camera_view_at(v3_lerp(from.eye, to.eye, share),
                                      degrees_blend(yaw, camera->close_up_yaw, share),
                                      glm_lerp(pitch_of(from.forward), pitch_of(to.forward), share),
                                      glm_lerp(from.fov_degrees, to.fov_degrees, share));
    view.near_m = glm_lerp(from.near_m, to.near_m, share);
    view.close_up = share;
    return view;
}

static float avatar_opacity(const camera_subject *subject, v3 eye)
{
    v3 nearest = subject->feet;
    nearest.y = glm_clamp(eye.y, nearest.y, nearest.y + subject->height_m);
    float gap_m = v3_distance(eye, nearest) - subject->radius_m;
    return glm_smoothstep(0.1f * subject->height_m, 0.45f * subject->height_m, gap_m);
}

camera_view camera_update(camera_state *camera, const camera_settings *settings,
                          const camera_scene *scene, float elapsed_s)
{
    const camera_subject *subject = scene->subject;
    camera->locked_on = subject && scene->locked_on && camera->style == CAMERA_COMBAT;
    if (subject && (!camera->following || subject->id != camera->subject_id))
        adopt_subject(camera, subject);
    camera->following = subject != NULL;
    if (subject && subject->seated != camera->was_seated)
        camera_aim_for_seat(camera, settings, subject->seated);
    if (subject)
        guide_aim(camera, settings, scene, elapsed_s);

    camera_view view = turn_view(camera, settings, elapsed_s);
    if (subject) {
        trail_steps(camera, subject, elapsed_s);
        ease_rig(camera, camera_style_rig(camera, settings, subject->height_m), elapsed_s);
        mount_eye(camera, scene, &view, elapsed_s);
        camera->free_eye = view.eye;
    }
    view = ease_to_bowl(camera, settings, scene, view, elapsed_s);
    if (subject)
        view.avatar_opacity = avatar_opacity(subject, view.eye);
    camera->cut = false;
    camera->view = view;
    return view;
}
