#include "server/import/assembly/palette.h"

#include "common/base/memory.h"
#include "server/import/assembly/conventions.h"

#include <stdlib.h>
#include <xxhash.h>

/* One for the path and one for the image of every texture, and as many again for failures. */
enum { MEMOS_MAX = 4 * LEVEL_TEXTURES_MAX, PIXEL_ART_SIDE_MAX = 64 };

/* What textures may take of a level's size, and how much of them is worth looking at. */
#define KEPT_BYTES_MAX (LEVEL_BYTES_MAX / 4 * 3)
#define EXAMINED_BYTES_MAX (4 * (uint64_t)LEVEL_BYTES_MAX)
#define DECODED_PIXELS_MAX (2 * (uint64_t)LEVEL_TEXTURE_PIXELS_MAX)

void palette_destroy(palette *looks)
{
    free(looks->memos);
    free(looks->marks);
    *looks = (palette){0};
}

level_material palette_blank_material(void)
{
    return (level_material){.colour = {1, 1, 1, 1},
                            .texture = LEVEL_NO_TEXTURE,
                            .emissive_texture = LEVEL_NO_TEXTURE,
                            .alpha_cutoff = 0.5f};
}

uint32_t palette_add_material(palette *looks, level_material material, const char *name)
{
    for (int i = 0; i < 4; i++)
        material.colour[i] = clamp_f(material.colour[i], 0, 1);
    for (int i = 0; i < 3; i++)
        material.emissive[i] = clamp_f(material.emissive[i], 0, LEVEL_BRIGHTNESS_MAX);
    material.alpha_cutoff = clamp_f(material.alpha_cutoff, 0, 2);
    material.metallic = clamp_f(material.metallic, 0, 1);
    material.smoothness = clamp_f(material.smoothness, 0, 1);

    level *target = looks->target;
    looks->marks = memory_reserve(looks->marks, &looks->marks_capacity,
                                  (size_t)target->material_count + 1, sizeof *looks->marks);
    looks->marks[target->material_count] = conventions_of_material(name);
    target->materials = memory_reserve(target->materials, &looks->material_capacity,
                                       (size_t)target->material_count + 1, sizeof material);
    target->materials[target->material_count] = material;
    return target->material_count++;
}

uint32_t palette_plain_material(palette *looks)
{
    if (looks->plain_material == 0) {
        level_material grey = palette_blank_material();
        grey.colour[0] = grey.colour[1] = grey.colour[2] = PALETTE_GREY;
        looks->plain_material = 1 + palette_add_material(looks, grey, "");
    }
    return looks->plain_material - 1;
}

uint32_t palette_skip_image(palette *looks, const char *name, const char *cause)
{
    warning_add(looks->warnings, "the texture \"%.200s\" is left out: %s", name, cause);
    return LEVEL_NO_TEXTURE;
}

const palette_memo *palette_recall(const palette *looks, uint64_t key)
{
    for (size_t i = 0; i < looks->memo_count; i++)
        if (looks->memos[i].key == key)
            return &looks->memos[i];
    return NULL;
}

uint32_t palette_remember(palette *looks, uint64_t key, uint32_t answer)
{
    looks->memos = memory_reserve(looks->memos, &looks->memo_capacity, looks->memo_count + 1,
                                  sizeof *looks->memos);
    looks->memos[looks->memo_count++] = (palette_memo){key, answer};
    return answer;
}

/* Why the image cannot be used, or NULL. */
static const char *find_fault(palette *looks, const uint8_t *bytes, size_t size,
                              level_image_info *image)
{
    if (!level_image_probe(bytes, size, image))
        return "it is not a PNG, JPEG, WebP, TGA, BMP, GIF or PSD image";
    if (MAX(image->width, image->height) > LEVEL_TEXTURE_SIDE_MAX)
        return "it has more than 16384 pixels on a side";
    uint64_t pixels = (uint64_t)image->width * image->height;
    if (looks->pixels + pixels > LEVEL_TEXTURE_PIXELS_MAX || looks->bytes + size > KEPT_BYTES_MAX ||
        looks->target->texture_count == LEVEL_TEXTURES_MAX)
        return "the level has no room for more textures; use fewer or smaller ones";
    looks->pixels += pixels; /* even if it fails, so that the limit bounds the time as well */
    return image_decodes(bytes, size, image) ? NULL : "it is damaged or cut off";
}

static uint32_t keep_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                           uint32_t flags)
{
    level_image_info image;
    const char *cause = find_fault(looks, bytes, size, &image);
    if (cause)
        return palette_skip_image(looks, name, cause);
    uint32_t side = MAX(image.width, image.height);
    if ((flags & TEXTURE_FILTER_UNSTATED) && side > 1 && side <= PIXEL_ART_SIDE_MAX)
        flags |= TEXTURE_NEAREST;

    level *target = looks->target;
    target->textures = memory_reserve(target->textures, &looks->texture_capacity,
                                      (size_t)target->texture_count + 1, sizeof(level_texture));
    target->textures[target->texture_count] = (level_texture){
        image.format, flags & ~(uint32_t)TEXTURE_FILTER_UNSTATED, memory_copy(bytes, size), size};
    looks->bytes += size;
    return target->texture_count++;
}

bool palette_decode(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                    image_pixels *out)
{
    *out = (image_pixels){0};
    if (looks->pixels_decoded >= DECODED_PIXELS_MAX)
        return false;
    bool ok = image_read_pixels(name, bytes, size, out);
    looks->pixels_decoded += ok ? (uint64_t)out->width * out->height : IMAGE_DECODED_PIXELS_MAX / 8;
    return ok;
}

uint32_t palette_add_pixels(palette *looks, const char *name, const image_pixels *image,
                            uint32_t flags)
{
    size_t size = (size_t)image->width * image->height * sizeof *image->rgba;
    uint64_t key = XXH3_64bits_withSeed(image->rgba, size, (uint64_t)image->width << 32 | flags);
    const palette_memo *memo = palette_recall(looks, key);
    if (memo)
        return memo->answer;
    byte_buffer png = {0};
    image_encode_png(image, &png);
    uint32_t texture = keep_image(looks, name, png.data, png.size, flags);
    bytes_free(&png);
    return palette_remember(looks, key, texture);
}

static uint32_t convert_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                              uint32_t flags)
{
    image_pixels image;
    if (!palette_decode(looks, name, bytes, size, &image))
        return palette_skip_image(looks, name, "it is damaged, or too large to convert to PNG");
    uint32_t texture = palette_add_pixels(looks, name, &image, flags);
    free(image.rgba);
    return texture;
}

uint32_t palette_add_image(palette *looks, const char *name, const uint8_t *bytes, size_t size,
                           uint32_t flags)
{
    looks->bytes_examined += size;
    if (looks->memo_count >= MEMOS_MAX || looks->bytes_examined > EXAMINED_BYTES_MAX)
        return palette_skip_image(looks, name, "the model names too many textures");
    uint64_t key = XXH3_64bits_withSeed(bytes, size, flags);
    const palette_memo *memo = palette_recall(looks, key);
    if (memo)
        return memo->answer;
    bool converts = image_is_convertible(name, bytes, size);
    return palette_remember(
        looks, key, (converts ? convert_image : keep_image)(looks, name, bytes, size, flags));
}

bool palette_read_image_file(palette *looks, bundle *files, const bundle_file *beside,
                             const char *reference, byte_buffer *out)
{
    bundle_file file;
    error_info error;
    if (bundle_find(files, beside, reference, &file, &error) &&
        bundle_read(files, &file, TEXTURE_BYTES_MAX, out, &error))
        return true;
    palette_skip_image(looks, reference, error.message);
    return false;
}

uint32_t palette_add_image_file(palette *looks, bundle *files, const bundle_file *beside,
                                const char *reference, uint32_t flags)
{
    if (looks->memo_count >= MEMOS_MAX)
        return palette_skip_image(looks, reference, "the model names too many textures");
    uint64_t key = XXH3_64bits_withSeed(beside->path, strlen(beside->path), flags);
    key = XXH3_64bits_withSeed(reference, strlen(reference), key);
    const palette_memo *memo = palette_recall(looks, key);
    if (memo)
        return memo->answer;

    byte_buffer bytes = {0};
    uint32_t texture = palette_read_image_file(looks, files, beside, reference, &bytes)
                           ? palette_add_image(looks, reference, bytes.data, bytes.size, flags)
                           : LEVEL_NO_TEXTURE;
    bytes_free(&bytes);
    return palette_remember(looks, key, texture);
}

void palette_drop_unused_textures(level *target)
{
    level_texture *all = target->textures;
    uint32_t all_count = target->texture_count;
    uint32_t *numbers = memory_zeroed(all_count, sizeof *numbers); /* new indices, plus one */
    target->textures = memory_zeroed(all_count, sizeof *all);
    target->texture_count = 0;
    for (size_t i = 0; i < 2 * (size_t)target->material_count; i++) {
        level_material *material = &target->materials[i / 2];
        uint32_t *texture = i % 2 ? &material->emissive_texture : &material->texture;
        if (*texture == LEVEL_NO_TEXTURE)
            continue;
        if (numbers[*texture] == 0) {
            target->textures[target->texture_count++] = all[*texture];
            numbers[*texture] = target->texture_count;
        }
        *texture = numbers[*texture] - 1;
    }
    for (uint32_t i = 0; i < all_count; i++)
        if (numbers[i] == 0)
            free(all[i].data);
    free(all);
    free(numbers);
}
