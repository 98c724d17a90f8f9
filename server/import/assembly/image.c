#include "server/import/assembly/image.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/guard.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/decode.h>

enum { STB_MEMORY_BYTES = 1 << 30, STB_SECONDS = 20 };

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

bool image_is_convertible(const char *name, const uint8_t *bytes, size_t size)
{
    return size >= 18 &&
           (memcmp(bytes, "BM", 2) == 0 || memcmp(bytes, "GIF8", 4) == 0 ||
            memcmp(bytes, "8BPS", 4) == 0 ||
            (text_ends_with_nocase(name, ".tga") && bytes[0] != 0x89 && bytes[1] <= 1));
}

bool image_may_have_alpha(const uint8_t *bytes, size_t size)
{
    WebPBitstreamFeatures webp;
    if (WebPGetFeatures(bytes, size, &webp) == VP8_STATUS_OK)
        return webp.has_alpha;
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool has_alpha =
        png_image_begin_read_from_memory(&png, bytes, size) && (png.format & PNG_FORMAT_FLAG_ALPHA);
    png_image_free(&png);
    return has_alpha;
}

static bool decode_png(const uint8_t *bytes, size_t size, const image_pixels *out)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_memory(&png, bytes, size) && png.width == out->width &&
              png.height == out->height;
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && png_image_finish_read(&png, NULL, out->rgba, 0, NULL);
    png_image_free(&png);
    return ok;
}

static bool decode_jpeg(const uint8_t *bytes, size_t size, const image_pixels *out)
{
    tjhandle decoder = tjInitDecompress();
    bool ok = decoder && tjDecompress2(decoder, bytes, size, out->rgba[0], (int)out->width, 0,
                                       (int)out->height, TJPF_RGBA,
                                       TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0;
    tjDestroy(decoder);
    return ok;
}

static bool decode_webp(const uint8_t *bytes, size_t size, const image_pixels *out)
{
    size_t row_bytes = out->width * sizeof *out->rgba;
    return WebPDecodeRGBAInto(bytes, size, out->rgba[0], row_bytes * out->height, (int)row_bytes);
}

/* A BMP may state a negative height. libpng cannot write a side of over a million pixels. */
static bool is_convertible_size(int width, int height)
{
    long long rows = llabs(height);
    return width > 0 && rows > 0 && MAX(width, rows) <= LEVEL_TEXTURE_SIDE_MAX &&
           width * rows <= IMAGE_DECODED_PIXELS_MAX;
}

/* stb_image is not written for files that cannot be trusted, hence the guard. */
static bool decode_with_stb(const char *name, const uint8_t *bytes, size_t size, image_pixels *out)
{
    int width, height, channels;
    uint8_t *pixels = NULL;
    guard *outside = guard_enter(name, "the image decoder", STB_MEMORY_BYTES, STB_SECONDS);
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, &channels) &&
        is_convertible_size(width, height))
        pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4);
    guard_leave(outside);
    if (!pixels)
        return false;
    *out = (image_pixels){(uint32_t)width, (uint32_t)height,
                          memory_copy(pixels, (size_t)width * (size_t)height * 4)};
    stbi_image_free(pixels);
    return true;
}

bool image_read_pixels(const char *name, const uint8_t *bytes, size_t size, image_pixels *out)
{
    *out = (image_pixels){0};
    level_image_info info;
    if (!level_image_probe(bytes, size, &info))
        return image_is_convertible(name, bytes, size) && decode_with_stb(name, bytes, size, out);
    uint64_t count = (uint64_t)info.width * info.height;
    if (count > IMAGE_DECODED_PIXELS_MAX)
        return false;
    image_pixels made = {info.width, info.height, memory_zeroed(count, sizeof *made.rgba)};
    bool ok = (info.format == IMAGE_PNG    ? decode_png
               : info.format == IMAGE_JPEG ? decode_jpeg
                                           : decode_webp)(bytes, size, &made);
    if (ok)
        *out = made;
    else
        free(made.rgba);
    return ok;
}

void image_encode_png(const image_pixels *image, byte_buffer *out)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    size_t start = out->size;
    if (!png_image_write_to_memory(&png, bytes_extend(out, size), &size, 0, image->rgba, 0, NULL))
        memory_exhausted(); /* With room for the worst case, there is one cause. */
    bytes_truncate(out, start + size);
}
