/* How an octree lies in memory. Private to this folder. */
#pragma once

#include "common/collide/octree.h"
#include "common/math/simd.h"

enum { OCTREE_CHILDREN = 8, OCTREE_LEAF_TRIANGLES = 16, OCTREE_DEPTH_MAX = 48 };
/* A leaf reaches this far back for vertices to share, and still counts its corners in a byte. */
enum { OCTREE_SHARED_VERTICES = 256 - 3 * OCTREE_LEAF_TRIANGLES };
enum { OCTREE_STACK = OCTREE_DEPTH_MAX * OCTREE_CHILDREN };

typedef struct {
    uint32_t first;             /* a leaf's first triangle, or else a node */
    uint32_t first_vertex : 27; /* what a leaf's corners count from */
    uint32_t triangles : 5;     /* 0 for a node */
} octree_child;

/* The bounds are those of the triangles, not of the cell. An unused slot has empty bounds. */
typedef struct {
    float min[3][OCTREE_CHILDREN], max[3][OCTREE_CHILDREN];
    octree_child children[OCTREE_CHILDREN];
} octree_node;

struct octree {
    octree_node *nodes; /* the root is first */
    v3 *vertices;       /* with a spare at the end, so that each can be read as four floats */
    uint8_t (*corners)[3];
    uint32_t node_count, vertex_count, triangle_count;
    bounds extent;
};

static inline triangle octree_leaf_triangle(const octree *tree, octree_child leaf, uint32_t i)
{
    const v3 *vertices = tree->vertices + leaf.first_vertex;
    const uint8_t *corners = tree->corners[leaf.first + i];
    return (triangle){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
}

SIMD_DECLARE(void, octree_walk_box,
             (const octree *tree, bounds box, octree_triangle_visitor *visit, void *context));

/* Returns the fraction of the motion beyond which nothing matters any more. */
typedef float octree_leaf_visitor(void *context, const octree *tree, octree_child leaf);
/* Visits the leaves that a moving sphere may touch, the nearer ones first. */
SIMD_DECLARE(void, octree_walk_path,
             (const octree *tree, v3 from, float radius, v3 motion, octree_leaf_visitor *visit,
              void *context));
