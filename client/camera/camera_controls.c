/* What the mouse, the wheel, the keys and the sticks do. */
#include "client/camera/camera_math.h"
#include "client/camera/camera_style.h"

#define MOUSE_JUMP_COUNTS 1500.0f
#define STICK_YAW_DPS 200.0f
#define STICK_PITCH_DPS 130.0f
#define ZOOM_PER_NOTCH 1.15f
#define FLY_SPEED_MPS 6.0f
#define FLY_FAST_SPEED_MPS 24.0f
#define LOCK_CONE_COSINE 0.5f

/* Coarser than a heading can be, so that a steady hand sends and records unchanging inputs. */
enum { INPUT_HEADINGS = 4096 };

static void look(camera_state *camera, const camera_settings *settings, float right_degrees,
                 float down_degrees)
{
    if (camera->locked_on)
        return;
    /* The lagged yaw is unwound with the aim, so that a fast spin is never followed backward. */
    float yaw = camera->aim.yaw - right_degrees * settings->sensitivity_x;
    camera->aim.yaw = degrees_wrapped(yaw);
    camera->lagged.yaw += camera->aim.yaw - yaw;
    camera->aim.pitch -= down_degrees * settings->sensitivity_y * (settings->invert_y ? -1.0f : 1);
    camera_limit_aim(camera, settings);
}

void camera_look_mouse(camera_state *camera, const camera_settings *settings, float dx, float dy)
{
    if (hypotf(dx, dy) <= MOUSE_JUMP_COUNTS)
        look(camera, settings, dx * CAMERA_DEGREES_PER_COUNT, dy * CAMERA_DEGREES_PER_COUNT);
}

void camera_look_stick(camera_state *camera, const camera_settings *settings, float x, float y,
                       float elapsed_s)
{
    /* A square law gives fine aim near the centre. */
    float gain = min_f(hypotf(x, y), 1) * elapsed_s;
    look(camera, settings, x * gain * STICK_YAW_DPS, y * gain * STICK_PITCH_DPS);
}

void camera_zoom(camera_state *camera, const camera_settings *settings, float notches)
{
    if (camera->style == CAMERA_FIRST)
        return;
    float outward = notches * settings->wheel_sensitivity * (settings->invert_wheel ? 1.0f : -1);
    camera->zoom = glm_clamp(camera->zoom * powf(ZOOM_PER_NOTCH, outward),
                             settings->distance_min_m / settings->distance_m,
                             settings->distance_max_m / settings->distance_m);
}

static uint16_t input_heading(float degrees)
{
    return (uint16_t)(round_to_int(degrees * (INPUT_HEADINGS / 360.0f)) *
                      (HEADING_STEPS / INPUT_HEADINGS));
}

character_input camera_steer(camera_state *camera, const camera_settings *settings, float right,
                             float forward, float elapsed_s)
{
    float throttle = min_f(hypotf(right, forward), 1);
    float travel = camera->aim.yaw - glm_deg(atan2f(right, forward));
    float turn_max = settings->turn_rate_dps * elapsed_s;
    camera->backing = forward < -fabsf(right);

    if (camera->style == CAMERA_FIRST) {
        if (settings->look_turns_avatar)
            camera->facing = camera->aim.yaw;
    } else if (camera->style == CAMERA_COMBAT) {
        camera->facing = degrees_toward(camera->facing, camera->aim.yaw, turn_max);
    } else if (throttle > 0) {
        camera->facing = degrees_toward(camera->facing, travel, turn_max);
        /* Easing off in a sharp turn keeps it tight enough for a narrow ledge. */
        throttle *= (1 + cosf(glm_rad(travel - camera->facing))) / 2;
        travel = camera->facing;
    }

    character_input input = {.facing = input_heading(camera->facing),
                             .throttle = (uint8_t)round_to_int(throttle * THROTTLE_FULL)};
    input.heading = input.throttle > 0 ? input_heading(travel) : 0;
    return input;
}

void camera_place(camera_state *camera, v3 eye, v3 target)
{
    v3 sight = v3_sub(target, eye);
    camera->free_eye = eye;
    camera->aim = (camera_angles){yaw_of(sight), pitch_of(sight)};
    camera->following = false;
    camera->cut = true;
}

void camera_fly(camera_state *camera, float right, float up, float forward, bool fast,
                float elapsed_s)
{
    camera_view axes = camera_view_at((v3){0}, camera->aim.yaw, camera->aim.pitch, 0);
    vec3 motion = {0, up, 0};
    glm_vec3_muladds(VEC3(axes.right), right, motion);
    glm_vec3_muladds(VEC3(axes.forward), forward, motion);
    float speed = (fast ? FLY_FAST_SPEED_MPS : FLY_SPEED_MPS) / max_f(glm_vec3_norm(motion), 1);
    camera->free_eye = v3_add_scaled(camera->free_eye, v3_from(motion), speed * elapsed_s);
}

int camera_pick_target(const camera_view *view, const v3 *points, uint32_t count)
{
    int best = -1;
    float best_cosine = LOCK_CONE_COSINE;
    for (uint32_t i = 0; i < count; i++) {
        float cosine = v3_dot(v3_unit_or(v3_sub(points[i], view->eye), (v3){0}), view->forward);
        if (cosine > best_cosine) {
            best_cosine = cosine;
            best = (int)i;
        }
    }
    return best;
}
