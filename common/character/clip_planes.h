/* The planes that a move has run into, and the nearest move that respects them all. */
#pragma once

#include "common/math/vector.h"

enum { LIMITS_MAX = 12 };

/* Allows a move when dot(normal, move) >= least. */
typedef struct {
    v3 normal;
    float least;
    bool yields; /* a player, who will give way */
} limit;

typedef struct {
    uint32_t count;
    limit items[LIMITS_MAX];
} limits;

/* The allowed move nearest to `wanted`, or none if the planes leave no room. */
v3 limits_nearest(const limits *planes, v3 wanted);
/* The allowed velocity nearest to `velocity`, for one who has made `move` in `seconds`. */
v3 limits_clip(const limits *planes, v3 move, float seconds, v3 velocity);
