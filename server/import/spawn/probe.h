/* Sets a player of the default size down exactly, on the level's own triangles. */
#pragma once

#include "common/character/character_config.h"
#include "common/collide/query.h"
#include "common/level/level.h"

typedef struct {
    octree *tree;
    collide_scene scene;
    character_config body;
    float floor_normal_y; /* the least, for the steepest floor */
} floor_probe;

/* For points within `area`. Only the triangles that they could meet go into its tree. */
floor_probe probe_create(const level *source, bounds area);
void probe_destroy(floor_probe *probe);

/* The first surface at most `depth_m` under `from`, if it is a floor. */
bool probe_drop(const floor_probe *probe, v3 from, float depth_m, v3 *place);
/* The same, if a player fits there on more than a ledge: where the capsule's foot is. */
bool probe_land(const floor_probe *probe, v3 from, float depth_m, v3 *feet);
/* For a point that may hang in the air, be sunk a little into the floor, or be too near a wall. */
bool probe_settle(const floor_probe *probe, v3 point, v3 *feet);
