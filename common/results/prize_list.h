/* The results, arranged for whoever hands out the prizes. Both lists are the caller's to free, and
 * point into the results. */
#pragma once

#include "common/results/results.h"

/* Someone's whole evening. */
typedef struct {
    const player_identity *player; /* as in their latest game */
    uint8_t table;                 /* where they last played, the final aside */
    uint32_t place;                /* from 1; ties share one */
    uint8_t final_place;           /* 0 for those who had no part in the final */
    uint32_t titles;               /* of games that are over, the final aside */
    uint32_t throws, prizes[TIER_COUNT];
    results_roll best;
} overall_standing;

/* The finalists in the final's order, and then the rest by titles and by prizes. */
overall_standing *overall_standings(const results *list, uint32_t *count);

/* What one player won in one tier of one game. Those three name it for as long as the evening. */
typedef struct {
    const results_game *game;
    const results_standing *winner;
    uint8_t tier;
    uint16_t count;
} prize_award;

typedef enum {
    PRIZES_BY_PERSON, /* by table, then by name, then from the highest prize down */
    PRIZES_BY_PRIZE,  /* from the highest prize down, then by table and name */
} prize_order;

prize_award *prize_awards(const results *list, prize_order order, uint32_t *count);
/* The tier's Chinese name, or 王中王 for the winner of the final. */
const char *prize_award_title(const prize_award *award);
