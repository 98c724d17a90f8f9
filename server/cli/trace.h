/* The line that `sim` and `replay --trace` print for a tick. */
#pragma once

#include "server/sim/world.h"

void trace_print(FILE *out, const world *w);
