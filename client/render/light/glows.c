#include "client/render/light/glows.h"

#include "common/base/memory.h"
#include "common/collide/query.h"

#define RADIUS_MAX_M 1.1f
#define FITTING_M 0.4f /* what is this near a lamp is part of it */

/* clang-format off */
static const program_source halo = {
    .name = "glow",
    .vertex = GLSL(
        layout(location = 0) in vec2 corner;
        layout(location = 4) in vec4 sphere;
        layout(location = 5) in vec4 colour;
        out vec2 at;
        flat out vec4 tint;

        void main()
        {
            float far = length(sphere.xyz);
            vec3 offset = corner.x * normalize(ray_right.xyz) + corner.y * normalize(ray_up.xyz);
            at = corner;
            tint = vec4(colour.rgb, colour.a * follower.w * smoothstep(1.0, 3.0, far / sphere.w));
            /* Drawn smaller and nearer, where the wall or ceiling by the lamp cannot cut it. */
            gl_Position = to_clip * vec4((sphere.xyz + offset * sphere.w) * 0.35, 1.0);
        }
    ),
    .fragment = GLSL(
        in vec2 at;
        flat in vec4 tint;
        out vec4 result;

        void main()
        {
            float left = max(1.0 - length(at), 0.0);
            result = vec4(tint.rgb * (0.5 * tint.a * left * left), 0.0);
        }
    ),
};
/* clang-format on */

bool glows_create(glows *halos, error_info *error)
{
    halos->square = shape_square();
    halos->program = program_create(&halo, error);
    return halos->program != 0;
}

void glows_destroy(glows *halos)
{
    glDeleteProgram(halos->program);
    shape_destroy(&halos->square);
}

/* Of several points about the lamp, so that a halo fades as a wall comes between. */
static float share_seen(const octree *walls, v3 eye, v3 to_lamp)
{
    static const v3 spread[] = {
        {0.1f, 0, 0.1f}, {-0.1f, 0, -0.1f}, {0.1f, -0.1f, -0.1f}, {-0.1f, -0.1f, 0.1f}};
    float share = 0, reach = max_f(1 - FITTING_M / v3_length(to_lamp), 0);
    for (size_t i = 0; i < COUNT_OF(spread); i++)
        if (!collide_ray(&(collide_scene){.level = walls}, eye,
                         v3_scale(v3_add(to_lamp, spread[i]), reach), &(collide_hit){0}))
            share += 0.25f;
    return share;
}

void glows_draw(const glows *halos, render_pass *pass, const loaded_level *place)
{
    const level *source = &place->contents;
    shape_instance instances[LEVEL_LIGHTS_MAX];
    size_t count = 0;
    for (uint32_t i = 0; i < source->light_count; i++) {
        const level_light *lamp = &source->lights[i];
        const float *colour = lamp->colour;
        float peak = max_f(colour[0], max_f(colour[1], colour[2]));
        float radius = min_f(0.4f * sqrtf(peak * lamp->range_m), RADIUS_MAX_M);
        v3 at = v3_sub(lamp->position, pass->eye);
        if (radius > 0 && v3_length(at) > radius &&
            pass_sees(pass, bounds_grow((bounds){at, at}, radius)))
            instances[count++] =
                (shape_instance){{at.x, at.y, at.z, radius},
                                 {colour[0] / peak, colour[1] / peak, colour[2] / peak,
                                  share_seen(place->camera, pass->eye, at)}};
    }
    glUseProgram(halos->program);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    pass_draw(pass, &halos->square, instances, count);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}
