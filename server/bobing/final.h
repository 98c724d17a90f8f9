/* The final (王中王): a game with no prizes between the tables' champions, at the first table. */
#pragma once

#include "server/bobing/event_log.h"

/* Fixes who goes to the final for this table, before its seats are cleared. */
void final_remember_finalist(game_state *game);
void final_name_stand_in(game_state *game, const player_identity *player);

/* Empties the first table. Then add at least one finalist, and start. */
void final_prepare(game_state *game);
/* `slot` is SLOT_NONE for one who is away: the seat waits. A second seat for a key is ignored. */
void final_add_finalist(game_state *game, const player_identity *player, uint16_t slot,
                        uint8_t from_table);
/* A lone finalist wins at once. */
void final_start(game_state *game, const game_rules *rules, event_log *log);
/* The seat of that table's finalist, or SEAT_NONE. */
uint8_t final_seat_for(const game_state *game, uint8_t from_table);
void final_forget_finalist(game_state *game);
/* Once it is over: empties the table that held the final, for ordinary games. */
void final_clear(game_state *game, const game_rules *rules);

/* For game.c and turns.c. */
void final_score_throw(game_state *game, throw_result *result);
/* Marks who throws in the next round. False when the final is decided. */
bool final_plan_round(game_state *game);
