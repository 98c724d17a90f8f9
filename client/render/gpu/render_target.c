#include "client/render/gpu/render_target.h"

#include "common/base/memory.h"

/* Up to this size, a graphics processor draws four samples for each pixel of the window. */
enum { SUPERSAMPLED_PIXELS_MAX = 2560 * 1440 };

/* clang-format off */
static const program_source smoothing = {
    .name = "anti-aliasing",
    .vertex = GLSL(
        layout(location = 0) in vec2 corner;

        void main()
        {
            gl_Position = vec4(corner, 0.0, 1.0);
        }
    ),
    /* The idea of Lottes's FXAA: find an edge from the neighbours' brightness, and blur along it.
     * Five whole texels cost a software renderer about what one filtered texel does. */
    .fragment = GLSL(
        uniform sampler2D image;
        out vec4 result;

        vec3 at(int x, int y)
        {
            return texelFetch(image, ivec2(x, y), 0).rgb;
        }

        void main()
        {
            ivec2 here = ivec2(gl_FragCoord.xy), low = max(here - 1, 0);
            ivec2 high = min(here + 1, ivec2(1.0 / pixel_size - 0.5));
            vec3 centre = at(here.x, here.y);
            mat4x3 around = mat4x3(at(low.x, here.y), at(high.x, here.y),
                                   at(here.x, low.y), at(here.x, high.y));
            vec4 brightness = vec3(0.35, 0.5, 0.15) * around;
            vec2 slope = abs(brightness.xz - brightness.yw);
            float level = slope.y / (slope.x + slope.y + 1e-4);
            float share = 0.04 + 0.22 * level;
            vec3 blurred = centre * 0.4 + around * vec4(share, share, 0.3 - share, 0.3 - share);
            result = vec4(mix(centre, blurred, min((slope.x + slope.y) * 8.0, 1.0)), 1.0);
        }
    ),
};
/* clang-format on */

bool render_target_create(render_target *target, error_info *error)
{
    *target = (render_target){0};
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &target->side_max);
    target->square = shape_square();
    target->colour = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D, GL_LINEAR);
    target->depth = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D, GL_NEAREST);
    glGenFramebuffers(1, &target->framebuffer);
    glGenFramebuffers(1, &target->flat_framebuffer);
    target->program = program_create(&smoothing, error);
    return target->program != 0;
}

void render_target_destroy(render_target *target)
{
    glDeleteProgram(target->program);
    shape_destroy(&target->square);
    glDeleteTextures(1, &target->colour);
    glDeleteTextures(1, &target->depth);
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteFramebuffers(1, &target->flat_framebuffer);
}

void render_target_fit(render_target *target, int window_width, int window_height,
                       bool supersampled)
{
    bool affordable = (int64_t)window_width * window_height <= SUPERSAMPLED_PIXELS_MAX;
    int scale = affordable && supersampled ? 2 : 1;
    int width = MIN(window_width * scale, target->side_max),
        height = MIN(window_height * scale, target->side_max);
    if (width == target->width && height == target->height)
        return;
    target->width = width;
    target->height = height;

    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, target->colour);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, target->depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, target->flat_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->colour, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->colour, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->depth, 0);
}

void render_target_bind(const render_target *target)
{
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void render_target_bind_for_decals(const render_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->flat_framebuffer);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, target->depth);
}

void render_target_present(const render_target *target, int window_width, int window_height)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, window_width, window_height);
    glDisable(GL_DEPTH_TEST);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, target->colour);
    if (target->width == window_width && target->height == window_height) {
        glUseProgram(target->program);
        shape_draw(&target->square, &(shape_instance){0}, 1);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->flat_framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, window_width, window_height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}
