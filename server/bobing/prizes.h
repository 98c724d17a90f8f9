/* Who wins what. */
#pragma once

#include "common/model/game_state.h"

/* Pays a scored throw to a seat, settles the title, and notes both in `result`. */
void prizes_award(game_state *game, uint8_t seat, throw_result *result);
/* Hands the champion's prize to whoever holds the title. */
void prizes_crown(game_state *game);
bool prizes_ordinary_gone(const game_state *game);
