/* A short code of a game's players and throws, for people to read aloud. Whoever saw every result
 * of a game computes the same one, and so can check the organiser's list. */
#pragma once

#include "common/model/game_state.h"

enum { GAME_CODE_TEXT_BYTES = 15 }; /* 4821-0937-5512, with the NUL */

/* Zero is a game with no throws. */
typedef struct {
    uint8_t hash[32];
} game_code;

/* Call for each result of the game, in order, voided ones too. */
void game_code_add(game_code *code, const throw_result *result);
void game_code_format(const game_code *code, char text[GAME_CODE_TEXT_BYTES]);
