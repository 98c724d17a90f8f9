#include "server/import/fbx/fbx.h"

#include "common/base/memory.h"
#include "server/import/fbx/fbx_material.h"
#include "server/import/fbx/fbx_parse.h"

#include <assimp/cimport.h>
#include <stdlib.h>

#define NO_PARENT SIZE_MAX
#define LIGHT_RANGE_M 8

typedef struct {
    const struct aiNode *node;
    size_t parent;
    affine to_model;
    object_traits traits;
} fbx_node;

typedef struct {
    const struct aiScene *scene;
    bundle *files;
    builder *out;
    fbx_look *looks;
    uint64_t *mesh_triangles;
    fbx_node *nodes; /* parents before children */
    size_t node_count, node_capacity;
    corner *corners;
    size_t corner_capacity;
} fbx_reader;

static double setting(const struct aiMetadata *settings, const char *key, double otherwise)
{
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!entry->mData || strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_BOOL)
            return *(const bool *)entry->mData;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

static d3 file_axis(const struct aiScene *scene, const char *key, const char *sign_key, int usual)
{
    double axis = setting(scene->mMetaData, key, usual),
           sign = setting(scene->mMetaData, sign_key, 1) < 0 ? -1 : 1;
    return d3_scale((d3){axis == 0, axis == 1, axis == 2}, sign);
}

/* From the file's units and axes to metres with Y up. */
static affine file_to_model(const struct aiScene *scene)
{
    d3 right = file_axis(scene, "CoordAxis", "CoordAxisSign", 0);
    d3 up = file_axis(scene, "UpAxis", "UpAxisSign", 1);
    d3 front = file_axis(scene, "FrontAxis", "FrontAxisSign", 2);
    affine turn = {{right.x, up.x, front.x}, {right.y, up.y, front.y}, {right.z, up.z, front.z}};
    if (d3_dot(right, d3_cross(up, front)) == 0) /* only the up axis is to be believed */
        turn = up.z != 0 ? AFFINE_Z_UP : AFFINE_IDENTITY;
    double centimetres = setting(scene->mMetaData, "UnitScaleFactor", 1);
    return affine_scaled(&turn, centimetres > 0 ? centimetres / 100 : 0.01);
}

static void add_node(fbx_reader *reader, const struct aiNode *node, size_t parent)
{
    struct aiMatrix4x4 m = node->mTransformation;
    affine local = {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    /* The file's root has no transform. Assimp 5.4 and later put their own turn to Y up there. */
    fbx_node added = {node, parent,
                      .to_model = parent == NO_PARENT
                                      ? file_to_model(reader->scene)
                                      : affine_compose(&reader->nodes[parent].to_model, &local)};
    name_index_add(&reader->out->names, node->mName.data, node->mNumMeshes > 0);
    reader->nodes =
        memory_reserve(reader->nodes, &reader->node_capacity, reader->node_count + 1, sizeof added);
    reader->nodes[reader->node_count++] = added;
}

/* Returns the triangles of all the nodes together. */
static uint64_t list_nodes(fbx_reader *reader)
{
    const struct aiScene *scene = reader->scene;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++)
        for (uint32_t face = 0; face < scene->mMeshes[i]->mNumFaces; face++)
            reader->mesh_triangles[i] += MAX(scene->mMeshes[i]->mFaces[face].mNumIndices, 2) - 2;

    uint64_t triangles = 0;
    add_node(reader, scene->mRootNode, NO_PARENT);
    for (size_t i = 0; i < reader->node_count; i++) {
        const struct aiNode *node = reader->nodes[i].node;
        for (uint32_t child = 0; child < node->mNumChildren; child++)
            add_node(reader, node->mChildren[child], i);
        for (uint32_t mesh = 0; mesh < node->mNumMeshes; mesh++)
            if (node->mMeshes[mesh] < scene->mNumMeshes)
                triangles += reader->mesh_triangles[node->mMeshes[mesh]];
    }
    return triangles;
}

static corner read_corner(const struct aiMesh *mesh, const fbx_look *look, uint32_t vertex)
{
    corner out = CORNER_PLAIN;
    struct aiVector3D at = mesh->mVertices[vertex];
    out.position = (d3){at.x, at.y, at.z};
    if (mesh->mNormals) {
        struct aiVector3D normal = mesh->mNormals[vertex];
        out.normal = (v3){normal.x, normal.y, normal.z};
    }
    if (mesh->mTextureCoords[look->uv_set]) {
        struct aiVector3D uv = mesh->mTextureCoords[look->uv_set][vertex];
        out.uv[0] = uv.x * look->mapping.mScaling.x + look->mapping.mTranslation.x;
        out.uv[1] = 1 - (uv.y * look->mapping.mScaling.y + look->mapping.mTranslation.y);
    }
    if (mesh->mColors[0]) {
        struct aiColor4D colour = mesh->mColors[0][vertex];
        out.colour[0] = colour_byte(colour.r);
        out.colour[1] = colour_byte(colour.g);
        out.colour[2] = colour_byte(colour.b);
    }
    return out;
}

static bool place_mesh(fbx_reader *reader, const struct aiMesh *mesh, const fbx_node *placed,
                       error_info *error)
{
    if (mesh->mMaterialIndex >= reader->scene->mNumMaterials)
        return error_set(error, "a mesh has a material that does not exist");
    fbx_look *look = &reader->looks[mesh->mMaterialIndex];
    if (!look->loaded)
        *look = fbx_material_load(reader->scene, mesh->mMaterialIndex, reader->files,
                                  &reader->out->looks);
    builder_begin(reader->out, &placed->to_model, placed->traits, look->material);

    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3)
            continue;
        reader->corners = memory_reserve(reader->corners, &reader->corner_capacity,
                                         face->mNumIndices, sizeof(corner));
        for (uint32_t side = 0; side < face->mNumIndices; side++) {
            if (face->mIndices[side] >= mesh->mNumVertices)
                return error_set(error, "face %u has an index past the vertices", i);
            reader->corners[side] = read_corner(mesh, look, face->mIndices[side]);
        }
        if (!builder_add_face(reader->out, reader->corners, face->mNumIndices, error))
            return false;
    }
    return true;
}

static void read_marks(fbx_reader *reader, fbx_node *placed)
{
    const struct aiMetadata *properties = placed->node->mMetaData;
    bool hidden = setting(properties, "Visibility", 1) == 0 || setting(properties, "Show", 1) == 0;
    object_traits inherited =
        placed->parent == NO_PARENT ? TRAITS_ORDINARY : reader->nodes[placed->parent].traits;
    const char *name = placed->node->mName.data;
    uint32_t marks = builder_marks_of_name(reader->out, name) | (hidden ? MARK_HIDDEN : 0);
    placed->traits = builder_note_object(reader->out, inherited, marks, name, &placed->to_model);
}

/* Assimp ties a light to its node by name. Intensities follow no one scale, and are left out. */
static void place_light(fbx_reader *reader, const fbx_node *placed)
{
    const struct aiScene *scene = reader->scene;
    const struct aiLight *light = NULL;
    for (uint32_t i = 0; i < MIN(scene->mNumLights, 4 * LEVEL_LIGHTS_MAX) && !light; i++)
        if (strcmp(scene->mLights[i]->mName.data, placed->node->mName.data) == 0)
            light = scene->mLights[i];
    if (!light || !(marks_part_flags(placed->traits.marks) & PART_DRAWN))
        return;
    struct aiColor3D rgb = light->mColorDiffuse;
    float peak = max_f(rgb.r, max_f(rgb.g, rgb.b));
    if (!(peak > 0))
        return;
    model_light made = {placed->to_model.origin,
                        {rgb.r / peak, rgb.g / peak, rgb.b / peak},
                        LIGHT_RANGE_M,
                        .range_in_metres = true};
    if (light->mType == aiLightSource_DIRECTIONAL) /* it shines along its -Y */
        lights_add_sun(&reader->out->lights, placed->to_model.y, made.colour);
    else
        lights_add(&reader->out->lights, made);
}

static bool place_nodes(fbx_reader *reader, error_info *error)
{
    for (size_t i = 0; i < reader->node_count; i++) {
        const struct aiNode *node = reader->nodes[i].node;
        read_marks(reader, &reader->nodes[i]);
        place_light(reader, &reader->nodes[i]);
        for (uint32_t j = 0; j < node->mNumMeshes; j++) {
            uint32_t mesh = node->mMeshes[j];
            if (mesh < reader->scene->mNumMeshes && reader->mesh_triangles[mesh] > 0 &&
                !place_mesh(reader, reader->scene->mMeshes[mesh], &reader->nodes[i], error))
                return error_prefix(error, "the object \"%.100s\"", node->mName.data);
        }
    }
    return true;
}

bool fbx_read(byte_buffer *file, bundle *files, builder *out, error_info *error)
{
    const struct aiScene *scene = fbx_parse(file, out->path, out->warnings, error);
    bytes_free(file);
    if (!scene)
        return false;
    out->stated = (file_statement){.format_is_metres_y_up = true};
    fbx_reader reader = {scene, files, out};
    reader.looks = memory_zeroed(scene->mNumMaterials, sizeof *reader.looks);
    reader.mesh_triangles = memory_zeroed(scene->mNumMeshes, sizeof *reader.mesh_triangles);
    bool ok = builder_expect(out, scene->mRootNode ? list_nodes(&reader) : 0, error) &&
              place_nodes(&reader, error);
    free(reader.looks);
    free(reader.mesh_triangles);
    free(reader.nodes);
    free(reader.corners);
    aiReleaseImport(scene);
    return ok;
}
