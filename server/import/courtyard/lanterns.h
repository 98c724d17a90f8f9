/* Paper lanterns, each with the light that it gives. */
#pragma once

#include "server/import/courtyard/mason.h"

typedef enum { LANTERN_LARGE, LANTERN_RED, LANTERN_AMBER } lantern_kind;

/* Its middle is `drop` below the hook. */
void lantern_hang(mason *m, v3 hook, float drop, lantern_kind kind);
