/* The night sky: stars, thin cloud, far hills, the sea and the full moon. */
#pragma once

#include "client/render/gpu/pass.h"

#define MOON_YAW_DEGREES 139.5f
#define MOON_PITCH_DEGREES 12.0f

typedef struct {
    GLuint backdrop_program, moon_program;
    GLuint noise;
    shape square;
} sky;

bool sky_create(sky *night, error_info *error);
void sky_destroy(sky *night);
/* Fills whatever nothing else has been drawn on. */
void sky_draw(const sky *night, render_pass *pass);
