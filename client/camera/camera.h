/* The camera rigs, and the rule by which each turns a stick into movement. They read no clock or
 * device, and behave the same at any frame rate. In each drawn frame:
 *
 *   camera_look_mouse(&camera, &settings, dx, dy);
 *   input = camera_steer(&camera, &settings, right, forward, elapsed_s);
 *   ... step the character ...
 *   view = camera_update(&camera, &settings, &scene, elapsed_s);
 */
#pragma once

#include "client/camera/camera_boom.h"
#include "client/camera/camera_settings.h"
#include "client/camera/camera_view.h"
#include "common/character/character_input.h"
#include "common/collide/query.h"

#define CAMERA_DEGREES_PER_COUNT 0.12f

/* The avatar to follow: the player's own, or anyone's for a spectator. */
typedef struct {
    uint32_t id; /* a change cuts the view: mix the slot, its teleports and the level epoch */
    v3 feet;
    uint16_t facing;
    bool grounded;
    bool steered; /* by camera_steer. Otherwise the eye and shoulder views turn with `facing` */
    bool seated;  /* facing a bowl, which the view then keeps in sight */
    float height_m, radius_m, step_height_m;
} camera_subject;

typedef struct {
    const camera_subject *subject; /* NULL for the free camera, which goes on from the last view */
    const octree *obstacles;       /* the loaded level's `camera` tree; may be NULL */
    float aspect;                  /* the window's width over its height */

    bool locked_on; /* in the combat style only */
    v3 lock_point;  /* a player's chest, or the bowl */

    bool close_up; /* true from a throw until its result has been shown */
    v3 bowl_origin;
    float bowl_radius_m, bowl_depth_m;
    float
        covered; /* the share of the width, at the sides, that the close-up keeps the bowl out of */
} camera_scene;

/* Degrees. Yaw is a heading: 0 looks along +Z, and 90 along +X. */
typedef struct {
    float yaw, pitch;
} camera_angles;

/* Where a style holds the camera, from the avatar's feet. */
typedef struct {
    float height_m, offset_m, distance_m;
} camera_rig;

/* Callers may read `style` and `view`. */
typedef struct {
    camera_style style;
    camera_view view; /* the last one */

    camera_angles aim;    /* what the player has asked for */
    camera_angles lagged; /* follows the aim */
    camera_angles swing;  /* what remains of a change of style */
    float zoom;           /* times the default distance */
    float facing;         /* of the avatar, as a yaw */
    bool backing;         /* it is being steered toward the camera */
    bool locked_on;
    bool cut; /* the next view does not ease from the last */

    bool following;
    uint32_t subject_id;
    bool was_grounded, was_seated;
    float last_feet_y;
    float sag_m, sag_rate_mps; /* how far the view trails the feet on steps */

    camera_rig rig;
    camera_boom shoulder, boom;
    v3 free_eye;
    float close_up; /* rises steadily from 0 to 1 */
    float close_up_yaw;
} camera_state;

camera_state camera_start(const camera_settings *settings);
void camera_set_style(camera_state *camera, const camera_settings *settings, camera_style style);
/* From first person to third, and from any other style to first. */
void camera_toggle_person(camera_state *camera, const camera_settings *settings);

/* One motion event, in counts, with y downward. A jump too large for a hand is ignored. */
void camera_look_mouse(camera_state *camera, const camera_settings *settings, float dx, float dy);
/* A stick from -1 to 1, with y downward. */
void camera_look_stick(camera_state *camera, const camera_settings *settings, float x, float y,
                       float elapsed_s);
/* Positive notches come closer. */
void camera_zoom(camera_state *camera, const camera_settings *settings, float notches);

/* Turns the avatar for `elapsed_s` and says how it moves, for a stick or keys from -1 to 1. Call it
 * once a frame or once a tick. The caller adds the buttons. */
character_input camera_steer(camera_state *camera, const camera_settings *settings, float right,
                             float forward, float elapsed_s);

/* Puts the free camera somewhere, such as in sight of the bowl. */
void camera_place(camera_state *camera, v3 eye, v3 target);
/* Moves the free camera. Each axis is from -1 to 1. */
void camera_fly(camera_state *camera, float right, float up, float forward, bool fast,
                float elapsed_s);

camera_view camera_update(camera_state *camera, const camera_settings *settings,
                          const camera_scene *scene, float elapsed_s);

/* The index of the point to lock on to: the one nearest the middle of the view, or -1. */
int camera_pick_target(const camera_view *view, const v3 *points, uint32_t count);
