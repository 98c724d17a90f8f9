#pragma once

#include "server/import/assembly/palette.h"

#include <assimp/scene.h>

typedef struct {
    bool loaded;
    uint32_t material; /* in the level */
    uint32_t uv_set;
    struct aiUVTransform mapping;
} fbx_look;

/* Adds the scene's material to the level. Nothing that is wrong with it stops an import. */
fbx_look fbx_material_load(const struct aiScene *scene, uint32_t index, bundle *files,
                           palette *looks);
