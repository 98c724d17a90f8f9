/* A glTF file's JSON, with its arrays indexed, and careful ways to read from it. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/json.h"

enum { GLTF_JSON_VALUES_MAX = 8000000 };

#define GLTF_NONE UINT32_MAX

typedef struct {
    const char *name;
    const cJSON **items;
    uint32_t count;
} gltf_list;

typedef struct {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

typedef struct {
    const cJSON *root;
    gltf_bytes binary_chunk; /* points into the file; no data unless it is a GLB with one */
    gltf_list scenes, nodes, meshes, accessors, views, buffers;
    gltf_list materials, textures, images, samplers, lights;

    cJSON *strict;      /* the root belongs to this, */
    json_file *lenient; /* or to this */
} gltf_document;

/* Refuses other versions, and required extensions that would change the shape. Keep `file` until
 * gltf_document_close, which is due even after a failure. */
bool gltf_document_open(gltf_document *document, byte_buffer *file, error_info *error);
void gltf_document_close(gltf_document *document);

/* Each of these takes any value, or NULL, as `object`. */
const cJSON *gltf_member(const cJSON *object, const char *key);
const cJSON *gltf_extension(const cJSON *object, const char *name);
const char *gltf_text(const cJSON *object, const char *key); /* "" if there is none */
double gltf_number(const cJSON *object, const char *key, double otherwise);

/* An absent key leaves the output as it was, and is no error. */
bool gltf_size(const cJSON *object, const char *key, size_t *out, error_info *error);
bool gltf_numbers(const cJSON *object, const char *key, size_t count, double *out,
                  error_info *error);

/* `value` as an index into the list. */
bool gltf_index(const gltf_list *list, const cJSON *value, uint32_t *index, error_info *error);
/* The same, but an absent key gives GLTF_NONE. */
bool gltf_optional_index(const gltf_list *list, const cJSON *object, const char *key,
                         uint32_t *index, error_info *error);
/* The item that `key` refers to, or NULL if there is none. */
const cJSON *gltf_follow(const gltf_list *list, const cJSON *object, const char *key);
