/* One of a mesh's runs of triangles, whether plain or compressed with Draco. */
#pragma once

#include "server/import/assembly/builder.h"
#include "server/import/gltf/accessor.h"
#include "server/import/gltf/material.h"

enum { GLTF_SRGB_STEPS = 4096 };

/* What all of a file's primitives draw on. */
typedef struct {
    gltf_storage storage;
    gltf_accessors accessors;
    gltf_materials materials;
    builder *out;
    uint8_t srgb_of_linear[GLTF_SRGB_STEPS];
} gltf_assets;

gltf_assets *gltf_assets_create(const gltf_document *document, bundle *files, builder *out);
void gltf_assets_destroy(gltf_assets *assets);

typedef struct {
    size_t mode, triangles;
    gltf_accessor indices, positions, normals, uvs, colours;
    gltf_look look;
    const cJSON *morph_targets;
} gltf_primitive;

/* How many triangles it declares, without loading it. Points and lines have none. */
bool gltf_primitive_count(const gltf_document *document, const cJSON *json, size_t *triangles,
                          error_info *error);
bool gltf_primitive_load(gltf_assets *assets, const cJSON *json, gltf_primitive *primitive,
                         error_info *error);
/* `weights` of its morph targets may be NULL. */
bool gltf_primitive_place(gltf_assets *assets, const gltf_primitive *primitive,
                          const cJSON *weights, const affine *to_model, object_traits traits,
                          error_info *error);

bool gltf_primitive_is_points_or_lines(const cJSON *json);
