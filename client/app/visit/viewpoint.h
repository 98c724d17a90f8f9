/* What the camera is told: whom to follow, what to lock on to, and when to look into the bowl. */
#pragma once

#include "client/app/visit/visit.h"
#include "client/camera/camera.h"

typedef enum { LOCK_NONE, LOCK_BOWL, LOCK_PLAYER } lock_kind;

typedef struct {
    camera_state camera;
    bool started; /* the camera has had a first update, and knows which way the avatar faces */
    uint32_t epoch;

    uint16_t followed; /* SLOT_NONE for the free camera */
    uint16_t chosen;   /* whom a watcher follows whenever they are there */
    bool free;

    lock_kind lock;
    uint16_t lock_slot;
    bool every_throw;   /* a watcher is going from throw to throw, and wants to see each */
    bool close_up_left; /* the player walked off during this throw */
} viewpoint;

viewpoint viewpoint_start(const camera_settings *settings, camera_style style);

/* These need a picture. */
void viewpoint_update(viewpoint *p, const visit *v, const camera_settings *settings, float aspect,
                      float elapsed_s);
void viewpoint_follow(viewpoint *p, uint16_t slot);
void viewpoint_follow_next(viewpoint *p, const visit *v);
void viewpoint_set_style(viewpoint *p, const camera_settings *settings, camera_style style);
/* Locking on also selects the combat style. */
void viewpoint_toggle_lock(viewpoint *p, const visit *v, const camera_settings *settings);
v3 viewpoint_lock_point(const viewpoint *p, const visit *v);
