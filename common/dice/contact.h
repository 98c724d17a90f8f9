/* The contacts of one step, and the sequential impulses that satisfy them (Catto, "Iterative
 * Dynamics with Temporal Coherence"). A contact whose gap is still open allows just the speed that
 * closes it, which is what stops a fast die at a thin wall.
 *
 * Contacts of different dice with the mesh do not affect one another, so a group's are solved at
 * once, and give what they would give in turn. For the *_lanes.c files. */
#pragma once

#include "common/dice/die_group.h"
#include "common/dice/physics.h"

enum {
    CONTACT_STATIC_MESH = DICE_COUNT, /* in place of the other die */
    CONTACT_BATCHES_MAX = MANIFOLD_POINTS_MAX * (DICE_COUNT * (DICE_COUNT - 1) / 2 + DIE_GROUPS),
};

/* A contact with the mesh for each of a group's dice, or one contact between two dice. A lane with
 * no contact holds zeros, and so never pushes. */
typedef struct {
    uint32_t group;
    uint32_t die, other; /* `die` is set only between two */
    uint32_t members;    /* every die in it */
    v3 other_arm;
    lanes_mask key; /* the same from step to step while the same parts touch */
    lanes gap;
    lanes3 normal; /* toward the group's die */
    lanes3 arm;
    lanes normal_mass, sliding_mass;
    lanes approach;    /* the closing speed at the moment of touching */
    lanes least_speed; /* of parting */
    lanes push;
    lanes3 drag;
} contact_batch;

typedef struct {
    uint32_t count;
    contact_batch batches[CONTACT_BATCHES_MAX];
} contact_list;

/* `apart` is from the other's centre to the die's. */
void LANES_NAME(contacts_add_pair)(contact_list *list, const manifold *found, uint32_t die,
                                   uint32_t other, v3 apart);
void LANES_NAME(contacts_add_static_mesh)(contact_list *list, const manifold found[DICE_COUNT]);

/* The stages of a step, in order. Velocities already include the step's gravity. Of `bodies`, they
 * use only the loads. */

/* Changes velocities so that nothing overlaps after `step`. Returns the dice pressed. */
uint32_t LANES_NAME(contacts_hold)(contact_list *list, die_groups *dice, const dice_bodies *bodies,
                                   float friction, float step);
/* Once the dice have moved: gives back a share of each blow, and remembers the steady loads. */
void LANES_NAME(contacts_rebound)(contact_list *list, die_groups *dice, dice_bodies *bodies,
                                  const dice_physics *physics, float step, dice_blows *blows);
/* Moves overlapping dice apart, without giving them speed. Returns the dice moved. */
uint32_t LANES_NAME(contacts_separate)(contact_list *list, die_groups *dice);
