#include "server/bobing/prizes.h"

#include "server/bobing/rank.h"

static void pay(game_state *game, uint8_t seat, prize_tier tier, throw_result *result)
{
    if (game->prizes_left[tier] == 0)
        return;
    game->prizes_left[tier]--;
    game->seats[seat].prizes[tier]++;
    result->prizes[tier]++;
}

static uint32_t claim_strength(const game_state *game, const game_seat *seat)
{
    return seat->champion_order ? rank_champion_strength(seat->champion_faces, &game->rules) : 0;
}

/* Among equal claims, the earliest holds. */
static uint8_t best_claim(const game_state *game)
{
    uint8_t best = SEAT_NONE;
    uint32_t best_strength = 0;
    for (uint8_t i = 0; i < game->seat_count; i++) {
        const game_seat *seat = &game->seats[i];
        uint32_t strength = claim_strength(game, seat);
        if (strength > best_strength || (strength > 0 && strength == best_strength &&
                                         seat->champion_order < game->seats[best].champion_order)) {
            best = i;
            best_strength = strength;
        }
    }
    return best;
}

static void claim_title(game_state *game, uint8_t claimant, throw_result *result)
{
    game_seat *seat = &game->seats[claimant];
    uint32_t before = claim_strength(game, seat);
    uint32_t now = rank_champion_strength(result->faces, &game->rules);
    /* Matching your own throw does not cost you its seniority. */
    if (now == before || (now < before && game->rules.best_champion_stays))
        return;
    seat->champion_order = game->throws;
    seat->champion_rank = result->rank;
    memcpy(seat->champion_faces, result->faces, DICE_COUNT);
    game->champion = best_claim(game);
    result->takes_title = game->champion == claimant;
}

void prizes_award(game_state *game, uint8_t seat, throw_result *result)
{
    bobing_rank rank = result->rank;
    if (rank_is_champion(rank))
        claim_title(game, seat, result);
    else if (rank != RANK_NONE)
        pay(game, seat, (prize_tier)(rank - RANK_FOUR_REDS), result);

    int reds = 0;
    for (int die = 0; die < DICE_COUNT; die++)
        reds += result->faces[die] == 4;
    if (game->rules.carry && reds > 0 && (rank == RANK_FOUR_ALIKE || rank == RANK_FIVE_ALIKE))
        pay(game, seat, reds == 2 ? TIER_TWO_REDS : TIER_ONE_RED, result);
    if (game->rules.sweep && rank == RANK_GOLD_FLOWER) {
        pay(game, seat, TIER_STRAIGHT, result);
        pay(game, seat, TIER_STRAIGHT, result);
    }
}

void prizes_crown(game_state *game)
{
    if (game->champion == SEAT_NONE)
        return;
    game->seats[game->champion].prizes[TIER_CHAMPION] += game->prizes_left[TIER_CHAMPION];
    game->prizes_left[TIER_CHAMPION] = 0;
}

bool prizes_ordinary_gone(const game_state *game)
{
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++)
        if (game->prizes_left[tier] > 0)
            return false;
    return true;
}
