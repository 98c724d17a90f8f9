/* Removes vertices by moving each onto a neighbour, which cannot open a hole.
 *
 * meshoptimizer's simplifier limits a mean of the error, so it may flatten a doorstep in a large
 * floor. Here every removed vertex is kept, and must stay near the surface through every later
 * collapse; and new edges must stay near the first surface. */
#pragma once

#include "server/import/collision/draft_mesh.h"

/* `errors_m` says, by vertex, how far the surface may move from it: 0 keeps the vertex.
 * `before` is the mesh as it is now. */
void collapse_edges(draft_mesh *mesh, const octree *before, const float *errors_m,
                    double edge_max_m);
