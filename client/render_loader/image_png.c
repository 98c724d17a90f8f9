#include "client/render_loader/image_png.h"

#include "common/base/memory.h"

#include <png.h>
#include <stdlib.h>

typedef struct {
    png_structp png;
    png_infop info;
    const level_texture *texture;
    size_t offset;
    uint8_t (*strip)[4];
    error_info *error;
} png_reading;

static void supply_bytes(png_structp png, png_bytep to, size_t size)
{
    png_reading *reading = png_get_io_ptr(png);
    if (size > reading->texture->size - reading->offset)
        png_error(png, "it is cut short");
    memcpy(to, reading->texture->data + reading->offset, size);
    reading->offset += size;
}

static void give_up(png_structp png, png_const_charp cause)
{
    png_reading *reading = png_get_error_ptr(png);
    error_format(reading->error, "the PNG data is damaged: %s", cause);
    png_longjmp(png, 1);
}

static void ignore_warning(__attribute__((unused)) png_structp png,
                           __attribute__((unused)) png_const_charp warning)
{
}

static void read_strips(png_reading *reading, uint32_t side_max, image *out)
{
    const image full = *out;
    int halvings = 0;
    while (MAX(full.width, full.height) >> halvings > side_max)
        halvings++;
    uint32_t strip_rows = MAX(MIN(1u << halvings, full.height), 1);
    out->width = MAX(full.width >> halvings, 1);
    out->height = full.height / strip_rows;
    out->pixels = memory_zeroed((size_t)out->width * out->height, sizeof *out->pixels);
    reading->strip = memory_zeroed((size_t)full.width * strip_rows, sizeof *reading->strip);

    for (size_t y = 0; y < out->height; y++) {
        image strip = {full.width, strip_rows, reading->strip};
        for (size_t row = 0; row < strip_rows; row++)
            png_read_row(reading->png, strip.pixels[row * full.width], NULL);
        for (int i = 0; i < halvings; i++)
            image_halve(&strip);
        memcpy(out->pixels[y * out->width], strip.pixels, out->width * sizeof *out->pixels);
    }
}

static bool read_interlaced(const png_reading *reading, int passes, image *out)
{
    if ((uint64_t)out->width * out->height > IMAGE_WHOLE_PIXELS_MAX)
        return error_set(reading->error, "an interlaced PNG may have at most 8192 by 8192 pixels");
    out->pixels = memory_zeroed((size_t)out->width * out->height, sizeof *out->pixels);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < out->height; y++)
            png_read_row(reading->png, out->pixels[y * out->width], NULL);
    }
    return true;
}

/* libpng reports errors by jumping back here. Colour profiles are ignored, as glTF asks. */
static bool read_pixels(png_reading *reading, uint32_t side_max, image *out)
{
    png_structp png = reading->png;
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reading, supply_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, reading->info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reading->info);
    if (png_get_rowbytes(png, reading->info) != out->width * sizeof *out->pixels ||
        png_get_image_height(png, reading->info) != out->height)
        png_error(png, "it gives two different sizes");
    if (passes > 1)
        return read_interlaced(reading, passes, out);
    read_strips(reading, side_max, out);
    return true;
}

bool image_decode_png(const level_texture *texture, uint32_t side_max, image *out,
                      error_info *error)
{
    png_reading reading = {.texture = texture, .error = error};
    reading.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, give_up, ignore_warning);
    reading.info = png_create_info_struct(reading.png);
    bool ok = reading.info ? read_pixels(&reading, side_max, out)
                           : error_set(error, "the PNG library could not start");
    png_destroy_read_struct(&reading.png, &reading.info, NULL);
    free(reading.strip);
    return ok;
}
