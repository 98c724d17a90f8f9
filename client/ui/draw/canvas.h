/* Flat drawing, collected as tinted pieces of the atlas. It calls no OpenGL: canvas_gl.h does.
 * Boxes are in points, `scale` pixels each, and land on whole pixels. */
#pragma once

#include "client/ui/draw/fonts.h"
#include "client/ui/draw/rect.h"
#include "client/ui/draw/shapes.h"

#include <stddef.h>

typedef uint32_t rgba; /* 0xRRGGBBAA, sRGB */

static inline rgba rgba_fade(rgba colour, float opacity)
{
    return (colour & ~0xffu) | (rgba)((colour & 0xff) * clamp_f(opacity, 0, 1));
}

typedef struct {
    float x, y, u, v; /* pixels of the window, and of the atlas */
    uint8_t colour[4];
} canvas_vertex;

typedef struct {
    fonts *fonts;
    atlas *atlas;
    int width_px, height_px;
    float scale;
    rect area;     /* the whole window */
    rect clip;     /* nothing is drawn outside it */
    float opacity; /* applies to all that is drawn */
    canvas_vertex *vertices;
    size_t count, capacity;
} canvas;

canvas canvas_open(void);
void canvas_close(canvas *c);
/* Forgets what was drawn. */
void canvas_begin(canvas *c, int width_px, int height_px, float scale);

void canvas_fill(canvas *c, rect b, float radius, rgba colour);
void canvas_outline(canvas *c, rect b, float radius, float line, rgba colour);
void canvas_disc(canvas *c, float x, float y, float radius, rgba colour);
void canvas_gradient(canvas *c, rect b, rgba top, rgba bottom);
void canvas_shape(canvas *c, rect b, shape which, rgba colour);

sprite canvas_find_glyph(canvas *c, uint32_t code_point, float size);
void canvas_glyph(canvas *c, sprite glyph, int pen_px, int baseline_px, rgba colour);
