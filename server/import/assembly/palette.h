/* Gathers a level's materials and textures. Trouble with a texture is only ever a warning. */
#pragma once

#include "server/import/assembly/image.h"
#include "server/import/files/bundle.h"
#include "server/import/warnings.h"

#define TEXTURE_BYTES_MAX ((size_t)256 << 20)
#define PALETTE_GREY 0.6f

/* With the TEXTURE_ flags: the file does not say how to magnify, so a tiny image is pixel art. */
enum { TEXTURE_FILTER_UNSTATED = 1 << 8 };

typedef struct {
    uint64_t key; /* a hash of an image or of its path, or a texture's index */
    uint32_t answer;
} palette_memo;

typedef struct {
    level *target;
    warning_list *warnings;
    size_t material_capacity, texture_capacity;
    uint32_t plain_material; /* one more than its index, once there is one */
    uint32_t *marks;         /* what each material's name means */
    size_t marks_capacity;
    uint64_t pixels, bytes, bytes_examined, pixels_decoded;
    palette_memo *memos;
    size_t memo_count, memo_capacity;
} palette;

void palette_destroy(palette *looks);

/* White, opaque and untextured. */
level_material palette_blank_material(void);
/* Both return the material's index. Values out of range are brought into it. A reader
 * sets MATERIAL_FRONT_ONLY wherever its format allows, and sides.h decides. */
uint32_t palette_add_material(palette *looks, level_material material, const char *name);
uint32_t palette_plain_material(palette *looks); /* for surfaces that name none */

/* These return the texture's index, or else warn and return LEVEL_NO_TEXTURE. `flags` are
 * TEXTURE_ flags, and `beside` is the file that names `reference`. */
uint32_t palette_add_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                           uint32_t flags);
uint32_t palette_add_image_file(palette *looks, bundle *files, const bundle_file *beside,
                                const char *reference, uint32_t flags);
uint32_t palette_add_pixels(palette *looks, const char *name, const image_pixels *image,
                            uint32_t flags);
uint32_t palette_skip_image(palette *looks, const char *name, const char *cause);

/* Fills the empty `out` with an image's file, or else warns. */
bool palette_read_image_file(palette *looks, bundle *files, const bundle_file *beside,
                             const char *reference, byte_buffer *out);
/* image_read_pixels, until the model has had its share of time. */
bool palette_decode(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                    image_pixels *out);
/* So that no image is examined twice. palette_recall returns NULL for a new key. */
const palette_memo *palette_recall(const palette *looks, uint64_t key);
uint32_t palette_remember(palette *looks, uint64_t key, uint32_t answer);

void palette_drop_unused_textures(level *target);
