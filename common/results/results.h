/* The results of an evening: every game with its standings and code, and every throw. The room, a
 * replay and playback all compute them here, so places and ties agree wherever they are shown.
 * After each step:
 *   results_note_event(list, event);        for each event, and then
 *   results_note_game(list, game, tick);    for each table, in order
 * A client decodes the room's results instead, since it is not told of every game. */
#pragma once

#include "common/base/bytes.h"
#include "common/model/event.h"
#include "common/witness/game_code.h"

/* Later throws and games are left out, and counted. */
enum { RESULTS_THROWS_MAX = 500000, RESULTS_GAMES_MAX = 10000 };

typedef struct results results;

typedef struct {
    uint8_t faces[DICE_COUNT]; /* zeros for no throw */
    uint8_t rank;
} results_roll;

typedef struct {
    player_identity player;
    uint8_t place; /* from 1; ties share one */
    bool champion;
    uint8_t table; /* in the final, the one that they come from */
    uint32_t throws;
    uint16_t prizes[TIER_COUNT];
    results_roll claim; /* their throw for the title; in the final, the one that places them */
    results_roll best;  /* their first throw of their highest rank */
} results_standing;

/* What a game's throws add up to. */
typedef struct {
    game_code code;
    uint32_t throws;      /* of every outcome */
    uint32_t witnessed;   /* throws with at least one witness */
    uint32_t passed_over; /* shares that were left out */
    uint32_t voided;
} results_tally;

/* As it stands, or as it ended: who sits down afterwards is no part of it. */
typedef struct {
    uint8_t table;
    uint32_t number;
    bool final;
    uint8_t phase;
    uint32_t changed_tick;
    game_rules rules;
    uint16_t prizes_left[TIER_COUNT];
    uint32_t turns; /* throws that scored or went out */
    results_tally tally;
    uint8_t standing_count;
    results_standing *standings; /* best first */
} results_game;

typedef struct {
    throw_result result;
    player_key holder; /* of its prizes: the thrower's key, unless the seat has been taken over */
    uint32_t tick;
    uint8_t ranks; /* the rank_table in force */
    bool carried;  /* from before a resume or during a gap: the recording only lists it */
} results_throw;

/* Times count from `first_tick`. */
results *results_create(uint32_t first_tick);
void results_destroy(results *list); /* accepts NULL */

/* Ignores any event but a result and a seat that is taken over. */
void results_note_event(results *list, const room_event *event);
/* Costs next to nothing while the game's revision stands still. */
void results_note_game(results *list, const game_state *game, uint32_t tick);

/* Adds the games and throws of `later`, which goes on from where `list` ends, as carried. */
void results_carry(results *list, const results *later);
/* A new list of the throws up to `tick`, and of the games that were over by then. Note each
 * table's game to complete it. */
results *results_until(const results *list, uint32_t tick);

/* What these return is valid until the list next changes, as its revision then does. */
uint32_t results_revision(const results *list);
uint32_t results_first_tick(const results *list);
uint32_t results_left_out(const results *list);
const results_game *results_games(const results *list, uint32_t *count); /* as they started */
const results_throw *results_throws(const results *list, uint32_t *count);
/* NULL if there is none. */
const results_game *results_find_game(const results *list, uint8_t table, uint32_t number);
const results_game *results_last_game(const results *list, uint8_t table);
const results_game *results_final(const results *list); /* the latest */

typedef enum {
    RESULTS_ADD_UP,
    RESULTS_THROWS_MISSING, /* a game's standings hold more than its throws won */
    RESULTS_THROWS_SURPLUS, /* throws are listed that the standings know nothing of */
} results_balance;

results_balance results_check_balance(const results *list);
/* Whether both tell of the same games, throws and standings. */
bool results_agree(const results *a, const results *b);

/* Appends the list. Without its throws, that of 300 guests takes about 25 kB, and still has every
 * standing, prize and code. Recordings keep this form for ever. */
void results_encode(const results *list, bool with_throws, byte_buffer *out);
/* NULL if the bytes are malformed. */
results *results_decode(const uint8_t *bytes, size_t size);
