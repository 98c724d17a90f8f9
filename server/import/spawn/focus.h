/* Where to look closely at a level that is too wide to be looked at closely all over. */
#pragma once

#include "server/import/spawn/surface.h"

/* The surface of the whole level if it is small, and else of a square round `around`. With NULL,
 * that is where its walls and objects stand thickest. */
surface focus_surface(const level *source, const v3 *around);
