#include "common/results/results_state.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

results *results_create(uint32_t first_tick)
{
    results *list = memory_zeroed(1, sizeof *list);
    list->first_tick = first_tick;
    return list;
}

void results_destroy(results *list)
{
    if (!list)
        return;
    for (size_t i = 0; i < list->game_count; i++)
        free(list->games[i].standings);
    free(list->games);
    free(list->throws);
    free(list);
}

results_game *results_add_game(results *list)
{
    if (list->game_count == RESULTS_GAMES_MAX)
        return NULL;
    list->games = memory_reserve(list->games, &list->game_capacity, list->game_count + 1,
                                 sizeof *list->games);
    return memset(&list->games[list->game_count++], 0, sizeof *list->games);
}

results_throw *results_add_throw(results *list)
{
    if (list->throw_count == RESULTS_THROWS_MAX)
        return NULL;
    list->throws = memory_reserve(list->throws, &list->throw_capacity, list->throw_count + 1,
                                  sizeof *list->throws);
    return memset(&list->throws[list->throw_count++], 0, sizeof *list->throws);
}

static results_game *last_game(const results *list, uint8_t table)
{
    for (size_t i = list->game_count; i-- > 0;)
        if (list->games[i].table == table)
            return &list->games[i];
    return NULL;
}

static results_game *find_game(const results *list, uint8_t table, uint32_t number)
{
    for (size_t i = list->game_count; number > 0 && i-- > 0;)
        if (list->games[i].table == table && list->games[i].number == number)
            return &list->games[i];
    return NULL;
}

static results_standing *find_standing(const results_game *game, const player_key *key)
{
    for (uint8_t i = 0; i < game->standing_count; i++)
        if (player_key_equal(&game->standings[i].player.key, key))
            return &game->standings[i];
    return NULL;
}

static results_roll roll_of(const uint8_t faces[DICE_COUNT], uint8_t rank)
{
    results_roll roll = {.rank = rank};
    memcpy(roll.faces, faces, DICE_COUNT);
    return roll;
}

static void count_throw(results_game *game, const results_throw *throw)
{
    const throw_result *result = &throw->result;
    results_tally *tally = &game->tally;
    game_code_add(&tally->code, result);
    tally->throws++;
    tally->witnessed += result->origin.witness_count > 0;
    tally->passed_over += result->origin.passed_over_count;
    tally->voided += result->outcome == THROW_VOID;

    results_standing *row = find_standing(game, &throw->holder);
    if (row && result->outcome == THROW_SCORED &&
        (!row->best.faces[0] || result->rank < row->best.rank))
        row->best = roll_of(result->faces, result->rank);
}

static void list_throw(results *list, const results_throw *throw)
{
    results_game *game = find_game(list, throw->result.table, throw->result.game);
    results_throw *added = results_add_throw(list);
    if (game)
        count_throw(game, throw);
    if (added)
        *added = *throw;
    list->left_out += !added;
    list->revision++;
}

static void note_result(results *list, const room_event *event)
{
    assert(event->result.table < TABLES_MAX);
    list_throw(list, &(results_throw){event->result, event->result.player.key, event->tick,
                                      list->tables[event->result.table].ranks});
}

static void hand_over(results *list, const player_key *from, const player_key *to)
{
    for (size_t i = 0; i < list->game_count; i++)
        for (uint8_t row = 0; row < list->games[i].standing_count; row++)
            if (player_key_equal(&list->games[i].standings[row].player.key, from))
                list->games[i].standings[row].player.key = *to;
    for (size_t i = 0; i < list->throw_count; i++)
        if (player_key_equal(&list->throws[i].holder, from))
            list->throws[i].holder = *to;
    list->revision++;
}

void results_note_event(results *list, const room_event *event)
{
    if (event->kind == EVENT_RESULT)
        note_result(list, event);
    else if (event->kind == EVENT_SEAT_TAKEN_OVER)
        hand_over(list, &event->take_over.from, &event->take_over.to);
}

/* Takes `state` for the game's, but keeps what the game's throws have added up to. */
static void update_game(results_game *game, const results_game *state)
{
    results_game before = *game;
    *game = *state;
    game->tally = before.tally;
    game->standings = memory_zeroed(state->standing_count, sizeof *game->standings);
    for (uint8_t i = 0; i < state->standing_count; i++) {
        const results_standing *known = find_standing(&before, &state->standings[i].player.key);
        game->standings[i] = state->standings[i];
        game->standings[i].best = known ? known->best : (results_roll){0};
    }
    free(before.standings);
}

/* A game that is stopped, and followed by another in the same frame, is never seen to be over. */
static void end_unseen(results_game *game, uint32_t tick)
{
    game->phase = GAME_OVER;
    game->changed_tick = tick;
    if (game->standing_count > 0 && game->standings[0].champion) {
        /* A file can claim more than any game holds, and the sum must still have a coded form. */
        uint16_t *won = &game->standings[0].prizes[TIER_CHAMPION];
        *won = (uint16_t)MIN(*won + game->prizes_left[TIER_CHAMPION], PRIZES_PER_TIER_MAX);
        game->prizes_left[TIER_CHAMPION] = 0;
    }
}

static void list_game(results *list, const results_game *state)
{
    results_game *game = find_game(list, state->table, state->number);
    if (!game) {
        results_game *before = last_game(list, state->table);
        if (before && before->phase != GAME_OVER)
            end_unseen(before, state->changed_tick);
        game = results_add_game(list);
        list->left_out += !game && state->number != list->tables[state->table].number;
    }
    if (game && game->phase != GAME_OVER) {
        update_game(game, state);
        list->revision++;
    }
}

static results_standing standing_of(const game_state *game, uint8_t seat_number, uint8_t place)
{
    const game_seat *seat = &game->seats[seat_number];
    results_standing row = {.player = seat->player,
                            .place = place,
                            .champion = seat_number == game->champion,
                            .table = game->final ? seat->from_table : game->table,
                            .throws = seat->throws};
    memcpy(row.prizes, seat->prizes, sizeof row.prizes);
    if (seat->champion_order)
        row.claim = roll_of(seat->champion_faces, seat->champion_rank);
    return row;
}

static void list_state(results *list, const game_state *game, uint32_t tick)
{
    results_standing rows[SEATS_MAX];
    uint8_t order[SEATS_MAX], places[SEATS_MAX];
    game_places(game, order, places);
    for (uint8_t i = 0; i < game->seat_count; i++)
        rows[i] = standing_of(game, order[i], places[i]);
    results_game state = {.table = game->table,
                          .number = game->number,
                          .final = game->final,
                          .phase = game->phase,
                          .changed_tick = tick,
                          .rules = game->rules,
                          .turns = game->throws,
                          .standing_count = game->seat_count,
                          .standings = rows};
    memcpy(state.prizes_left, game->prizes_left, sizeof state.prizes_left);
    list_game(list, &state);
}

void results_note_game(results *list, const game_state *game, uint32_t tick)
{
    assert(game->table < TABLES_MAX);
    noted_table *table = &list->tables[game->table];
    if (table->noted && table->revision == game->revision && table->number == game->number)
        return;
    if (game->number > 0 && game->phase != GAME_IDLE)
        list_state(list, game, tick);
    *table = (noted_table){true, game->revision, game->number, game->rules.ranks};
}

void results_carry(results *list, const results *later)
{
    for (size_t i = 0; i < later->game_count; i++)
        list_game(list, &later->games[i]);
    for (size_t i = 0; i < later->throw_count; i++) {
        results_throw throw = later->throws[i];
        throw.carried = true;
        list_throw(list, &throw);
    }
    list->left_out += later->left_out;
}

results *results_until(const results *list, uint32_t tick)
{
    results *part = results_create(list->first_tick);
    for (size_t i = 0; i < list->game_count; i++) {
        const results_game *game = &list->games[i];
        const results_game *before = last_game(part, game->table);
        if (before && before->phase != GAME_OVER)
            continue;
        /* A table's next game stands ready, so that its throws so far are counted. */
        results_game state = *game;
        state.phase = game->changed_tick <= tick ? game->phase : GAME_PLAYING;
        list_game(part, &state);
    }
    for (size_t i = 0; i < list->throw_count && list->throws[i].tick <= tick; i++)
        list_throw(part, &list->throws[i]);

    size_t kept = 0;
    for (size_t i = 0; i < part->game_count; i++) {
        if (part->games[i].changed_tick <= tick || part->games[i].tally.throws > 0)
            part->games[kept++] = part->games[i];
        else
            free(part->games[i].standings);
    }
    part->game_count = kept;
    return part;
}

uint32_t results_revision(const results *list)
{
    return list->revision;
}

uint32_t results_first_tick(const results *list)
{
    return list->first_tick;
}

uint32_t results_left_out(const results *list)
{
    return list->left_out;
}

const results_game *results_games(const results *list, uint32_t *count)
{
    *count = (uint32_t)list->game_count;
    return list->games;
}

const results_throw *results_throws(const results *list, uint32_t *count)
{
    *count = (uint32_t)list->throw_count;
    return list->throws;
}

const results_game *results_find_game(const results *list, uint8_t table, uint32_t number)
{
    return find_game(list, table, number);
}

const results_game *results_last_game(const results *list, uint8_t table)
{
    return last_game(list, table);
}

const results_game *results_final(const results *list)
{
    for (size_t i = list->game_count; i-- > 0;)
        if (list->games[i].final)
            return &list->games[i];
    return NULL;
}

/* The turns that a game has had and the prizes that it has paid, less those of its listed throws.
 */
typedef struct {
    int64_t turns, prizes[TIER_COUNT];
} unaccounted;

static results_balance balance_of(const unaccounted *rest)
{
    results_balance balance = rest->turns > 0 ? RESULTS_THROWS_MISSING : RESULTS_ADD_UP;
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++)
        if (rest->prizes[tier] < 0 || (rest->prizes[tier] > 0 && rest->turns == 0))
            return RESULTS_THROWS_SURPLUS;
    return rest->turns < 0 ? RESULTS_THROWS_SURPLUS : balance;
}

results_balance results_check_balance(const results *list)
{
    results_balance worst = RESULTS_ADD_UP;
    unaccounted *rests = memory_zeroed(list->game_count, sizeof *rests);
    for (size_t i = 0; i < list->throw_count; i++) {
        const throw_result *result = &list->throws[i].result;
        const results_game *game = find_game(list, result->table, result->game);
        const results_game *last = game ? game : last_game(list, result->table);
        if (result->game > (last ? last->number : 0) && list->left_out == 0)
            worst = RESULTS_THROWS_SURPLUS;
        if (!game)
            continue;
        unaccounted *rest = &rests[game - list->games];
        rest->turns -= result->outcome == THROW_SCORED || result->outcome == THROW_OUT;
        for (int tier = 0; tier < TIER_COUNT; tier++)
            rest->prizes[tier] -= result->prizes[tier];
    }
    for (size_t i = 0; i < list->game_count; i++) {
        const results_game *game = &list->games[i];
        rests[i].turns += game->turns;
        for (int tier = 0; tier < TIER_COUNT && !game->final; tier++)
            rests[i].prizes[tier] += game->rules.prize_counts[tier] - game->prizes_left[tier];
        worst = MAX(worst, balance_of(&rests[i]));
    }
    free(rests);
    return worst;
}

static bool standings_agree(const results_standing *a, const results_standing *b)
{
    return player_key_equal(&a->player.key, &b->player.key) &&
           strcmp(a->player.name, b->player.name) == 0 && a->place == b->place &&
           a->champion == b->champion && memcmp(a->prizes, b->prizes, sizeof a->prizes) == 0;
}

/* The code stands for the throws. */
static bool games_agree(const results_game *a, const results_game *b)
{
    bool agree = a->table == b->table && a->number == b->number && a->final == b->final &&
                 a->standing_count == b->standing_count &&
                 memcmp(&a->tally.code, &b->tally.code, sizeof(game_code)) == 0;
    for (uint8_t i = 0; agree && i < a->standing_count; i++)
        agree = standings_agree(&a->standings[i], &b->standings[i]);
    return agree;
}

bool results_agree(const results *a, const results *b)
{
    bool agree = a->game_count == b->game_count && a->throw_count == b->throw_count;
    for (size_t i = 0; agree && i < a->game_count; i++)
        agree = games_agree(&a->games[i], &b->games[i]);
    return agree;
}
