/* Every player's avatar, in a few instanced draws. */
#pragma once

#include "client/render/figures/rabbit.h"
#include "client/render/gpu/pass.h"

/* How an avatar is moving its limbs. */
typedef struct {
    float phase;    /* of the stride, in radians */
    float effort;   /* 0 standing, 1 walking, more when running */
    float airborne; /* from 0 to 1 */
} gait;

typedef struct {
    GLuint program;
    shape shapes[RABBIT_DETAILS];
    double last_time_s;
    gait gaits[PLAYERS_MAX];
    shape_instance instances[PLAYERS_MAX]; /* the faded ones, then the rest from near to far */
    size_t faded_count, count;
} avatars;

bool avatars_create(avatars *crowd, error_info *error);
void avatars_destroy(avatars *crowd);

/* The colour of a player's clothes, in sRGB from 0 to 1. */
v3 avatars_cloth(const roster_entry *entry);

/* Animates them and finds the ones in view. Call it once a frame, before drawing. */
void avatars_arrange(avatars *crowd, render_pass *pass, const room_picture *picture,
                     const render_frame *frame);
void avatars_draw_solid(const avatars *crowd, render_pass *pass);
/* Those that the camera is about to enter. With blending on and depth writes off. */
void avatars_draw_faded(const avatars *crowd, render_pass *pass);
