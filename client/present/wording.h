/* The game's things, in words. Every string lasts as long as the screen's memory. */
#pragma once

#include "client/present/screen.h"

/* The phrase TEXT_<id>, for the screen `s` that is in scope. */
#define SAY(id) say(s, TEXT_##id)
#define FILL(id, ...) fill(s, TEXT_##id, __VA_ARGS__)

const char *say(const screen *s, int id);
const char *fill(const screen *s, int id, ...);
/* "a · b", or whichever of them is not empty. */
const char *beside(const screen *s, const char *a, const char *b);
/* Adds an item to a list such as "a, b", which may be empty. */
const char *listed(const screen *s, const char *list, const char *item);

const char *room_name(const screen *s);
const char *table_name(const screen *s, uint32_t table);
/* "The final", "Table 2 · Game 3", or "Game 3" in a room of one table. */
const char *game_name(const screen *s, uint8_t table, uint32_t number, bool final);
/* How a table is getting on, such as "Round 4 · 12 of 63 prizes left". */
const char *table_progress(const screen *s, uint32_t table);
/* Such as "Away · Muted". */
const char *member_state(const screen *s, const member_info *member);
const char *code_text(const screen *s, const game_code *code);

const char *rank_name(const screen *s, bobing_rank rank, rank_table ranks);
const char *tier_name(const screen *s, prize_tier tier);
/* The tier, and what the host says that it wins. */
const char *prize_name(const screen *s, const game_rules *rules, prize_tier tier);
const char *award_name(const screen *s, const prize_award *award);
/* Such as "1 × Straight, 3 × One Red". `rules` gives the prizes' own names, and may be NULL. */
const char *prizes_words(const screen *s, const game_rules *rules,
                         const uint16_t prizes[TIER_COUNT]);
/* Its rank, or what went wrong. */
const char *throw_name(const screen *s, const throw_result *result, rank_table ranks);
const char *dice_words(const screen *s, const uint8_t faces[DICE_COUNT]);
/* Fours first, and a straight in its order. */
void lay_out_dice(const uint8_t faces[DICE_COUNT], uint8_t out[DICE_COUNT]);

/* The room's name and `what`, with nothing that a file system would take for more than a name. */
const char *file_name(const screen *s, phrase what, const char *extension);

/* What the room's answer or refusal means, or what a check found. These need no screen. */
phrase refusal_phrase(refusal reason);
sentence answer_words(language spoken, const request_answer *answer);
sentence check_words(language spoken, const throw_check *check);
