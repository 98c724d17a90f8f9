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
    all.means = memory_zeroed(storage->document->images.count, sizeof *all.means);
    return all;
}

void gltf_materials_destroy(gltf_materials *all)
{
    free(all->loaded);
    free(all->embedded_images);
    free(all->means);
}

static uint32_t sampler_flags(const cJSON *sampler)
{
    double u = gltf_number(sampler, "wrapS", 0), v = gltf_number(sampler, "wrapT", 0);
    double filter = gltf_number(sampler, "magFilter", 0);
    return (u == WRAP_CLAMP ? TEXTURE_CLAMP_U : 0) | (u == WRAP_MIRROR ? TEXTURE_MIRROR_U : 0) |
           (v == WRAP_CLAMP ? TEXTURE_CLAMP_V : 0) | (v == WRAP_MIRROR ? TEXTURE_MIRROR_V : 0) |
           (filter == SAMPLE_NEAREST ? TEXTURE_NEAREST : 0) |
           (filter == 0 ? TEXTURE_FILTER_UNSTATED : 0);
}

/* Names an image. Returns false if it is a file of its own. */
static bool name_image(gltf_storage *storage, uint32_t index, char name[PATH_BYTES])
{
    const cJSON *image = storage->document->images.items[index];
    const char *uri = gltf_text(image, "uri");
    bool embedded = !*uri || gltf_uri_is_data(uri);
    if (!embedded)
        gltf_storage_file_name(storage, uri, name);
    else if (*gltf_text(image, "name"))
        snprintf(name, PATH_BYTES, "%.200s", gltf_text(image, "name"));
    else
        snprintf(name, PATH_BYTES, "images[%u]", index);
    return embedded;
}

/* Warns and returns NULL if it cannot be had. */
static const gltf_bytes *embedded_image(gltf_materials *all, uint32_t index, const char *name)
{
    const cJSON *image = all->storage->document->images.items[index];
    const char *uri = gltf_text(image, "uri");
    error_info error;
    gltf_view view = {all->embedded_images[index]};
    if (!view.bytes.data && !(*uri ? gltf_storage_decode_uri(all->storage, uri, &view.bytes, &error)
                                   : gltf_storage_view(all->storage, image, &view, &error))) {
        palette_skip_image(all->looks, name, error.message);
        return NULL;
    }
    all->embedded_images[index] = view.bytes;
    return &all->embedded_images[index];
}

static uint32_t load_image(gltf_materials *all, uint32_t index, uint32_t flags)
{
    char name[PATH_BYTES];
    bundle *files = all->storage->files;
    if (!name_image(all->storage, index, name))
        return palette_add_image_file(all->looks, files, bundle_model(files), name, flags);
    const gltf_bytes *bytes = embedded_image(all, index, name);
    return bytes ? palette_add_image(all->looks, name, bytes->data, bytes->size, flags)
                 : LEVEL_NO_TEXTURE;
}

static bool find_image(const gltf_document *document, const cJSON *texture, uint32_t *image)
{
    const cJSON *source = gltf_member(texture, "source");
    if (!source)
        source = gltf_member(gltf_extension(texture, "EXT_texture_webp"), "source");
    error_info ignored;
    return gltf_index(&document->images, source, image, &ignored);
}

static void measure_finish(gltf_materials *all, uint32_t index, gltf_finish *mean)
{
    char name[PATH_BYTES];
    bundle *files = all->storage->files;
    byte_buffer file = {0};
    const gltf_bytes *bytes = NULL;
    gltf_bytes of_file;
    if (name_image(all->storage, index, name)) {
        bytes = embedded_image(all, index, name);
    } else if (palette_read_image_file(all->looks, files, bundle_model(files), name, &file)) {
        of_file = (gltf_bytes){file.data, file.size};
        bytes = &of_file;
    }
    image_pixels image;
    if (bytes && palette_decode(all->looks, name, bytes->data, bytes->size, &image)) {
        uint64_t count = (uint64_t)image.width * image.height, green = 0, blue = 0;
        for (size_t i = 0; i < count; i++) {
            green += image.rgba[i][1];
            blue += image.rgba[i][2];
        }
        mean->roughness = (double)green / 255 / (double)count;
        mean->metallic = (double)blue / 255 / (double)count;
        free(image.rgba);
    }
    bytes_free(&file);
}

/* A level has one metalness and one roughness for each material, so their texture is averaged. One
 * that cannot be read counts as matt, since the factors beside it are mostly left at 1. */
static gltf_finish mean_finish(gltf_materials *all, const cJSON *slot)
{
    static const gltf_finish matt = {true, .metallic = 0, .roughness = 1};
    const gltf_document *document = all->storage->document;
    uint32_t image;
    if (!slot)
        return (gltf_finish){true, 1, 1};
    if (!find_image(document, gltf_follow(&document->textures, slot, "index"), &image))
        return matt;
    if (!all->means[image].known) {
        all->means[image] = matt;
        measure_finish(all, image, &all->means[image]);
    }
    return all->means[image];
}

static void read_finish(gltf_materials *all, const cJSON *json, const cJSON *gloss,
                        level_material *material)
{
    if (gltf_member(json, "normalTexture") || gltf_member(json, "occlusionTexture") ||
        gltf_member(gloss, "specularGlossinessTexture"))
        warning_add(all->looks->warnings, WARNING_OTHER_MAPS);
    if (gloss) {
        if (!gltf_member(gloss, "specularGlossinessTexture"))
            material->smoothness = (float)gltf_number(gloss, "glossinessFactor", 1);
        return;
    }
    /* A material that says nothing is rough metal by the letter, and never by intent. */
    const cJSON *surface = gltf_member(json, "pbrMetallicRoughness");
    const cJSON *slot = gltf_member(surface, "metallicRoughnessTexture");
    bool says = slot || gltf_member(surface, "roughnessFactor");
    gltf_finish mean = mean_finish(all, slot);
    material->metallic = (float)(mean.metallic * gltf_number(surface, "metallicFactor", says));
    material->smoothness = (float)(1 - mean.roughness * gltf_number(surface, "roughnessFactor", 1));
}

/* `slot` is a material's reference to a texture, or NULL. */
static uint32_t load_texture(gltf_materials *all, const cJSON *slot)
{
    if (!slot)
        return LEVEL_NO_TEXTURE;
    const gltf_document *document = all->storage->document;
    const cJSON *texture = gltf_follow(&document->textures, slot, "index");
    uint32_t image;
    if (find_image(document, texture, &image))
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
    bool unlit = gltf_extension(json, "KHR_materials_unlit"); /* then only its colour counts */
    const cJSON *glow_slot = unlit ? NULL : gltf_member(json, "emissiveTexture");
    const cJSON *glow = gltf_extension(json, "KHR_materials_emissive_strength");

    level_material material = palette_blank_material();
    read_factor(surface, gloss ? "diffuseFactor" : "baseColorFactor", 4, 1, material.colour);
    if (!unlit) {
        read_factor(json, "emissiveFactor", 3, gltf_number(glow, "emissiveStrength", 1),
                    material.emissive);
        read_finish(all, json, gloss, &material);
    }
    read_alpha(json, &material);
    material.flags = (unlit ? MATERIAL_UNLIT : 0) |
                     (cJSON_IsTrue(gltf_member(json, "doubleSided")) ? 0 : MATERIAL_FRONT_ONLY);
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
    look.material = palette_add_material(all->looks, material, gltf_text(json, "name"));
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
