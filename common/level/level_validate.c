#include "common/level/level_validate.h"

#include "common/base/memory.h"
#include "common/level/level_image.h"
#include "common/math/trig.h"

enum {
    TEXTURE_FLAGS_ALL =
        TEXTURE_CLAMP_U | TEXTURE_CLAMP_V | TEXTURE_MIRROR_U | TEXTURE_MIRROR_V | TEXTURE_NEAREST
};

bool level_validate_counts(const level *source, error_info *error)
{
    const struct {
        const char *name;
        uint32_t count, limit;
    } counts[] = {
        {"triangles", source->triangle_count, LEVEL_TRIANGLES_MAX},
        {"vertices", source->vertex_count, LEVEL_VERTICES_MAX},
        {"parts", source->part_count, LEVEL_PARTS_MAX},
        {"materials", source->material_count, LEVEL_MATERIALS_MAX},
        {"textures", source->texture_count, LEVEL_TEXTURES_MAX},
        {"spawns", source->spawn_count, LEVEL_SPAWNS_MAX},
        {"bowls", source->bowl_count, LEVEL_BOWLS_MAX},
        {"lights", source->light_count, LEVEL_LIGHTS_MAX},
        {"table spots", source->table_spot_count, LEVEL_TABLE_SPOTS_MAX},
        {"hot spots", source->hot_spot_count, LEVEL_HOT_SPOTS_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i].count > counts[i].limit)
            return error_set(error, "the level has %u %s, and the limit is %u", counts[i].count,
                             counts[i].name, counts[i].limit);
    return true;
}

static bool all_between(const float *values, size_t count, float low, float high)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= low && values[i] <= high))
            return false;
    return true;
}

static bool validate_mesh(const level *source, error_info *error)
{
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        if (!v3_within(source->positions[i], LEVEL_REACH_M))
            return error_set(error, "vertex %u is not within %.0f m of the origin", i,
                             LEVEL_REACH_M);
        if (source->uvs && !all_between(source->uvs[i], 2, -LEVEL_UV_MAX, LEVEL_UV_MAX))
            return error_set(error, "vertex %u has impossible texture coordinates", i);
    }
    for (size_t i = 0; i < (size_t)source->triangle_count * 3; i++)
        if (source->indices[i] >= source->vertex_count)
            return error_set(error, "triangle %zu uses vertex %u, of only %u", i / 3,
                             source->indices[i], source->vertex_count);
    return true;
}

static bool part_flags_valid(uint32_t flags)
{
    if (flags & PART_COLLISION_MESH)
        return !(flags & ~(PART_COLLISION_MESH | PART_SOLID | PART_BLOCKS_CAMERA));
    return !(flags & ~(PART_ORDINARY | PART_SIMPLIFIED)) ||
           flags == (PART_DRAWN | PART_HAS_COLLIDER) || flags == (PART_DRAWN | PART_BACKDROP);
}

static bool validate_parts(const level *source, error_info *error)
{
    uint64_t covered = 0;
    for (uint32_t i = 0; i < source->part_count; i++) {
        const level_part *part = &source->parts[i];
        if (part->first_triangle != covered)
            return error_set(error, "part %u does not start where the one before it ends", i);
        if (part->material >= source->material_count || !part_flags_valid(part->flags))
            return error_set(error, "part %u has an unknown material or flag", i);
        covered += part->triangle_count;
    }
    return covered == source->triangle_count ||
           error_set(error, "the parts do not cover the triangles");
}

static bool material_valid(const level_material *material, uint32_t texture_count)
{
    return all_between(material->colour, 4, 0, LEVEL_BRIGHTNESS_MAX) &&
           all_between(material->emissive, 3, 0, LEVEL_BRIGHTNESS_MAX) &&
           all_between(&material->alpha_cutoff, 1, 0, LEVEL_BRIGHTNESS_MAX) &&
           (material->texture == LEVEL_NO_TEXTURE || material->texture < texture_count) &&
           (material->emissive_texture == LEVEL_NO_TEXTURE ||
            material->emissive_texture < texture_count) &&
           all_between(&material->metallic, 1, 0, 1) &&
           all_between(&material->smoothness, 1, 0, 1) && material->alpha <= ALPHA_BLEND &&
           !(material->flags & ~(MATERIAL_UNLIT | MATERIAL_FRONT_ONLY));
}

static bool validate_looks(const level *source, error_info *error)
{
    for (uint32_t i = 0; i < source->material_count; i++)
        if (!material_valid(&source->materials[i], source->texture_count))
            return error_set(error, "material %u has a value out of range", i);

    uint64_t pixels = 0;
    for (uint32_t i = 0; i < source->texture_count; i++) {
        const level_texture *texture = &source->textures[i];
        level_image_info image;
        if (!level_image_probe(texture->data, texture->size, &image) ||
            image.format != texture->format || (texture->flags & ~TEXTURE_FLAGS_ALL))
            return error_set(error, "texture %u is not the kind of image that it claims", i);
        pixels += (uint64_t)image.width * image.height;
        if (MAX(image.width, image.height) > LEVEL_TEXTURE_SIDE_MAX ||
            pixels > LEVEL_TEXTURE_PIXELS_MAX)
            return error_set(error, "texture %u, of %u by %u pixels, passes the limit", i,
                             image.width, image.height);
    }

    for (uint32_t i = 0; i < source->light_count; i++) {
        const level_light *light = &source->lights[i];
        if (!v3_within(light->position, LEVEL_REACH_M) ||
            !all_between(light->colour, 3, 0, LEVEL_BRIGHTNESS_MAX) ||
            !(light->range_m > 0 && light->range_m <= LEVEL_REACH_M))
            return error_set(error, "light %u has a value out of range", i);
    }
    const level_sun *sun = &source->sun;
    return !source->has_sun ||
           (abs_f(v3_length(sun->toward) - 1) < 1e-3f && all_between(sun->colour, 3, 0, 1)) ||
           error_set(error, "the sun has a value out of range");
}

static bool validate_places(const level *source, error_info *error)
{
    for (uint32_t i = 0; i < source->spawn_count; i++)
        if (!v3_within(source->spawns[i].feet, LEVEL_REACH_M) ||
            source->spawns[i].facing >= HEADING_STEPS)
            return error_set(error, "spawn %u is out of range", i);
    for (uint32_t i = 0; i < source->bowl_count; i++)
        if (source->bowls[i].kind != BOWL_LEVEL || !bowl_site_valid(&source->bowls[i]))
            return error_set(error, "bowl %u has an impossible place or size", i);
    for (uint32_t i = 0; i < source->table_spot_count; i++) {
        const level_table_spot *spot = &source->table_spots[i];
        if (!v3_within(spot->position, LEVEL_REACH_M) || spot->kind > TABLE_SPOT_BOWL ||
            spot->marked > 1)
            return error_set(error, "table spot %u is out of range", i);
    }
    for (uint32_t i = 0; i < source->hot_spot_count; i++)
        if (!v3_within(source->hot_spots[i], LEVEL_REACH_M))
            return error_set(error, "hot spot %u is out of range", i);
    return !source->has_table_spot || v3_within(source->table_spot, LEVEL_REACH_M) ||
           error_set(error, "the table's spot is out of range");
}

bool level_validate(const level *source, error_info *error)
{
    return level_validate_counts(source, error) && validate_mesh(source, error) &&
           validate_parts(source, error) && validate_looks(source, error) &&
           validate_places(source, error);
}
