#include "tests/support/sample_level.h"

#include "common/base/memory.h"
#include "common/math/random.h"

#include <xxhash.h>

const uint8_t sample_png[67] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48,
    0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x08, 0x00, 0x00, 0x00,
    0x00, 0x3a, 0x7e, 0x9b, 0x55, 0x00, 0x00, 0x00, 0x0a, 0x49, 0x44, 0x41, 0x54, 0x78,
    0x9c, 0x63, 0x60, 0x00, 0x00, 0x00, 0x02, 0x00, 0x01, 0x48, 0xaf, 0xa4, 0x71, 0x00,
    0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};

static void add_mesh(level *made, uint32_t side)
{
    uint32_t row = side + 1, count = made->vertex_count = row * row;
    made->positions = memory_zeroed(count, sizeof *made->positions);
    made->normals = memory_zeroed(count, sizeof *made->normals);
    made->uvs = memory_zeroed(count, sizeof *made->uvs);
    made->colours = memory_zeroed(count, sizeof *made->colours);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % row, z = i / row;
        made->positions[i] = (v3){(float)x * 1.1f, (float)(x * z % 7) * -0.03f, (float)z - 2};
        memcpy(made->normals[i], (int8_t[]){(int8_t)(x % 9 - 4), 126, 0, 0}, 4);
        memcpy(made->uvs[i], (float[]){(float)x / 3, (float)z / 3}, 8);
        memcpy(made->colours[i], (uint8_t[]){(uint8_t)(x * 40), (uint8_t)z, 9, 255}, 4);
    }
    made->triangle_count = 2 * side * side;
    made->indices = memory_zeroed(made->triangle_count, 3 * sizeof(uint32_t));
    for (size_t cell = 0; cell < (size_t)side * side; cell++) {
        uint32_t at = (uint32_t)(cell + cell / side);
        const uint32_t corners[] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
        memcpy(made->indices + 6 * cell, corners, sizeof corners);
    }
}

level sample_level(uint32_t side)
{
    level made = {.has_table_spot = true, .table_spot = {1, 0, 1}};
    add_mesh(&made, side);
    const level_part parts[] = {{0, 1, 1, PART_DRAWN},
                                {1, 2, 0, PART_SOLID},
                                {3, made.triangle_count - 3, 0, PART_ORDINARY}};
    const level_material materials[] = {
        {{1, 0.5f, 0.25f, 1}, {0}, 0, LEVEL_NO_TEXTURE, ALPHA_MASK, 0.4f, 0},
        {{0, 0, 1, 0.5f}, {2, 1, 0}, LEVEL_NO_TEXTURE, 0, ALPHA_BLEND, 0.5f, MATERIAL_UNLIT}};
    level_texture texture = {IMAGE_PNG, TEXTURE_CLAMP_U | TEXTURE_NEAREST,
                             memory_copy(sample_png, sizeof sample_png), sizeof sample_png};
    made.part_count = COUNT_OF(parts);
    made.parts = memory_copy(parts, sizeof parts);
    made.material_count = COUNT_OF(materials);
    made.materials = memory_copy(materials, sizeof materials);
    made.texture_count = made.spawn_count = made.bowl_count = made.light_count = 1;
    made.textures = memory_copy(&texture, sizeof texture);
    made.spawns = memory_copy(&(level_spawn){{2, 0, 0.5f}, 12345}, sizeof(level_spawn));
    made.bowls = memory_copy(&(bowl_site){BOWL_LEVEL, {3, 1, 1}, 0.3f, 0.1f}, sizeof(bowl_site));
    made.lights = memory_copy(&(level_light){{1, 3, 0}, {1, 0.8f, 0.6f}, 7}, sizeof(level_light));
    return made;
}

void sample_level_reseal(uint8_t *file, size_t size)
{
    store_u32(file + 12, (uint32_t)size);
    store_u64(file + 16, XXH3_64bits(file + 32, size - 32));
    store_u64(file + 24, XXH3_64bits(file, 24));
}

level_texture sample_padding(uint64_t seed, size_t size)
{
    static const uint8_t png_header[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x02\0\0\0";
    level_texture texture = {IMAGE_PNG, .size = sizeof png_header + size};
    texture.data = memory_zeroed(texture.size, 1);
    memcpy(texture.data, png_header, sizeof png_header);
    random_state random = random_from_seed(seed);
    for (size_t at = sizeof png_header; at + 4 <= texture.size; at += 4)
        store_u32(texture.data + at, random_next(&random));
    return texture;
}
