/* Decoding and encoding textures. */
#pragma once

#include "common/level/level_image.h"

enum { IMAGE_DECODED_PIXELS_MAX = 1 << 26 };

/* Rows from the top. Release `rgba` with free(). */
typedef struct {
    uint32_t width, height;
    uint8_t (*rgba)[4];
} image_pixels;

/* Decodes an image that level_image_probe accepted, keeping as little of it as its library allows,
 * to learn whether a client will be able to. */
bool image_decodes(const uint8_t *bytes, size_t size, const level_image_info *image);

/* Whether it is a BMP, GIF, PSD or TGA, which clients do not decode. Almost anything can pass for a
 * TGA, so that needs its name too. */
bool image_is_convertible(const char *name, const uint8_t *bytes, size_t size);
/* From the header alone. */
bool image_may_have_alpha(const uint8_t *bytes, size_t size);
/* Any of the seven kinds, up to IMAGE_DECODED_PIXELS_MAX. */
bool image_read_pixels(const char *name, const uint8_t *bytes, size_t size, image_pixels *out);
void image_encode_png(const image_pixels *image, byte_buffer *out);
