#include "client/render/gpu/pass.h"

render_pass pass_start(v3 eye, mat4 to_clip)
{
    render_pass pass = {.eye = eye};
    glm_frustum_planes(to_clip, pass.planes);
    /* Float rounding swamps a perspective view's far plane, and nothing lies beyond it. */
    glm_vec4_copy((vec4){0, 0, 0, 1}, pass.planes[GLM_FAR]);
    return pass;
}

bool pass_sees(render_pass *pass, bounds box)
{
    vec3 corners[2] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    return glm_aabb_frustum(corners, pass->planes);
}

void pass_draw(render_pass *pass, const shape *mesh, const shape_instance *instances, size_t count)
{
    pass->counts.triangles += shape_draw(mesh, instances, count);
    pass->counts.draw_calls += count > 0;
}
