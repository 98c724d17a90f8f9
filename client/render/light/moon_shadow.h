/* A shadow map of the ground near the camera. Only still things are in it, so it is redrawn only
 * when the camera has travelled. */
#pragma once

#include "client/render/gpu/program.h"

typedef struct {
    GLuint texture, target;
    bool drawn; /* clear this when the level changes */
    v3 centre;
    mat4 to_clip; /* from positions relative to the centre */
} moon_shadow;

void moon_shadow_create(moon_shadow *shadow);
void moon_shadow_destroy(moon_shadow *shadow);

/* False when the map still serves. Otherwise draw the casters with its centre as the eye and its
 * to_clip. */
bool moon_shadow_begin(moon_shadow *shadow, v3 eye);
/* Binds the map, and fills in the uniforms that describe it and the moonlight. */
void moon_shadow_use(moon_shadow *shadow, v3 eye, frame_uniforms *uniforms);
