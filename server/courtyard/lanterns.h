/* Paper lanterns, each with the light that it gives. */
#pragma once

#include "server/courtyard/mesh_builder.h"

typedef enum { LANTERN_LARGE, LANTERN_BANQUET, LANTERN_RED, LANTERN_AMBER } lantern_kind;

/* Its middle is `drop` below the hook. */
void lantern_hang(mesh_builder *m, v3 hook, float drop, lantern_kind kind);
/* `count` of them, of two kinds in turn, on a cord that sags. */
void lantern_string(mesh_builder *m, v3 from, v3 to, int count, lantern_kind odd,
                    lantern_kind even);
void lantern_pole(mesh_builder *m, v3 top);
