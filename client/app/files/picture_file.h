/* Pictures of the window, and their PNG files. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    int width, height;
    byte_buffer pixels; /* RGB, with rows from the bottom up, as OpenGL gives them */
} rgb_picture;

/* Appends to the empty `out`. */
bool picture_encode_png(const rgb_picture *picture, byte_buffer *out, error_info *error);
