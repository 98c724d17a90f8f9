/* Writes small 16-colour images as PNG files, with the same bytes on every machine. */
#pragma once

#include "common/base/bytes.h"

enum { PALETTE_COLOURS = 16, PALETTE_IMAGE_SIDE = 128 };

typedef struct {
    uint8_t palette[PALETTE_COLOURS][3];
    uint8_t pixels[PALETTE_IMAGE_SIDE][PALETTE_IMAGE_SIDE];
} palette_image;

/* The caller frees the result. */
byte_buffer palette_png_encode(const palette_image *image);
