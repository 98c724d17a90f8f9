#include "server/import/assembly/palette.h"

#include "common/base/memory.h"
#include "server/import/assembly/image_check.h"

#include <stdlib.h>
#include <xxhash.h>

/* One for the path and one for the image of every texture, and as many again for failures. */
enum { MEMOS_MAX = 4 * LEVEL_TEXTURES_MAX };

/* What textures may take of a level's size, and how much of them is worth looking at. */
#define KEPT_BYTES_MAX (LEVEL_BYTES_MAX / 4 * 3)
#define EXAMINED_BYTES_MAX (4 * (uint64_t)LEVEL_BYTES_MAX)

void palette_destroy(palette *looks)
{
    free(looks->memos);
    *looks = (palette){0};
}

level_material palette_blank_material(void)
{
    return (level_material){.colour = {1, 1, 1, 1},
                            .texture = LEVEL_NO_TEXTURE,
                            .emissive_texture = LEVEL_NO_TEXTURE,
                            .alpha_cutoff = 0.5f};
}

level_material palette_from_phong(level_material material, float opacity)
{
    bool dark = material.emissive[0] + material.emissive[1] + material.emissive[2] <= 0;
    for (int i = 0; i < 3; i++) {
        if (material.texture != LEVEL_NO_TEXTURE)
            material.colour[i] = 1;
        if (material.emissive_texture != LEVEL_NO_TEXTURE && dark)
            material.emissive[i] = 1;
    }
    /* Exporters disagree on which end of the scale is clear, and nobody models the invisible. */
    if (opacity > 0 && opacity < 1) {
        material.colour[3] = opacity;
        material.alpha = ALPHA_BLEND;
    }
    return material;
}

uint32_t palette_add_material(palette *looks, level_material material)
{
    for (int i = 0; i < 4; i++)
        material.colour[i] = clamp_f(material.colour[i], 0, 1);
    for (int i = 0; i < 3; i++)
        material.emissive[i] = clamp_f(material.emissive[i], 0, LEVEL_BRIGHTNESS_MAX);
    material.alpha_cutoff = clamp_f(material.alpha_cutoff, 0, 2);

    level *target = looks->target;
    target->materials = memory_reserve(target->materials, &looks->material_capacity,
                                       (size_t)target->material_count + 1, sizeof material);
    target->materials[target->material_count] = material;
    return target->material_count++;
}

uint32_t palette_plain_material(palette *looks)
{
    if (looks->plain_material == 0) {
        level_material grey = palette_blank_material();
        grey.colour[0] = grey.colour[1] = grey.colour[2] = 0.6f;
        looks->plain_material = 1 + palette_add_material(looks, grey);
    }
    return looks->plain_material - 1;
}

uint32_t palette_skip_image(palette *looks, const char *name, const char *cause)
{
    warning_add(looks->warnings, "the texture \"%.200s\" is left out: %s", name, cause);
    return LEVEL_NO_TEXTURE;
}

static const palette_memo *recall(const palette *looks, uint64_t key)
{
    for (size_t i = 0; i < looks->memo_count; i++)
        if (looks->memos[i].key == key)
            return &looks->memos[i];
    return NULL;
}

static uint32_t remember(palette *looks, uint64_t key, uint32_t texture)
{
    looks->memos = memory_reserve(looks->memos, &looks->memo_capacity, looks->memo_count + 1,
                                  sizeof *looks->memos);
    looks->memos[looks->memo_count++] = (palette_memo){key, texture};
    return texture;
}

/* Why the image cannot be used, or NULL. */
static const char *objection(palette *looks, const uint8_t *bytes, size_t size,
                             level_image_info *image)
{
    if (!level_image_probe(bytes, size, image))
        return "it is not a PNG, JPEG or WebP image";
    if (MAX(image->width, image->height) > LEVEL_TEXTURE_SIDE_MAX)
        return "it has more than 16384 pixels on a side";
    uint64_t pixels = (uint64_t)image->width * image->height;
    if (looks->pixels + pixels > LEVEL_TEXTURE_PIXELS_MAX || looks->bytes + size > KEPT_BYTES_MAX ||
        looks->target->texture_count == LEVEL_TEXTURES_MAX)
        return "the level has no room for more textures; use fewer or smaller ones";
    looks->pixels += pixels; /* even if it fails, so that the limit bounds the time as well */
    return image_decodes(bytes, size, image) ? NULL : "it is damaged or cut off";
}

uint32_t palette_add_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                           uint32_t flags)
{
    looks->bytes_examined += size;
    if (looks->memo_count >= MEMOS_MAX || looks->bytes_examined > EXAMINED_BYTES_MAX)
        return palette_skip_image(looks, name, "the model names too many textures");
    uint64_t key = XXH3_64bits_withSeed(bytes, size, flags);
    const palette_memo *memo = recall(looks, key);
    if (memo)
        return memo->texture;

    level_image_info image;
    const char *cause = objection(looks, bytes, size, &image);
    if (cause)
        return remember(looks, key, palette_skip_image(looks, name, cause));

    level *target = looks->target;
    target->textures = memory_reserve(target->textures, &looks->texture_capacity,
                                      (size_t)target->texture_count + 1, sizeof(level_texture));
    target->textures[target->texture_count] =
        (level_texture){image.format, flags, memory_copy(bytes, size), size};
    looks->bytes += size;
    return remember(looks, key, target->texture_count++);
}

uint32_t palette_add_image_file(palette *looks, bundle *files, const bundle_file *beside,
                                const char *reference, uint32_t flags)
{
    if (looks->memo_count >= MEMOS_MAX)
        return palette_skip_image(looks, reference, "the model names too many textures");
    uint64_t key = XXH3_64bits_withSeed(beside->path, strlen(beside->path), flags);
    key = XXH3_64bits_withSeed(reference, strlen(reference), key);
    const palette_memo *memo = recall(looks, key);
    if (memo)
        return memo->texture;

    bundle_file file;
    byte_buffer bytes = {0};
    error_info error;
    uint32_t texture = bundle_find(files, beside, reference, &file, &error) &&
                               bundle_read(files, &file, TEXTURE_BYTES_MAX, &bytes, &error)
                           ? palette_add_image(looks, reference, bytes.data, bytes.size, flags)
                           : palette_skip_image(looks, reference, error.message);
    bytes_free(&bytes);
    return remember(looks, key, texture);
}
