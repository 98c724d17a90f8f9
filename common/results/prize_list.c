#include "common/results/prize_list.h"

#include "common/base/memory.h"

#include <stdlib.h>

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_players(const player_identity *a, const player_identity *b)
{
    int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : memcmp(&a->key, &b->key, sizeof a->key);
}

/* One for each row of each game's standings, in the order of games, with its count left zero. */
static prize_award *list_rows(const results *list, size_t *count)
{
    uint32_t game_count;
    const results_game *games = results_games(list, &game_count);
    *count = 0;
    for (uint32_t i = 0; i < game_count; i++)
        *count += games[i].standing_count;
    prize_award *rows = memory_zeroed(*count, sizeof *rows), *next = rows;
    for (uint32_t i = 0; i < game_count; i++)
        for (uint8_t row = 0; row < games[i].standing_count; row++)
            *next++ = (prize_award){&games[i], &games[i].standings[row]};
    return rows;
}

static int by_key_and_game(const void *left, const void *right)
{
    const prize_award *a = left, *b = right;
    int by_key = memcmp(&a->winner->player.key, &b->winner->player.key, sizeof(player_key));
    if (by_key)
        return by_key;
    return a->game != b->game ? (a->game < b->game ? -1 : 1)
                              : compare(a->winner->place, b->winner->place);
}

static void add_game(overall_standing *person, const prize_award *row, const results_game *final)
{
    const results_standing *standing = row->winner;
    person->player = &standing->player;
    person->table = standing->table;
    person->throws += standing->throws;
    person->titles += standing->champion && row->game->phase == GAME_OVER && !row->game->final;
    if (row->game == final)
        person->final_place = standing->place;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        person->prizes[tier] += standing->prizes[tier];
    if (standing->best.faces[0] &&
        (!person->best.faces[0] || standing->best.rank < person->best.rank))
        person->best = standing->best;
}

static int compare_merit(const overall_standing *a, const overall_standing *b)
{
    if (a->final_place || b->final_place)
        return compare(a->final_place - 1u, b->final_place - 1u); /* 0 wraps to last */
    int order = compare(b->titles, a->titles);
    for (int tier = 0; order == 0 && tier < TIER_COUNT; tier++)
        order = compare(b->prizes[tier], a->prizes[tier]);
    return order;
}

static int by_merit(const void *left, const void *right)
{
    const overall_standing *a = left, *b = right;
    int order = compare_merit(a, b);
    return order ? order : compare_players(a->player, b->player);
}

overall_standing *overall_standings(const results *list, uint32_t *count)
{
    size_t row_count;
    prize_award *rows = list_rows(list, &row_count);
    qsort(rows, row_count, sizeof *rows, by_key_and_game);
    overall_standing *people = memory_zeroed(row_count, sizeof *people);
    const results_game *final = results_final(list);
    *count = 0;
    for (size_t i = 0; i < row_count; i++) {
        *count += i == 0 ||
                  !player_key_equal(&rows[i].winner->player.key, &rows[i - 1].winner->player.key);
        add_game(&people[*count - 1], &rows[i], final);
    }
    free(rows);

    qsort(people, *count, sizeof *people, by_merit);
    for (uint32_t i = 0; i < *count; i++) {
        bool tied = i > 0 && compare_merit(&people[i - 1], &people[i]) == 0;
        people[i].place = tied ? people[i - 1].place : i + 1;
    }
    return people;
}

static int compare_winners(const prize_award *a, const prize_award *b)
{
    int by_table = compare(a->winner->table, b->winner->table);
    return by_table ? by_table : compare_players(&a->winner->player, &b->winner->player);
}

static int compare_prizes(const prize_award *a, const prize_award *b)
{
    int by_tier = compare(a->tier, b->tier);
    return by_tier ? by_tier : compare(b->game->final, a->game->final);
}

static int by_person(const void *left, const void *right)
{
    int order = compare_winners(left, right);
    order = order ? order : compare_prizes(left, right);
    return order ? order : by_key_and_game(left, right);
}

static int by_prize(const void *left, const void *right)
{
    int order = compare_prizes(left, right);
    return order ? order : by_person(left, right);
}

/* The final's title is listed even when the host set no prize for it. */
static uint16_t prizes_won(const prize_award *row, int tier)
{
    bool wins_final = tier == TIER_CHAMPION && row->game->final && row->winner->champion &&
                      row->game->phase == GAME_OVER;
    return MAX(row->winner->prizes[tier], wins_final);
}

prize_award *prize_awards(const results *list, prize_order order, uint32_t *count)
{
    size_t row_count;
    prize_award *rows = list_rows(list, &row_count);
    prize_award *awards = memory_zeroed(row_count * TIER_COUNT, sizeof *awards);
    *count = 0;
    for (size_t i = 0; i < row_count; i++)
        for (int tier = 0; tier < TIER_COUNT; tier++)
            if (prizes_won(&rows[i], tier) > 0)
                awards[(*count)++] = (prize_award){rows[i].game, rows[i].winner, (uint8_t)tier,
                                                   prizes_won(&rows[i], tier)};
    free(rows);
    qsort(awards, *count, sizeof *awards, order == PRIZES_BY_PERSON ? by_person : by_prize);
    return awards;
}

const char *prize_award_title(const prize_award *award)
{
    if (award->game->final && award->tier == TIER_CHAMPION)
        return "王中王";
    return rank_chinese_name(tier_rank(award->tier), award->game->rules.ranks);
}
