/* The off-screen image that a frame is drawn on, and its anti-aliased copy to the window. */
#pragma once

#include "client/app/render/gpu/shape.h"

typedef struct {
    GLuint program;
    shape square;
    GLuint colour, depth;       /* textures */
    GLuint target, flat_target; /* with and without the depth */
    int width, height;
    bool software; /* no graphics processor: every pixel and every texture fetch counts */
} canvas;

bool canvas_create(canvas *sheet, error_info *error);
void canvas_destroy(canvas *sheet);

/* Makes the canvas suit a window of that size, which it may exceed. */
void canvas_fit(canvas *sheet, int window_width, int window_height);
void canvas_bind(const canvas *sheet);
/* Draws on the colours alone, with the depth so far readable as `image`. */
void canvas_bind_for_decals(const canvas *sheet);
void canvas_present(const canvas *sheet, int window_width, int window_height);
