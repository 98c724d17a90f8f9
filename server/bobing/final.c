#include "server/bobing/final.h"

#include "common/model/evening.h"
#include "server/bobing/game.h"
#include "server/bobing/rank.h"
#include "server/bobing/turns.h"

#include <assert.h>

void final_remember_finalist(game_state *game)
{
    const player_identity *finalist = game_finalist(game);
    if (!finalist)
        return;
    memmove(&game->finalist, finalist, sizeof *finalist);
    game->has_finalist = true;
    game->revision++;
}

void final_name_stand_in(game_state *game, const player_identity *player)
{
    game->finalist = *player;
    game->has_finalist = game->stand_in = true;
    game->revision++;
}

static void empty_table(game_state *game)
{
    assert(!game_in_progress(game));
    memset(game->seats, 0, game->seat_count * sizeof *game->seats);
    game->seat_count = 0;
    game->champion = SEAT_NONE;
}

void final_prepare(game_state *game)
{
    final_remember_finalist(game);
    empty_table(game);
    game->final = true;
}

void final_add_finalist(game_state *game, const player_identity *player, uint16_t slot,
                        uint8_t from_table)
{
    assert(game->final && game->seat_count < SEATS_MAX);
    if (game_seat_of(game, &player->key) == SEAT_NONE)
        game->seats[game->seat_count++] = (game_seat){
            .player = *player, .slot = slot, .in_round = true, .from_table = from_table};
}

void final_start(game_state *game, const game_rules *rules, event_log *log)
{
    game_rules no_prizes = *rules;
    no_prizes.time_limit_s = 0;
    memset(no_prizes.prize_counts, 0, sizeof no_prizes.prize_counts);
    memset(no_prizes.prize_labels, 0, sizeof no_prizes.prize_labels);
    game_open(game, &no_prizes, SLOT_NONE, log);
    if (game->seat_count == 1) {
        game->champion = 0;
        turns_end_game(game, log);
    }
}

uint8_t final_seat_for(const game_state *game, uint8_t from_table)
{
    for (uint8_t seat = 0; game->final && seat < game->seat_count; seat++)
        if (game->seats[seat].from_table == from_table)
            return seat;
    return SEAT_NONE;
}

void final_forget_finalist(game_state *game)
{
    game->has_finalist = game->stand_in = false;
    game->finalist = (player_identity){0};
    game->champion = SEAT_NONE;
    game->revision++;
}

void final_clear(game_state *game, const game_rules *rules)
{
    assert(game->final);
    empty_table(game);
    game->final = false;
    game->phase = GAME_IDLE;
    game_preview_rules(game, rules);
}

/* Positive when `a` has done better, and 0 for a tie. */
static int compare(const game_seat *a, const game_seat *b)
{
    if (a->tie_breaks != b->tie_breaks)
        return a->tie_breaks > b->tie_breaks ? 1 : -1;
    return (a->final_score > b->final_score) - (a->final_score < b->final_score);
}

/* Among equals, the one who threw it first. */
static uint8_t leader(const game_state *game)
{
    uint8_t best = 0;
    for (uint8_t i = 1; i < game->seat_count; i++) {
        int order = compare(&game->seats[i], &game->seats[best]);
        if (order > 0 ||
            (order == 0 && game->seats[i].champion_order < game->seats[best].champion_order))
            best = i;
    }
    return best;
}

void final_score_throw(game_state *game, throw_result *result)
{
    game_seat *seat = &game->seats[game->turn];
    bool is_champion = rank_is_champion(result->rank);
    uint32_t score = is_champion ? rank_champion_strength(result->faces, &game->rules)
                                 : (uint32_t)(RANK_COUNT - result->rank);
    if (score <= seat->final_score)
        return;
    seat->final_score = score;
    seat->champion_order = game->throws;
    seat->champion_rank = result->rank;
    memcpy(seat->champion_faces, result->faces, DICE_COUNT);
    if (is_champion || game->rules.final == FINAL_ROUNDS) {
        game->champion = leader(game);
        result->takes_title = game->champion == game->turn;
    }
}

/* Those tied for first throw again. If none of them is here, the earliest throw holds. */
static bool plan_tie_break(game_state *game)
{
    game->champion = leader(game);
    const game_seat best = game->seats[game->champion];
    uint32_t tied = 0, present = 0;
    for (const game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        tied += compare(seat, &best) == 0;
        present += compare(seat, &best) == 0 && seat_taken(seat);
    }
    if (tied == 1 || present == 0)
        return false;
    for (game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        seat->in_round = compare(seat, &best) == 0;
        if (seat->in_round) {
            seat->tie_breaks++;
            seat->final_score = 0;
        }
    }
    game->champion = SEAT_NONE;
    game->lap = LAP_OVERTIME;
    return true;
}

bool final_plan_round(game_state *game)
{
    bool by_rounds = game->rules.final == FINAL_ROUNDS;
    uint32_t rounds = game_final_rounds(&game->rules);
    if (by_rounds && game->round >= rounds)
        return plan_tie_break(game);
    if (by_rounds && game->round + 1 == rounds)
        game->lap = LAP_LAST;
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        game->seats[seat].in_round = true;
    return by_rounds || game->champion == SEAT_NONE;
}
