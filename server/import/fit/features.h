/* Finds the things whose real size is known, by their proportions alone. */
#pragma once

#include "server/import/fit/sketch.h"

typedef enum {
    FEATURE_DOOR,      /* an opening in a wall that reaches the floor */
    FEATURE_STEP,      /* one of at least three equal rises */
    FEATURE_ROOM,      /* from a floor to its ceiling, with walls round */
    FEATURE_TABLE,     /* a top with space under it: a table or a seat */
    FEATURE_FURNITURE, /* any other top under a ceiling */
    FEATURE_BLOCK,     /* a top under the sky: a crate, or a house */
    FEATURE_WALL,      /* a narrow top */
    FEATURE_KINDS,
} feature_kind;

enum { FEATURE_HEIGHTS_KEPT = 15 };

typedef struct {
    uint32_t found;
    float heights[FEATURE_HEIGHTS_KEPT]; /* even quantiles, in the model's units */
} feature;

/* `up` is one of the six directions along the axes. */
void features_find(const sketch *model, v3 up, feature features[FEATURE_KINDS]);
