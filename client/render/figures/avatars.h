/* Every player's avatar, in a few instanced draws. */
#pragma once

#include "client/render/figures/figure.h"
#include "client/render/gpu/pass.h"

/* How an avatar is moving its limbs. */
typedef struct {
    float phase;    /* of the stride, in radians */
    float effort;   /* 0 standing, 1 walking, more when running */
    float airborne; /* from 0 to 1 */
} gait;

typedef struct {
    shape_instance instance;
    uint8_t figure, detail;
} posed_avatar;

typedef struct {
    GLuint program;
    shape shapes[FIGURE_COUNT][FIGURE_DETAILS];
    double last_time_s;
    gait gaits[PLAYERS_MAX];
    posed_avatar posed[PLAYERS_MAX]; /* the faded ones, then the rest from near to far */
    shape_instance batch[PLAYERS_MAX];
    size_t faded_count, count;
} avatars;

bool avatars_create(avatars *crowd, error_info *error);
void avatars_destroy(avatars *crowd);

/* Animates them and finds the ones in view. Call it once a frame, before drawing. */
void avatars_arrange(avatars *crowd, render_pass *pass, const room_picture *picture,
                     const render_frame *frame);
void avatars_draw_solid(avatars *crowd, render_pass *pass);
/* Those that the camera is about to enter. With blending on and depth writes off. */
void avatars_draw_faded(avatars *crowd, render_pass *pass);
