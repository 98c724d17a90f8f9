/* The festival's decorations. */
#pragma once

#include "client/ui/draw/canvas.h"

/* It hangs `drop` below `top`. */
void lantern_draw(canvas *c, float x, float top, float drop, float size, double time_s);
/* Roofs and lanterns round the edge, for screens with no room. */
void skyline_draw(canvas *c, double time_s);
/* Blossom and fireworks at both sides, which leave the bowl clear. `left` falls from 1 to 0. */
void celebration_draw(canvas *c, float left);
