/* Finds triangles that share a plane, joined or not, and cuts their union again if that makes steps
 * on it cheaper: fans, slivers, and floors that lie on one another. */
#pragma once

#include "server/import/collision/draft_mesh.h"

/* Only triangles with a vertex for which `dense` is true take part. */
void recut_flat_regions(draft_mesh *mesh, const bool *dense);
