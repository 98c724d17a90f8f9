/* The sky: stars, thin cloud, far hills, the sea, and the full moon or the sun. */
#pragma once

#include "client/render/gpu/pass.h"

typedef struct {
    GLuint backdrop_program, disc_program;
    GLuint noise;
    shape square;
} sky;

bool sky_create(sky *heavens, error_info *error);
void sky_destroy(sky *heavens);
/* Fills whatever nothing else has been drawn on. */
void sky_draw(const sky *heavens, render_pass *pass);
