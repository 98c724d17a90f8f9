/* Where to put a player. */
#pragma once

#include "common/character/character.h"
#include "common/level/loaded_level.h"

/* Slots take the level's spawns in turn, and then spread out round them on floor in plain sight. */
level_spawn spawn_choose(const loaded_level *loaded, const collide_scene *scene,
                         const character_config *body, uint32_t slot);

/* A place for a seat within `reach_m` of the bowl, facing it and with no wall between. If there is
 * none, returns false and leaves `place` alone. */
bool spawn_at_bowl(const bowl_site *bowl, float reach_m, const collide_scene *scene,
                   const character_config *body, uint32_t seat, level_spawn *place);

/* Who is in the way of a new place. */
typedef bool place_taken(void *context, v3 feet);

/* The first free place in the rings round a table of that radius, facing the bowl. */
bool spawn_in_ring(const bowl_site *bowl, float radius_m, float reach_m, const collide_scene *scene,
                   const character_config *body, place_taken *taken, void *context,
                   level_spawn *place);
