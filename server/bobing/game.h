/* The game of Bo Bing: seats, turns and prizes. It knows nothing of physics or of where players
 * stand. A refused request changes nothing; every other change raises the game's revision. */
#pragma once

#include "server/bobing/event_log.h"

void game_init(game_state *game, const game_rules *rules);
/* Shows the rules of the next game, at a table that has had none. */
void game_preview_rules(game_state *game, const game_rules *rules);
/* For a state that came from a file: true when the functions here can carry on from it. */
bool game_sound(const game_state *game);
/* The seat of the player in `slot`, or SEAT_NONE. */
uint8_t game_seat_at(const game_state *game, uint16_t slot);

refusal game_sit(game_state *game, const player_identity *player, uint16_t slot, event_log *log);
refusal game_stand(game_state *game, uint16_t slot, event_log *log);
void game_player_joined(game_state *game, const player_identity *player, uint16_t slot,
                        event_log *log);
void game_player_left(game_state *game, uint16_t slot, event_log *log);
/* Whether `to` could take the seat of `from`, if there is one here. */
refusal game_check_take_over(const game_state *game, const player_key *from, const player_key *to);
/* Gives the seat of `from` and all it has won to `to`, who sits there if `slot` is not SLOT_NONE.
 */
void game_take_over(game_state *game, const player_key *from, const player_identity *to,
                    uint16_t slot, event_log *log);

/* `by` is a seated player's slot, or SLOT_NONE for an administrator. */
refusal game_start(game_state *game, const game_rules *rules, uint16_t by, event_log *log);
refusal game_pause(game_state *game, uint16_t by, event_log *log);
refusal game_resume(game_state *game, uint16_t by, event_log *log);
refusal game_stop(game_state *game, uint16_t by, event_log *log);

refusal game_check_throw(const game_state *game, uint16_t slot);
/* For a player who passed that check. */
void game_begin_throw(game_state *game, const player_identity *player);
/* `faces` matter only when the throw scored. `slot` is the thrower's now, or SLOT_NONE. */
void game_finish_throw(game_state *game, throw_outcome outcome, const uint8_t faces[DICE_COUNT],
                       uint8_t taps, uint16_t slot, event_log *log);
/* Lets the result that has just come lie for a time that suits it, off the next player's clock. */
void game_hold_result(game_state *game, const event_log *log);
/* Runs the timers. */
void game_tick(game_state *game, event_log *log);
