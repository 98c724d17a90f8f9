/* Gathers a level's materials and textures. Trouble with a texture is only ever a warning. */
#pragma once

#include "common/level/level.h"
#include "server/import/files/bundle.h"
#include "server/import/warnings.h"

#define TEXTURE_BYTES_MAX ((size_t)256 << 20)

typedef struct {
    uint64_t key; /* a hash of the image or of its path, and of its flags */
    uint32_t texture;
} palette_memo;

typedef struct {
    level *target;
    warning_list *warnings;
    size_t material_capacity, texture_capacity;
    uint32_t plain_material; /* one more than its index, once there is one */
    uint64_t pixels, bytes, bytes_examined;
    palette_memo *memos;
    size_t memo_count, memo_capacity;
} palette;

void palette_destroy(palette *looks);

/* White, opaque and untextured. */
level_material palette_blank_material(void);
/* Reads a material of OBJ or FBX as their editors do: a texture replaces its colour. */
level_material palette_from_phong(level_material material, float opacity);
/* Both return the material's index. Values out of range are brought into it. */
uint32_t palette_add_material(palette *looks, level_material material);
uint32_t palette_plain_material(palette *looks); /* for surfaces that name none */

/* These return the texture's index, or else warn and return LEVEL_NO_TEXTURE. `flags` are
 * TEXTURE_ flags, and `beside` is the file that names `reference`. */
uint32_t palette_add_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                           uint32_t flags);
uint32_t palette_add_image_file(palette *looks, bundle *files, const bundle_file *beside,
                                const char *reference, uint32_t flags);
uint32_t palette_skip_image(palette *looks, const char *name, const char *cause);
