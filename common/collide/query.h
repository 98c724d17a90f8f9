/* Rays, spheres, capsules and boxes against a level and the props that stand in it. */
#pragma once

#include "common/collide/octree.h"
#include "common/math/quat.h"

/* A tree whose triangles are relative to `origin`, and within `radius` of it along x and z. */
typedef struct {
    const octree *tree;
    v3 origin;
    float radius;
} collide_prop;

typedef struct {
    const octree *level; /* may be NULL */
    const collide_prop *props;
    uint32_t prop_count;
} collide_scene;

typedef struct {
    float fraction; /* of the motion, from 0 to 1 */
    v3 point;
    v3 normal; /* unit, toward the moving shape */
} collide_hit;

/* The first hit along `motion`, if there is one. A sphere that starts in contact hits at 0. */
bool collide_ray(const collide_scene *scene, v3 from, v3 motion, collide_hit *hit);
bool collide_sphere_cast(const collide_scene *scene, v3 from, float radius, v3 motion,
                         collide_hit *hit);

/* How far the deepest triangle reaches into the shape; 0 when it is clear. */
float collide_sphere_depth(const collide_scene *scene, v3 centre, float radius);
/* The capsule is upright, and `feet` is its lowest point. */
float collide_capsule_depth(const collide_scene *scene, v3 feet, float radius, float height);
bool collide_box_overlaps(const collide_scene *scene, v3 centre, quat rotation, v3 half_size);
