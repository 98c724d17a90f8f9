/* A baked level (.mrl): the only kind of model that a room, a client or a recording holds. */
#pragma once

#include "common/base/bytes.h"
#include "common/collide/octree.h"
#include "common/level/bowl.h"

enum { LEVEL_FORMAT_VERSION = 2, LEVEL_MAGIC_BYTES = 8 };

enum {
    LEVEL_TRIANGLES_MAX = 16000000,
    LEVEL_VERTICES_MAX = 3 * LEVEL_TRIANGLES_MAX,
    LEVEL_PARTS_MAX = 1 << 18,
    LEVEL_MATERIALS_MAX = 1 << 16,
    LEVEL_TEXTURES_MAX = 4096,
    LEVEL_SPAWNS_MAX = 1024,
    LEVEL_BOWLS_MAX = 64,
    LEVEL_LIGHTS_MAX = 256,
    LEVEL_TABLE_SPOTS_MAX = 256,
    LEVEL_HOT_SPOTS_MAX = 16,
    LEVEL_TEXTURE_SIDE_MAX = 16384,
    LEVEL_TEXTURE_PIXELS_MAX = 1 << 29, /* of all textures together */
};

#define LEVEL_REACH_M 8000.0f /* from the origin, along each axis */
#define LEVEL_BYTES_MAX ((size_t)1 << 30)
#define LEVEL_BRIGHTNESS_MAX 10000.0f /* of any colour */
#define LEVEL_UV_MAX 1e9f
#define LEVEL_NO_TEXTURE UINT32_MAX

enum {
    PART_DRAWN = 1,
    PART_SOLID = 2,
    PART_BLOCKS_CAMERA = 4,
    PART_ORDINARY = 7,
    /* The next two go with PART_DRAWN alone. */
    PART_HAS_COLLIDER = 8, /* ordinary to the eye, but simpler, unseen parts collide in its place */
    PART_BACKDROP = 16,    /* a sky dome: outside level_extent, and it keeps no light out */
    /* The bake's collision mesh, in the last parts, stops things in place of the simplified ones.
     */
    PART_SIMPLIFIED = 32,
    PART_COLLISION_MESH = 64,
};
enum {
    MATERIAL_UNLIT = 1,
    MATERIAL_FRONT_ONLY = 2, /* drawn only from where its corners run anticlockwise */
};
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
    float metallic;   /* 0 to 1, as in glTF */
    float smoothness; /* 1 less glTF's roughness, so that zero is matt */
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

typedef struct {
    v3 toward;       /* a unit vector, from the ground to the sun */
    float colour[3]; /* its brightest channel is at most 1 */
} level_sun;

typedef enum {
    TABLE_SPOT_FULL,  /* on a floor, with room to stand round a table of 1 m radius */
    TABLE_SPOT_SMALL, /* the same for 0.45 m */
    TABLE_SPOT_BOWL,  /* on the level's own furniture, with 0.33 m of it clear all round */
} table_spot_kind;

static inline float table_spot_radius_m(table_spot_kind kind)
{
    return kind == TABLE_SPOT_FULL ? 1 : kind == TABLE_SPOT_SMALL ? 0.45f : 0.33f;
}

typedef struct {
    v3 position;     /* on the surface that the table or the bowl stands on */
    uint32_t kind;   /* a table_spot_kind */
    uint32_t marked; /* 1 if the designer chose it, 0 if the importer did */
} level_table_spot;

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

    /* Places for tables after that one: the marked ones, then the importer's, the best first. */
    uint32_t table_spot_count;
    level_table_spot *table_spots;
    uint32_t hot_spot_count; /* places where a step is slow, the worst first */
    v3 *hot_spots;
    bool has_sun;
    level_sun sun;
} level;

/* Appends the file to `out`, in the oldest format that holds all of it. The same level and the same
 * version of zstd give the same bytes. Fails past any limit. */
bool level_write(const level *source, byte_buffer *out, error_info *error);
/* For a protocol 1 client: the same triangles, solid and drawn, less what format 1 cannot hold. */
bool level_write_format_1(const level *source, byte_buffer *out, error_info *error);
/* The same, from a baked file of any format. */
bool level_file_to_format_1(const byte_buffer *file, byte_buffer *out, error_info *error);
/* Checks every byte. On failure *out is empty. */
bool level_read(const uint8_t *bytes, size_t size, level *out, error_info *error);
void level_free(level *source); /* leaves it empty */

/* What both of the above require of a level: limits, finite numbers and references in range. */
bool level_validate(const level *source, error_info *error);
/* True when a file that starts with these bytes is meant as a level, whole or not. */
bool level_file_recognised(const uint8_t *bytes, size_t size);
/* The quick part of level_read: the version, the length and the checksums. */
bool level_file_intact(const uint8_t *bytes, size_t size, error_info *error);

uint32_t level_file_format(const uint8_t *intact_bytes);

/* Whether a part is a wall, a floor or the like, which keeps the light out. */
static inline bool level_part_is_structure(const level_part *part)
{
    return (part->flags & ~(uint32_t)PART_SIMPLIFIED) == PART_ORDINARY ||
           (part->flags & PART_HAS_COLLIDER);
}

/* What a part does in play, of PART_DRAWN, PART_SOLID and PART_BLOCKS_CAMERA. */
static inline uint32_t level_part_roles(const level_part *part)
{
    return part->flags & (part->flags & PART_SIMPLIFIED ? PART_DRAWN : PART_ORDINARY);
}

/* Both count the model's own triangles, and so leave out the collision mesh. */
uint32_t level_triangles(const level *source);
uint32_t level_triangles_with(const level *source, uint32_t part_flag);
uint32_t level_triangles_in_role(const level *source, uint32_t role);
bounds level_extent(const level *source); /* of every triangle but the backdrop's */
/* A tree of the triangles whose part has that role. The caller owns it. */
octree *level_octree(const level *source, uint32_t role);
