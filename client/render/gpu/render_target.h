/* The off-screen image that a frame is drawn on, and its anti-aliased copy to the window. */
#pragma once

#include "client/render/gpu/shape.h"

typedef struct {
    GLuint program;
    shape square;
    GLuint colour, depth;                 /* textures */
    GLuint framebuffer, flat_framebuffer; /* with and without the depth */
    int width, height;
    GLint side_max;
} render_target;

bool render_target_create(render_target *target, error_info *error);
void render_target_destroy(render_target *target);

/* Makes the target suit a window of that size, which it may exceed. */
void render_target_fit(render_target *target, int window_width, int window_height,
                       bool supersampled);
void render_target_bind(const render_target *target);
/* Draws on the colours alone, with the depth so far readable as `image`. */
void render_target_bind_for_decals(const render_target *target);
void render_target_present(const render_target *target, int window_width, int window_height);
