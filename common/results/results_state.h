/* Private to results.c and results_coding.c. */
#pragma once

#include "common/level/bowl.h"
#include "common/results/results.h"

typedef struct {
    bool noted;
    uint32_t revision; /* of the game_state last noted */
    uint32_t number;
    uint8_t ranks;
} noted_table;

struct results {
    uint32_t first_tick, revision, left_out;
    results_game *games;
    size_t game_count, game_capacity;
    results_throw *throws;
    size_t throw_count, throw_capacity;
    noted_table tables[TABLES_MAX];
};

/* Each appends a zeroed entry, or returns NULL at its limit. */
results_game *results_add_game(results *list);
results_throw *results_add_throw(results *list);
