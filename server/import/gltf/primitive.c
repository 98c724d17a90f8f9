#include "server/import/gltf/primitive.h"

#include "common/base/memory.h"
#include "common/platform/guard.h"
#include "server/import/gltf/draco_shim.h"

#include <stdlib.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6, MORPHS_MAX = 16 };

/* Several times what Draco needs for a sound mesh. */
enum {
    DRACO_BASE_BYTES = 256 << 20,
    DRACO_BYTES_A_TRIANGLE = 800,
    DRACO_BASE_SECONDS = 5,
    DRACO_TRIANGLES_A_SECOND = 100000
};

gltf_assets *gltf_assets_create(const gltf_document *document, bundle *files, builder *out)
{
    gltf_assets *assets = memory_zeroed(1, sizeof *assets);
    assets->storage = gltf_storage_create(document, files);
    assets->accessors = gltf_accessors_create(&assets->storage);
    assets->materials = gltf_materials_create(&assets->storage, &out->looks);
    assets->out = out;
    for (int i = 0; i < GLTF_SRGB_STEPS; i++) {
        double linear = i / (GLTF_SRGB_STEPS - 1.0);
        double srgb = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
        assets->srgb_of_linear[i] = colour_byte((float)srgb);
    }
    return assets;
}

void gltf_assets_destroy(gltf_assets *assets)
{
    gltf_materials_destroy(&assets->materials);
    gltf_accessors_destroy(&assets->accessors);
    gltf_storage_destroy(&assets->storage);
    free(assets);
}

static size_t triangles_in(size_t mode, size_t corners)
{
    if (mode == MODE_TRIANGLES)
        return corners / 3;
    return mode > MODE_TRIANGLES && corners >= 3 ? corners - 2 : 0;
}

bool gltf_primitive_is_points_or_lines(const cJSON *json)
{
    return gltf_number(json, "mode", MODE_TRIANGLES) < MODE_TRIANGLES;
}

static bool read_mode(const cJSON *json, size_t *mode, error_info *error)
{
    *mode = MODE_TRIANGLES;
    return gltf_size(json, "mode", mode, error) &&
           (*mode <= MODE_FAN || error_set(error, "its mode, %zu, is unknown", *mode));
}

bool gltf_primitive_count(const gltf_document *document, const cJSON *json, size_t *triangles,
                          error_info *error)
{
    size_t mode, vertices, indices;
    const cJSON *attributes = gltf_member(json, "attributes");
    if (!read_mode(json, &mode, error) ||
        !gltf_accessor_count(document, attributes, "POSITION", &vertices, error) ||
        !gltf_accessor_count(document, json, "indices", &indices, error))
        return false;
    size_t corners = gltf_member(json, "indices") ? indices : vertices;
    *triangles = gltf_member(attributes, "POSITION") ? triangles_in(mode, corners) : 0;
    return true;
}

typedef struct {
    const cJSON *attributes;
    const cJSON *draco_ids; /* which of them are in `draco` */
    const draco_mesh *draco;
} attribute_source;

static bool load_attribute(gltf_assets *assets, const attribute_source *source, const char *name,
                           uint32_t width, gltf_accessor *out, error_info *error)
{
    if (!gltf_member(source->draco_ids, name))
        return gltf_accessor_load(&assets->accessors, source->attributes, name, width, out, error);

    size_t id = 0, count = draco_vertex_count(source->draco);
    draco_layout layout;
    if (!gltf_size(source->draco_ids, name, &id, error) ||
        !draco_find_attribute(source->draco, (uint32_t)id, &layout) || layout.width < width)
        return error_set(error, "its Draco data lacks %s", name);
    uint8_t *data = gltf_storage_reserve(&assets->storage, count * layout.element_bytes, error);
    if (!data)
        return false;
    draco_copy_attribute(source->draco, (uint32_t)id, data);
    const cJSON *json = gltf_follow(&assets->storage.document->accessors, source->attributes, name);
    *out = (gltf_accessor){.data = data,
                           .count = count,
                           .stride = layout.element_bytes,
                           .component = layout.component,
                           .width = layout.width,
                           .normalized = cJSON_IsTrue(gltf_member(json, "normalized"))};
    return true;
}

static bool load_attributes(gltf_assets *assets, const attribute_source *source,
                            gltf_primitive *primitive, error_info *error)
{
    char uv_name[32];
    snprintf(uv_name, sizeof uv_name, "TEXCOORD_%u", primitive->look.uv_set);
    return load_attribute(assets, source, "POSITION", 3, &primitive->positions, error) &&
           load_attribute(assets, source, "NORMAL", 3, &primitive->normals, error) &&
           load_attribute(assets, source, "COLOR_0", 3, &primitive->colours, error) &&
           (!primitive->look.textured ||
            load_attribute(assets, source, uv_name, 2, &primitive->uvs, error));
}

static bool load_draco(gltf_assets *assets, const cJSON *packing, attribute_source source,
                       gltf_primitive *primitive, error_info *error)
{
    gltf_view view;
    if (!gltf_storage_view(&assets->storage, packing, &view, error))
        return false;
    size_t declared = primitive->triangles;
    guard *outside = guard_enter(assets->out->path, "the Draco decoder",
                                 DRACO_BASE_BYTES + declared * DRACO_BYTES_A_TRIANGLE,
                                 DRACO_BASE_SECONDS + declared / DRACO_TRIANGLES_A_SECOND);
    draco_mesh *mesh = draco_decode(view.bytes.data, view.bytes.size);
    guard_leave(outside);
    if (!mesh)
        return error_set(error, "its Draco data is damaged");

    size_t corners = 3 * draco_triangle_count(mesh);
    uint8_t *indices = gltf_storage_reserve(&assets->storage, corners * sizeof(uint32_t), error);
    if (indices)
        draco_copy_indices(mesh, indices);
    primitive->mode = MODE_TRIANGLES;
    primitive->indices = (gltf_accessor){indices, corners, sizeof(uint32_t), GLTF_U32, 1};
    source.draco = mesh;
    source.draco_ids = gltf_member(packing, "attributes");
    bool ok = indices && load_attributes(assets, &source, primitive, error);
    draco_destroy(mesh);
    return ok;
}

static bool load_plain(gltf_assets *assets, const cJSON *json, attribute_source source,
                       gltf_primitive *primitive, error_info *error)
{
    gltf_accessor *indices = &primitive->indices;
    return load_attributes(assets, &source, primitive, error) &&
           gltf_accessor_load(&assets->accessors, json, "indices", 1, indices, error) &&
           (!indices->data || gltf_accessor_holds_indices(indices) ||
            error_set(error, "its indices are not unsigned integers"));
}

bool gltf_primitive_load(gltf_assets *assets, const cJSON *json, gltf_primitive *primitive,
                         error_info *error)
{
    const gltf_document *document = assets->storage.document;
    *primitive = (gltf_primitive){0};
    if (!gltf_primitive_count(document, json, &primitive->triangles, error))
        return false;
    if (primitive->triangles == 0)
        return true;
    uint32_t material;
    if (!read_mode(json, &primitive->mode, error) ||
        !gltf_optional_index(&document->materials, json, "material", &material, error))
        return false;
    primitive->look = gltf_material_look(&assets->materials, material);
    primitive->morph_targets = gltf_member(json, "targets");

    attribute_source source = {gltf_member(json, "attributes")};
    const cJSON *packing = gltf_extension(json, "KHR_draco_mesh_compression");
    if (packing ? !load_draco(assets, packing, source, primitive, error)
                : !load_plain(assets, json, source, primitive, error))
        return false;
    size_t corners =
        primitive->indices.data ? primitive->indices.count : primitive->positions.count;
    primitive->triangles = triangles_in(primitive->mode, corners);
    return true;
}

static corner read_corner(const gltf_assets *assets, const gltf_primitive *primitive, size_t vertex)
{
    corner out = CORNER_PLAIN;
    double value[4] = {0};
    gltf_accessor_get(&primitive->positions, vertex, value);
    out.position = (d3){value[0], value[1], value[2]};
    if (vertex < primitive->normals.count) {
        gltf_accessor_get(&primitive->normals, vertex, value);
        out.normal = d3_to_v3((d3){value[0], value[1], value[2]});
    }
    if (vertex < primitive->uvs.count) {
        gltf_accessor_get(&primitive->uvs, vertex, value);
        for (int axis = 0; axis < 2; axis++) {
            const double *row = primitive->look.uv_matrix[axis];
            out.uv[axis] = (float)(row[0] * value[0] + row[1] * value[1] + row[2]);
        }
    }
    if (vertex < primitive->colours.count) {
        value[3] = 1;
        gltf_accessor_get(&primitive->colours, vertex, value);
        for (int i = 0; i < 3; i++) {
            float linear = clamp_f((float)value[i], 0, 1);
            out.colour[i] = assets->srgb_of_linear[round_to_int(linear * (GLTF_SRGB_STEPS - 1))];
        }
        out.colour[3] = colour_byte((float)value[3]);
    }
    return out;
}

/* Where corner `side` of triangle `number` comes in the primitive's order. */
static size_t corner_place(size_t mode, size_t number, size_t side)
{
    if (mode == MODE_TRIANGLES)
        return 3 * number + side;
    if (mode == MODE_FAN)
        return side == 2 ? 0 : number + 1 + side;
    return number + (side > 0 && number % 2 == 1 ? 3 - side : side);
}

/* The morph targets that have any weight. */
typedef struct {
    size_t count;
    struct {
        double weight;
        gltf_accessor positions, normals;
    } items[MORPHS_MAX];
} morph_list;

static bool load_morphs(gltf_assets *assets, const cJSON *targets, const cJSON *weights,
                        morph_list *morphs, error_info *error)
{
    const cJSON *target = targets ? targets->child : NULL,
                *weight = weights ? weights->child : NULL;
    for (morphs->count = 0; target && weight; target = target->next, weight = weight->next) {
        if (!cJSON_IsNumber(weight) || weight->valuedouble == 0)
            continue;
        if (morphs->count == MORPHS_MAX) {
            warning_add(assets->out->warnings, "only %d morph targets of a mesh count", MORPHS_MAX);
            break;
        }
        size_t i = morphs->count++;
        morphs->items[i].weight = weight->valuedouble;
        if (!gltf_accessor_load(&assets->accessors, target, "POSITION", 3,
                                &morphs->items[i].positions, error) ||
            !gltf_accessor_load(&assets->accessors, target, "NORMAL", 3, &morphs->items[i].normals,
                                error))
            return error_prefix(error, "a morph target");
        assets->out->morphs = true;
    }
    return true;
}

static v3 add_weighted(v3 sum, const gltf_accessor *offsets, size_t vertex, double weight)
{
    double value[4] = {0};
    if (vertex < offsets->count)
        gltf_accessor_get(offsets, vertex, value);
    return v3_add(sum, d3_to_v3(d3_scale((d3){value[0], value[1], value[2]}, weight)));
}

static void apply_morphs(const morph_list *morphs, size_t vertex, corner *out)
{
    for (size_t i = 0; i < morphs->count; i++) {
        double weight = morphs->items[i].weight;
        out->morph = add_weighted(out->morph, &morphs->items[i].positions, vertex, weight);
        out->normal = add_weighted(out->normal, &morphs->items[i].normals, vertex, weight);
    }
}

bool gltf_primitive_place(gltf_assets *assets, const gltf_primitive *primitive,
                          const cJSON *weights, const affine *to_model, object_traits traits,
                          error_info *error)
{
    morph_list morphs;
    if (!load_morphs(assets, primitive->morph_targets, weights, &morphs, error))
        return false;
    builder_begin(assets->out, to_model, traits, primitive->look.material);
    for (size_t i = 0; i < primitive->triangles; i++) {
        corner corners[3];
        for (size_t side = 0; side < 3; side++) {
            size_t vertex = corner_place(primitive->mode, i, side);
            if (primitive->indices.data)
                vertex = gltf_accessor_index(&primitive->indices, vertex);
            if (vertex >= primitive->positions.count)
                return error_set(error, "triangle %zu has the index %zu, of only %zu vertices", i,
                                 vertex, primitive->positions.count);
            corners[side] = read_corner(assets, primitive, vertex);
            apply_morphs(&morphs, vertex, &corners[side]);
        }
        if (!builder_add(assets->out, corners, error))
            return error_prefix(error, "triangle %zu", i);
    }
    return true;
}
