#include "common/model/game_state.h"

const char *const rank_ids[] = {"gold_flower", "six_reds",  "six_ones", "six_blacks", "five_reds",
                                "five_alike",  "four_reds", "straight", "three_reds", "four_alike",
                                "two_reds",    "one_red",   "none",     NULL};
const char *const tier_ids[] = {"champion", "straight", "three_reds", "four_alike",
                                "two_reds", "one_red",  NULL};
const char *const rank_table_ids[] = {"xiamen", "simple", NULL};
const char *const throw_outcome_ids[] = {"scored", "out", "cocked", "timeout", "void", NULL};
const char *const game_phase_ids[] = {"idle", "playing", "paused", "over", NULL};
const char *const final_rule_ids[] = {"first_champion", "rounds", NULL};

const char *rank_chinese_name(bobing_rank rank, rank_table table)
{
    static const char *const names[RANK_COUNT] = {
        "状元插金花", "六捧红", "遍地锦", "六捧黑", "五王", "五子登科", "状元",
        "对堂",       "三红",   "四进",   "二举",   "一秀", "再接再厉"};
    return rank == RANK_SIX_BLACKS && table == RANKS_SIMPLE ? "手捧黑" : names[rank];
}

bobing_rank tier_rank(prize_tier tier)
{
    return (bobing_rank)(RANK_FOUR_REDS + tier);
}

uint8_t game_seat_of(const game_state *game, const player_key *key)
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (player_key_equal(&game->seats[seat].player.key, key))
            return seat;
    return SEAT_NONE;
}

bool game_in_progress(const game_state *game)
{
    return game->phase == GAME_PLAYING || game->phase == GAME_PAUSED;
}

uint32_t game_final_rounds(const game_rules *rules)
{
    return rules->final_rounds ? rules->final_rounds : FINAL_ROUNDS_DEFAULT;
}

/* The champion leads even before the prize is handed over, or when there is none to hand. */
static bool stands_above(const game_state *game, uint8_t a, uint8_t b)
{
    if (a == game->champion || b == game->champion)
        return a == game->champion;
    if (game->seats[a].tie_breaks != game->seats[b].tie_breaks)
        return game->seats[a].tie_breaks > game->seats[b].tie_breaks;
    if (game->final)
        return game->seats[a].final_score > game->seats[b].final_score;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (game->seats[a].prizes[tier] != game->seats[b].prizes[tier])
            return game->seats[a].prizes[tier] > game->seats[b].prizes[tier];
    return false;
}

void game_standings(const game_state *game, uint8_t order[SEATS_MAX])
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++) {
        int place = seat;
        for (; place > 0 && stands_above(game, seat, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

void game_places(const game_state *game, uint8_t order[SEATS_MAX], uint8_t places[SEATS_MAX])
{
    game_standings(game, order);
    for (uint8_t row = 0; row < game->seat_count; row++) {
        bool tied = row > 0 && !stands_above(game, order[row - 1], order[row]);
        places[row] = tied ? places[row - 1] : row + 1;
    }
}
