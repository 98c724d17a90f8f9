/* Reads a PNG file a strip at a time, so that a huge one is never whole in memory. */
#pragma once

#include "client/render_loader/image_decode.h"

/* `out` comes in with the size that the file claims. The caller frees its pixels, even on failure.
 * An interlaced image is not shrunk. */
bool image_decode_png(const level_texture *texture, uint32_t side_max, image *out,
                      error_info *error);
