#include "client/app/files/picture_file.h"

#include <png.h>

bool picture_encode_png(const rgb_picture *picture, byte_buffer *out, error_info *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = bytes_extend(out, size);
    if (!png_image_write_to_memory(&image, file, &size, 0, picture->pixels.data,
                                   -3 * picture->width, NULL))
        return error_set(error, "cannot make a PNG: %s", image.message);
    bytes_truncate(out, size);
    return true;
}
