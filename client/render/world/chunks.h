/* Regroups a level's drawn triangles into compact runs of one material, which can be culled. */
#pragma once

#include "common/level/level.h"

typedef struct {
    bounds box;
    uint32_t material;
    uint32_t first_triangle, triangle_count;
    bool backdrop;
} chunk;

typedef struct {
    uint32_t (*triangles)[3];
    uint32_t triangle_count;
    chunk *chunks;
    size_t chunk_count, chunk_capacity;
} chunk_list;

/* The caller frees both arrays. */
chunk_list chunks_build(const level *source, uint32_t material_count);
