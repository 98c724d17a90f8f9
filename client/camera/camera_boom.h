/* An arm that holds the camera clear of the level. It shortens at once and grows back gently. */
#pragma once

#include "common/collide/query.h"

/* Zero is fully out. */
typedef struct {
    float retracted; /* the share of its length that it has given up */
    float hold_s;    /* before it starts to grow back */
} camera_boom;

/* How far a sphere gets along `motion`. */
v3 camera_sweep(const octree *obstacles, v3 from, v3 motion, float radius_m);

/* Returns the end of the boom, where a sphere of `radius_m` is clear if it was at `from`. A thin
 * post may come between the two ends. */
v3 camera_boom_extend(camera_boom *boom, const octree *obstacles, v3 from, v3 motion,
                      float radius_m, float elapsed_s);
