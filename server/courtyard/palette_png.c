#include "server/courtyard/palette_png.h"

enum {
    ROW_BYTES = 1 + PALETTE_IMAGE_SIDE / 2, /* a filter byte, then two pixels a byte */
    RASTER_BYTES = ROW_BYTES * PALETTE_IMAGE_SIDE,
};
_Static_assert(RASTER_BYTES <= UINT16_MAX, "the raster fits one stored block");

static void append_big_endian(byte_buffer *out, uint32_t value)
{
    bytes_append_u32(out, __builtin_bswap32(value));
}

static uint32_t chunk_crc(const uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320u : 0);
    }
    return ~crc;
}

static uint32_t adler_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static void append_chunk(byte_buffer *out, const char type[4], const void *data, size_t size)
{
    append_big_endian(out, (uint32_t)size);
    size_t start = out->size;
    bytes_append(out, type, 4);
    bytes_append(out, data, size);
    append_big_endian(out, chunk_crc(out->data + start, out->size - start));
}

/* A zlib stream of one stored block: whatever holds the level compresses it later. */
static byte_buffer raster_stream(const palette_image *image)
{
    byte_buffer stream = {0};
    bytes_append(&stream, (const uint8_t[]){0x78, 0x01, 0x01}, 3);
    bytes_append_u32(&stream, (uint32_t)RASTER_BYTES | ~(uint32_t)RASTER_BYTES << 16);
    uint8_t *raster = bytes_extend(&stream, RASTER_BYTES);
    uint8_t *at = raster;
    for (int y = 0; y < PALETTE_IMAGE_SIDE; y++) {
        *at++ = 0;
        for (int x = 0; x < PALETTE_IMAGE_SIDE; x += 2)
            *at++ = (uint8_t)(image->pixels[y][x] << 4 | image->pixels[y][x + 1]);
    }
    append_big_endian(&stream, adler_checksum(raster, RASTER_BYTES));
    return stream;
}

byte_buffer palette_png_encode(const palette_image *image)
{
    enum { BITS_PER_PIXEL = 4, INDEXED_COLOUR = 3 };
    static const uint8_t header[13] = {[3] = PALETTE_IMAGE_SIDE,
                                       [7] = PALETTE_IMAGE_SIDE,
                                       [8] = BITS_PER_PIXEL,
                                       [9] = INDEXED_COLOUR};
    byte_buffer file = {0};
    byte_buffer stream = raster_stream(image);
    bytes_append(&file, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(&file, "IHDR", header, sizeof header);
    append_chunk(&file, "PLTE", image->palette, sizeof image->palette);
    append_chunk(&file, "IDAT", stream.data, stream.size);
    append_chunk(&file, "IEND", "", 0);
    bytes_free(&stream);
    return file;
}
