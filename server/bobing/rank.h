/* What six faces are worth. */
#pragma once

#include "common/model/game_state.h"

/* Faces are 1 to 6, in any order. */
bobing_rank rank_of(const uint8_t faces[DICE_COUNT], rank_table table);
bool rank_is_champion(bobing_rank rank);
/* Orders champion throws: the greater is the better, and equal throws tie. 0 for any other. */
uint32_t rank_champion_strength(const uint8_t faces[DICE_COUNT], const game_rules *rules);
/* How many of the 46,656 ordered rolls take each rank. */
void rank_count_rolls(rank_table table, uint32_t counts[RANK_COUNT]);
