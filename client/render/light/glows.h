/* The halo round each of a level's lamps. */
#pragma once

#include "client/render/gpu/pass.h"

typedef struct {
    GLuint program;
    shape square;
} glows;

bool glows_create(glows *halos, error_info *error);
void glows_destroy(glows *halos);
/* With blending on and depth writes off. */
void glows_draw(const glows *halos, render_pass *pass, const loaded_level *place);
