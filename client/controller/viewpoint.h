/* What the camera is told: whom to follow, which table to look at, what to lock on to, and when to
 * look into the bowl. */
#pragma once

#include "client/camera/camera.h"
#include "client/controller/steering.h"
#include "client/present/screen.h"

typedef enum { LOCK_NONE, LOCK_BOWL, LOCK_PLAYER } lock_kind;

/* Only this module changes it. */
typedef struct {
    camera_state camera;
    const camera_settings *settings;
    bool is_player;
    bool started; /* the camera has had a first update, and knows which way the avatar faces */
    uint32_t epoch;
    float aspect;

    uint16_t followed; /* SLOT_NONE for the free camera */
    uint16_t chosen;   /* whom a watcher follows whenever they are there */
    bool free;
    uint8_t placed_at; /* the table that the free camera was last put in sight of, or TABLE_NONE */

    lock_kind lock;
    uint16_t lock_slot;
    v3 lock_point;
    bool every_throw;   /* a watcher is going from throw to throw, and wants to see each */
    bool looking_round; /* the player wants the room in view between throws */
    bool close_up_left; /* the player walked off during this throw */
} viewpoint;

typedef enum {
    SHOT_USUAL,
    SHOT_TABLE,     /* the viewed table from outside, and its bowl during throws */
    SHOT_PROJECTOR, /* the same, leaving room for a card at either side */
    SHOT_BOWL,
} shot_kind;

viewpoint viewpoint_start(const camera_settings *settings, camera_style style, bool is_player);
void viewpoint_update(viewpoint *p, const room_picture *picture, const room_history *history,
                      shot_kind shot, float aspect, float elapsed_s);
screen_camera viewpoint_describe(const viewpoint *p);

/* Looks, zooms and flies, and says how a player's avatar is to move. */
character_input viewpoint_steer(viewpoint *p, steering held, float elapsed_s);
void viewpoint_look(viewpoint *p, float dx, float dy);
void viewpoint_zoom(viewpoint *p, float notches);
/* False for an action that is not the camera's. */
bool viewpoint_apply(viewpoint *p, const room_picture *picture, ui_action action);
void viewpoint_show_every_throw(viewpoint *p);
void viewpoint_look_round(viewpoint *p);
