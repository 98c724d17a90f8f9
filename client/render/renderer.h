/* Draws a room with OpenGL 3.3 core. Every call needs the context that created it to be current.
 *
 * It smooths edges and encodes sRGB itself: ask for a window with no multisampling, no sRGB
 * conversion and no depth buffer. Drawing covers the whole of framebuffer 0, and leaves that bound,
 * with a full viewport, texture unit 0 active, and depth testing, culling and blending off. */
#pragma once

#include "client/camera/camera_view.h"
#include "common/model/picture.h"

typedef struct renderer renderer;

typedef struct {
    camera_view view;
    int width, height;   /* in pixels */
    double time_s;       /* any steady clock; avatars walk by it */
    uint16_t followed;   /* the slot that the light follows and that fades; or SLOT_NONE */
    bool show_collision; /* solid triangles and octree cells nearby */
} render_frame;

/* Of the last frame, after culling. */
typedef struct {
    uint32_t triangles, draw_calls, avatars;
} render_counts;

renderer *renderer_create(error_info *error); /* NULL on failure */
void renderer_destroy(renderer *painter);     /* accepts NULL */

/* A loaded level whose hash is new is uploaded first, which takes a moment for a large one. Nothing
 * in `picture` is kept. */
void renderer_draw(renderer *painter, const room_picture *picture, const render_frame *frame);
/* The night sky, with the moon at the upper right, for screens with no room. */
void renderer_draw_backdrop(renderer *painter, int width, int height, double time_s);
render_counts renderer_counts(const renderer *painter);

/* The pixel that `point` falls on, from the top left. False when it is behind the camera. */
bool renderer_project(const render_frame *frame, v3 point, float *x, float *y);
/* Where an avatar's name tag belongs. */
v3 renderer_tag_point(const room_picture *picture, uint16_t slot);
/* The colour of a player's clothes, in sRGB from 0 to 1. */
v3 renderer_player_colour(const player_key *key);
