/* Whose turn it is, and when the game is over. Private to this folder. */
#pragma once

#include "server/bobing/event_log.h"

static inline bool seat_taken(const game_seat *seat)
{
    return seat->slot != SLOT_NONE;
}

static inline bool throw_counts(const game_state *game)
{
    return game->rolling && game->throw.game != 0;
}

/* Starts a game among the seats as they stand. */
void game_open(game_state *game, const game_rules *rules, uint16_t by, event_log *log);

uint32_t turns_players_present(const game_state *game);
/* Everyone has stood up, so that there is nobody to wait for. */
bool turns_abandoned(const game_state *game);
/* Gives the turn's player a fresh timer, or passes the turn on if they are not here. */
void turns_begin(game_state *game, event_log *log);
void turns_advance(game_state *game, event_log *log);
void turns_end_game(game_state *game, event_log *log);
/* The game's own time, which stands still during a pause. */
uint32_t turns_now(const game_state *game, const event_log *log);
