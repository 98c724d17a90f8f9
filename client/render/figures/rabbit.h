/* The avatar: the Jade Rabbit of the moon, in a festival jacket. It stands on the origin, facing
 * +Z.
 *
 * A vertex's colour is sRGB, and its alpha says how far the player's colour replaces it. `extra`
 * holds how far it swings with each stride, and the height of the joint that it swings from. */
#pragma once

#include "client/render/gpu/shape.h"

#define RABBIT_HEIGHT_M 1.8f
#define RABBIT_RADIUS_M 0.35f

enum { RABBIT_DETAILS = 3 }; /* 0 is the finest */

shape rabbit_shape(int detail);
