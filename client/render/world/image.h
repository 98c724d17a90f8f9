/* Decodes a level's textures. They come from strangers, so their size is checked first. */
#pragma once

#include "common/level/level.h"

/* The limit for the formats that cannot be shrunk as they are read. */
enum { IMAGE_WHOLE_PIXELS_MAX = 8192 * 8192 };

/* sRGB with straight alpha, from the top row down. */
typedef struct {
    uint32_t width, height;
    uint8_t (*pixels)[4];
} image;

/* Halves the image until neither side is over `side_max`. The caller frees out->pixels. */
bool image_decode(const level_texture *texture, uint32_t side_max, image *out, error_info *error);
void image_halve(image *picture); /* in place, as OpenGL sizes mipmaps */
/* The greatest side, up to `side_max`, at which a level's textures fit in `pixel_budget`. */
uint32_t image_side_within(const level *source, uint32_t side_max, uint64_t pixel_budget);
