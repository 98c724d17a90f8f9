/* One table of a world: its bowl, its dice, its game, and a throw's way from the request to the
 * result. It knows nothing of other tables, or of where players stand. */
#pragma once

#include "common/dice/dice.h"
#include "common/witness/witness.h"
#include "server/bobing/game.h"

/* 32-bit fields only, with no padding: it is hashed and saved as bytes. */
typedef struct {
    bowl_site bowl;
    uint32_t throws; /* released */
    uint32_t serial; /* of the last announced */

    /* The throw that waits for the hold to end, or for its release. */
    uint32_t slot, strength, game;
    uint32_t announced_tick; /* 0 unless it waits for its release */
} table_header;

typedef struct {
    /* The state. */
    table_header header;
    dice_state dice;
    game_state game;

    throw_announcement announcement; /* worked out from it */
    bool dice_changed;               /* since the world last hashed them */
    dice_solver *solver;
} game_table;

/* What a table needs of the world for a moment. */
typedef struct {
    event_log *log;
    const roster_entry *roster;
    uint32_t slot_count;
    bool pace;
} table_context;

/* For a state that came from a file: true when it can be stepped, which this prepares. */
bool game_table_restore(game_table *table);
/* True when a step would change nothing. */
bool game_table_idle(const game_table *table);

refusal game_table_throw(game_table *table, uint16_t slot, uint16_t strength,
                         const uint8_t seed[THROW_SEED_BYTES], const table_context *context);
refusal game_table_ask_throw(game_table *table, uint16_t slot, uint16_t strength);
void game_table_release(game_table *table, const throw_proof *proof, const table_context *context);
/* Forgets a throw that this player asked for and that has not been announced. */
void game_table_forget_request(game_table *table, uint16_t slot);
/* Voids any throw under way, and takes the dice out of the bowl. */
void game_table_clear_dice(game_table *table, const table_context *context);

void game_table_step(game_table *table, const table_context *context);
