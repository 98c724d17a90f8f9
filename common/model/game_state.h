/* A game of Bo Bing as plain data: what the server steps, clients show and recordings keep. The
 * rules that change it are the server's alone. Files hold these numbers, so enums only grow. */
#pragma once

#include "common/base/wire.h"
#include "common/math/scalar.h"
#include "common/model/player.h"

enum {
    DICE_COUNT = 6,
    THROW_SEED_BYTES = 32,
    STRENGTH_FULL = 1000,
    TABLE_SEATS_MAX = 64,
    SEATS_MAX = 200, /* the final seats a champion from every table */
    SEAT_NONE = 0xff,
    PRIZE_LABEL_BYTES = 64,
    PRIZES_PER_TIER_MAX = 999,
    TURN_S_MAX = 3600,
    TIME_LIMIT_S_MAX = 86400,
    FINAL_ROUNDS_DEFAULT = 3,
    FINAL_ROUNDS_MAX = 20,
    WITNESSES_MAX = 16,
    GAME_STATE_BYTES_MAX = 32000, /* serialized */
};

/* Highest first; those up to RANK_FOUR_REDS are champions. */
typedef enum {
    RANK_GOLD_FLOWER,
    RANK_SIX_REDS,
    RANK_SIX_ONES,
    RANK_SIX_BLACKS,
    RANK_FIVE_REDS,
    RANK_FIVE_ALIKE,
    RANK_FOUR_REDS,
    RANK_STRAIGHT,
    RANK_THREE_REDS,
    RANK_FOUR_ALIKE,
    RANK_TWO_REDS,
    RANK_ONE_RED,
    RANK_NONE,
    RANK_COUNT,
} bobing_rank;

typedef enum {
    TIER_CHAMPION,
    TIER_STRAIGHT,
    TIER_THREE_REDS,
    TIER_FOUR_ALIKE,
    TIER_TWO_REDS,
    TIER_ONE_RED,
    TIER_COUNT,
} prize_tier;

typedef enum { RANKS_XIAMEN, RANKS_SIMPLE } rank_table;

typedef enum {
    FINAL_FIRST_CHAMPION, /* rounds go on until one holds a champion throw */
    FINAL_ROUNDS,         /* the best throw of a set number of rounds wins */
} final_rule;

typedef enum {
    THROW_SCORED,
    THROW_OUT,     /* a die left the bowl: the turn is over */
    THROW_COCKED,  /* still leaning after the taps: the player throws again */
    THROW_TIMEOUT, /* never came to rest: the same */
    THROW_VOID,    /* cut off by a level change or a restart: the same */
    THROW_OUTCOME_COUNT,
} throw_outcome;

typedef struct {
    uint8_t ranks;            /* a rank_table */
    bool five_alike_by_face;  /* ties go by the repeated face first, not the spare die */
    bool best_champion_stays; /* or else a player's latest champion throw counts */
    bool carry;               /* four or five alike also wins for its spare 4s */
    bool sweep;               /* gold flower also takes the straight prizes */
    bool out_loses_next_turn;
    bool timer_skips;          /* or else the room throws for the player */
    bool end_without_champion; /* or else play goes on until there is one */
    uint32_t turn_s;           /* 0: no timer */
    uint32_t time_limit_s;     /* 0: none */
    uint16_t prize_counts[TIER_COUNT];
    char prize_labels[TIER_COUNT][PRIZE_LABEL_BYTES]; /* may be empty */
    uint8_t final;                                    /* a final_rule */
    uint8_t final_rounds;                             /* 0 stands for FINAL_ROUNDS_DEFAULT */
} game_rules;

typedef struct {
    player_identity player;
    uint16_t slot; /* SLOT_NONE while the player is away or has stood up; the prizes wait */
    bool stood_up; /* by choice, so that coming back to the room does not reseat them */
    bool in_round; /* false for a late arrival, until the next round */
    bool loses_turn;
    uint32_t throws;
    uint16_t prizes[TIER_COUNT];
    uint32_t champion_order; /* the game's throw count at this seat's champion throw; 0: none */
    uint8_t champion_faces[DICE_COUNT];
    uint8_t champion_rank;

    /* In the final, the three fields above hold the seat's best throw, whatever its rank. */
    uint8_t from_table;
    uint16_t tie_breaks;  /* entered; each starts its score afresh */
    uint32_t final_score; /* orders the best throws: the greater is the better */
} game_seat;

typedef enum { GAME_IDLE, GAME_PLAYING, GAME_PAUSED, GAME_OVER } game_phase;

typedef enum {
    LAP_ORDINARY,
    LAP_FINISHING, /* the prizes are gone: this round, then the last lap */
    LAP_LAST,      /* also the round in which the time runs out */
    LAP_OVERTIME,  /* until someone throws a champion */
} game_lap;

/* Where an announced throw's seed came from. All zeros for a script's throw, and for those of
 * version 1 recordings. */
typedef struct {
    uint32_t serial; /* counts the table's announced throws, from 1 */
    uint16_t strength;
    bool predictable;               /* the room was started with a seed */
    uint8_t seed[THROW_SEED_BYTES]; /* zeros if the throw was voided before its release */
    uint8_t witness_count, passed_over_count;
    uint16_t
        witnesses[WITNESSES_MAX]; /* slots: those whose share went in, then those passed over */
} throw_origin;

typedef struct {
    player_identity player;
    uint32_t game; /* its number; 0 for a throw for fun */
    uint8_t outcome;
    uint8_t faces[DICE_COUNT]; /* 1 to 6 when scored, and otherwise 0 */
    uint8_t rank;              /* RANK_NONE unless scored */
    uint8_t taps;
    uint8_t prizes[TIER_COUNT]; /* won by this throw */
    bool takes_title;
    uint8_t table;
    throw_origin origin;
} throw_result;

typedef struct {
    uint32_t revision; /* rises with every change */
    uint32_t number;   /* of games started at this table, the final among them */
    uint8_t table;
    bool final; /* between the tables' champions; only ever at the first table */
    uint8_t phase;
    uint8_t lap;
    game_rules rules; /* frozen from a game's start until the next one's */
    uint16_t prizes_left[TIER_COUNT];

    uint8_t seat_count;
    game_seat seats[SEATS_MAX]; /* in turn order; after a game, its standings until the next */
    uint8_t turn;               /* a seat, or SEAT_NONE */
    uint8_t champion;           /* a seat, or SEAT_NONE */
    uint32_t round, throws;

    /* Ticks, or 0 for none. While paused they stand still: measure them from paused_tick. */
    uint32_t turn_ends_tick, game_ends_tick, paused_tick;

    uint32_t hold_ends_tick; /* until then the last result lies to be read, and a throw waits */
    bool throw_waiting;      /* one has been asked for, and goes when the hold ends */

    bool has_finalist; /* an earlier game's champion, or a stand-in: see game_finalist */
    bool stand_in;
    player_identity finalist;

    bool rolling;       /* from the announcement on */
    throw_result throw; /* while rolling, only whose it is; then the last result, if has_result */
    bool has_result;
} game_state;

/* Names for JSON and configs, NULL-terminated and in enum order. */
extern const char *const rank_ids[], *const tier_ids[], *const rank_table_ids[],
                                                            *const throw_outcome_ids[],
                                                                *const game_phase_ids[],
                                                                    *const final_rule_ids[];

const char *rank_chinese_name(bobing_rank rank, rank_table table);
bobing_rank tier_rank(prize_tier tier); /* RANK_FOUR_REDS for the champion */

/* The seat that holds this key, or SEAT_NONE. */
uint8_t game_seat_of(const game_state *game, const player_key *key);
bool game_in_progress(const game_state *game);
uint32_t game_final_rounds(const game_rules *rules);
/* Fills `order` with every seat, best first: the champion, and then by prizes from the highest
 * tier down, or in the final by best throw. */
void game_standings(const game_state *game, uint8_t order[SEATS_MAX]);
/* The same, and the place of each row from 1. Ties share a place, as in 1, 2, 3, 3, 5. */
void game_places(const game_state *game, uint8_t order[SEATS_MAX], uint8_t places[SEATS_MAX]);

/* Recordings keep these forms for ever. A result or a game is written in its version 1 form
 * unless it uses something newer. */
bool player_identity_serialize(wire *w, player_identity *player);
bool player_slot_serialize(wire *w, uint16_t *slot); /* a slot or SLOT_NONE */
bool player_look_serialize(wire *w, player_look *look);
bool table_number_serialize(wire *w, uint8_t *table); /* a table or TABLE_NONE */
bool game_rules_serialize(wire *w, game_rules *rules);
bool throw_result_serialize(wire *w, throw_result *result);
bool game_state_serialize(wire *w, game_state *game);

/* These drop what version 1 cannot say. */
void throw_result_to_version_1(throw_result *result);
void game_state_to_version_1(game_state *game);
