/* Counts the scene's triangles from what the JSON declares, and only then loads and places them. */
#include "server/import/gltf/gltf.h"

#include "common/base/memory.h"
#include "server/import/gltf/hierarchy.h"
#include "server/import/gltf/primitive.h"

#include <stdlib.h>

/* Far past the limit, and where sums stop growing. */
#define TRIANGLES_COUNTABLE 1e18

typedef struct {
    bool counted, loaded;
    double triangles;
    const char *name;
    uint32_t extra_marks;
    const cJSON *primitives_json, *weights;
    gltf_primitive *primitives; /* those that have triangles */
    size_t count, capacity;
} gltf_mesh;

/* What hangs on one node of the hierarchy. */
typedef struct {
    const cJSON *json;
    const cJSON *instancing; /* the attributes of EXT_mesh_gpu_instancing, or NULL */
    gltf_mesh *mesh;         /* may be NULL */
    size_t instances;
    const char *name;
    object_traits traits;
    uint32_t instance_marks; /* each instance of a spawn or a bowl is one of its own */
} gltf_object;

typedef struct {
    const gltf_document *document;
    gltf_assets *assets;
    builder *out;
    gltf_hierarchy scene;
    gltf_object *objects;
    gltf_mesh *meshes;
} gltf_reader;

static bool count_mesh(gltf_reader *reader, const cJSON *json, gltf_mesh *mesh, error_info *error)
{
    mesh->counted = true;
    mesh->name = gltf_text(json, "name");
    mesh->weights = gltf_member(json, "weights");
    mesh->extra_marks = marks_from_extras(gltf_member(json, "extras"), reader->out->warnings);
    mesh->primitives_json = gltf_member(json, "primitives");
    const cJSON *primitive;
    cJSON_ArrayForEach (primitive, mesh->primitives_json) {
        size_t triangles;
        if (!gltf_primitive_count(reader->document, primitive, &triangles, error))
            return false;
        mesh->triangles += (double)triangles;
        if (gltf_primitive_is_points_or_lines(primitive))
            warning_add(reader->out->warnings, WARNING_LINES);
    }
    return true;
}

static bool count_object(gltf_reader *reader, const cJSON *json, gltf_object *object,
                         error_info *error)
{
    const gltf_document *document = reader->document;
    *object = (gltf_object){json, .instances = 1, .name = gltf_text(json, "name")};
    uint32_t mesh;
    if (!gltf_optional_index(&document->meshes, json, "mesh", &mesh, error))
        return false;
    if (mesh == GLTF_NONE)
        return true;
    object->mesh = &reader->meshes[mesh];
    if (!object->mesh->counted &&
        !count_mesh(reader, document->meshes.items[mesh], object->mesh, error))
        return error_prefix(error, "meshes[%u]", mesh);

    /* Every attribute, custom ones included, has one element an instance. */
    const cJSON *attributes =
        gltf_member(gltf_extension(json, "EXT_mesh_gpu_instancing"), "attributes");
    if (!cJSON_IsObject(attributes) || !attributes->child)
        return true;
    object->instancing = attributes;
    return gltf_accessor_count(document, attributes, attributes->child->string, &object->instances,
                               error);
}

static bool count_objects(gltf_reader *reader, error_info *error)
{
    double total = 0;
    for (uint32_t i = 0; i < reader->scene.count; i++) {
        uint32_t index = reader->scene.nodes[i].index;
        gltf_object *object = &reader->objects[i];
        if (!count_object(reader, reader->document->nodes.items[index], object, error))
            return error_prefix(error, "nodes[%u]", index);
        if (object->mesh && !*object->name)
            object->name = object->mesh->name;
        name_index_add(&reader->out->names, object->name, object->mesh);
        if (object->mesh)
            total += object->mesh->triangles * (double)object->instances;
    }
    return builder_expect(reader->out, (uint64_t)fmin(total, TRIANGLES_COUNTABLE), error);
}

static bool load_mesh(gltf_reader *reader, gltf_mesh *mesh, error_info *error)
{
    mesh->loaded = true;
    const cJSON *json;
    cJSON_ArrayForEach (json, mesh->primitives_json) {
        gltf_primitive primitive;
        if (!gltf_primitive_load(reader->assets, json, &primitive, error))
            return false;
        if (primitive.triangles == 0)
            continue;
        if (mesh->count == mesh->capacity) { /* most meshes have one, so start with no spare room */
            mesh->capacity = 2 * mesh->capacity + 1;
            mesh->primitives = memory_resize(mesh->primitives, mesh->capacity, sizeof primitive);
        }
        mesh->primitives[mesh->count++] = primitive;
    }
    return true;
}

static bool place_mesh(gltf_reader *reader, const gltf_object *object, const affine *to_model,
                       object_traits traits, error_info *error)
{
    const gltf_mesh *mesh = object->mesh;
    const cJSON *weights = gltf_member(object->json, "weights");
    for (size_t i = 0; i < mesh->count; i++)
        if (!gltf_primitive_place(reader->assets, &mesh->primitives[i],
                                  weights ? weights : mesh->weights, to_model, traits, error))
            return false;
    return true;
}

static bool place_instances(gltf_reader *reader, const gltf_object *object, const affine *to_model,
                            error_info *error)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gltf_accessor parts[3];
    for (int i = 0; i < 3; i++) {
        if (!gltf_accessor_load(&reader->assets->accessors, object->instancing, names[i],
                                i == 1 ? 4 : 3, &parts[i], error))
            return false;
        if (parts[i].data && parts[i].count != object->instances)
            return error_set(error, "its instance attributes differ in length");
    }
    for (size_t instance = 0; instance < object->instances; instance++) {
        double values[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int i = 0; i < 3; i++)
            if (parts[i].data)
                gltf_accessor_get(&parts[i], instance, values[i]);
        affine local = affine_from_parts(values[0], values[1], values[2]);
        affine placed = affine_compose(to_model, &local);
        object_traits traits = builder_note_object(reader->out, object->traits,
                                                   object->instance_marks, object->name, &placed);
        if (!place_mesh(reader, object, &placed, traits, error))
            return false;
    }
    return true;
}

static bool place_object(gltf_reader *reader, const gltf_object *object, const affine *to_model,
                         error_info *error)
{
    if (!object->mesh || object->instances == 0) /* then its mesh may be any size */
        return true;
    if (gltf_member(object->json, "skin"))
        warning_add(reader->out->warnings,
                    "skinned meshes are placed without their skeletons, and "
                    "may be misplaced; apply the armature, and export again");
    if (!object->mesh->loaded && !load_mesh(reader, object->mesh, error))
        return false;
    return object->instancing && object->mesh->count > 0
               ? place_instances(reader, object, to_model, error)
               : place_mesh(reader, object, to_model, object->traits, error);
}

/* Exporters scale intensity in ways that differ a thousandfold, so it only sets a modest range. */
static void place_light(gltf_reader *reader, const gltf_object *object, const affine *to_model)
{
    const cJSON *light = gltf_follow(&reader->document->lights,
                                     gltf_extension(object->json, "KHR_lights_punctual"), "light");
    double intensity = gltf_number(light, "intensity", 1), colour[3] = {1, 1, 1};
    if (!light || intensity <= 0 || !(marks_part_flags(object->traits.marks) & PART_DRAWN))
        return;
    error_info ignored;
    gltf_numbers(light, "color", 3, colour, &ignored);
    double range = gltf_number(light, "range", fmin(fmax(round(5 + 2 * log10(intensity)), 3), 15));
    model_light made = {to_model->origin,
                        {(float)colour[0], (float)colour[1], (float)colour[2]},
                        range,
                        .range_in_metres = !gltf_member(light, "range")};
    if (strcmp(gltf_text(light, "type"), "directional") == 0) /* it shines along its -Z */
        lights_add_sun(&reader->out->lights, to_model->z, made.colour);
    else
        lights_add(&reader->out->lights, made);
}

static uint32_t marks_from_hubs(const cJSON *components)
{
    uint32_t marks = 0;
    if (gltf_member(components, "spawn-point") ||
        cJSON_IsTrue(gltf_member(gltf_member(components, "waypoint"), "canBeSpawnPoint")))
        marks |= MARK_SPAWN;
    if (cJSON_IsFalse(gltf_member(gltf_member(components, "visible"), "visible")))
        marks |= gltf_member(components, "trimesh") || gltf_member(components, "ammo-shape")
                     ? MARK_COLLISION_ONLY
                     : MARK_HIDDEN;
    return marks;
}

static uint32_t marks_from_extensions(const cJSON *node)
{
    /* Hubs's older tools keep their extension among the extras. */
    const cJSON *in_extras = gltf_member(gltf_member(node, "extras"), "gltfExtensions");
    uint32_t marks = marks_from_hubs(gltf_extension(node, "MOZ_hubs_components")) |
                     marks_from_hubs(gltf_member(in_extras, "MOZ_hubs_components"));
    if (gltf_extension(node, "OMI_spawn_point"))
        marks |= MARK_SPAWN;
    if (cJSON_IsFalse(gltf_member(gltf_extension(node, "KHR_node_visibility"), "visible")))
        marks |= MARK_COLLISION_ONLY;
    return marks;
}

static void read_marks(gltf_reader *reader, gltf_object *object, const gltf_node *node)
{
    uint32_t marks = builder_marks_of_name(reader->out, object->name) |
                     marks_from_extensions(object->json) |
                     marks_from_extras(gltf_member(object->json, "extras"), reader->out->warnings);
    if (object->mesh)
        marks |= object->mesh->extra_marks;
    if (object->instancing)
        object->instance_marks = marks & (MARK_SPAWN | MARK_BOWL | MARK_TABLE);

    object_traits inherited =
        node->parent == GLTF_NONE ? TRAITS_ORDINARY : reader->objects[node->parent].traits;
    object->traits = builder_note_object(reader->out, inherited, marks & ~object->instance_marks,
                                         object->name, &node->to_model);
}

static bool place_objects(gltf_reader *reader, error_info *error)
{
    for (uint32_t i = 0; i < reader->scene.count; i++) {
        const gltf_node *node = &reader->scene.nodes[i];
        gltf_object *object = &reader->objects[i];
        read_marks(reader, object, node);
        place_light(reader, object, &node->to_model);
        if (!place_object(reader, object, &node->to_model, error))
            return *object->name ? error_prefix(error, "the object \"%.100s\"", object->name)
                                 : error_prefix(error, "nodes[%u]", node->index);
    }
    return true;
}

static bool read_scene(const gltf_document *document, bundle *files, builder *out,
                       error_info *error)
{
    out->stated = (file_statement){.format_is_metres_y_up = true};
    if (cJSON_GetArraySize(gltf_member(document->root, "animations")) > 0)
        warning_add(out->warnings, WARNING_ANIMATION);
    gltf_reader reader = {document, gltf_assets_create(document, files, out), out};
    reader.objects = memory_zeroed(document->nodes.count, sizeof *reader.objects);
    reader.meshes = memory_zeroed(document->meshes.count, sizeof *reader.meshes);
    bool ok = gltf_hierarchy_read(document, &reader.scene, error) &&
              count_objects(&reader, error) && place_objects(&reader, error);
    for (uint32_t i = 0; i < document->meshes.count; i++)
        free(reader.meshes[i].primitives);
    free(reader.meshes);
    free(reader.objects);
    free(reader.scene.nodes);
    gltf_assets_destroy(reader.assets);
    return ok;
}

bool gltf_read(byte_buffer *file, bundle *files, builder *out, error_info *error)
{
    gltf_document document;
    bool ok =
        gltf_document_open(&document, file, error) && read_scene(&document, files, out, error);
    gltf_document_close(&document);
    return ok;
}
