#include "client/app/render/world/surface_programs.h"

#include "common/base/log.h"

#include <stdio.h>

/* clang-format off */
static const char vertex_stage[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec4 vertex_colour;
    layout(location = 3) in vec2 vertex_uv;
    uniform vec4 placement, rotation, colour;
    out vec3 p, smooth_normal;
    out vec4 tint;
    out vec2 uv;

    void main()
    {
        p = rotate(rotation, position) * placement.w + placement.xyz;
        smooth_normal = rotate(rotation, normal);
        tint = colour * vec4(from_srgb(vertex_colour.rgb), vertex_colour.a);
        uv = vertex_uv;
        gl_Position = to_clip * vec4(p, 1.0);
    }
);

static const char fragment_stage[] = GLSL(
    uniform sampler2D image, emissive_image;
    uniform vec4 emissive;
    in vec3 p, smooth_normal;
    in vec4 tint;
    in vec2 uv;
    out vec4 result;

    vec3 shade(vec3 albedo)
    {
        /* This normal faces the eye whatever the winding, and stands in where a model has none. */
        vec3 face = cross(dFdx(p), dFdy(p));
        face *= inversesqrt(max(dot(face, face), 1e-36));
        float side = dot(smooth_normal, face) < 0.0 ? -1.0 : 1.0;
        vec3 n = normalize(smooth_normal * side + face * 1e-3);
        if (GLAZED)
            return shade_glazed(albedo, p, n);
        return albedo * light_arriving(p, n, face, moon_visibility(p, face));
    }

    void main()
    {
        vec4 base = TEXTURE ? tint * texture(image, uv) : tint;
        vec3 light = UNLIT ? base.rgb : shade(base.rgb);
        light += EMISSIVE_TEXTURE ? emissive.rgb * texture(emissive_image, uv).rgb : emissive.rgb;
        if (CUTOFF && base.a < emissive.w)
            discard;
        result = DEPTH_ONLY ? vec4(0.0) : vec4(develop(light, p), base.a);
    }
);
/* clang-format on */

static const char *truth(uint32_t bit)
{
    return bit ? "true" : "false";
}

const surface_program *surface_programs_get(surface_programs *programs, uint32_t features)
{
    surface_program *program = &programs->by_features[features];
    if (program->tried)
        return program;
    program->tried = true;

    char constants[160];
    snprintf(constants, sizeof constants,
             "const bool TEXTURE = %s, EMISSIVE_TEXTURE = %s, CUTOFF = %s, UNLIT = %s, "
             "GLAZED = %s, DEPTH_ONLY = %s;\n",
             truth(features & FEATURE_TEXTURE), truth(features & FEATURE_EMISSIVE_TEXTURE),
             truth(features & FEATURE_CUTOFF), truth(features & FEATURE_UNLIT),
             truth(features & FEATURE_GLAZED), truth(features & FEATURE_DEPTH_ONLY));
    error_info error;
    program->id = program_create(
        &(program_source){"surface", constants, vertex_stage, fragment_stage}, &error);
    if (!program->id) {
        log_error("%s", error.message);
        return program;
    }
    program->placement = glGetUniformLocation(program->id, "placement");
    program->rotation = glGetUniformLocation(program->id, "rotation");
    program->colour = glGetUniformLocation(program->id, "colour");
    program->emissive = glGetUniformLocation(program->id, "emissive");
    return program;
}

void surface_programs_destroy(surface_programs *programs)
{
    for (int i = 0; i < FEATURE_SETS; i++)
        glDeleteProgram(programs->by_features[i].id);
    *programs = (surface_programs){0};
}
