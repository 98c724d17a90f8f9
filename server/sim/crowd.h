/* Moves every character one tick, so that they block and gently push one another. */
#pragma once

#include "common/character/character.h"

/* A spatial grid and a triangle cache for each slot. It holds nothing that affects a result. */
typedef struct crowd crowd;

crowd *crowd_create(const character_config *config, uint32_t slots_max);
void crowd_destroy(crowd *movers); /* accepts NULL */
/* Call when the scene changes. */
void crowd_clear_caches(crowd *movers);

/* `slots` lists who is in the world, in rising order; `states` and `inputs` are indexed by slot.
 * A character with nobody near gets exactly character_step. Never allocates. */
void crowd_step(crowd *movers, const collide_scene *scene, const uint16_t *slots, uint32_t count,
                character_state *states, const character_input *inputs);
