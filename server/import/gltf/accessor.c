#include "server/import/gltf/accessor.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

static const uint8_t zero_element[16];

gltf_accessors gltf_accessors_create(gltf_storage *storage)
{
    return (gltf_accessors){
        storage, memory_zeroed(storage->document->accessors.count, sizeof(gltf_accessor))};
}

void gltf_accessors_destroy(gltf_accessors *all)
{
    free(all->loaded);
}

/* 0 for an unknown code. */
static size_t component_bytes(size_t component)
{
    switch (component) {
    case GLTF_I8:
    case GLTF_U8:
        return 1;
    case GLTF_I16:
    case GLTF_U16:
        return 2;
    case GLTF_U32:
    case GLTF_F32:
        return 4;
    default:
        return 0;
    }
}

static size_t element_bytes(const gltf_accessor *accessor)
{
    return component_bytes(accessor->component) * accessor->width;
}

static uint16_t load_u16(const uint8_t *from)
{
    return (uint16_t)(from[0] | from[1] << 8);
}

bool gltf_accessor_holds_indices(const gltf_accessor *accessor)
{
    return accessor->width == 1 &&
           (accessor->component == GLTF_U8 || accessor->component == GLTF_U16 ||
            accessor->component == GLTF_U32);
}

uint32_t gltf_accessor_index(const gltf_accessor *accessor, size_t element)
{
    const uint8_t *at = accessor->data + element * accessor->stride;
    if (accessor->component == GLTF_U32)
        return load_u32(at);
    return accessor->component == GLTF_U16 ? load_u16(at) : *at;
}

static double integer_component(const gltf_accessor *accessor, const uint8_t *at, size_t i)
{
    bool unit = accessor->normalized;
    switch (accessor->component) {
    case GLTF_I8:
        return unit ? MAX((int8_t)at[i] / 127.0, -1) : (int8_t)at[i];
    case GLTF_U8:
        return at[i] / (unit ? 255.0 : 1);
    case GLTF_I16: {
        int16_t value = (int16_t)load_u16(at + 2 * i);
        return unit ? MAX(value / 32767.0, -1) : value;
    }
    case GLTF_U16:
        return load_u16(at + 2 * i) / (unit ? 65535.0 : 1);
    default:
        return load_u32(at + 4 * i);
    }
}

void gltf_accessor_get(const gltf_accessor *accessor, size_t element, double out[4])
{
    const uint8_t *at = accessor->data + element * accessor->stride;
    for (size_t i = 0; i < accessor->width; i++) {
        float value;
        if (accessor->component == GLTF_F32) {
            memcpy(&value, at + 4 * i, sizeof value);
            out[i] = value;
        } else {
            out[i] = integer_component(accessor, at, i);
        }
    }
}

static bool read_component(const cJSON *json, gltf_accessor *accessor, error_info *error)
{
    size_t component = 0;
    if (!gltf_size(json, "componentType", &component, error))
        return false;
    accessor->component = (uint32_t)component;
    return component_bytes(component) > 0 ||
           error_set(error, "its componentType, %zu, is unknown", component);
}

/* Points an accessor whose shape is known at the place that `json` names. */
static bool locate(gltf_storage *storage, const cJSON *json, gltf_accessor *accessor,
                   error_info *error)
{
    gltf_view view;
    size_t offset = 0, size = element_bytes(accessor), count = accessor->count;
    if (!gltf_size(json, "byteOffset", &offset, error) ||
        !gltf_storage_view(storage, json, &view, error))
        return false;
    accessor->stride = view.stride > 0 ? view.stride : size;
    if (accessor->stride < size)
        return error_set(error, "its elements are longer than their stride");
    size_t end = offset + (count > 0 ? (count - 1) * accessor->stride + size : 0);
    if (end > view.bytes.size)
        return error_set(error, "its %zu elements end at byte %zu of a view that has %zu", count,
                         end, view.bytes.size);
    accessor->data = view.bytes.data + offset;
    return true;
}

static bool apply_sparse(gltf_storage *storage, const cJSON *sparse, gltf_accessor *accessor,
                         error_info *error)
{
    gltf_accessor places = {.width = 1}, values = *accessor;
    const cJSON *indices = gltf_member(sparse, "indices");
    if (!gltf_size(sparse, "count", &places.count, error) ||
        !read_component(indices, &places, error))
        return false;
    values.count = places.count;
    if (places.count > accessor->count || !gltf_accessor_holds_indices(&places))
        return error_set(error, "its count or the type of its indices is impossible");
    if (!locate(storage, indices, &places, error) ||
        !locate(storage, gltf_member(sparse, "values"), &values, error))
        return false;

    size_t size = element_bytes(accessor);
    uint8_t *dense = gltf_storage_reserve(storage, accessor->count * size, error);
    if (!dense)
        return false;
    for (size_t i = 0; accessor->data != zero_element && i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    for (size_t i = 0; i < places.count; i++) {
        size_t place = gltf_accessor_index(&places, i);
        if (place >= accessor->count)
            return error_set(error, "the index %zu is past its %zu elements", place,
                             accessor->count);
        memcpy(dense + place * size, values.data + i * values.stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
    return true;
}

static bool load(gltf_storage *storage, const cJSON *json, gltf_accessor *out, error_info *error)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", NULL};
    gltf_accessor accessor = {.data = zero_element,
                              .width = (uint32_t)(text_choice(gltf_text(json, "type"), types) + 1),
                              .normalized = cJSON_IsTrue(gltf_member(json, "normalized"))};
    if (accessor.width == 0)
        return error_set(error, "its type is not a scalar or a vector");
    if (!read_component(json, &accessor, error) ||
        !gltf_size(json, "count", &accessor.count, error) ||
        (gltf_member(json, "bufferView") && !locate(storage, json, &accessor, error)))
        return false;
    const cJSON *sparse = gltf_member(json, "sparse");
    if (sparse && !apply_sparse(storage, sparse, &accessor, error))
        return error_prefix(error, "sparse");
    *out = accessor;
    return true;
}

bool gltf_accessor_count(const gltf_document *document, const cJSON *object, const char *key,
                         size_t *count, error_info *error)
{
    uint32_t index;
    *count = 0;
    if (!gltf_optional_index(&document->accessors, object, key, &index, error))
        return error_prefix(error, "%s", key);
    return index == GLTF_NONE ||
           gltf_size(document->accessors.items[index], "count", count, error) ||
           error_prefix(error, "accessors[%u]", index);
}

bool gltf_accessor_load(gltf_accessors *all, const cJSON *object, const char *key, uint32_t width,
                        gltf_accessor *out, error_info *error)
{
    const gltf_list *list = &all->storage->document->accessors;
    uint32_t index;
    *out = (gltf_accessor){0};
    if (!gltf_optional_index(list, object, key, &index, error))
        return error_prefix(error, "%s", key);
    if (index == GLTF_NONE)
        return true;
    if (!all->loaded[index].data &&
        !load(all->storage, list->items[index], &all->loaded[index], error))
        return error_prefix(error, "accessors[%u]", index);
    *out = all->loaded[index];
    return out->width >= width ||
           error_set(error, "accessors[%u] has too few components for %s", index, key);
}
