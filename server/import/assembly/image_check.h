#pragma once

#include "common/level/level_image.h"

/* Decodes an image that level_image_probe accepted, keeping as little of it as its library allows,
 * to learn whether a client will be able to. */
bool image_decodes(const uint8_t *bytes, size_t size, const level_image_info *image);
