#include "server/import/fbx/fbx_material.h"

#include "common/base/text.h"
#include "server/import/assembly/phong.h"
#include "server/import/files/file_name.h"

#include <assimp/material.h>

typedef struct {
    const struct aiScene *scene;
    const struct aiMaterial *material;
    bundle *files;
    palette *looks;
} material_source;

/* Assimp refers to an embedded image as "*N", or by the name that it had as a file. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference)
{
    uint64_t number;
    if (reference[0] == '*' && text_to_u64(reference + 1, &number))
        return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    const struct aiTexture *namesake = NULL;
    for (uint32_t i = 0; i < scene->mNumTextures && i < LEVEL_TEXTURES_MAX; i++) {
        const char *path = scene->mTextures[i]->mFilename.data;
        if (strcmp(path, reference) == 0)
            return scene->mTextures[i];
        if (!namesake && strcmp(file_name_base(path), file_name_base(reference)) == 0)
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static bool find_texture_name(const material_source *source, enum aiTextureType type,
                              struct aiString *path)
{
    return aiGetMaterialString(source->material, AI_MATKEY_TEXTURE(type, 0), path) == AI_SUCCESS &&
           path->length > 0;
}

/* Returns false if the material has no texture of that type. */
static bool load_texture(const material_source *source, enum aiTextureType type, fbx_look *look,
                         uint32_t *texture)
{
    struct aiString path;
    if (!find_texture_name(source, type, &path))
        return false;
    const struct aiTexture *embedded = find_embedded(source->scene, path.data);
    if (embedded && embedded->mHeight == 0) /* then mWidth counts the bytes of a file */
        *texture = palette_add_image(source->looks, path.data, (const uint8_t *)embedded->pcData,
                                     embedded->mWidth, TEXTURE_FILTER_UNSTATED);
    else
        *texture = palette_add_image_file(source->looks, source->files, bundle_model(source->files),
                                          path.data, TEXTURE_FILTER_UNSTATED);

    int set = 0;
    aiGetMaterialIntegerArray(source->material, AI_MATKEY_UVWSRC(type, 0), &set, NULL);
    look->uv_set = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (uint32_t)set : 0;
    aiGetMaterialUVTransform(source->material, AI_MATKEY_UVTRANSFORM(type, 0), &look->mapping);
    return true;
}

static void read_mask(const material_source *source, const char *name, byte_buffer *file)
{
    const struct aiTexture *embedded = find_embedded(source->scene, name);
    if (embedded && embedded->mHeight == 0)
        bytes_append(file, embedded->pcData, embedded->mWidth);
    else
        palette_read_image_file(source->looks, source->files, bundle_model(source->files), name,
                                file);
}

static phong_material read_factors(const struct aiMaterial *material)
{
    struct aiColor4D colour = {1, 1, 1, 1}, glow = {0};
    float opacity = 1, transparency = 0, roughness = 1;
    phong_material phong = {palette_blank_material()};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_TRANSPARENCYFACTOR, &transparency, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_METALLIC_FACTOR, &phong.material.metallic, NULL);
    memcpy(phong.material.colour, (float[]){colour.r, colour.g, colour.b}, 3 * sizeof(float));
    memcpy(phong.material.emissive, (float[]){glow.r, glow.g, glow.b}, 3 * sizeof(float));
    phong.material.smoothness = 1 - roughness;
    /* Assimp takes the factor into account only where there is a transparent colour too. */
    phong.opacity = opacity < 1 ? opacity : 1 - transparency;
    return phong;
}

fbx_look fbx_material_load(const struct aiScene *scene, uint32_t index, bundle *files,
                           palette *looks)
{
    material_source source = {scene, scene->mMaterials[index], files, looks};
    phong_material phong = read_factors(source.material);
    level_material *material = &phong.material;
    struct aiString name = {0}, mask, other;
    aiGetMaterialString(source.material, AI_MATKEY_NAME, &name);
    if (find_texture_name(&source, aiTextureType_OPACITY, &mask))
        read_mask(&source, phong.mask_name = mask.data, &phong.mask);
    if (find_texture_name(&source, aiTextureType_NORMALS, &other) ||
        find_texture_name(&source, aiTextureType_HEIGHT, &other) ||
        find_texture_name(&source, aiTextureType_SPECULAR, &other))
        warning_add(looks->warnings, WARNING_OTHER_MAPS);

    /* The colour comes last, so that its mapping is the one kept. */
    fbx_look look = {.loaded = true, .mapping.mScaling = {1, 1}};
    if (!load_texture(&source, aiTextureType_EMISSIVE, &look, &material->emissive_texture))
        load_texture(&source, aiTextureType_EMISSION_COLOR, &look, &material->emissive_texture);
    phong.names_texture =
        load_texture(&source, aiTextureType_DIFFUSE, &look, &material->texture) ||
        load_texture(&source, aiTextureType_BASE_COLOR, &look, &material->texture);
    look.material = phong_add(looks, &phong, name.data);
    return look;
}
