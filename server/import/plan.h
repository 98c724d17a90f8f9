/* A level seen from above, with a panel for each storey that a player can reach. +X is to the right
 * and +Z is down. */
#pragma once

#include "server/import/spawn/reach.h"

#define PLAN_LEGEND                                                                              \
    "green: reachable floor; grey: other floor; dark: walls; blue: spawns; orange: tables, the " \
    "first filled; red: hot spots; a line every 5 m"

void plan_draw_png(const level *source, const reach *walkable, byte_buffer *out);
