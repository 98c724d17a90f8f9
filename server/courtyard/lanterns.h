/* Paper lanterns, each with the light that it gives. */
#pragma once

#include "server/courtyard/mesh_builder.h"

typedef enum { LANTERN_LARGE, LANTERN_RED, LANTERN_AMBER } lantern_kind;

/* Its middle is `drop` below the hook. */
void lantern_hang(mesh_builder *m, v3 hook, float drop, lantern_kind kind);
