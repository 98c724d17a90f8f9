/* A flat octree that stores each triangle once. Triangles are two-sided. Once built it never
 * changes, so any thread may query it, and no query allocates. */
#pragma once

#include "common/math/vector.h"

#include <stddef.h>

enum { OCTREE_TRIANGLES_MAX = 40000000 };

typedef struct octree octree;

typedef struct {
    v3 a, b, c;
} triangle;

/* Copies what it needs. Positions are finite and indices, three a triangle, are in range. Zero
 * triangles make an empty tree. The same input gives the same tree on every machine. */
octree *octree_build(const v3 *positions, uint32_t vertex_count, const uint32_t *indices,
                     uint32_t triangle_count);
void octree_destroy(octree *tree); /* accepts NULL */

bounds octree_bounds(const octree *tree);
uint32_t octree_triangle_count(const octree *tree);
size_t octree_bytes(const octree *tree);

/* Calls `visit` for exactly the triangles whose bounds overlap `box`, until it returns false. Ids
 * are the tree's own numbering, and rise: so two triangles come in the same order for any box. */
typedef bool octree_triangle_visitor(void *context, uint32_t id, const triangle *shape);
void octree_visit_triangles(const octree *tree, bounds box, octree_triangle_visitor *visit,
                            void *context);

/* For drawing the tree: the cells that overlap `box`. */
typedef void octree_cell_visitor(void *context, bounds cell, uint32_t depth);
void octree_visit_cells(const octree *tree, bounds box, octree_cell_visitor *visit, void *context);
