#include "server/import/assembly/phong.h"

#include <stdlib.h>

enum { CLEAR_BELOW = 16, SOLID_ABOVE = 239 };

/* Shares of an image's pixels. */
typedef struct {
    double clear, partial;
} alpha_shares;

static alpha_shares measure_alpha(const image_pixels *image)
{
    size_t count = (size_t)image->width * image->height, clear = 0, solid = 0;
    for (size_t i = 0; i < count; i++) {
        clear += image->rgba[i][3] < CLEAR_BELOW;
        solid += image->rgba[i][3] > SOLID_ABOVE;
    }
    return (alpha_shares){(double)clear / (double)count,
                          (double)(count - clear - solid) / (double)count};
}

/* Nothing says that the alpha is opacity, and games keep gloss there or leave it zero: so it counts
 * only where it is plainly a cut-out. */
static bool is_cut_out(palette *looks, uint32_t texture)
{
    const level_texture *stored = &looks->target->textures[texture];
    const palette_memo *known = palette_recall(looks, (uint64_t)texture);
    if (known)
        return known->answer;
    image_pixels image;
    if (!image_may_have_alpha(stored->data, stored->size) ||
        !palette_decode(looks, "", stored->data, stored->size, &image))
        return false;
    alpha_shares shares = measure_alpha(&image);
    free(image.rgba);
    return palette_remember(looks, (uint64_t)texture,
                            shares.clear > 0.001 && shares.clear + shares.partial < 0.999 &&
                                shares.partial < 0.5);
}

/* A mask says it with its alpha if it has any, and otherwise with its brightness. */
static void move_opacity_to_alpha(image_pixels *mask)
{
    alpha_shares shares = measure_alpha(mask);
    bool has_alpha = shares.clear + shares.partial > 0;
    for (size_t i = 0; i < (size_t)mask->width * mask->height; i++) {
        uint8_t *pixel = mask->rgba[i];
        if (!has_alpha)
            pixel[3] = (uint8_t)((pixel[0] + 2 * pixel[1] + pixel[2]) / 4);
        memset(pixel, UINT8_MAX, 3);
    }
}

/* Copies some channels between images of any two sizes. */
static void copy_channels(image_pixels *to, const image_pixels *from, size_t first, size_t count)
{
    for (size_t y = 0; y < to->height; y++)
        for (size_t x = 0; x < to->width; x++) {
            size_t source =
                y * from->height / to->height * from->width + x * from->width / to->width;
            memcpy(to->rgba[y * to->width + x] + first, from->rgba[source] + first, count);
        }
}

/* A material has one colour texture, so the mask becomes its alpha, at the larger of their sizes.
 */
static void merge_mask(palette *looks, const phong_material *source, level_material *material)
{
    const level_texture *stored =
        material->texture == LEVEL_NO_TEXTURE ? NULL : &looks->target->textures[material->texture];
    if (stored && stored->size == source->mask.size &&
        memcmp(stored->data, source->mask.data, stored->size) == 0) {
        material->alpha = ALPHA_MASK;
        return;
    }
    image_pixels mask, colour = {0}, *merged = &mask;
    if (!palette_decode(looks, source->mask_name, source->mask.data, source->mask.size, &mask)) {
        palette_skip_image(looks, source->mask_name, "it cannot be decoded as a mask");
        return;
    }
    move_opacity_to_alpha(&mask);
    if (!stored || palette_decode(looks, "", stored->data, stored->size, &colour)) {
        if (colour.width > mask.width)
            copy_channels(merged = &colour, &mask, 3, 1);
        else if (stored)
            copy_channels(&mask, &colour, 0, 3);
        material->alpha = measure_alpha(merged).partial > 0.3 ? ALPHA_BLEND : ALPHA_MASK;
        material->texture =
            palette_add_pixels(looks, source->mask_name, merged, stored ? stored->flags : 0);
    }
    free(mask.rgba);
    free(colour.rgba);
}

uint32_t phong_add(palette *looks, phong_material *source, const char *name)
{
    level_material material = source->material;
    bool textured = material.texture != LEVEL_NO_TEXTURE;
    bool glows = material.emissive[0] + material.emissive[1] + material.emissive[2] > 0;
    /* A texture replaces the colour, which exporters then often leave black. */
    bool black = material.colour[0] + material.colour[1] + material.colour[2] < 0.03f;
    for (int i = 0; i < 3; i++) {
        if (textured || (source->names_texture && black))
            material.colour[i] = textured ? 1 : PALETTE_GREY;
        if (material.emissive_texture != LEVEL_NO_TEXTURE && !glows)
            material.emissive[i] = 1;
    }

    if (source->mask.size > 0)
        merge_mask(looks, source, &material);
    else if (textured && is_cut_out(looks, material.texture))
        material.alpha = ALPHA_MASK;
    bytes_free(&source->mask);
    /* Exporters disagree on which end of the scale is clear, and nobody models the invisible. */
    if (source->opacity > 0 && source->opacity < 1) {
        material.colour[3] = source->opacity;
        material.alpha = ALPHA_BLEND;
    }
    material.flags |= MATERIAL_FRONT_ONLY;
    return palette_add_material(looks, material, name);
}
