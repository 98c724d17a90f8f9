/* Small meshes that code builds, drawn many at a time. */
#pragma once

#include "client/render/gpu/program.h"

/* Shaders find the fields of these two at locations 0 to 3, and 4 to 6. */
typedef struct {
    v3 position, normal;
    float colour[4];
    float extra[2];
} shape_vertex;

typedef struct {
    float a[4], b[4], c[4];
} shape_instance;

/* Zero is empty. */
typedef struct {
    shape_vertex *vertices;
    uint16_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} shape_draft;

typedef struct {
    GLuint layout;
    GLuint buffers[3];
    GLenum mode;
    GLsizei index_count;
} shape;

/* `u` and `v` go from 0 to 1. The front is the side from which they look like x and y. */
typedef shape_vertex shape_surface(const void *context, float u, float v);
void shape_add_surface(shape_draft *draft, shape_surface *surface, const void *context,
                       uint32_t columns, uint32_t rows);
/* Maps a square onto one of the six faces of the cube from -1 to 1, facing out. */
v3 shape_cube_point(int face, float u, float v);

shape shape_finish(shape_draft *draft); /* as triangles; frees the draft */
shape shape_square(void);               /* from -1 to 1 in x and y */
shape shape_cube(void);                 /* from -1 to 1 */
shape shape_lines(const v3 *ends, uint32_t end_count);
void shape_destroy(shape *mesh); /* accepts zero */

/* With the current program. Returns the number of triangles. */
uint32_t shape_draw(const shape *mesh, const shape_instance *instances, size_t count);
