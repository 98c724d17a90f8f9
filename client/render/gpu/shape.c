#include "client/render/gpu/shape.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { VERTICES, INDICES, INSTANCES };

static void add_vertex(shape_draft *draft, shape_vertex vertex)
{
    assert(draft->vertex_count <= UINT16_MAX);
    draft->vertices = memory_reserve(draft->vertices, &draft->vertex_capacity,
                                     draft->vertex_count + 1, sizeof vertex);
    draft->vertices[draft->vertex_count++] = vertex;
}

static void add_index(shape_draft *draft, size_t index)
{
    draft->indices = memory_reserve(draft->indices, &draft->index_capacity, draft->index_count + 1,
                                    sizeof *draft->indices);
    draft->indices[draft->index_count++] = (uint16_t)index;
}

/* Leaves out the ones that a pole squeezes to nothing. */
static void add_triangle(shape_draft *draft, size_t a, size_t b, size_t c)
{
    v3 corner = draft->vertices[a].position;
    v3 area = v3_cross(v3_sub(draft->vertices[b].position, corner),
                       v3_sub(draft->vertices[c].position, corner));
    if (v3_length(area) < 1e-7f)
        return;
    add_index(draft, a);
    add_index(draft, b);
    add_index(draft, c);
}

void shape_add_surface(shape_draft *draft, shape_surface *surface, const void *context,
                       uint32_t columns, uint32_t rows)
{
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            size_t here = draft->vertex_count;
            add_vertex(draft,
                       surface(context, (float)column / (float)columns, (float)row / (float)rows));
            if (row > 0 && column > 0) {
                size_t below = here - columns - 1;
                add_triangle(draft, below - 1, below, here);
                add_triangle(draft, below - 1, here, here - 1);
            }
        }
    }
}

v3 shape_cube_point(int face, float u, float v)
{
    float side = face < 3 ? 1 : -1;
    vec3 point;
    point[face % 3] = side;
    point[(face + 1) % 3] = (2 * u - 1) * side;
    point[(face + 2) % 3] = 2 * v - 1;
    return v3_from(point);
}

static void point_attribute(GLuint location, GLint floats, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers. */
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
}

shape shape_finish(shape_draft *draft)
{
    shape mesh = {.mode = GL_TRIANGLES, .index_count = (GLsizei)draft->index_count};
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(COUNT_OF(mesh.buffers), mesh.buffers);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(draft->index_count * sizeof(uint16_t)),
                 draft->indices, GL_STATIC_DRAW);

    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(draft->vertex_count * sizeof(shape_vertex)),
                 draft->vertices, GL_STATIC_DRAW);
    point_attribute(0, 3, sizeof(shape_vertex), offsetof(shape_vertex, position));
    point_attribute(1, 3, sizeof(shape_vertex), offsetof(shape_vertex, normal));
    point_attribute(2, 4, sizeof(shape_vertex), offsetof(shape_vertex, colour));
    point_attribute(3, 2, sizeof(shape_vertex), offsetof(shape_vertex, extra));

    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[INSTANCES]);
    for (GLuint i = 0; i < 3; i++) {
        point_attribute(4 + i, 4, sizeof(shape_instance), i * sizeof(float[4]));
        glVertexAttribDivisor(4 + i, 1);
    }
    free(draft->vertices);
    free(draft->indices);
    *draft = (shape_draft){0};
    return mesh;
}

static shape_vertex cube_vertex(const void *face, float u, float v)
{
    return (shape_vertex){.position = shape_cube_point(*(const int *)face, u, v)};
}

shape shape_square(void)
{
    const int facing_z = 2;
    shape_draft draft = {0};
    shape_add_surface(&draft, cube_vertex, &facing_z, 1, 1);
    return shape_finish(&draft);
}

shape shape_cube(void)
{
    shape_draft draft = {0};
    for (int face = 0; face < 6; face++)
        shape_add_surface(&draft, cube_vertex, &face, 1, 1);
    return shape_finish(&draft);
}

shape shape_lines(const v3 *ends, uint32_t end_count)
{
    shape_draft draft = {0};
    for (uint32_t i = 0; i < end_count; i++) {
        add_vertex(&draft, (shape_vertex){.position = ends[i]});
        add_index(&draft, i);
    }
    shape mesh = shape_finish(&draft);
    mesh.mode = GL_LINES;
    return mesh;
}

void shape_destroy(shape *mesh)
{
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(COUNT_OF(mesh->buffers), mesh->buffers);
    *mesh = (shape){0};
}

uint32_t shape_draw(const shape *mesh, const shape_instance *instances, size_t count)
{
    if (count == 0)
        return 0;
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[INSTANCES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances,
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(mesh->mode, mesh->index_count, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
    return mesh->mode == GL_TRIANGLES ? (uint32_t)count * (uint32_t)mesh->index_count / 3 : 0;
}
