/* Icons and ornaments, drawn from formulas at whatever size is asked for. */
#pragma once

#include "client/ui/draw/atlas.h"

typedef enum {
    SHAPE_GLOW,
    SHAPE_LEFT,
    SHAPE_RIGHT,
    SHAPE_PLAY,
    SHAPE_PAUSE,
    SHAPE_STEP_BACK,
    SHAPE_STEP_ON,
    SHAPE_CROWN,
    SHAPE_DIAMOND,
    SHAPE_MOONCAKE,
    SHAPE_LANTERN,
    SHAPE_ROOF,
    SHAPE_CLOUD,
    SHAPE_BLOSSOM,
    SHAPE_COUNT,
} shape;

sprite shapes_render(atlas *into, shape which, int w, int h);
/* A rounded square, 2 * radius + 2 wide, whose middle can be stretched. A `line` of 0 fills it. */
sprite shapes_render_rounded(atlas *into, int radius, int line);
