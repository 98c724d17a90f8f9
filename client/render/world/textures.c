#include "client/render/world/textures.h"

#include "client/render/world/image.h"
#include "common/base/memory.h"
#include "common/platform/log.h"

#include <stdlib.h>

enum { SIDE_MAX = 4096, PIXEL_BUDGET = 1 << 26, ANISOTROPY = 8 };

static GLint wrap_mode(uint32_t flags, uint32_t clamp, uint32_t mirror)
{
    return flags & clamp ? GL_CLAMP_TO_EDGE : flags & mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

/* Shrinks the picture to nothing as it makes the mipmaps. */
static GLuint upload(image *picture, uint32_t flags, bool software_renderer)
{
    GLuint texture = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D,
                                            flags & TEXTURE_NEAREST ? GL_NEAREST : GL_LINEAR);
    for (GLint mip = 0;; mip++) {
        glTexImage2D(GL_TEXTURE_2D, mip, GL_RGBA8, (GLsizei)picture->width,
                     (GLsizei)picture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
        if (picture->width == 1 && picture->height == 1)
            break;
        image_halve(picture);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    software_renderer ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                    wrap_mode(flags, TEXTURE_CLAMP_U, TEXTURE_MIRROR_U));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                    wrap_mode(flags, TEXTURE_CLAMP_V, TEXTURE_MIRROR_V));
    if (software_renderer)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.5f);
    else if (!(flags & TEXTURE_NEAREST) &&
             epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    return texture;
}

GLuint *textures_upload(const level *source, bool software_renderer)
{
    GLint driver_side_max;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver_side_max);
    uint32_t side_max =
        image_side_within(source, (uint32_t)MIN(driver_side_max, SIDE_MAX), PIXEL_BUDGET);

    GLuint *textures = memory_zeroed(source->texture_count, sizeof *textures);
    for (uint32_t i = 0; i < source->texture_count; i++) {
        image picture;
        error_info error;
        if (!image_decode(&source->textures[i], side_max, &picture, &error)) {
            log_warning("texture %u of the level is left out: %s", i, error.message);
            continue;
        }
        textures[i] = upload(&picture, source->textures[i].flags, software_renderer);
        free(picture.pixels);
    }
    return textures;
}
