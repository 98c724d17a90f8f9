/* Grass, fallen leaves and the like need not be solid: a foot would go through them. */
#pragma once

#include "server/import/collision/draft_mesh.h"

/* Drops each separate piece that is thin, stands on other ground, is nowhere more than a step above
 * it, and has a vertex for which `dense` is true. */
void drop_clutter(draft_mesh *mesh, const bool *dense);
