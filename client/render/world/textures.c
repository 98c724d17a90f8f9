#include "client/render/world/textures.h"

#include "common/base/memory.h"
#include "common/level/level_image.h"

#include <assert.h>
#include <stdlib.h>

enum { SIDE_MAX = 4096, ANISOTROPY = 8 };

static GLint wrap_mode(uint32_t flags, uint32_t clamp, uint32_t mirror)
{
    return flags & clamp ? GL_CLAMP_TO_EDGE : flags & mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static bool has_anisotropy(void)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        if (strstr((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), "filter_anisotropic"))
            return true;
    }
    return false;
}

static void upload(GLint mip, const image *picture)
{
    glTexImage2D(GL_TEXTURE_2D, mip, GL_RGBA8, (GLsizei)picture->width, (GLsizei)picture->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
}

static GLuint create_grey(uint32_t flags, render_quality quality, bool anisotropic)
{
    GLuint texture = program_create_texture(UNIT_IMAGE, GL_TEXTURE_2D,
                                            flags & TEXTURE_NEAREST ? GL_NEAREST : GL_LINEAR);
    upload(0, &(image){1, 1, (uint8_t[][4]){{160, 160, 160, 255}}});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    quality == QUALITY_LOW ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                    wrap_mode(flags, TEXTURE_CLAMP_U, TEXTURE_MIRROR_U));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                    wrap_mode(flags, TEXTURE_CLAMP_V, TEXTURE_MIRROR_V));
    if (anisotropic && !(flags & TEXTURE_NEAREST))
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    return texture;
}

texture_set textures_create(const level *source, const render_settings *settings)
{
    GLint driver_side_max = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &driver_side_max);
    texture_set textures = {
        .names = memory_zeroed(source->texture_count, sizeof(GLuint)),
        .count = source->texture_count,
        .side_max = image_side_within(source, (uint32_t)MAX(MIN(driver_side_max, SIDE_MAX), 1),
                                      settings->texture_pixels_max),
    };
    bool anisotropic = settings->quality > QUALITY_LOW && has_anisotropy();
    for (uint32_t i = 0; i < textures.count; i++)
        textures.names[i] = create_grey(source->textures[i].flags, settings->quality, anisotropic);
    return textures;
}

void textures_destroy(texture_set *textures)
{
    glDeleteTextures((GLsizei)textures->count, textures->names);
    free(textures->names);
}

bool textures_next_request(texture_set *textures, const loaded_level *owner,
                           texture_request *request)
{
    assert(owner->contents.texture_count == textures->count);
    if (textures->requested == textures->count)
        return false;
    const level_texture *file = &owner->contents.textures[textures->requested];
    level_image_info info;
    if (!level_image_probe(file->data, file->size, &info))
        info = (level_image_info){.width = 1, .height = 1};
    image_plan_size(&info.width, &info.height, textures->side_max);
    *request =
        (texture_request){owner->hash, textures->requested++, info.width, info.height, *file};
    return true;
}

void textures_give(texture_set *textures, const texture_request *request, const mipmaps *decoded)
{
    assert(request->index < textures->count);
    GLuint *name = &textures->names[request->index];
    if (decoded->count == 0) {
        glDeleteTextures(1, name);
        *name = 0;
    }
    program_bind_texture(UNIT_IMAGE, GL_TEXTURE_2D, *name);
    for (uint32_t mip = 0; *name && mip < decoded->count; mip++)
        upload((GLint)mip, &decoded->images[mip]);
}
