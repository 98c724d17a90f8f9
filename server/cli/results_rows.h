/* What results.c hands to each format. */
#pragma once

#include "common/model/event.h"
#include "proto/recording/reader.h"

#include <cjson/cJSON.h>
#include <stdio.h>

typedef struct {
    const throw_result *result;
    const game_rules *rules;
    uint32_t tick;
    const char *clock; /* NULL for a throw carried over from play that the file does not hold */
} throw_row;

typedef struct {
    const game_state *game;
    const game_seat *seat;
    uint32_t place; /* from 1; equal prizes share one */
    bool champion;
} standing_row;

/* Fills a row for each seat, best first, and returns how many. */
uint32_t results_standings(const game_state *game, standing_row rows[SEATS_MAX]);

/* The caller owns these. */
cJSON *results_json_throw(const throw_row *row);
cJSON *results_json_standings(const game_state *game);
cJSON *results_json_game(const game_state *game);

void results_csv_header(FILE *out);
void results_csv_throw(FILE *out, const throw_row *row);
void results_csv_standings(FILE *out, const game_state *game);
