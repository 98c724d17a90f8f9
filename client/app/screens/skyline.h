/* Rooftops and lanterns against the sky, behind the screens that have no room. */
#pragma once

#include "client/ui/draw/canvas.h"

void skyline_draw(canvas *c, double time_s);
