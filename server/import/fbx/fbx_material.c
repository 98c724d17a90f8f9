#include "server/import/fbx/fbx_material.h"

#include "common/base/text.h"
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

/* Returns false if the material has no texture of that type. */
static bool load_texture(const material_source *source, enum aiTextureType type, fbx_look *look,
                         uint32_t *texture)
{
    struct aiString path;
    if (aiGetMaterialString(source->material, AI_MATKEY_TEXTURE(type, 0), &path) != AI_SUCCESS ||
        path.length == 0)
        return false;
    const struct aiTexture *embedded = find_embedded(source->scene, path.data);
    if (embedded && embedded->mHeight == 0) /* then mWidth counts the bytes of a file */
        *texture = palette_add_image(source->looks, path.data, (const uint8_t *)embedded->pcData,
                                     embedded->mWidth, 0);
    else
        *texture = palette_add_image_file(source->looks, source->files, bundle_model(source->files),
                                          path.data, 0);

    int set = 0;
    aiGetMaterialIntegerArray(source->material, AI_MATKEY_UVWSRC(type, 0), &set, NULL);
    look->uv_set = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (uint32_t)set : 0;
    aiGetMaterialUVTransform(source->material, AI_MATKEY_UVTRANSFORM(type, 0), &look->mapping);
    return true;
}

fbx_look fbx_material_load(const struct aiScene *scene, uint32_t index, bundle *files,
                           palette *looks)
{
    material_source source = {scene, scene->mMaterials[index], files, looks};
    struct aiColor4D colour = {1, 1, 1, 1}, glow = {0};
    float opacity = 1;
    aiGetMaterialColor(source.material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialColor(source.material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialFloatArray(source.material, AI_MATKEY_OPACITY, &opacity, NULL);

    level_material material = palette_blank_material();
    memcpy(material.colour, (float[]){colour.r, colour.g, colour.b}, 3 * sizeof(float));
    memcpy(material.emissive, (float[]){glow.r, glow.g, glow.b}, 3 * sizeof(float));
    if (aiGetMaterialTextureCount(source.material, aiTextureType_OPACITY) > 0)
        material.alpha = ALPHA_MASK;

    /* The colour comes last, so that its mapping is the one kept. */
    fbx_look look = {.loaded = true, .mapping.mScaling = {1, 1}};
    if (!load_texture(&source, aiTextureType_EMISSIVE, &look, &material.emissive_texture))
        load_texture(&source, aiTextureType_EMISSION_COLOR, &look, &material.emissive_texture);
    if (!load_texture(&source, aiTextureType_DIFFUSE, &look, &material.texture))
        load_texture(&source, aiTextureType_BASE_COLOR, &look, &material.texture);
    look.material = palette_add_material(looks, palette_from_phong(material, opacity));
    return look;
}
