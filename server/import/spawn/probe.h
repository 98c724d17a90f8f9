/* Feels a level as a player of the default size would meet it. Places are points on the floor. */
#pragma once

#include "common/character/character_config.h"
#include "common/collide/query.h"

typedef struct {
    collide_scene scene;
    character_config body;
    float floor_normal_y; /* the least, for the steepest floor */
    float span_m;         /* no ray need be longer */
} floor_probe;

/* Out of the front of a triangle, and twice as long as its area. */
v3 probe_face(const triangle *shape);

floor_probe probe_create(const octree *solid);

/* The first surface at most `depth_m` under `from`, if it is a floor. */
bool probe_drop(const floor_probe *probe, v3 from, float depth_m, v3 *place);
/* Whether a player fits there, on more than a ledge; and if so, where the capsule's foot is. */
bool probe_stand(const floor_probe *probe, v3 place, v3 *feet);
/* How far a straight walk gets, to within a stride, and where it ends. */
float probe_walk(const floor_probe *probe, v3 place, v3 direction, float most_m, v3 *end);
/* Whether another player could walk that far and stand there. */
bool probe_stand_beside(const floor_probe *probe, v3 place, v3 direction, float distance_m,
                        v3 *feet);
/* Between the eyes of two players. */
bool probe_sees(const floor_probe *probe, v3 place, v3 other);

/* From 0 to 1: level, with headroom, and with space to walk and to put the table. */
float probe_roominess(const floor_probe *probe, v3 place);
/* From 0 to 1: low on a bare roof and inside a solid, however roomy they are. */
float probe_plausibility(const floor_probe *probe, v3 place);
