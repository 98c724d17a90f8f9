/* A world's exact state, for checkpoints. Its layout belongs to one world_revision. */
#pragma once

#include "server/sim/world.h"

typedef enum {
    WORLD_PART_ROOM,
    WORLD_PART_CHARACTERS,
    WORLD_PART_DICE,
    WORLD_PART_GAME,
    WORLD_PART_COUNT
} world_part;

extern const char *const world_part_names[];

/* What world_hash is made of, to tell which part of two worlds differs. */
void world_part_hashes(const world *w, uint64_t hashes[WORLD_PART_COUNT]);

/* Appends the state, without the config or the level. */
void world_save(const world *w, byte_buffer *out);
/* A new world, with cold caches. NULL if the bytes are not a sound state for that config. */
world *world_load(const world_config *config, loaded_level *loaded, const uint8_t *bytes,
                  size_t size, error_info *error);
/* Says in one line what first differs, such as a player's position. False if nothing does. */
bool world_describe_difference(const world *recorded, const world *simulated, error_info *text);

/* Carries a table's game into a new, empty world when the exact state is of another revision.
 * Seats wait for their keys, and a throw in flight is thrown again. */
void world_adopt_game(world *w, uint32_t tick, const game_state *game);
