/* The game of Bo Bing: seats, turns and prizes. It knows nothing of physics or of where players
 * stand. A refused request changes nothing; every other change raises the game's revision. */
#pragma once

#include "server/bobing/event_log.h"

/* The most that one call logs: every seat may lose a turn, and then someone gets one. */
enum { GAME_EVENTS_MAX = SEATS_MAX + 4 };

void game_init(game_state *game, const game_rules *rules);
bool game_in_progress(const game_state *game);
/* For a state that came from a file: true when the functions here can carry on from it. */
bool game_sound(const game_state *game);
/* The seat of the player in `slot`, or SEAT_NONE. */
uint8_t game_seat_at(const game_state *game, uint16_t slot);

refusal game_sit(game_state *game, const player_identity *player, uint16_t slot, event_log *log);
refusal game_stand(game_state *game, uint16_t slot, event_log *log);
void game_player_joined(game_state *game, const player_identity *player, uint16_t slot,
                        event_log *log);
void game_player_left(game_state *game, uint16_t slot, event_log *log);

/* `by` is a seated player's slot, or SLOT_NONE for an administrator. */
refusal game_start(game_state *game, const game_rules *rules, uint16_t by, event_log *log);
refusal game_pause(game_state *game, uint16_t by, event_log *log);
refusal game_resume(game_state *game, uint16_t by, event_log *log);
refusal game_stop(game_state *game, uint16_t by, event_log *log);

refusal game_begin_throw(game_state *game, const player_identity *player, uint16_t slot,
                         event_log *log);
/* `faces` matter only when the throw scored. `slot` is the thrower's now, or SLOT_NONE. */
void game_finish_throw(game_state *game, throw_outcome outcome, const uint8_t faces[DICE_COUNT],
                       uint8_t taps, uint16_t slot, event_log *log);
/* Runs the timers. */
void game_tick(game_state *game, event_log *log);
