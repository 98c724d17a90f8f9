#include "server/import/gltf/meshopt.h"

#include "common/base/text.h"

#include <meshoptimizer.h>

enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES };
enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL };

static const char *const mode_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filter_names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
    meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
static void (*const filters[])(void *, size_t, size_t) = {
    NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

/* Sixteen equal bytes still take two bits. */
enum { RATIO_MAX = 64 };

/* The extension's rules, which the library only asserts. */
static bool shape_valid(int mode, int filter, size_t count, size_t stride)
{
    if (mode == MODE_TRIANGLES || mode == MODE_INDICES)
        return filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (mode == MODE_INDICES || count % 3 == 0);
    if (mode != MODE_ATTRIBUTES || stride == 0 || stride > 256 || stride % 4 != 0)
        return false;
    return filter == FILTER_NONE || filter == FILTER_EXPONENTIAL ||
           (filter == FILTER_OCTAHEDRAL && stride <= 8) ||
           (filter == FILTER_QUATERNION && stride == 8);
}

bool gltf_meshopt_decode(gltf_storage *storage, const cJSON *packing, gltf_bytes *bytes,
                         error_info *error)
{
    size_t count = 0, stride = 0;
    if (!gltf_size(packing, "count", &count, error) ||
        !gltf_size(packing, "byteStride", &stride, error))
        return false;
    const char *filter_name = gltf_text(packing, "filter");
    int mode = text_choice(gltf_text(packing, "mode"), mode_names);
    int filter = *filter_name ? text_choice(filter_name, filter_names) : FILTER_NONE;
    if (!shape_valid(mode, filter, count, stride) || count * stride > bytes->size * RATIO_MAX)
        return error_set(error, "its meshopt mode, filter, count and stride do not go together");
    uint8_t *data = gltf_storage_reserve(storage, count * stride, error);
    if (!data)
        return false;
    if (decoders[mode](data, count, stride, bytes->data, bytes->size) != 0)
        return error_set(error, "its meshopt data is damaged, or of a newer version");
    if (filters[filter])
        filters[filter](data, count, stride);
    *bytes = (gltf_bytes){data, count * stride};
    return true;
}
