#include "client/render_loader/image_decode.h"

#include "client/render_loader/image_png.h"
#include "common/base/memory.h"
#include "common/level/level_image.h"

#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/decode.h>

static void allocate(image *out)
{
    out->pixels = memory_zeroed((size_t)out->width * out->height, sizeof *out->pixels);
}

static void inks_to_colours(image *out)
{
    /* Adobe's programs, which write these files, store each ink inverted. */
    for (size_t i = 0; i < (size_t)out->width * out->height; i++) {
        uint8_t *pixel = out->pixels[i];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        pixel[3] = 255;
    }
}

static bool decode_jpeg(const level_texture *texture, uint32_t side_max, image *out,
                        error_info *error)
{
    tjhandle decoder = tjInitDecompress();
    int width, height, subsampling, space;
    bool ok = decoder && tjDecompressHeader3(decoder, texture->data, texture->size, &width, &height,
                                             &subsampling, &space) == 0;
    ok = ok && (uint32_t)width == out->width && (uint32_t)height == out->height;
    if (ok) {
        bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
        tjscalingfactor scale = {1, 1};
        while (scale.denom < 8 && (uint32_t)(MAX(width, height) / scale.denom) > side_max)
            scale.denom *= 2;
        out->width = (uint32_t)TJSCALED(width, scale);
        out->height = (uint32_t)TJSCALED(height, scale);
        allocate(out);
        ok =
            tjDecompress2(decoder, texture->data, texture->size, *out->pixels, (int)out->width, 0,
                          (int)out->height, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) == 0 ||
            tjGetErrorCode(decoder) == TJERR_WARNING;
        if (ok && inks)
            inks_to_colours(out);
    }
    if (!ok)
        error_format(error, "the JPEG data is damaged");
    if (decoder)
        tjDestroy(decoder);
    return ok;
}

static bool decode_webp(const level_texture *texture, uint32_t side_max, image *out,
                        error_info *error)
{
    WebPDecoderConfig config;
    if ((uint64_t)out->width * out->height > IMAGE_WHOLE_PIXELS_MAX)
        return error_set(error, "a WebP image may have at most 8192 by 8192 pixels");
    if (!WebPInitDecoderConfig(&config))
        return error_set(error, "the WebP library is of another version");
    config.options.use_scaling = MAX(out->width, out->height) > side_max;
    image_plan_size(&out->width, &out->height, side_max);
    allocate(out);
    config.options.scaled_width = (int)out->width;
    config.options.scaled_height = (int)out->height;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){*out->pixels, (int)out->width * 4, (size_t)out->width * out->height * 4};
    return WebPDecode(texture->data, texture->size, &config) == VP8_STATUS_OK ||
           error_set(error, "the WebP data is damaged");
}

bool image_decode(const level_texture *texture, uint32_t side_max, image *out, error_info *error)
{
    *out = (image){0};
    level_image_info info;
    if (!level_image_probe(texture->data, texture->size, &info))
        return error_set(error, "it is not a PNG, JPEG or WebP image");
    if (MAX(info.width, info.height) > LEVEL_TEXTURE_SIDE_MAX)
        return error_set(error, "it is over %d pixels on a side", LEVEL_TEXTURE_SIDE_MAX);

    *out = (image){info.width, info.height};
    bool ok = info.format == IMAGE_PNG    ? image_decode_png(texture, side_max, out, error)
              : info.format == IMAGE_JPEG ? decode_jpeg(texture, side_max, out, error)
                                          : decode_webp(texture, side_max, out, error);
    if (!ok) {
        free(out->pixels);
        *out = (image){0};
        return false;
    }
    while (MAX(out->width, out->height) > side_max)
        image_halve(out);
    return true;
}
