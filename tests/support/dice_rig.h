/* Bowls to throw into, and measurements of dice that share no code with the physics. */
#pragma once

#include "common/dice/dice.h"

/* Unwelded triangles, three points each. Zero is empty. */
typedef struct {
    v3 *points;
    size_t count, capacity;
} rig_mesh;

typedef struct {
    float radius, height;
} rig_ring;

/* Every other triangle is wound the other way. */
void rig_add_triangle(rig_mesh *mesh, v3 a, v3 b, v3 c);
void rig_add_quad(rig_mesh *mesh, v3 a, v3 b, v3 c, v3 d);
void rig_add_turned(rig_mesh *mesh, const rig_ring *rings, size_t ring_count, uint32_t segments);
/* A flat bottom at height 0, and a parabolic wall in that many bands. */
void rig_add_bowl(rig_mesh *mesh, float flat, float radius, float depth, uint32_t bands,
                  uint32_t segments);
void rig_move(rig_mesh *mesh, v3 by);
octree *rig_build_tree(const rig_mesh *mesh);

typedef struct {
    dice_config config;
    rig_mesh mesh;
    octree *solid;
    table_prop *table;
    bowl_site site;
    dice_solver *solver;
    dice_state state;
    dice_report report;
} dice_rig;

dice_rig rig_with_table(dice_config config);
/* Takes the mesh, and measures it as a bowl. */
dice_rig rig_with_bowl(dice_config config, rig_mesh mesh);
/* Takes the mesh. Bowl-local coordinates are then the mesh's own, and no die is ever lost. */
dice_rig rig_with_ground(dice_config config, rig_mesh mesh);
void rig_close(dice_rig *rig);

void rig_throw(dice_rig *rig, uint64_t seed, uint32_t strength);
/* Releases the first `count` dice. The rest are put to sleep far overhead. */
void rig_release(dice_rig *rig, const die_release *dice, uint32_t count);
/* One tick. False when the throw ended on it. */
bool rig_step(dice_rig *rig);
throw_outcome rig_finish(dice_rig *rig);

die_pose rig_pose(const dice_rig *rig, uint32_t die);
v3 rig_velocity(const dice_rig *rig, uint32_t die);
/* The face that is drawn uppermost, and the cosine of its tilt. */
uint8_t rig_drawn_face(quat rotation, float *upright);
/* Whether any die, shrunk on every side by `share` of an edge, still meets a triangle. */
bool rig_sunk(const dice_rig *rig, float share);
/* Whether the straight way between two bowl-local points meets a triangle. */
bool rig_crosses(const dice_rig *rig, v3 from, v3 to);
