/* Appends vertices to a level, each distinct one once. */
#pragma once

#include "common/level/level.h"

typedef struct {
    v3 position;
    float uv[2];
    int8_t normal[4];
    uint8_t colour[4];
} packed_vertex;

typedef struct {
    uint32_t *slots; /* a few bits of hash over a vertex's number in the window; 0 is free */
    uint32_t slot_count;
    uint32_t window_start;
    size_t vertex_capacity;
} welder;

welder welder_create(uint32_t triangles_expected);
void welder_destroy(welder *weld); /* accepts a zeroed one */
/* Returns the vertex's index. The level gets normals, texture coordinates or colours only once some
 * vertex needs them. */
uint32_t welder_add(welder *weld, level *target, const packed_vertex *vertex);
