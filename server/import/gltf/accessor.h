/* Typed arrays, read in place wherever the file allows it. */
#pragma once

#include "server/import/gltf/component.h"
#include "server/import/gltf/storage.h"

/* All `count` elements are known to lie inside the data. Zero stands for no accessor. */
typedef struct {
    const uint8_t *data;
    size_t count, stride;
    uint32_t component; /* a GLTF_ code */
    uint32_t width;     /* components an element, from 1 to 4 */
    bool normalized;
} gltf_accessor;

typedef struct {
    gltf_storage *storage;
    gltf_accessor *loaded;
} gltf_accessors;

gltf_accessors gltf_accessors_create(gltf_storage *storage);
void gltf_accessors_destroy(gltf_accessors *all);

/* The count that the accessor at `key` declares, without loading it; 0 if the key is absent. */
bool gltf_accessor_count(const gltf_document *document, const cJSON *object, const char *key,
                         size_t *count, error_info *error);
/* The accessor at `key`, with elements at least `width` wide; zero if the key is absent. */
bool gltf_accessor_load(gltf_accessors *all, const cJSON *object, const char *key, uint32_t width,
                        gltf_accessor *out, error_info *error);

bool gltf_accessor_holds_indices(const gltf_accessor *accessor);
uint32_t gltf_accessor_index(const gltf_accessor *accessor, size_t element);
/* Fills out[0..width), and leaves the rest. */
void gltf_accessor_get(const gltf_accessor *accessor, size_t element, double out[4]);
