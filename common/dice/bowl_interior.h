/* The inside of a bowl, in die units, and how dice lie in it. */
#pragma once

#include "common/dice/static_mesh.h"
#include "common/level/bowl.h"

typedef struct {
    float radius; /* of the outside of the rim */
    float mouth;  /* of the widest circle that the opening holds */
    float depth;
} bowl_interior;

/* Where dice go, unless they jump the rim. */
bounds bowl_interior_region(const bowl_site *site, float unit_m);
bowl_interior bowl_interior_measure(const bowl_site *site, float unit_m,
                                    const dice_static_mesh *mesh);

/* True for a die, moving or not, that is outside and too low to come back. */
bool bowl_interior_lost(const bowl_interior *interior, const die_body *die);
/* These two are for dice at rest. A die on the lip, or in the saucer, is not held. */
bool bowl_interior_holds(const bowl_interior *interior, const dice_static_mesh *mesh,
                         const dice_bodies *bodies);
/* A bit for each die that leans over 15° or lies on another. */
uint32_t dice_cocked(const dice_bodies *bodies);

uint8_t die_top_face(const die_body *die);
