/* Each table's game code, computed from the results that this client was sent. */
#pragma once

#include "common/model/evening.h"
#include "common/witness/game_code.h"

typedef struct {
    uint32_t number; /* of the game; 0 for none */
    uint32_t turns, last_serial;
    bool whole; /* no result is known to be missing */
    game_code code;
} seen_game;

/* Zero is empty. */
typedef struct {
    seen_game tables[TABLES_MAX];
    bool following[TABLES_MAX]; /* its game has come on this connection, so each result will */
} seen_games;

void seen_games_note_game(seen_games *self, const game_state *game);
/* One that does not `hold` counts as void, so that the code differs from the room's. */
void seen_games_note_result(seen_games *self, const throw_result *result, bool holds);
void seen_games_disconnect(seen_games *self);
/* False unless it was sent every result of that game. */
bool seen_games_code(const seen_games *self, const game_state *game, game_code *code);
