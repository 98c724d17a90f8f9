/* The SDL window and its OpenGL context. */
#pragma once

#include "common/base/error.h"

#include <SDL.h>

enum { WINDOW_SIZE_MIN = 160, WINDOW_SIZE_MAX = 8192 };

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool offscreen; /* nobody can see it */
    bool fullscreen;
    int width_px, height_px;
    float density; /* pixels to each unit that SDL measures the window and the pointer in */
} app_window;

/* With no display, one that is wanted only for a screenshot opens off screen. */
bool window_open(app_window *window, int width, int height, bool for_screenshot, error_info *error);
void window_close(app_window *window); /* accepts one that failed to open */

void window_measure(app_window *window);
/* Pixels to a point of the interface: larger in larger windows, and never too large to fit. */
float window_scale(const app_window *window, float preference);
void window_set_fullscreen(app_window *window, bool fullscreen);
bool window_is_hidden(const app_window *window);
/* The time between two frames of the display. */
double window_frame_s(const app_window *window);
/* Captures the mouse while `looking`, and takes text while there is a caret. */
void window_set_input_modes(const app_window *window, bool looking, const SDL_Rect *caret);
