#include "server/courtyard/surfaces.h"

#include "common/base/memory.h"
#include "server/courtyard/palette_png.h"

/* A palette is a ramp of SHADES from dark to light, and then the colour of the joints. */
enum { SIDE = PALETTE_IMAGE_SIDE, SHADES = PALETTE_COLOURS - 1, JOINT = SHADES };

typedef struct {
    int (*shade_at)(int x, int y);
    uint32_t dark, light, joint;
    float repeats_per_m;
} pattern;

/* A fixed number below `limit` for each cell of a grid. */
static int scatter(int x, int y, int limit)
{
    uint32_t mixed = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u + 0x27d4eb2fu;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    return (int)((mixed ^ mixed >> 13) % (uint32_t)limit);
}

/* A pixel's place in courses of blocks, with every other course shifted. */
typedef struct {
    int column, row;
    int x, y; /* within the block */
} block;

static block block_at(int x, int y, int width, int height, int shift)
{
    int row = y / height;
    int along = (x + row % 2 * shift) % SIDE;
    return (block){along / width, row, along % width, y % height};
}

/* Southern Fujian brick is fired over pine, which leaves dark diagonal stripes on it. */
static int brick_shade(int x, int y)
{
    block brick = block_at(x, y, 32, 8, 16);
    if (brick.x == 0 || brick.y == 0)
        return JOINT;
    int slant = brick.x + (brick.row % 2 ? brick.y : 8 - brick.y);
    bool stripe = slant > 10 && slant < 30 && slant % 8 < 3;
    bool striped = scatter(brick.row, brick.column, 3) > 0;
    return 8 + scatter(brick.column, brick.row, 7) - (stripe && striped ? 5 : 0);
}

static int granite_shade(int x, int y)
{
    block slab = block_at(x, y, 64, 32, 24);
    if (slab.x == 0 || slab.y == 0)
        return JOINT;
    int fleck = scatter(x % 32, y % 32, 7);
    int worn_edge = slab.x == 63 || slab.y == 31 ? -2 : 0;
    return 4 + scatter(slab.column + 3, slab.row, 9) + (fleck == 0) - (fleck == 1) + worn_edge;
}

static int floor_tile_shade(int x, int y)
{
    /* Squares laid on the diagonal. */
    int u = x + y, v = x - y + SIDE;
    if (u % 64 == 0 || v % 64 == 0)
        return JOINT;
    int centre_x = (u / 64 + v / 64) % 4, centre_y = (u / 64 - v / 64 + 8) % 4;
    bool rim = u % 64 < 2 || u % 64 > 62 || v % 64 < 2 || v % 64 > 62;
    return 4 + scatter(centre_x, centre_y, 10) - (rim ? 3 : 0);
}

/* Round cover tiles alternate with flat channels, and each laps the one below. */
static int roof_shade(int x, int y)
{
    static const int8_t across[16] = {5, 9, 12, 13, 12, 10, 7, 3, 0, 2, 4, 5, 5, 4, 2, 0};
    int rib = x % 32 / 2;
    int lap = rib < 8 ? 32 : 16;
    return across[rib] + scatter(x / 16, y / lap, 3) - (y % lap < 2 ? 3 : 0);
}

static int planks_shade(int x, int y)
{
    block plank = block_at(x, y, 128, 16, 56);
    if (plank.x == 0 || plank.y == 0)
        return JOINT;
    int grain = scatter((plank.x + scatter(y, 1, 40)) / 40, y, 3);
    return 3 + scatter(plank.row, 5, 9) + grain;
}

/* Lit paper behind a fret of linked squares. */
static int lattice_shade(int x, int y)
{
    int dx = 2 * (x % 64) - 63, dy = 2 * (y % 64) - 63;
    int far = MAX(MAX(dx, -dx), MAX(dy, -dy)), near = MIN(MAX(dx, -dx), MAX(dy, -dy));
    bool bar = far > 58 || (far > 26 && far < 36) || (near < 5 && far > 26);
    return bar ? JOINT : 14 - far / 6;
}

static const pattern patterns[] = {
    [SURFACE_BRICK] = {brick_shade, 0x4a211c, 0xc8553a, 0xcdb5a0, 0.75f},
    [SURFACE_GRANITE] = {granite_shade, 0x999690, 0xcfcac0, 0x6f6c68, 0.5f},
    [SURFACE_FLOOR_TILE] = {floor_tile_shade, 0x8a4832, 0xb46a4a, 0xb89a80, 1.0f},
    [SURFACE_ROOF] = {roof_shade, 0x47231d, 0xd27c55, 0, 0.75f},
    [SURFACE_PLANKS] = {planks_shade, 0x6b452a, 0xa87648, 0x3d2718, 0.75f},
    [SURFACE_LATTICE] = {lattice_shade, 0xe08a38, 0xffd98f, 0x3c1a10, 1.25f},
};

float surface_repeats_per_m(surface kind)
{
    return kind < COUNT_OF(patterns) ? patterns[kind].repeats_per_m : 0;
}

static level_texture paint_texture(const pattern *source)
{
    palette_image image;
    for (int channel = 0; channel < 3; channel++) {
        int shift = 16 - 8 * channel;
        int dark = source->dark >> shift & 255, light = source->light >> shift & 255;
        for (int shade = 0; shade < SHADES; shade++)
            image.palette[shade][channel] = (uint8_t)(dark + (light - dark) * shade / (SHADES - 1));
        image.palette[JOINT][channel] = source->joint >> shift & 255;
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int shade = source->shade_at(x, y);
            image.pixels[y][x] = (uint8_t)MIN(MAX(shade, 0), source->joint ? JOINT : SHADES - 1);
        }
    }
    byte_buffer file = palette_png_encode(&image);
    return (level_texture){.format = IMAGE_PNG, .data = file.data, .size = file.size};
}

void surfaces_install(level *out)
{
    out->texture_count = COUNT_OF(patterns);
    out->textures = memory_zeroed(out->texture_count, sizeof *out->textures);
    for (uint32_t i = 0; i < out->texture_count; i++)
        out->textures[i] = paint_texture(&patterns[i]);

    out->material_count = SURFACE_COUNT;
    out->materials = memory_zeroed(SURFACE_COUNT, sizeof *out->materials);
    for (uint32_t i = 0; i < SURFACE_COUNT; i++) {
        out->materials[i] = (level_material){
            .colour = {1, 1, 1, 1},
            .texture = i < out->texture_count ? i : LEVEL_NO_TEXTURE,
            .emissive_texture = LEVEL_NO_TEXTURE,
        };
    }
    out->materials[SURFACE_LATTICE].flags = MATERIAL_UNLIT;
    out->materials[SURFACE_GLOW].flags = MATERIAL_UNLIT;
    out->materials[SURFACE_WATER].alpha = ALPHA_BLEND;
    out->materials[SURFACE_WATER].colour[3] = 0.8f;
}
