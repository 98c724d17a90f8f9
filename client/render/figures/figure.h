/* The mesh of a festival figure.
 *
 * A vertex's colour is sRGB, and its alpha says how far the player's colour replaces it. `extra`
 * holds how far it swings with each stride, and the height of the joint that it swings from. */
#pragma once

#include "client/render/gpu/shape.h"

#define FIGURE_HEIGHT_M 1.8f
#define FIGURE_RADIUS_M 0.35f

enum { FIGURE_DETAILS = 3 }; /* 0 is the finest */

shape figure_shape(uint8_t figure, int detail);
