#include "client/render/world/image.h"

#include "common/base/memory.h"
#include "common/level/level_image.h"

#include <stdlib.h>

static uint32_t halved(uint32_t side)
{
    return MAX(side / 2, 1);
}

void image_plan_size(uint32_t *width, uint32_t *height, uint32_t side_max)
{
    while (MAX(*width, *height) > side_max) {
        *width = halved(*width);
        *height = halved(*height);
    }
}

/* Squares stand in for linear light, and a clear pixel's colour counts for little. */
void image_halve(image *picture)
{
    uint32_t width = halved(picture->width), height = halved(picture->height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t sums[3] = {0}, weights = 0;
            for (uint32_t i = 0; i < 4; i++) {
                size_t row = MIN(2 * y + i / 2, picture->height - 1);
                const uint8_t *pixel =
                    picture->pixels[row * picture->width + MIN(2 * x + i % 2, picture->width - 1)];
                for (int channel = 0; channel < 3; channel++)
                    sums[channel] += (uint32_t)pixel[channel] * pixel[channel] * (pixel[3] + 1u);
                weights += pixel[3] + 1u;
            }
            uint8_t *merged = picture->pixels[(size_t)y * width + x];
            for (int channel = 0; channel < 3; channel++)
                merged[channel] = (uint8_t)(sqrtf((float)sums[channel] / (float)weights) + 0.5f);
            merged[3] = (uint8_t)((weights - 2) / 4);
        }
    }
    picture->width = width;
    picture->height = height;
}

mipmaps mipmaps_make(image whole)
{
    mipmaps chain = {1, {whole}};
    while (whole.width > 1 || whole.height > 1) {
        size_t size = (size_t)whole.width * whole.height * sizeof *whole.pixels;
        whole.pixels = memory_copy(whole.pixels, size);
        image_halve(&whole);
        chain.images[chain.count++] = whole;
    }
    return chain;
}

void mipmaps_free(mipmaps *chain)
{
    for (uint32_t i = 0; i < chain->count; i++)
        free(chain->images[i].pixels);
    *chain = (mipmaps){0};
}

uint32_t image_side_within(const level *source, uint32_t side_max, uint64_t pixel_budget)
{
    for (; side_max > 1; side_max /= 2) {
        uint64_t pixels = 0;
        for (uint32_t i = 0; i < source->texture_count; i++) {
            level_image_info info;
            if (!level_image_probe(source->textures[i].data, source->textures[i].size, &info))
                continue;
            image_plan_size(&info.width, &info.height, side_max);
            pixels += (uint64_t)info.width * info.height;
        }
        if (pixels <= pixel_budget)
            break;
    }
    return side_max;
}
