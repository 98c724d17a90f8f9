/* A baked level (.mrl): the only kind of model that a room, a client or a recording holds. */
#pragma once

#include "common/base/bytes.h"
#include "common/collide/octree.h"
#include "common/level/bowl.h"

enum { LEVEL_FORMAT_VERSION = 1, LEVEL_MAGIC_BYTES = 8 };

enum {
    LEVEL_TRIANGLES_MAX = 16000000,
    LEVEL_VERTICES_MAX = 3 * LEVEL_TRIANGLES_MAX,
    LEVEL_PARTS_MAX = 1 << 18,
    LEVEL_MATERIALS_MAX = 1 << 16,
    LEVEL_TEXTURES_MAX = 4096,
    LEVEL_SPAWNS_MAX = 1024,
    LEVEL_BOWLS_MAX = 64,
    LEVEL_LIGHTS_MAX = 256,
    LEVEL_TEXTURE_SIDE_MAX = 16384,
    LEVEL_TEXTURE_PIXELS_MAX = 1 << 29, /* of all textures together */
};

#define LEVEL_REACH_M 8000.0f /* from the origin, along each axis */
#define LEVEL_BYTES_MAX ((size_t)1 << 30)
#define LEVEL_BRIGHTNESS_MAX 10000.0f /* of any colour */
#define LEVEL_UV_MAX 1e9f
#define LEVEL_NO_TEXTURE UINT32_MAX

enum { PART_DRAWN = 1, PART_SOLID = 2, PART_BLOCKS_CAMERA = 4, PART_ORDINARY = 7 };
enum { MATERIAL_UNLIT = 1 };
enum {
    TEXTURE_CLAMP_U = 1,
    TEXTURE_CLAMP_V = 2,
    TEXTURE_MIRROR_U = 4,
    TEXTURE_MIRROR_V = 8,
    TEXTURE_NEAREST = 16
};
typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } level_alpha;
typedef enum { IMAGE_PNG, IMAGE_JPEG, IMAGE_WEBP } level_image_format;

/* Parts cover the triangles in order, each one once. */
typedef struct {
    uint32_t first_triangle, triangle_count;
    uint32_t material;
    uint32_t flags;
} level_part;

/* Colours are linear. */
typedef struct {
    float colour[4];
    float emissive[3];
    uint32_t texture, emissive_texture; /* or LEVEL_NO_TEXTURE */
    uint32_t alpha;
    float alpha_cutoff;
    uint32_t flags;
} level_material;

/* Still compressed, and sRGB. The point (0, 0) is the image's top left corner. */
typedef struct {
    uint32_t format;
    uint32_t flags;
    uint8_t *data;
    size_t size;
} level_texture;

typedef struct {
    v3 feet;
    uint32_t facing; /* a heading */
} level_spawn;

typedef struct {
    v3 position;
    float colour[3];
    float range_m;
} level_light;

/* Every array is its own allocation, which level_free releases. Zero is an empty level. */
typedef struct {
    uint32_t vertex_count, triangle_count;
    v3 *positions;
    int8_t (*normals)[4];  /* x, y, z in 127ths. NULL, or a zero normal, means shade flat */
    float (*uvs)[2];       /* may be NULL */
    uint8_t (*colours)[4]; /* sRGB with linear alpha; may be NULL */
    uint32_t *indices;     /* three a triangle */

    uint32_t part_count, material_count, texture_count, spawn_count, bowl_count, light_count;
    level_part *parts;
    level_material *materials;
    level_texture *textures;
    level_spawn *spawns; /* none when the model has no floor */
    bowl_site *bowls;    /* marked meshes, of kind BOWL_LEVEL; the game uses the first */
    level_light *lights;

    bool has_table_spot; /* where the designer wants the built-in table to stand */
    v3 table_spot;
} level;

/* Appends the file to `out`. The same level gives the same bytes. Fails past any limit. */
bool level_write(const level *source, byte_buffer *out, error_info *error);
/* Checks every byte. On failure *out is empty. */
bool level_read(const uint8_t *bytes, size_t size, level *out, error_info *error);
void level_free(level *source); /* leaves it empty */

/* What both of the above require of a level: limits, finite numbers and references in range. */
bool level_validate(const level *source, error_info *error);
/* True when a file that starts with these bytes is meant as a level, whole or not. */
bool level_file_recognised(const uint8_t *bytes, size_t size);
/* The quick part of level_read: the version, the length and the checksums. */
bool level_file_intact(const uint8_t *bytes, size_t size, error_info *error);

bounds level_extent(const level *source); /* of every triangle */
/* A tree of the triangles whose part has `flag`. The caller owns it. */
octree *level_octree(const level *source, uint32_t flag);
