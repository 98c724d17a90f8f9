/* Moves the dice through one tick, in as many steps as their speed needs. */
#pragma once

#include "common/dice/physics.h"

/* It keeps the contacts on the stack, which takes up to 180 kB. */
SIMD_DECLARE(dice_blows, steps_take,
             (const dice_physics *physics, const dice_static_mesh *mesh, dice_bodies *bodies));
