#include "server/import/gltf/document.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <math.h>
#include <stdlib.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

/* No object of the specification comes near this, and a padded one must not slow each look-up. */
enum { MEMBERS_SEARCHED = 128 };

/* Past any limit, yet small enough that a product with a stride cannot overflow. */
#define SIZE_VALUE_MAX 0x1p48

static const char *const geometry_extensions[] = {
    "KHR_mesh_quantization",   "KHR_draco_mesh_compression", "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing", "KHR_node_visibility",        NULL};

/* Families that leave the shape alone: at worst, the level looks plainer without them. */
static const char *const harmless_families[] = {
    "KHR_materials_", "KHR_texture_",   "KHR_lights_",   "KHR_technique", "KHR_xmp",
    "KHR_animation_", "KHR_audio",      "KHR_blend",     "EXT_texture_",  "EXT_lights_",
    "EXT_materials_", "ADOBE_material", "MSFT_texture_", "MSFT_packing_"};

const cJSON *gltf_member(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_IsObject(object) ? object->child : NULL;
    for (int i = 0; member && i < MEMBERS_SEARCHED; i++, member = member->next)
        if (strcmp(member->string, key) == 0)
            return member;
    return NULL;
}

const cJSON *gltf_extension(const cJSON *object, const char *name)
{
    return gltf_member(gltf_member(object, "extensions"), name);
}

const char *gltf_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(gltf_member(object, key));
    return text ? text : "";
}

double gltf_number(const cJSON *object, const char *key, double otherwise)
{
    double value = cJSON_GetNumberValue(gltf_member(object, key));
    return isfinite(value) ? value : otherwise;
}

static bool is_size(double value)
{
    return value >= 0 && value <= SIZE_VALUE_MAX && value == floor(value);
}

bool gltf_size(const cJSON *object, const char *key, size_t *out, error_info *error)
{
    const cJSON *value = gltf_member(object, key);
    if (!value)
        return true;
    if (!is_size(cJSON_GetNumberValue(value)))
        return error_set(error, "\"%s\" is not a whole number in range", key);
    *out = (size_t)value->valuedouble;
    return true;
}

bool gltf_numbers(const cJSON *object, const char *key, size_t count, double *out,
                  error_info *error)
{
    const cJSON *array = gltf_member(object, key), *item;
    if (!array)
        return true;
    size_t found = 0;
    for (item = array->child; item && found < count && isfinite(cJSON_GetNumberValue(item));
         item = item->next)
        found++;
    if (item || found != count)
        return error_set(error, "\"%s\" is not %zu finite numbers", key, count);
    cJSON_ArrayForEach (item, array)
        *out++ = item->valuedouble;
    return true;
}

bool gltf_index(const gltf_list *list, const cJSON *value, uint32_t *index, error_info *error)
{
    double number = cJSON_GetNumberValue(value);
    if (isnan(number))
        return error_set(error, "an index into \"%s\" is missing or is not a number", list->name);
    if (!is_size(number) || number >= list->count)
        return error_set(error, "the index %.15g is outside \"%s\", which has %u", number,
                         list->name, list->count);
    *index = (uint32_t)number;
    return true;
}

bool gltf_optional_index(const gltf_list *list, const cJSON *object, const char *key,
                         uint32_t *index, error_info *error)
{
    const cJSON *value = gltf_member(object, key);
    *index = GLTF_NONE;
    return !value || gltf_index(list, value, index, error);
}

const cJSON *gltf_follow(const gltf_list *list, const cJSON *object, const char *key)
{
    double number = gltf_number(object, key, -1);
    return is_size(number) && number < list->count ? list->items[(uint32_t)number] : NULL;
}

static bool split_glb(const byte_buffer *file, gltf_bytes *json, gltf_bytes *binary,
                      error_info *error)
{
    if (file->size < GLB_HEADER_BYTES)
        return error_set(error, "the file is cut off within its header");
    if (load_u32(file->data + 4) != 2)
        return error_set(error, "this is GLB version %u, and only 2 is supported",
                         load_u32(file->data + 4));
    size_t size = load_u32(file->data + 8);
    if (size > file->size)
        return error_set(error, "the file is cut off after %zu of its %zu bytes", file->size, size);

    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size && !binary->data;) {
        const uint8_t *header = file->data + at;
        gltf_bytes chunk = {header + CHUNK_HEADER_BYTES, load_u32(header)};
        if (chunk.size > size - at - CHUNK_HEADER_BYTES)
            return error_set(error, "the chunk at byte %zu runs past the end of the file", at);
        if (at == GLB_HEADER_BYTES && memcmp(header + 4, "JSON", 4) == 0)
            *json = chunk;
        else if (memcmp(header + 4, "BIN", 4) == 0)
            *binary = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    return json->data || error_set(error, "the file does not start with a JSON chunk");
}

/* cJSON takes about 100 bytes for each value, however short its text. */
static size_t count_json_values(gltf_bytes text)
{
    size_t count = 1;
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            i += c == '\\';
        else
            count += c == ',' || c == '[' || c == '{';
    }
    return count;
}

static bool parse_json(gltf_document *document, gltf_bytes text, error_info *error)
{
    if (count_json_values(text) > GLTF_JSON_VALUES_MAX)
        return error_set(error, "the JSON has more than %d values; join some of the objects",
                         GLTF_JSON_VALUES_MAX);
    const char *end = NULL;
    document->root = document->strict =
        cJSON_ParseWithLengthOpts((const char *)text.data, text.size, &end, false);
    if (document->root)
        return true;
    if (text.size > JSON_BYTES_MAX)
        return error_set(error, "the JSON is cut off or damaged at byte %zu",
                         (size_t)(end - (const char *)text.data));
    /* The slower reader takes what people type, and otherwise says where the fault is. */
    document->lenient = json_parse("JSON", text.data, text.size, error);
    document->root = document->lenient ? json_root(document->lenient) : NULL;
    return document->root != NULL;
}

static bool is_supported(const char *extension)
{
    for (size_t i = 0; i < COUNT_OF(harmless_families); i++)
        if (strncmp(extension, harmless_families[i], strlen(harmless_families[i])) == 0)
            return true;
    return text_choice(extension, geometry_extensions) >= 0;
}

static bool check_supported(const cJSON *root, error_info *error)
{
    const cJSON *asset = gltf_member(root, "asset"), *item;
    const char *version = gltf_text(asset, "version");
    if (!asset && !gltf_member(root, "meshes"))
        return error_set(error, "this is JSON, but not glTF");
    if (*version && strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)
        return error_set(error, "this is glTF %.20s, and only 2.0 is supported", version);

    const cJSON *required = gltf_member(root, "extensionsRequired");
    cJSON_ArrayForEach (item, required) {
        const char *name = cJSON_GetStringValue(item);
        if (!name || is_supported(name))
            continue;
        bool packed = strcmp(name, "KHR_meshopt_compression") == 0;
        return error_set(error, "the model requires %.100s, an unsupported extension; %s", name,
                         packed ? "run gltfpack with -cc in place of -cz" : "export it without");
    }
    return true;
}

static gltf_list index_array(const cJSON *holder, const char *name)
{
    const cJSON *array = gltf_member(holder, name), *item;
    gltf_list list = {name};
    if (!cJSON_IsArray(array))
        return list;
    list.items = memory_zeroed((size_t)cJSON_GetArraySize(array), sizeof(void *));
    cJSON_ArrayForEach (item, array)
        list.items[list.count++] = item;
    return list;
}

bool gltf_document_open(gltf_document *document, byte_buffer *file, error_info *error)
{
    *document = (gltf_document){0};
    gltf_bytes text = {0};
    bool binary = file->size >= 4 && memcmp(file->data, "glTF", 4) == 0;
    if (binary && !split_glb(file, &text, &document->binary_chunk, error))
        return false;
    if (!binary) {
        text_decode(file);
        text = (gltf_bytes){file->data, file->size};
    }
    if (!parse_json(document, text, error) || !check_supported(document->root, error))
        return false;
    if (!binary)
        bytes_free(file); /* with embedded buffers it is large, and cJSON has its own copy */

    const cJSON *root = document->root;
    document->scenes = index_array(root, "scenes");
    document->nodes = index_array(root, "nodes");
    document->meshes = index_array(root, "meshes");
    document->accessors = index_array(root, "accessors");
    document->views = index_array(root, "bufferViews");
    document->buffers = index_array(root, "buffers");
    document->materials = index_array(root, "materials");
    document->textures = index_array(root, "textures");
    document->images = index_array(root, "images");
    document->samplers = index_array(root, "samplers");
    document->lights = index_array(gltf_extension(root, "KHR_lights_punctual"), "lights");
    return true;
}

void gltf_document_close(gltf_document *document)
{
    const gltf_list lists[] = {document->scenes,    document->nodes,    document->meshes,
                               document->accessors, document->views,    document->buffers,
                               document->materials, document->textures, document->images,
                               document->samplers,  document->lights};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i].items);
    cJSON_Delete(document->strict);
    json_close(document->lenient);
    *document = (gltf_document){0};
}
