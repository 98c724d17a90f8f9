/* A decoded texture, and the sizes at which a level's textures are drawn. */
#pragma once

#include "common/level/level.h"

enum { MIPMAPS_MAX = 15 };
_Static_assert(1 << (MIPMAPS_MAX - 1) == LEVEL_TEXTURE_SIDE_MAX, "a chain ends at one pixel");

/* sRGB with straight alpha, from the top row down. */
typedef struct {
    uint32_t width, height;
    uint8_t (*pixels)[4];
} image;

/* An image, and then its halves down to one pixel. Zero is empty. */
typedef struct {
    uint32_t count;
    image images[MIPMAPS_MAX];
} mipmaps;

void image_halve(image *picture);  /* in place, as OpenGL sizes mipmaps */
mipmaps mipmaps_make(image whole); /* takes its pixels */
void mipmaps_free(mipmaps *chain);

/* Halves a size until neither side is over `side_max`. */
void image_plan_size(uint32_t *width, uint32_t *height, uint32_t side_max);
/* The greatest side, up to `side_max`, at which a level's textures fit in `pixel_budget`. */
uint32_t image_side_within(const level *source, uint32_t side_max, uint64_t pixel_budget);
