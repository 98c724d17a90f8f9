/* Decoding a level's textures. */
#include "client/render_loader/image_decode.h"
#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/test.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

enum { WIDTH = 150, HEIGHT = 64 };

/* Red above and blue below. */
static level_texture encode(level_image_format format)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        store_u32(pixels[i / WIDTH][i % WIDTH], i / WIDTH < HEIGHT / 2 ? 0xff0000ff : 0xffff0000);
    level_texture texture = {format, 0, memory_zeroed(1 << 16, 1), 1 << 16};
    if (format == IMAGE_PNG) {
        png_image png = {NULL, PNG_IMAGE_VERSION, WIDTH, HEIGHT, PNG_FORMAT_RGBA};
        assert_true(
            png_image_write_to_memory(&png, texture.data, &texture.size, 0, pixels, 0, NULL));
    } else if (format == IMAGE_JPEG) {
        tjhandle encoder = tjInitCompress();
        unsigned long size = texture.size;
        assert_false(tjCompress2(encoder, **pixels, WIDTH, 0, HEIGHT, TJPF_RGBA, &texture.data,
                                 &size, TJSAMP_444, 95, TJFLAG_NOREALLOC));
        texture.size = size;
        tjDestroy(encoder);
    } else {
        uint8_t *encoded;
        texture.size = WebPEncodeLosslessRGBA(**pixels, WIDTH, HEIGHT, WIDTH * 4, &encoded);
        memcpy(texture.data, encoded, texture.size);
        WebPFree(encoded);
    }
    return texture;
}

TEST(each_format_decodes_top_row_first_and_shrinks_to_fit)
{
    for (level_image_format format = IMAGE_PNG; format <= IMAGE_WEBP; format++) {
        level_texture texture = encode(format);
        for (uint32_t side_max = 256; side_max >= 16; side_max /= 2) {
            image picture;
            error_info error;
            check(image_decode(&texture, side_max, &picture, &error), "%s", error.message);
            assert_in_range(picture.width, side_max / 2, side_max);
            const uint8_t *last = picture.pixels[picture.width * picture.height - 1];
            assert_true(picture.pixels[0][0] > 245 && picture.pixels[0][2] < 10);
            assert_true(last[0] < 10 && last[2] > 245 && last[3] == 255);
            free(picture.pixels);
        }
        free(texture.data);
    }
}

static void append_png_bytes(png_structp png, png_bytep bytes, size_t size)
{
    bytes_append(png_get_io_ptr(png), bytes, size);
}

/* Every sample is at its greatest. */
static level_texture white_png(uint32_t width, uint32_t height, int type, int bits, int interlace)
{
    byte_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png_bytes, NULL);
    png_set_IHDR(png, info, width, height, bits, type, interlace, 0, 0);
    png_write_info(png, info);
    uint8_t *row = memset(memory_zeroed(width, 8), 255, width * 8);
    for (uint32_t i = height * (uint32_t)png_set_interlace_handling(png); i > 0; i--)
        png_write_row(png, row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(row);
    return (level_texture){IMAGE_PNG, 0, file.data, file.size};
}

TEST(png_files_of_any_kind_and_shape_decode)
{
    level_texture textures[] = {
        white_png(37, 301, PNG_COLOR_TYPE_GRAY, 1, PNG_INTERLACE_NONE),
        white_png(16384, 3, PNG_COLOR_TYPE_GRAY_ALPHA, 8, PNG_INTERLACE_NONE),
        white_png(1, 999, PNG_COLOR_TYPE_RGB, 16, PNG_INTERLACE_NONE),
        white_png(130, 70, PNG_COLOR_TYPE_RGBA, 8, PNG_INTERLACE_ADAM7),
    };
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        image picture;
        error_info error;
        check(image_decode(&textures[i], 64, &picture, &error), "%s", error.message);
        assert_in_range(MAX(picture.width, picture.height), 32, 64);
        for (uint32_t at = 0; at < picture.width * picture.height; at++)
            assert_int_equal(load_u32(picture.pixels[at]), UINT32_MAX);
        free(picture.pixels);
        free(textures[i].data);
    }
}

TEST(a_damaged_texture_decodes_within_bounds_or_says_why_not)
{
    random_state chance = random_from_seed(1);
    for (level_image_format format = IMAGE_PNG; format <= IMAGE_WEBP; format++) {
        int refused = 0;
        for (int trial = 0; trial < 60; trial++) {
            level_texture texture = encode(format);
            uint32_t at = random_below(&chance, (uint32_t)texture.size);
            if (trial % 2)
                texture.size = at;
            else
                texture.data[at] ^= 1 << trial % 8;
            image picture;
            error_info error = {0};
            if (image_decode(&texture, 64, &picture, &error)) {
                assert_in_range(MAX(picture.width, picture.height), 1, 64);
            } else {
                assert_true(error.message[0] && !picture.pixels);
                refused++;
            }
            free(picture.pixels);
            free(texture.data);
        }
        assert_true(refused > 0);
    }
}

TEST(halving_averages_light_and_ignores_the_colour_of_clear_pixels)
{
    uint8_t checks[2][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}};
    image_halve(&(image){2, 1, checks});
    assert_in_range(checks[0][0], 178, 190);

    uint8_t leaf[2][4] = {{0, 200, 0, 255}, {255, 0, 255, 0}};
    image_halve(&(image){1, 2, leaf});
    assert_true(leaf[0][0] < 20 && leaf[0][1] > 195 && leaf[0][3] == 128);
}

TEST(the_courtyards_textures_are_real_png_files_and_obey_a_budget)
{
    level yard = courtyard_build(1);
    for (uint32_t i = 0; i < yard.texture_count; i++) {
        image picture;
        error_info error;
        check(image_decode(&yard.textures[i], 4096, &picture, &error), "%s", error.message);
        assert_int_equal(picture.width, 128);
        free(picture.pixels);
    }
    assert_int_equal(image_side_within(&yard, 4096, 1 << 20), 4096);
    assert_int_equal(image_side_within(&yard, 4096, yard.texture_count * 40 * 40), 32);
    level_free(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_decodes_top_row_first_and_shrinks_to_fit),
        cmocka_unit_test(png_files_of_any_kind_and_shape_decode),
        cmocka_unit_test(a_damaged_texture_decodes_within_bounds_or_says_why_not),
        cmocka_unit_test(halving_averages_light_and_ignores_the_colour_of_clear_pixels),
        cmocka_unit_test(the_courtyards_textures_are_real_png_files_and_obey_a_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
