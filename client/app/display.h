/* All that needs the OpenGL context: the room, and the canvas over it. */
#pragma once

#include "client/app/files/picture_file.h"
#include "client/app/window.h"
#include "client/controller/controller.h"
#include "client/render_loader/render_loader.h"
#include "client/ui/draw/canvas_gl.h"

typedef struct {
    app_window window;
    canvas canvas;
    bool has_chinese_font;
    /* For display.c alone. */
    canvas_gl canvas_gl;
    renderer *renderer;
    render_loader *loader;
    level_hash drawn_level;
} display;

typedef struct {
    double time_s; /* for the backdrop */
    bool collision;
    bool complete; /* it waits for the textures and the light */
} scene_style;

/* Close it whether or not this succeeds. */
bool display_open(display *d, int width, int height, bool for_screenshot, error_info *error);
void display_close(display *d);

/* The backdrop, if the scene has no picture. True for the first frame of a level, which is slow. */
bool display_draw_scene(display *d, const room_scene *scene, scene_style style);
void display_draw_canvas(display *d);
uint32_t display_triangles(const display *d);
/* What has been drawn and not yet shown. */
rgb_picture display_read(const display *d);
/* Drawn off screen. It uses the canvas up. */
rgb_picture display_draw_poster(display *d, const panel *shown);
