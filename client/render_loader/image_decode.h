/* Decodes a level's textures. They come from strangers, so their size is checked first. */
#pragma once

#include "client/render/world/image.h"

/* The limit for the formats that cannot be shrunk as they are read. */
enum { IMAGE_WHOLE_PIXELS_MAX = 8192 * 8192 };

/* Halves the image until neither side is over `side_max`. The caller frees out->pixels. */
bool image_decode(const level_texture *texture, uint32_t side_max, image *out, error_info *error);
