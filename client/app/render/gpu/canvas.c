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
        layout(location = 4) in vec2 window_pixel;
        out vec2 uv;
        flat out vec2 pixel;

        void main()
        {
            uv = corner * 0.5 + 0.5;
            pixel = window_pixel;
            gl_Position = vec4(corner, 0.0, 1.0);
        }
    ),
    /* The idea of Lottes's FXAA: find an edge from the brightness at the pixel's four corners, and
     * blur along it, never across. */
    .fragment = GLSL(
        uniform sampler2D image;
        in vec2 uv;
        flat in vec2 pixel;
        out vec4 result;

        vec3 at(vec2 offset)
        {
            return textureLod(image, uv + offset * pixel, 0.0).rgb;
        }

        float brightness(vec3 colour)
        {
            return dot(colour, vec3(0.35, 0.5, 0.15));
        }

        void main()
        {
            vec3 centre = at(vec2(0.0));
            vec4 corners = vec4(brightness(at(vec2(-0.5, -0.5))), brightness(at(vec2(0.5, -0.5))),
                                brightness(at(vec2(-0.5, 0.5))), brightness(at(vec2(0.5, 0.5))));
            vec2 slope = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
            vec2 steepness = abs(slope);
            vec2 along = vec2(-slope.y, slope.x) / (max(steepness.x, steepness.y) + 1e-4);
            float shallowness = max(steepness.x, steepness.y) / (min(steepness.x, steepness.y) + 0.02);
            along *= clamp(shallowness * 0.5, 0.5, 1.5);
            float edge = smoothstep(0.03, 0.1, steepness.x + steepness.y);
            result = vec4(mix(centre, (at(along) + at(-along)) * 0.5, edge * 0.72), 1.0);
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
    glUseProgram(sheet->program);
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, sheet->colour);
    shape_instance pixel = {.a = {1 / (float)window_width, 1 / (float)window_height}};
    shape_draw(&sheet->square, &pixel, 1);
}
