/* Obstacle courses, and a walker whose every tick is checked against them in double precision.
 * A course is described once and can be stood anywhere; a walker speaks its coordinates. */
#pragma once

#include "common/character/character.h"

typedef struct {
    triangle *triangles;
    size_t count, capacity;
} course;

void course_triangle(course *c, v3 a, v3 b, v3 d);
void course_quad(course *c, v3 a, v3 b, v3 d, v3 e);
/* The parallelogram from `corner` along `u` and `v`, cut into tiles with `gap_m` between them. Odd
 * rows are shifted, which makes T-junctions. */
void course_tiles(course *c, v3 corner, v3 u, v3 v, int columns, int rows, float gap_m);
void course_box(course *c, v3 min, v3 max);
void course_floor(course *c); /* 200 m square, at height 0 */
/* An upright sheet from the floor to `height`. */
void course_wall(course *c, float x0, float z0, float x1, float z1, float height);
/* Both rise along +x from x = 0 to a landing 60 m long, and reach `half_width` either side. */
void course_stairs(course *c, float rise, float run, int steps, float half_width, bool risers);
void course_ramp(course *c, float degrees, float height, float half_width);
octree *course_octree(const course *c);
/* With the least radius that holds the tree. */
collide_prop course_prop(const octree *tree, v3 origin);
void course_free(course *c);

/* By brute force, sharing no code with the product. */
double reference_segment_distance(const triangle *shape, v3 from, v3 motion);
/* The fraction of the motion at which it passes through the triangle, or else -1. */
double reference_crossing(const triangle *shape, v3 from, v3 motion);
double reference_capsule_depth(const octree *tree, v3 feet, float radius, float height);
/* Whether something lies between two points, with no short way round its edge. */
bool reference_crosses(const octree *tree, v3 from, v3 to);

typedef struct {
    const char *name;
    float degrees;
    bool mirrored, reversed;
    v3 shift;
} placement;

enum { PLACEMENT_COUNT = 7 };
extern const placement PLACEMENTS[PLACEMENT_COUNT];

v3 placement_point(const placement *where, v3 point);
v3 placement_back(const placement *where, v3 point);
character_input placement_input(const placement *where, float x, float z, uint8_t buttons);
octree *placement_octree(const placement *where, const course *c);

typedef struct {
    const placement *where;
    character_config config;
    collide_scene scene;
    character_cache *cache;
    character_state state;
    v3 feet, moved; /* moved: in the last tick */
    bool grounded;
    /* Since walker_put: */
    int ticks, air_ticks;
    float highest_y;
    double deepest_m;
    bool crossed; /* the middle of the capsule went through a triangle */
} walker;

/* Takes the course, and leaves it empty. */
walker walker_on(course *c, const placement *where, character_config config);
void walker_free(walker *w);
void walker_put(walker *w, v3 feet);
void walker_step(walker *w, float x, float z, uint8_t buttons);
void walker_go(walker *w, float x, float z, uint8_t buttons, int ticks);
/* In the last tick, across the ground. */
float walker_speed(const walker *w);
