#include "client/app/render/gpu/canvas.h"

#include "common/base/memory.h"

#include <string.h>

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
            mat4x3 around = mat4x3(at(low.x, here.y), at(high.x, here.y), at(here.x, low.y), at(here.x, high.y));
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

static bool is_software_renderer(void)
{
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; name && i < COUNT_OF(marks); i++) {
        if (strstr(name, marks[i]))
            return true;
    }
    return false;
}

bool canvas_create(canvas *sheet, error_info *error)
{
    *sheet = (canvas){.software = is_software_renderer()};
    sheet->square = shape_square();
    sheet->colour = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D, GL_LINEAR);
    sheet->depth = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D, GL_NEAREST);
    glGenFramebuffers(1, &sheet->target);
    glGenFramebuffers(1, &sheet->flat_target);
    sheet->program = program_create(&smoothing, error);
    return sheet->program != 0;
}

void canvas_destroy(canvas *sheet)
{
    glDeleteProgram(sheet->program);
    shape_destroy(&sheet->square);
    glDeleteTextures(1, &sheet->colour);
    glDeleteTextures(1, &sheet->depth);
    glDeleteFramebuffers(1, &sheet->target);
    glDeleteFramebuffers(1, &sheet->flat_target);
}

void canvas_fit(canvas *sheet, int window_width, int window_height)
{
    GLint side_max;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side_max);
    bool small = (int64_t)window_width * window_height <= SUPERSAMPLED_PIXELS_MAX;
    int scale = small && !sheet->software ? 2 : 1;
    int width = MIN(window_width * scale, side_max), height = MIN(window_height * scale, side_max);
    if (width == sheet->width && height == sheet->height)
        return;
    sheet->width = width;
    sheet->height = height;

    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, sheet->colour);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, sheet->depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->flat_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->colour, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->colour, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, sheet->depth, 0);
}

void canvas_bind(const canvas *sheet)
{
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->target);
    glViewport(0, 0, sheet->width, sheet->height);
}

void canvas_bind_for_decals(const canvas *sheet)
{
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->flat_target);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, sheet->depth);
}

void canvas_present(const canvas *sheet, int window_width, int window_height)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, window_width, window_height);
    glDisable(GL_DEPTH_TEST);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, sheet->colour);
    if (sheet->width == window_width && sheet->height == window_height) {
        glUseProgram(sheet->program);
        shape_draw(&sheet->square, &(shape_instance){0}, 1);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sheet->flat_target);
    glBlitFramebuffer(0, 0, sheet->width, sheet->height, 0, 0, window_width, window_height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}
