/* glTF materials. Nothing that is wrong inside one stops an import. */
#pragma once

#include "server/import/assembly/palette.h"
#include "server/import/gltf/storage.h"

typedef struct {
    bool loaded, textured;
    uint32_t material; /* in the level */
    uint32_t uv_set;
    double uv_matrix[2][3]; /* KHR_texture_transform, which is baked into the vertices */
} gltf_look;

typedef struct {
    bool known;
    double metallic, roughness;
} gltf_finish;

typedef struct {
    gltf_storage *storage;
    palette *looks;
    gltf_look *loaded;
    gltf_bytes *embedded_images;
    gltf_finish *means; /* of each image */
} gltf_materials;

gltf_materials gltf_materials_create(gltf_storage *storage, palette *looks);
void gltf_materials_destroy(gltf_materials *all);
/* `index` may be GLTF_NONE. A material enters the level when it is first asked for. */
gltf_look gltf_material_look(gltf_materials *all, uint32_t index);
