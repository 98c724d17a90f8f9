/* For level designers: the triangles that players collide with, green where they can be stood on
 * and orange where they cannot, and the octree's cells in blue. */
#pragma once

#include "client/render/gpu/pass.h"

typedef struct {
    GLuint program;
    shape triangle_edges, cell_edges;
} collision_overlay;

bool collision_overlay_create(collision_overlay *overlay, error_info *error);
void collision_overlay_destroy(collision_overlay *overlay);
/* Shows what is near `focus`. With blending on and depth writes off. */
void collision_overlay_draw(const collision_overlay *overlay, render_pass *pass,
                            const room_picture *picture, v3 focus);
