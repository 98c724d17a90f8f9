/* The .mrl container, which docs/level-format.md describes. */
#include "common/base/memory.h"
#include "common/level/level_pack.h"
#include "common/level/level_validate.h"

#include <stdlib.h>
#include <xxhash.h>

static const uint8_t magic[LEVEL_MAGIC_BYTES] = {0x89, 'M', 'R', 'L', '\r', '\n', 0x1a, '\n'};

/* Every version starts like this, so that any release can tell a newer file from a damaged one. */
enum {
    VERSION_AT = 8,
    SIZE_AT = 12,
    BODY_CHECK_AT = 16,
    PRELUDE_CHECK_AT = 24,
    PRELUDE_BYTES = 32
};

enum {
    HAS_NORMALS = 1,
    HAS_UVS = 2,
    HAS_COLOURS = 4,
    HAS_TABLE_SPOT = 8,
    HAS_SUN = 16,
    HAS_ALL = 31
};

/* Format 2 adds fields to the end of the contents and of a material, and arrays after the others.
 */
typedef struct {
    uint32_t vertices, triangles, parts, materials, textures, spawns, bowls, lights;
    uint32_t has;
    v3 table_spot;
    uint32_t table_spots, hot_spots;
    level_sun sun;
} contents;

enum { FORMAT_1_CONTENTS_BYTES = 48, FORMAT_1_MATERIAL_BYTES = 48 };

typedef struct {
    uint32_t format, flags, size;
} texture_header;

_Static_assert(sizeof(contents) == 80 && sizeof(level_part) == 16 && sizeof(level_material) == 56 &&
                   sizeof(level_spawn) == 16 && sizeof(bowl_site) == 24 &&
                   sizeof(level_light) == 28 && sizeof(level_table_spot) == 20,
               "these are stored as they are: a change needs a new format version");

/* What decides which arrays a file has, and their items' sizes. */
typedef struct {
    uint32_t version, has;
} file_layout;

typedef struct {
    level_array arrays[12];
} array_list;

static size_t contents_bytes(uint32_t version)
{
    return version == 1 ? FORMAT_1_CONTENTS_BYTES : sizeof(contents);
}

/* In the order of the file. */
static array_list list_arrays(const level *source, file_layout layout)
{
    uint32_t vertices = source->vertex_count, has = layout.has;
    return (array_list){{
        {source->positions, vertices, sizeof *source->positions},
        {source->normals, has & HAS_NORMALS ? vertices : 0, sizeof *source->normals},
        {source->uvs, has & HAS_UVS ? vertices : 0, sizeof *source->uvs},
        {source->colours, has & HAS_COLOURS ? vertices : 0, sizeof *source->colours},
        {source->indices, source->triangle_count, 3 * sizeof *source->indices},
        {source->parts, source->part_count, sizeof *source->parts},
        {source->materials, source->material_count,
         layout.version == 1 ? FORMAT_1_MATERIAL_BYTES : sizeof *source->materials},
        {source->spawns, source->spawn_count, sizeof *source->spawns},
        {source->bowls, source->bowl_count, sizeof *source->bowls},
        {source->lights, source->light_count, sizeof *source->lights},
        {source->table_spots, source->table_spot_count, sizeof *source->table_spots},
        {source->hot_spots, source->hot_spot_count, sizeof *source->hot_spots},
    }};
}

static bool fits_format_1(const level *source)
{
    for (uint32_t i = 0; i < source->part_count; i++)
        if (source->parts[i].flags & ~PART_ORDINARY)
            return false;
    for (uint32_t i = 0; i < source->material_count; i++) {
        const level_material *material = &source->materials[i];
        if (material->flags & ~MATERIAL_UNLIT || material->metallic > 0 || material->smoothness > 0)
            return false;
    }
    return source->table_spot_count == 0 && source->hot_spot_count == 0 && !source->has_sun;
}

/* Shares the source's arrays, but for its parts and materials, which the caller frees. The
 * materials lie end to end at their shorter size. */
static level narrow_to_format_1(const level *source)
{
    level old = *source;
    old.table_spot_count = old.hot_spot_count = 0;
    old.has_sun = false;
    old.parts = memory_zeroed(old.part_count, sizeof *old.parts);
    for (uint32_t i = 0; i < old.part_count; i++) {
        old.parts[i] = source->parts[i];
        old.parts[i].flags = level_part_roles(&source->parts[i]);
    }
    old.materials = memory_zeroed(old.material_count, sizeof *old.materials);
    for (size_t i = 0; i < old.material_count; i++) {
        level_material material = source->materials[i];
        material.flags &= MATERIAL_UNLIT;
        memcpy((uint8_t *)old.materials + i * FORMAT_1_MATERIAL_BYTES, &material,
               FORMAT_1_MATERIAL_BYTES);
    }
    return old;
}

/* Spreads format 1's materials out in place, from the last. */
static void widen_materials(level *out)
{
    for (size_t i = out->material_count; i-- > 0;) {
        level_material material = {0};
        memcpy(&material, (uint8_t *)out->materials + i * FORMAT_1_MATERIAL_BYTES,
               FORMAT_1_MATERIAL_BYTES);
        out->materials[i] = material;
    }
}

static void write_body(const level *source, uint32_t version, byte_buffer *out)
{
    contents head = {
        .vertices = source->vertex_count,
        .triangles = source->triangle_count,
        .parts = source->part_count,
        .materials = source->material_count,
        .textures = source->texture_count,
        .spawns = source->spawn_count,
        .bowls = source->bowl_count,
        .lights = source->light_count,
        .has = (source->normals ? HAS_NORMALS : 0) | (source->uvs ? HAS_UVS : 0) |
               (source->colours ? HAS_COLOURS : 0) | (source->has_table_spot ? HAS_TABLE_SPOT : 0) |
               (source->has_sun ? HAS_SUN : 0),
        .table_spot = source->has_table_spot ? source->table_spot : (v3){0},
        .table_spots = source->table_spot_count,
        .hot_spots = source->hot_spot_count,
    };
    if (source->has_sun)
        head.sun = source->sun;
    bytes_append(out, &head, contents_bytes(version));

    array_list list = list_arrays(source, (file_layout){version, head.has});
    for (size_t i = 0; i < COUNT_OF(list.arrays); i++)
        level_pack(list.arrays[i], out);

    for (uint32_t i = 0; i < source->texture_count; i++) {
        const level_texture *texture = &source->textures[i];
        texture_header header = {texture->format, texture->flags, (uint32_t)texture->size};
        bytes_append(out, &header, sizeof header);
        bytes_append(out, texture->data, texture->size);
    }
}

static bool too_large(size_t size, error_info *error)
{
    return error_set(error, "the baked level takes %zu MiB, and the limit is %zu MiB", size >> 20,
                     LEVEL_BYTES_MAX >> 20);
}

static bool write_file(const level *source, uint32_t version, byte_buffer *out, error_info *error)
{
    size_t start = out->size;
    bytes_extend(out, PRELUDE_BYTES);
    write_body(source, version, out);

    size_t size = out->size - start;
    if (size > LEVEL_BYTES_MAX) {
        bytes_truncate(out, start);
        return too_large(size, error);
    }
    uint8_t *file = out->data + start;
    memcpy(file, magic, sizeof magic);
    store_u32(file + VERSION_AT, version);
    store_u32(file + SIZE_AT, (uint32_t)size);
    store_u64(file + BODY_CHECK_AT, XXH3_64bits(file + PRELUDE_BYTES, size - PRELUDE_BYTES));
    store_u64(file + PRELUDE_CHECK_AT, XXH3_64bits(file, PRELUDE_CHECK_AT));
    return true;
}

bool level_write_format_1(const level *source, byte_buffer *out, error_info *error)
{
    if (!level_validate(source, error))
        return false;
    level old = narrow_to_format_1(source);
    bool written = write_file(&old, 1, out, error);
    free(old.parts);
    free(old.materials);
    return written;
}

bool level_file_to_format_1(const byte_buffer *file, byte_buffer *out, error_info *error)
{
    level whole;
    bool written = level_read(file->data, file->size, &whole, error) &&
                   level_write_format_1(&whole, out, error);
    level_free(&whole);
    return written;
}

bool level_write(const level *source, byte_buffer *out, error_info *error)
{
    if (fits_format_1(source))
        return level_write_format_1(source, out, error);
    return level_validate(source, error) && write_file(source, LEVEL_FORMAT_VERSION, out, error);
}

uint32_t level_file_format(const uint8_t *intact_bytes)
{
    return load_u32(intact_bytes + VERSION_AT);
}

bool level_file_recognised(const uint8_t *bytes, size_t size)
{
    return size > 0 && memcmp(bytes, magic, MIN(size, 4)) == 0;
}

bool level_file_intact(const uint8_t *bytes, size_t size, error_info *error)
{
    if (size == 0)
        return error_set(error, "the level is empty");
    if (!level_file_recognised(bytes, size))
        return error_set(error, "this is not a baked level (.mrl)");
    if (size < PRELUDE_BYTES)
        return error_set(error, "the level is cut off within its header");
    if (memcmp(bytes, magic, sizeof magic) != 0 ||
        load_u64(bytes + PRELUDE_CHECK_AT) != XXH3_64bits(bytes, PRELUDE_CHECK_AT))
        return error_set(error, "the level is damaged: its header fails its checksum");

    uint32_t version = load_u32(bytes + VERSION_AT), declared = load_u32(bytes + SIZE_AT);
    if (version > LEVEL_FORMAT_VERSION)
        return error_set(error,
                         "the level was baked by a newer Moonroom (format %u, and this one reads "
                         "up to %d); upgrade, or bake the model again",
                         version, LEVEL_FORMAT_VERSION);
    if (declared > LEVEL_BYTES_MAX)
        return too_large(declared, error);
    if (size < declared)
        return error_set(error, "the level is cut off after %zu of its %u bytes", size, declared);
    if (size > declared)
        return error_set(error, "the level is damaged: %zu stray bytes follow it", size - declared);
    if (version == 0 ||
        load_u64(bytes + BODY_CHECK_AT) != XXH3_64bits(bytes + PRELUDE_BYTES, size - PRELUDE_BYTES))
        return error_set(error, "the level is damaged: its contents fail their checksum");
    return true;
}

/* Points `texture` into the file. */
static bool take_texture(level_cursor *cursor, level_texture *texture)
{
    texture_header header;
    const uint8_t *stored = level_cursor_take(cursor, sizeof header);
    if (!stored)
        return false;
    memcpy(&header, stored, sizeof header);
    const uint8_t *data = level_cursor_take(cursor, header.size);
    *texture = (level_texture){header.format, header.flags, (uint8_t *)data, header.size};
    return data != NULL;
}

/* Whether the file holds just what its counts promise, found without reserving anything. */
static bool body_matches_counts(level_cursor cursor, const level *counts, file_layout layout)
{
    array_list list = list_arrays(counts, layout);
    for (size_t i = 0; i < COUNT_OF(list.arrays); i++)
        if (!level_pack_skip(list.arrays[i], &cursor))
            return false;
    level_texture texture;
    for (uint32_t i = 0; i < counts->texture_count; i++)
        if (!take_texture(&cursor, &texture))
            return false;
    return cursor.left == 0;
}

static void reserve_arrays(level *out, uint32_t has)
{
    uint32_t vertices = out->vertex_count;
    out->positions = memory_zeroed(vertices, sizeof *out->positions);
    out->normals = has & HAS_NORMALS ? memory_zeroed(vertices, sizeof *out->normals) : NULL;
    out->uvs = has & HAS_UVS ? memory_zeroed(vertices, sizeof *out->uvs) : NULL;
    out->colours = has & HAS_COLOURS ? memory_zeroed(vertices, sizeof *out->colours) : NULL;
    out->indices = memory_zeroed(out->triangle_count, 3 * sizeof *out->indices);
    out->parts = memory_zeroed(out->part_count, sizeof *out->parts);
    out->materials = memory_zeroed(out->material_count, sizeof *out->materials);
    out->textures = memory_zeroed(out->texture_count, sizeof *out->textures);
    out->spawns = memory_zeroed(out->spawn_count, sizeof *out->spawns);
    out->bowls = memory_zeroed(out->bowl_count, sizeof *out->bowls);
    out->lights = memory_zeroed(out->light_count, sizeof *out->lights);
    out->table_spots = memory_zeroed(out->table_spot_count, sizeof *out->table_spots);
    out->hot_spots = memory_zeroed(out->hot_spot_count, sizeof *out->hot_spots);
}

static bool read_body(level_cursor cursor, uint32_t version, level *out, error_info *error)
{
    contents head = {0};
    const uint8_t *stored = level_cursor_take(&cursor, contents_bytes(version));
    if (!stored)
        return error_set(error, "it has no table of contents");
    memcpy(&head, stored, contents_bytes(version));
    file_layout layout = {version, head.has};
    *out = (level){.vertex_count = head.vertices,
                   .triangle_count = head.triangles,
                   .part_count = head.parts,
                   .material_count = head.materials,
                   .texture_count = head.textures,
                   .spawn_count = head.spawns,
                   .bowl_count = head.bowls,
                   .light_count = head.lights,
                   .has_table_spot = head.has & HAS_TABLE_SPOT,
                   .table_spot = head.has & HAS_TABLE_SPOT ? head.table_spot : (v3){0},
                   .table_spot_count = head.table_spots,
                   .hot_spot_count = head.hot_spots,
                   .has_sun = head.has & HAS_SUN,
                   .sun = head.sun};
    if (!level_validate_counts(out, error))
        return false;
    if (head.has & ~HAS_ALL || !body_matches_counts(cursor, out, layout))
        return error_set(error, "it does not hold what its table of contents says");

    reserve_arrays(out, head.has);
    array_list list = list_arrays(out, layout);
    for (size_t i = 0; i < COUNT_OF(list.arrays); i++)
        if (!level_unpack(list.arrays[i], &cursor))
            return error_set(error, "array %zu does not decompress", i);
    level_texture texture;
    for (uint32_t i = 0; i < out->texture_count && take_texture(&cursor, &texture); i++) {
        texture.data = memory_copy(texture.data, texture.size);
        out->textures[i] = texture;
    }
    if (version == 1)
        widen_materials(out);
    if (version == 1 && !fits_format_1(out))
        return error_set(error, "it has a flag that format 1 does not");
    return level_validate(out, error);
}

bool level_read(const uint8_t *bytes, size_t size, level *out, error_info *error)
{
    *out = (level){0};
    if (!level_file_intact(bytes, size, error))
        return false;
    level_cursor body = {bytes + PRELUDE_BYTES, size - PRELUDE_BYTES};
    if (read_body(body, level_file_format(bytes), out, error))
        return true;
    level_free(out);
    return error_prefix(error, "the level is not valid");
}
