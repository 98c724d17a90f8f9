/* The simulation. world_step reads no clock, socket, file or global, and allocates nothing. */
#pragma once

#include "common/character/character.h"
#include "common/model/event.h"
#include "common/model/view.h"
#include "server/sim/frame.h"
#include "server/sim/world_config.h"

/* Any change to what a frame does, or to the saved state, raises the revision. A function, so that
 * a test can link a build whose revision differs. */
uint32_t world_revision(void);

typedef struct world world;

/* Valid until the next step. */
typedef struct {
    const room_event *items;
    uint32_t count;
} world_events;

typedef struct {
    player_identity identity;
    bool parked;
    uint32_t respawns;
    const character_state *character;
} world_player;

/* Reserves all memory. Borrows the level until a frame changes it. */
world *world_create(const world_config *config, loaded_level *loaded);
void world_destroy(world *w); /* accepts NULL */

world_events world_step(world *w, const frame *input);

uint32_t world_tick(const world *w); /* steps taken */
/* Of the whole state now, which each step computes. It is not chained. */
uint64_t world_hash(const world *w);
/* True when a frame with no commands would change nothing but the tick. */
bool world_idle(const world *w);

const world_config *world_settings(const world *w); /* as COMMAND_CONFIGURE has left them */
loaded_level *world_level(const world *w);
const table_layout *world_layout(const world *w);
/* `table` is below the layout's count. */
const game_state *world_game(const world *w, uint32_t table);
/* The throw that waits for its COMMAND_RELEASE there, or NULL. After five seconds it is void. */
const throw_announcement *world_announcement(const world *w, uint32_t table);
const roster_entry *world_roster(const world *w); /* by slot */
uint32_t world_slot_count(const world *w);        /* no slot from here on is in use */
/* False for a slot that is not in use. */
bool world_get_player(const world *w, uint32_t slot, world_player *player);
/* Leaves die_model as zeros: the world does not know it. */
void world_setup(const world *w, view_setup *setup);
/* Writes dice only up to table_count, and players only up to slot_count. */
void world_snapshot(const world *w, view_snapshot *snapshot);
