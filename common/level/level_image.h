/* What the first bytes of a texture say about it, so that its cost is known before decoding. */
#pragma once

#include "common/level/level.h"

typedef struct {
    level_image_format format;
    uint32_t width, height;
} level_image_info;

/* False unless the bytes start as a PNG, JPEG or WebP image with some area. */
bool level_image_probe(const uint8_t *bytes, size_t size, level_image_info *info);
