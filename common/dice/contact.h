/* The contacts of one step, and the sequential impulses that satisfy them (Catto, "Iterative
 * Dynamics with Temporal Coherence"). A contact whose gap is still open allows just the speed that
 * closes it, which is what stops a fast die at a thin wall. */
#pragma once

#include "common/dice/manifold.h"

enum {
    CONTACT_STATIC_MESH = DICE_COUNT, /* in place of the other die */
    CONTACTS_MAX = MANIFOLD_POINTS_MAX * DICE_COUNT * (DICE_COUNT + 1) / 2,
};

typedef struct {
    uint32_t die, other;
    uint32_t members; /* a bit for each of the dice */
    uint32_t key;     /* the same from step to step while the same parts touch */
    float gap;
    v3 normal; /* toward `die` */
    v3 arm, other_arm;
    float normal_mass, sliding_mass;
    float approach;    /* the closing speed at the moment of touching */
    float least_speed; /* of parting */
    float push;
    v3 drag;
} dice_contact;

typedef struct {
    uint32_t count;
    dice_contact items[CONTACTS_MAX];
} contact_list;

/* The hardest blow that each die took, as a closing speed. */
typedef struct {
    float on_mesh[DICE_COUNT], on_die[DICE_COUNT];
} dice_blows;

void contacts_add_pair(contact_list *list, const dice_bodies *bodies, const manifold *found,
                       uint32_t die, uint32_t other);
void contacts_add_static_mesh(contact_list *list, const manifold found[DICE_COUNT]);

/* The loaded levels of a step, in order. Velocities already include the step's gravity. */

/* Changes velocities so that nothing overlaps after `step`. Returns a bit for each die pressed. */
uint32_t contacts_hold(contact_list *list, dice_bodies *bodies, float friction, float step);
/* Once the dice have moved: gives back a share of each blow, and remembers the steady loads. */
void contacts_rebound(contact_list *list, dice_bodies *bodies, float friction, float restitution,
                      float step, dice_blows *blows);
/* Moves overlapping dice apart, without giving them speed. Returns a bit for each die moved. */
uint32_t contacts_separate(contact_list *list, dice_bodies *bodies);

void die_move(die_body *die, v3 shift, v3 turn);
