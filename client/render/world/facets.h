/* Cuts a level into triangles small enough to be lit at their corners. Without a graphics
 * processor, that is about three times faster than lighting each pixel. */
#pragma once

#include "common/level/level.h"

#define FACET_EDGE_M 1.7f
enum { FACETS_MAX = 64000 };

/* Fills the vertices, indices and parts of `out`, and nothing else, with the drawn parts of
 * `source`. Every vertex gets a normal, whose fourth value is 127 where the surface is flat.
 * Returns false, leaving `out` empty, when that would take over FACETS_MAX triangles. */
bool facets_cut(const level *source, level *out);
