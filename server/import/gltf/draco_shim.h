/* Draco's decoder, for C. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

typedef struct {
    uint32_t component; /* a GLTF_ code */
    uint32_t width;
    size_t element_bytes;
} draco_layout;

draco_mesh *draco_decode(const uint8_t *bytes, size_t size); /* NULL if they are damaged */
void draco_destroy(draco_mesh *mesh);

size_t draco_vertex_count(const draco_mesh *mesh);
size_t draco_triangle_count(const draco_mesh *mesh);
/* Three 32-bit indices a triangle. */
void draco_copy_indices(const draco_mesh *mesh, uint8_t *out);
/* False unless the mesh has that attribute, whole, in a type that glTF knows. */
bool draco_find_attribute(const draco_mesh *mesh, uint32_t id, draco_layout *layout);
void draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *out);

#ifdef __cplusplus
}
#endif
