/* A glTF file's binary data: buffers, the views into them, and URIs. Each is loaded when first
 * asked for, and stays until gltf_storage_destroy. */
#pragma once

#include "server/import/files/bundle.h"
#include "server/import/gltf/document.h"

/* Of all that decompression and sparse accessors produce. */
#define GLTF_DECODED_BYTES_MAX ((size_t)2 << 30)

typedef struct {
    gltf_bytes bytes;
    size_t stride; /* 0 when the elements are packed */
} gltf_view;

typedef struct {
    const gltf_document *document;
    bundle *files;
    gltf_bytes *buffers; /* each has no data until it is loaded */
    gltf_view *views;
    void **blocks;
    size_t block_count, block_capacity, decoded_bytes;
} gltf_storage;

gltf_storage gltf_storage_create(const gltf_document *document, bundle *files);
void gltf_storage_destroy(gltf_storage *storage);

/* The view that the "bufferView" of `user` refers to, decompressed. */
bool gltf_storage_view(gltf_storage *storage, const cJSON *user, gltf_view *view,
                       error_info *error);
/* Zeroed memory for decoded data, or NULL past the limit. */
uint8_t *gltf_storage_reserve(gltf_storage *storage, size_t size, error_info *error);

bool gltf_uri_is_data(const char *uri);
bool gltf_storage_decode_uri(gltf_storage *storage, const char *uri, gltf_bytes *bytes,
                             error_info *error);
/* The file name in a URI: with its escapes undone, unless a file is called so as it stands. */
void gltf_storage_file_name(gltf_storage *storage, const char *uri, char name[PATH_BYTES]);
