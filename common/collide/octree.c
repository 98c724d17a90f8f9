#include "common/collide/octree_layout.h"

#include <stdlib.h>

void octree_destroy(octree *tree)
{
    if (!tree)
        return;
    free(tree->nodes);
    free(tree->vertices);
    free(tree->corners);
    free(tree);
}

bounds octree_bounds(const octree *tree)
{
    return tree->extent;
}

uint32_t octree_triangle_count(const octree *tree)
{
    return tree->triangle_count;
}

size_t octree_bytes(const octree *tree)
{
    return sizeof *tree + tree->node_count * sizeof *tree->nodes +
           (tree->vertex_count + 1) * sizeof *tree->vertices +
           tree->triangle_count * sizeof *tree->corners;
}

void octree_visit_triangles(const octree *tree, bounds box, octree_triangle_visitor *visit,
                            void *context)
{
    if (tree->triangle_count > 0 && bounds_overlap(box, tree->extent))
        SIMD_PICK(octree_walk_box)(tree, box, visit, context);
}

static void visit_children(const octree *tree, const octree_node *node, uint32_t depth, bounds box,
                           octree_cell_visitor *visit, void *context)
{
    for (int i = 0; i < OCTREE_CHILDREN; i++) {
        bounds cell = {{node->min[0][i], node->min[1][i], node->min[2][i]},
                       {node->max[0][i], node->max[1][i], node->max[2][i]}};
        if (cell.min.x > cell.max.x || !bounds_overlap(cell, box))
            continue;
        visit(context, cell, depth);
        if (node->children[i].triangles == 0)
            visit_children(tree, &tree->nodes[node->children[i].first], depth + 1, box, visit,
                           context);
    }
}

void octree_visit_cells(const octree *tree, bounds box, octree_cell_visitor *visit, void *context)
{
    if (tree->triangle_count == 0 || !bounds_overlap(box, tree->extent))
        return;
    visit(context, tree->extent, 0);
    visit_children(tree, tree->nodes, 1, box, visit, context);
}
