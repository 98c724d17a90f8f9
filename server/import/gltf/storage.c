#include "server/import/gltf/storage.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/gltf/meshopt.h"

#include <stdlib.h>
#include <strings.h>

enum { STRIDE_MAX = 4096 };

gltf_storage gltf_storage_create(const gltf_document *document, bundle *files)
{
    gltf_storage storage = {document, files};
    storage.buffers = memory_zeroed(document->buffers.count, sizeof *storage.buffers);
    storage.views = memory_zeroed(document->views.count, sizeof *storage.views);
    return storage;
}

void gltf_storage_destroy(gltf_storage *storage)
{
    for (size_t i = 0; i < storage->block_count; i++)
        free(storage->blocks[i]);
    free(storage->blocks);
    free(storage->buffers);
    free(storage->views);
}

static uint8_t *keep(gltf_storage *storage, uint8_t *block)
{
    storage->blocks = memory_reserve(storage->blocks, &storage->block_capacity,
                                     storage->block_count + 1, sizeof(void *));
    storage->blocks[storage->block_count++] = block;
    return block;
}

uint8_t *gltf_storage_reserve(gltf_storage *storage, size_t size, error_info *error)
{
    if (size > GLTF_DECODED_BYTES_MAX - storage->decoded_bytes) {
        error_format(error, "the model's data decodes to more than the limit of %zu MiB",
                     GLTF_DECODED_BYTES_MAX >> 20);
        return NULL;
    }
    storage->decoded_bytes += size;
    return keep(storage, memory_zeroed(size, 1));
}

bool gltf_uri_is_data(const char *uri)
{
    return strncasecmp(uri, "data:", 5) == 0;
}

/* The byte at *text, which may be written %XX. */
static uint8_t next_unescaped(const char **text)
{
    const char *at = (*text)++;
    uint8_t byte;
    if (at[0] != '%' || !at[1] || !bytes_from_hex(&byte, 1, (char[]){at[1], at[2], '\0'}))
        return (uint8_t)at[0];
    *text += 2;
    return byte;
}

/* Returns the size, or SIZE_MAX. Takes both alphabets of RFC 4648, and line breaks. */
static size_t decode_base64(const char *text, uint8_t *out)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256];
    memset(values, UINT8_MAX, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;
    values['-'] = 62;
    values['_'] = 63;

    size_t size = 0;
    for (uint32_t bits = 0, count = 0; *text;) {
        uint8_t c = next_unescaped(&text);
        if (c <= ' ' || c == '=')
            continue;
        if (values[c] == UINT8_MAX)
            return SIZE_MAX;
        bits = bits << 6 | values[c];
        if ((count += 6) >= 8)
            out[size++] = (uint8_t)(bits >> (count -= 8));
    }
    return size;
}

bool gltf_storage_decode_uri(gltf_storage *storage, const char *uri, gltf_bytes *bytes,
                             error_info *error)
{
    const char *comma = strchr(uri, ',');
    if (!comma)
        return error_set(error, "its data URI has no data");
    const char *text = comma + 1;
    uint8_t *data = gltf_storage_reserve(storage, strlen(text), error);
    if (!data)
        return false;
    size_t size = 0;
    if (comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0)
        size = decode_base64(text, data);
    else
        while (*text)
            data[size++] = next_unescaped(&text);
    if (size == SIZE_MAX)
        return error_set(error, "its data URI is not valid base64");
    *bytes = (gltf_bytes){data, size};
    return true;
}

void gltf_storage_file_name(gltf_storage *storage, const char *uri, char name[PATH_BYTES])
{
    size_t length = 0;
    for (const char *at = uri; *at && length < PATH_BYTES - 1;)
        name[length++] = (char)next_unescaped(&at);
    name[length] = '\0';

    bundle_file found;
    error_info ignored;
    const bundle_file *model = bundle_model(storage->files);
    if (strcmp(name, uri) != 0 && length < PATH_BYTES / 3 &&
        !bundle_find(storage->files, model, name, &found, &ignored) &&
        bundle_find(storage->files, model, uri, &found, &ignored))
        text_copy(name, PATH_BYTES, uri);
}

/* Any bytes pass for vertices, so without this a model could copy a document into the level. */
static bool may_be_buffer(const bundle *files, const char *path, error_info *error)
{
    static const char *const extensions[] = {".bin", ".glbin",  ".glbuf", ".buf", ".dat",
                                             ".raw", ".buffer", ".data",  ".drc", NULL};
    const char *extension = strrchr(path_name(path), '.');
    return bundle_is_archive(files) || (extension && text_choice(extension, extensions) >= 0) ||
           error_set(error, "a model may not read such a file as a buffer; call it .bin");
}

static bool read_buffer_file(gltf_storage *storage, const char *uri, gltf_bytes *bytes,
                             error_info *error)
{
    char name[PATH_BYTES];
    gltf_storage_file_name(storage, uri, name);
    bundle_file file;
    byte_buffer contents = {0};
    if (!bundle_find(storage->files, bundle_model(storage->files), name, &file, error) ||
        !may_be_buffer(storage->files, file.path, error) ||
        !bundle_read(storage->files, &file, BUNDLE_BYTES_MAX, &contents, error))
        return error_prefix(error, "\"%.200s\"", name);
    *bytes = (gltf_bytes){keep(storage, contents.data), contents.size};
    return true;
}

static bool load_buffer(gltf_storage *storage, uint32_t index, error_info *error)
{
    const char *uri = gltf_text(storage->document->buffers.items[index], "uri");
    gltf_bytes *bytes = &storage->buffers[index];
    if (gltf_uri_is_data(uri))
        return gltf_storage_decode_uri(storage, uri, bytes, error);
    if (*uri)
        return read_buffer_file(storage, uri, bytes, error);
    if (index == 0)
        *bytes = storage->document->binary_chunk;
    return bytes->data || error_set(error, "it has no URI, and is not the file's binary chunk");
}

/* The stretch that a view, or its meshopt extension, names. */
static bool find_range(gltf_storage *storage, const cJSON *range, gltf_bytes *bytes,
                       error_info *error)
{
    uint32_t index;
    size_t offset = 0, size = 0;
    if (!gltf_index(&storage->document->buffers, gltf_member(range, "buffer"), &index, error) ||
        !gltf_size(range, "byteOffset", &offset, error) ||
        !gltf_size(range, "byteLength", &size, error))
        return false;
    const gltf_bytes *buffer = &storage->buffers[index];
    if (!buffer->data && !load_buffer(storage, index, error))
        return error_prefix(error, "buffers[%u]", index);
    if (offset + size > buffer->size)
        return error_set(error, "it ends at byte %zu, but buffers[%u] is cut off at %zu",
                         offset + size, index, buffer->size);
    *bytes = (gltf_bytes){buffer->data + offset, size};
    return true;
}

static bool load_view(gltf_storage *storage, const cJSON *json, gltf_view *out, error_info *error)
{
    gltf_view view = {0};
    const cJSON *packing = gltf_extension(json, "EXT_meshopt_compression");
    if (!gltf_size(json, "byteStride", &view.stride, error) ||
        !find_range(storage, packing ? packing : json, &view.bytes, error) ||
        (packing && !gltf_meshopt_decode(storage, packing, &view.bytes, error)))
        return false;
    if (view.stride > STRIDE_MAX)
        return error_set(error, "its stride of %zu bytes is too long", view.stride);
    *out = view;
    return true;
}

bool gltf_storage_view(gltf_storage *storage, const cJSON *user, gltf_view *view, error_info *error)
{
    const gltf_list *views = &storage->document->views;
    uint32_t index;
    if (!gltf_index(views, gltf_member(user, "bufferView"), &index, error))
        return false;
    if (!storage->views[index].bytes.data &&
        !load_view(storage, views->items[index], &storage->views[index], error))
        return error_prefix(error, "bufferViews[%u]", index);
    *view = storage->views[index];
    return true;
}
