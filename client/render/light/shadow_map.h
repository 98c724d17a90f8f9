/* A shadow map of the ground near the camera. Only still things are in it, so it is redrawn only
 * when the camera has travelled. */
#pragma once

#include "client/render/gpu/program.h"

typedef struct {
    GLuint texture, target;
    bool drawn; /* clear this when the level changes */
    v3 toward_light, centre;
    mat4 to_clip; /* from positions relative to the centre */
} shadow_map;

void shadow_map_create(shadow_map *shadow);
void shadow_map_destroy(shadow_map *shadow);

void shadow_map_aim(shadow_map *shadow, v3 toward_light);
/* False when the map still serves. Otherwise draw the casters with its centre as the eye and its
 * to_clip. */
bool shadow_map_begin(shadow_map *shadow, v3 eye);
/* Binds the map, and fills in the uniforms that describe it. */
void shadow_map_use(shadow_map *shadow, v3 eye, frame_uniforms *uniforms);
