/* What a player does to the dice: lets them go over the bowl, and taps it. */
#pragma once

#include "common/dice/bowl_interior.h"
#include "common/math/random.h"

/* Exactly uniform over all rotations. */
quat hand_random_rotation(random_state *random);

/* `strength` is from 0 to 1. The rotations come from `facing` alone and the rest from `motion`, so
 * that how a die flies does not depend on which face is which. */
void hand_throw(const bowl_interior *interior, float strength, random_state *facing,
                random_state *motion, dice_bodies *bodies);
/* The speed with which the strongest throw lands. */
float hand_hardest_landing(const bowl_interior *interior);

/* Jolts every die, and most those in `cocked`. `earlier` counts this throw's taps so far. */
void hand_tap(const bowl_interior *interior, uint32_t cocked, uint32_t earlier,
              random_state *random, dice_bodies *bodies);
