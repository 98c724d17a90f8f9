/* One point of view from which things are drawn: the camera's, or the key light's. */
#pragma once

#include "client/render/gpu/shape.h"
#include "client/render/renderer.h"

typedef struct {
    v3 eye;
    vec4 planes[6]; /* of the frustum, relative to the eye */
    render_counts counts;
} render_pass;

render_pass pass_start(v3 eye, mat4 to_clip);
/* `box` is relative to the eye. */
bool pass_sees(render_pass *pass, bounds box);
void pass_draw(render_pass *pass, const shape *mesh, const shape_instance *instances, size_t count);
