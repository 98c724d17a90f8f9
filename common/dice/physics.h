/* One tick of six rigid dice: as many steps as their speed needs, and sleep. */
#pragma once

#include "common/dice/static_mesh.h"
#include "common/model/dice_config.h"

/* The settings in die units. */
typedef struct {
    float unit_m, unit_mps; /* one die unit of length, and of speed */
    float tick;
    float friction, restitution;
    uint32_t sleep_ticks;
} dice_physics;

/* The hardest blow that each die took, as a closing speed. */
typedef struct {
    float on_mesh[DICE_COUNT], on_die[DICE_COUNT];
} dice_blows;

dice_physics physics_from_config(const dice_config *config);
dice_blows physics_tick(const dice_physics *physics, const dice_static_mesh *mesh,
                        dice_bodies *bodies);
bool physics_at_rest(const dice_physics *physics, const dice_bodies *bodies);
