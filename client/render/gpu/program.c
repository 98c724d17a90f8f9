#include "client/render/gpu/program.h"

#include "client/render/light/shading.h"
#include "common/base/memory.h"

/* clang-format off */
static const char frame_block[] = GLSL(
    layout(std140) uniform frame_uniforms {
        mat4 to_clip;
        mat4 to_shadow;
        vec4 ray_right, ray_up, ray_forward;
        vec4 grid_scale, grid_offset;
        vec4 toward_key, key, toward_disc, ambient, follower, haze, zenith, horizon, cloud, glare;
        vec4 lamp;
        vec2 pixel_size;
        float near_m, far_m;
        float grid_cell_m, shadow_texel_m;
        float seconds;
    };
);
/* clang-format on */

static bool attach_stage(GLuint program, GLenum stage, const program_source *source,
                         error_info *error)
{
    const char *pieces[] = {GLSL_HEADER,
                            frame_block,
                            shading_colour_glsl,
                            shading_light_glsl,
                            source->constants ? source->constants : "",
                            stage == GL_VERTEX_SHADER ? source->vertex : source->fragment};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char reason[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof reason, NULL, reason);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || error_set(error, "%s", reason);
}

static bool link_stages(GLuint program, error_info *error)
{
    glLinkProgram(program);
    GLint linked = 0;
    char reason[512] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof reason, NULL, reason);
    return linked || error_set(error, "%s", reason);
}

GLuint program_create(const program_source *source, error_info *error)
{
    static const char *const samplers[UNIT_COUNT] = {"image", "emissive_image", "light_grid",
                                                     "shadow_map"};
    GLuint program = glCreateProgram();
    if (!attach_stage(program, GL_VERTEX_SHADER, source, error) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, source, error) || !link_stages(program, error)) {
        error_format_prefix(error, "the graphics driver refused the %s shader", source->name);
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    GLuint block = glGetUniformBlockIndex(program, "frame_uniforms");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program, block, FRAME_UNIFORMS_BINDING);
    return program;
}

void program_bind_texture(int unit, GLenum target, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
}

GLuint program_create_texture(int unit, GLenum target, GLint filter)
{
    GLuint texture;
    glGenTextures(1, &texture);
    program_bind_texture(unit, target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return texture;
}
