/* Draws a room with OpenGL 3.3 core or WebGL2. Every call needs the context that created it to be
 * current. When a context is lost, destroy the renderer and create another.
 *
 * It smooths edges and encodes sRGB itself: ask for a window with no multisampling, no sRGB
 * conversion and no depth buffer. Drawing covers the whole of framebuffer 0, and leaves that bound,
 * with a full viewport, texture unit 0 active, and depth testing, culling and blending off. */
#pragma once

#include "client/camera/camera_view.h"
#include "client/render/settings.h"
#include "client/render/world/image.h"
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

/* A texture that the renderer wants decoded. */
typedef struct {
    level_hash owner;
    uint32_t index;
    uint32_t width, height; /* at most */
    level_texture file;     /* its bytes are the picture's */
} texture_request;

/* NULL on failure. It starts at QUALITY_HIGH, or at QUALITY_LOW with no graphics processor. */
renderer *renderer_create(error_info *error);
void renderer_destroy(renderer *painter); /* accepts NULL */
void renderer_configure(renderer *painter, render_settings settings);

/* A picture can be drawn at once, with grey textures and plain light. These complete it, at the
 * caller's pace. The first does a few milliseconds of work, and is true while there is more. */
bool renderer_prepare(renderer *painter, const room_picture *picture);
bool renderer_next_texture(renderer *painter, const room_picture *picture,
                           texture_request *request);
/* `decoded` is empty if the file is damaged. One that is no longer wanted is ignored. */
void renderer_give_texture(renderer *painter, const texture_request *request,
                           const mipmaps *decoded);

/* A level whose hash is new is uploaded first, which takes a moment for a large one. Nothing in
 * `picture` is kept, and its level may be NULL. */
void renderer_draw(renderer *painter, const room_picture *picture, const render_frame *frame);
/* The night sky, with the moon at the upper right, for screens with no room. */
void renderer_draw_backdrop(renderer *painter, int width, int height, double time_s);
render_counts renderer_counts(const renderer *painter);
/* Why some surfaces are not drawn: the driver refused their shader. Otherwise NULL. */
const char *renderer_problem(const renderer *painter);

/* The pixel that `point` falls on, from the top left. False when it is behind the camera. */
bool renderer_project(const render_frame *frame, v3 point, float *x, float *y);
/* Where an avatar's name tag belongs. */
v3 renderer_tag_point(const room_picture *picture, uint16_t slot);
