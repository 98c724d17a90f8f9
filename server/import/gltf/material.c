#include "server/import/gltf/material.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { SAMPLE_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };

/* How much of the view through fully transmissive glass is still glass. */
#define GLASS_OPACITY 0.25f

gltf_materials gltf_materials_create(gltf_storage *storage, palette *looks)
{
    gltf_materials all = {storage, looks};
    all.loaded = memory_zeroed(storage->document->materials.count, sizeof *all.loaded);
    all.embedded_images = memory_zeroed(storage->document->images.count, sizeof(gltf_bytes));
    return all;
}

void gltf_materials_destroy(gltf_materials *all)
{
    free(all->loaded);
    free(all->embedded_images);
}

static uint32_t sampler_flags(const cJSON *sampler)
{
    double u = gltf_number(sampler, "wrapS", 0), v = gltf_number(sampler, "wrapT", 0);
    return (u == WRAP_CLAMP ? TEXTURE_CLAMP_U : 0) | (u == WRAP_MIRROR ? TEXTURE_MIRROR_U : 0) |
           (v == WRAP_CLAMP ? TEXTURE_CLAMP_V : 0) | (v == WRAP_MIRROR ? TEXTURE_MIRROR_V : 0) |
           (gltf_number(sampler, "magFilter", 0) == SAMPLE_NEAREST ? TEXTURE_NEAREST : 0);
}

static uint32_t load_image(gltf_materials *all, uint32_t index, uint32_t flags)
{
    gltf_storage *storage = all->storage;
    const cJSON *image = storage->document->images.items[index];
    const char *uri = gltf_text(image, "uri");
    char name[PATH_BYTES];
    if (*uri && !gltf_uri_is_data(uri)) {
        gltf_storage_file_name(storage, uri, name);
        return palette_add_image_file(all->looks, storage->files, bundle_model(storage->files),
                                      name, flags);
    }

    if (*gltf_text(image, "name"))
        snprintf(name, sizeof name, "%.200s", gltf_text(image, "name"));
    else
        snprintf(name, sizeof name, "images[%u]", index);
    error_info error;
    gltf_view view = {all->embedded_images[index]};
    if (!view.bytes.data && !(*uri ? gltf_storage_decode_uri(storage, uri, &view.bytes, &error)
                                   : gltf_storage_view(storage, image, &view, &error)))
        return palette_skip_image(all->looks, name, error.message);
    all->embedded_images[index] = view.bytes;
    return palette_add_image(all->looks, name, view.bytes.data, view.bytes.size, flags);
}

/* `slot` is a material's reference to a texture, or NULL. */
static uint32_t load_texture(gltf_materials *all, const cJSON *slot)
{
    if (!slot)
        return LEVEL_NO_TEXTURE;
    const gltf_document *document = all->storage->document;
    const cJSON *texture = gltf_follow(&document->textures, slot, "index");
    const cJSON *source = gltf_member(texture, "source");
    if (!source)
        source = gltf_member(gltf_extension(texture, "EXT_texture_webp"), "source");
    uint32_t image;
    error_info error;
    if (gltf_index(&document->images, source, &image, &error))
        return load_image(all, image,
                          sampler_flags(gltf_follow(&document->samplers, texture, "sampler")));

    char name[64];
    snprintf(name, sizeof name, "textures[%.15g]", gltf_number(slot, "index", -1));
    return palette_skip_image(all->looks, name,
                              gltf_extension(texture, "KHR_texture_basisu")
                                  ? "it is KTX2 (KHR_texture_basisu), not PNG, JPEG or WebP"
                                  : "it has no PNG, JPEG or WebP image");
}

static void read_mapping(const cJSON *slot, gltf_look *look)
{
    const cJSON *transform = gltf_extension(slot, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = gltf_number(transform, "rotation", 0);
    error_info ignored;
    gltf_numbers(transform, "offset", 2, offset, &ignored);
    gltf_numbers(transform, "scale", 2, scale, &ignored);
    double set = gltf_number(transform, "texCoord", gltf_number(slot, "texCoord", 0));
    *look = (gltf_look){.textured = true,
                        .uv_set = set >= 0 && set < 100 ? (uint32_t)set : 0,
                        .uv_matrix = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                                      {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}}};
}

static void read_factor(const cJSON *object, const char *key, size_t count, double gain, float *out)
{
    double values[4] = {out[0], out[1], out[2], 1};
    error_info ignored;
    gltf_numbers(object, key, count, values, &ignored);
    for (size_t i = 0; i < count; i++)
        out[i] = (float)(values[i] * gain);
}

static void read_alpha(const cJSON *json, level_material *material)
{
    const char *mode = gltf_text(json, "alphaMode");
    material->alpha = strcmp(mode, "MASK") == 0    ? ALPHA_MASK
                      : strcmp(mode, "BLEND") == 0 ? ALPHA_BLEND
                                                   : ALPHA_OPAQUE;
    material->alpha_cutoff = (float)gltf_number(json, "alphaCutoff", 0.5);
    if (material->alpha == ALPHA_OPAQUE)
        material->colour[3] = 1;

    const cJSON *glass = gltf_extension(json, "KHR_materials_transmission");
    float clear = clamp_f((float)gltf_number(glass, "transmissionFactor", 0), 0, 1);
    if (clear > 0 && material->alpha != ALPHA_MASK && !gltf_member(glass, "transmissionTexture")) {
        material->alpha = ALPHA_BLEND;
        material->colour[3] *= lerp_f(1, GLASS_OPACITY, clear);
    }
}

static gltf_look load_material(gltf_materials *all, const cJSON *json)
{
    const cJSON *gloss = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *surface = gloss ? gloss : gltf_member(json, "pbrMetallicRoughness");
    const cJSON *colour_slot = gltf_member(surface, gloss ? "diffuseTexture" : "baseColorTexture");
    const cJSON *glow_slot = gltf_member(json, "emissiveTexture");
    const cJSON *glow = gltf_extension(json, "KHR_materials_emissive_strength");

    level_material material = palette_blank_material();
    read_factor(surface, gloss ? "diffuseFactor" : "baseColorFactor", 4, 1, material.colour);
    read_factor(json, "emissiveFactor", 3, gltf_number(glow, "emissiveStrength", 1),
                material.emissive);
    read_alpha(json, &material);
    material.flags = gltf_extension(json, "KHR_materials_unlit") ? MATERIAL_UNLIT : 0;
    material.texture = load_texture(all, colour_slot);
    material.emissive_texture = load_texture(all, glow_slot);
    if (glow_slot && material.emissive_texture == LEVEL_NO_TEXTURE) /* or all of it would glow */
        memset(material.emissive, 0, sizeof material.emissive);

    /* A vertex has one pair of texture coordinates, and the colour has first call on it. */
    gltf_look look = {0};
    if (material.texture != LEVEL_NO_TEXTURE)
        read_mapping(colour_slot, &look);
    else if (material.emissive_texture != LEVEL_NO_TEXTURE)
        read_mapping(glow_slot, &look);
    look.material = palette_add_material(all->looks, material);
    look.loaded = true;
    return look;
}

gltf_look gltf_material_look(gltf_materials *all, uint32_t index)
{
    if (index == GLTF_NONE)
        return (gltf_look){.material = palette_plain_material(all->looks)};
    if (!all->loaded[index].loaded)
        all->loaded[index] = load_material(all, all->storage->document->materials.items[index]);
    return all->loaded[index];
}
