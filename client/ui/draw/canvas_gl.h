/* Puts a canvas on the screen, over whatever is there, in one draw call. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "common/base/error.h"

typedef struct {
    unsigned program, vertex_array, buffer, texture;
} canvas_gl;

/* All three need the OpenGL context. */
bool canvas_gl_create(canvas_gl *gl, error_info *error);
void canvas_gl_destroy(canvas_gl *gl);
void canvas_gl_draw(const canvas_gl *gl, canvas *c);
