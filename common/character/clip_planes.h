/* The planes that a move has run into, and the nearest move that respects them all. */
#pragma once

#include "common/math/vector.h"

enum { CLIP_PLANES_MAX = 12 };

/* Allows a move when dot(normal, move) >= least. */
typedef struct {
    v3 normal;
    float least;
    bool yields; /* a player, who can be pushed aside */
} clip_plane;

typedef struct {
    uint32_t count;
    clip_plane items[CLIP_PLANES_MAX];
} clip_planes;

/* The allowed move nearest to `wanted`, or none if the planes leave no room. */
v3 clip_move(const clip_planes *planes, v3 wanted);
/* The allowed velocity nearest to `velocity`, for a character that has made `move` in `seconds`. */
v3 clip_velocity(const clip_planes *planes, v3 move, float seconds, v3 velocity);
