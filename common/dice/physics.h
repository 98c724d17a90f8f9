/* One tick of six rigid dice: as many steps as their speed needs, and sleep. */
#pragma once

#include "common/dice/contact.h"
#include "common/dice/static_mesh.h"
#include "common/model/dice_config.h"

/* The settings in die units. */
typedef struct {
    float unit_m, unit_mps; /* one die unit of length, and of speed */
    float tick;
    float friction, restitution;
    uint32_t sleep_ticks;
} dice_physics;

dice_physics physics_from_config(const dice_config *config);

/* `scratch` carries nothing from one call to the next. */
dice_blows physics_tick(const dice_physics *physics, const dice_static_mesh *mesh,
                        contact_list *scratch, dice_bodies *bodies);
bool physics_at_rest(const dice_physics *physics, const dice_bodies *bodies);

/* Kinetic and potential. */
float die_energy(const die_body *die);
