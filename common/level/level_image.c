#include "common/level/level_image.h"

static uint32_t big_u16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint32_t big_u32(const uint8_t *bytes)
{
    return big_u16(bytes) << 16 | big_u16(bytes + 2);
}

static bool probe_png(const uint8_t *bytes, size_t size, level_image_info *info)
{
    if (size < 24 || memcmp(bytes, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) != 0)
        return false;
    *info = (level_image_info){IMAGE_PNG, big_u32(bytes + 16), big_u32(bytes + 20)};
    return true;
}

/* Three markers in the range of the frame headers are tables instead (T.81, table B.1). */
static bool starts_jpeg_frame(uint8_t marker)
{
    return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

static bool probe_jpeg(const uint8_t *bytes, size_t size, level_image_info *info)
{
    if (size < 2 || big_u16(bytes) != 0xffd8)
        return false;
    for (size_t at = 2; at + 9 <= size && bytes[at] == 0xff;) {
        uint8_t marker = bytes[at + 1];
        if (starts_jpeg_frame(marker)) {
            *info =
                (level_image_info){IMAGE_JPEG, big_u16(bytes + at + 7), big_u16(bytes + at + 5)};
            return true;
        }
        /* A decoder reads no length after these, and so might find another frame than we do. */
        if (marker < 0xc0 || (marker >= 0xd0 && marker <= 0xda))
            return false;
        at += marker == 0xff ? 1 : 2 + big_u16(bytes + at + 2);
    }
    return false;
}

static bool probe_webp(const uint8_t *bytes, size_t size, level_image_info *info)
{
    if (size < 30 || memcmp(bytes, "RIFF", 4) != 0 || memcmp(bytes + 8, "WEBPVP8", 7) != 0)
        return false;
    info->format = IMAGE_WEBP;
    switch (bytes[15]) {
    case ' ':
        info->width = load_u32(bytes + 26) & 0x3fff;
        info->height = load_u32(bytes + 26) >> 16 & 0x3fff;
        return true;
    case 'L':
        info->width = (load_u32(bytes + 21) & 0x3fff) + 1;
        info->height = (load_u32(bytes + 21) >> 14 & 0x3fff) + 1;
        return true;
    case 'X':
        info->width = (load_u32(bytes + 23) >> 8) + 1;
        info->height = (load_u32(bytes + 26) >> 8) + 1;
        return true;
    default:
        return false;
    }
}

bool level_image_probe(const uint8_t *bytes, size_t size, level_image_info *info)
{
    return (probe_png(bytes, size, info) || probe_jpeg(bytes, size, info) ||
            probe_webp(bytes, size, info)) &&
           info->width > 0 && info->height > 0;
}
