#include "server/import/assembly/image_check.h"

#include "common/base/memory.h"

#include <png.h>
#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/decode.h>

typedef struct {
    const uint8_t *next;
    size_t left;
} png_input;

static void on_png_error(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void on_png_read(png_structp png, png_bytep out, size_t size)
{
    png_input *input = png_get_io_ptr(png);
    if (size > input->left)
        png_error(png, "cut off");
    memcpy(out, input->next, size);
    input->next += size;
    input->left -= size;
}

static bool read_png_rows(png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    int passes = png_set_interlace_handling(png);
    png_start_read_image(png);
    for (uint32_t row = 0; row < png_get_image_height(png, info) * (uint32_t)passes; row++)
        png_read_row(png, NULL, NULL);
    return true;
}

static bool png_decodes(const uint8_t *bytes, size_t size)
{
    png_input input = {bytes, size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &input, on_png_read);
    bool ok = info && read_png_rows(png, info);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static bool jpeg_decodes(const uint8_t *bytes, size_t size, const level_image_info *image)
{
    int width = ((int)image->width + 7) / 8, height = ((int)image->height + 7) / 8;
    uint8_t *pixels = memory_resize(NULL, (size_t)width * (size_t)height, 3);
    tjhandle decoder = tjInitDecompress();
    bool ok = decoder && tjDecompress2(decoder, bytes, size, pixels, width, 0, height, TJPF_RGB,
                                       TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0;
    tjDestroy(decoder);
    free(pixels);
    return ok;
}

static bool webp_decodes(const uint8_t *bytes, size_t size, const level_image_info *image)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return false;
    config.options.use_scaling = 1;
    config.options.scaled_width = ((int)image->width + 7) / 8;
    config.options.scaled_height = ((int)image->height + 7) / 8;
    config.output.colorspace = MODE_RGBA;
    bool ok = WebPDecode(bytes, size, &config) == VP8_STATUS_OK;
    WebPFreeDecBuffer(&config.output);
    return ok;
}

bool image_decodes(const uint8_t *bytes, size_t size, const level_image_info *image)
{
    if (image->format == IMAGE_PNG)
        return png_decodes(bytes, size);
    return image->format == IMAGE_JPEG ? jpeg_decodes(bytes, size, image)
                                       : webp_decodes(bytes, size, image);
}
