#include "server/bobing/game.h"

#include "server/bobing/final.h"
#include "server/bobing/prizes.h"
#include "server/bobing/rank.h"
#include "server/bobing/turns.h"

#include <assert.h>

enum {
    HOLD_TICKS = 3 * TICK_HZ / 2,
    CHAMPION_HOLD_TICKS = 5 * TICK_HZ,
    FINAL_END_HOLD_TICKS = 15 * TICK_HZ,
};

static void lay_out_prizes(game_state *game, const game_rules *rules)
{
    game->rules = *rules;
    memcpy(game->prizes_left, rules->prize_counts, sizeof game->prizes_left);
    game->champion = SEAT_NONE;
}

void game_init(game_state *game, const game_rules *rules)
{
    memset(game, 0, sizeof *game);
    lay_out_prizes(game, rules);
    game->turn = SEAT_NONE;
}

void game_preview_rules(game_state *game, const game_rules *rules)
{
    if (game->phase != GAME_IDLE)
        return;
    lay_out_prizes(game, rules);
    game->revision++;
}

bool game_sound(const game_state *game)
{
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        uint32_t total = game->prizes_left[tier];
        for (uint8_t seat = 0; seat < game->seat_count; seat++)
            total += game->seats[seat].prizes[tier];
        if (total > PRIZES_PER_TIER_MAX)
            return false;
    }
    if (game->final && (game->table != 0 || game->phase == GAME_IDLE))
        return false;
    if (game_in_progress(game))
        return game->turn < game->seat_count && game->number > 0;
    return game->turn == SEAT_NONE && !throw_counts(game);
}

static refusal check_seated(const game_state *game, uint16_t by)
{
    return by == SLOT_NONE || game_seat_at(game, by) != SEAT_NONE ? REFUSAL_NONE
                                                                  : REFUSAL_NOT_SEATED;
}

static void announce(game_state *game, event_kind kind, uint16_t by, event_log *log)
{
    uint8_t seat = game_seat_at(game, by);
    event_log_add(log, kind, by, seat == SEAT_NONE ? NULL : game->seats[seat].player.name);
    game->revision++;
}

static void reset_seats(game_state *game)
{
    uint8_t kept = 0;
    for (uint8_t i = 0; i < game->seat_count; i++) {
        game_seat seat = game->seats[i];
        memset(&game->seats[i], 0, sizeof seat);
        if (seat_taken(&seat))
            game->seats[kept++] =
                (game_seat){.player = seat.player, .slot = seat.slot, .in_round = true};
    }
    game->seat_count = kept;
}

refusal game_start(game_state *game, const game_rules *rules, uint16_t by, event_log *log)
{
    if (game->phase == GAME_PAUSED)
        return game_resume(game, by, log);
    if (game->phase == GAME_PLAYING)
        return REFUSAL_GAME_ON;
    if (check_seated(game, by))
        return REFUSAL_NOT_SEATED;
    if (turns_players_present(game) == 0)
        return REFUSAL_NOBODY_SEATED;
    reset_seats(game);
    game_open(game, rules, by, log);
    return REFUSAL_NONE;
}

void game_open(game_state *game, const game_rules *rules, uint16_t by, event_log *log)
{
    assert(game->seat_count > 0);
    lay_out_prizes(game, rules);
    game->number++;
    game->phase = GAME_PLAYING;
    game->lap = LAP_ORDINARY;
    game->round = 1;
    game->throws = 0;
    game->turn = 0;
    game->game_ends_tick = rules->time_limit_s ? log->tick + rules->time_limit_s * TICK_HZ : 0;
    announce(game, EVENT_GAME_STARTED, by, log);
    turns_begin(game, log);
}

refusal game_pause(game_state *game, uint16_t by, event_log *log)
{
    if (game->phase != GAME_PLAYING)
        return game->phase == GAME_PAUSED ? REFUSAL_PAUSED : REFUSAL_NO_GAME;
    if (check_seated(game, by))
        return REFUSAL_NOT_SEATED;
    game->phase = GAME_PAUSED;
    game->paused_tick = log->tick;
    announce(game, EVENT_GAME_PAUSED, by, log);
    return REFUSAL_NONE;
}

refusal game_resume(game_state *game, uint16_t by, event_log *log)
{
    if (game->phase != GAME_PAUSED)
        return game->phase == GAME_PLAYING ? REFUSAL_GAME_ON : REFUSAL_NO_GAME;
    if (check_seated(game, by))
        return REFUSAL_NOT_SEATED;
    uint32_t lost = log->tick - game->paused_tick;
    game->turn_ends_tick += game->turn_ends_tick ? lost : 0;
    game->game_ends_tick += game->game_ends_tick ? lost : 0;
    game->paused_tick = 0;
    game->phase = GAME_PLAYING;
    announce(game, EVENT_GAME_RESUMED, by, log);
    if (!throw_counts(game) && !seat_taken(&game->seats[game->turn]))
        turns_begin(game, log);
    return REFUSAL_NONE;
}

refusal game_stop(game_state *game, uint16_t by, event_log *log)
{
    if (!game_in_progress(game))
        return REFUSAL_NO_GAME;
    if (check_seated(game, by))
        return REFUSAL_NOT_SEATED;
    if (by != SLOT_NONE && turns_players_present(game) > 1)
        return REFUSAL_GAME_ON;
    turns_end_game(game, log);
    game->revision++;
    return REFUSAL_NONE;
}

refusal game_check_throw(const game_state *game, uint16_t slot)
{
    if (game->rolling)
        return REFUSAL_DICE_ROLLING;
    if (game->phase == GAME_PAUSED)
        return REFUSAL_PAUSED;
    if (game_in_progress(game) && game->seats[game->turn].slot != slot)
        return check_seated(game, slot) ? REFUSAL_NOT_SEATED : REFUSAL_NOT_YOUR_TURN;
    return REFUSAL_NONE;
}

void game_begin_throw(game_state *game, const player_identity *player)
{
    assert(!game->rolling);
    game->rolling = true;
    game->has_result = game->throw_waiting = false;
    game->throw = (throw_result){.player = *player,
                                 .game = game_in_progress(game) ? game->number : 0,
                                 .outcome = THROW_VOID,
                                 .rank = RANK_NONE,
                                 .table = game->table};
    game->turn_ends_tick = 0;
    game->revision++;
}

static void count_throw(game_state *game, throw_result *result)
{
    game_seat *seat = &game->seats[game->turn];
    game->throws++;
    seat->throws++;
    if (result->outcome != THROW_SCORED)
        seat->loses_turn = game->rules.out_loses_next_turn;
    else if (game->final)
        final_score_throw(game, result);
    else
        prizes_award(game, game->turn, result);
}

void game_finish_throw(game_state *game, throw_outcome outcome, const uint8_t faces[DICE_COUNT],
                       uint8_t taps, uint16_t slot, event_log *log)
{
    throw_result *result = &game->throw;
    *result = (throw_result){.player = result->player,
                             .game = result->game,
                             .outcome = outcome,
                             .rank = RANK_NONE,
                             .taps = taps,
                             .table = game->table,
                             .origin = result->origin};
    if (outcome == THROW_SCORED) {
        memcpy(result->faces, faces, DICE_COUNT);
        result->rank = rank_of(faces, game->rules.ranks);
    }
    bool ends_turn = result->game && (outcome == THROW_SCORED || outcome == THROW_OUT);
    if (ends_turn)
        count_throw(game, result);
    game->rolling = false;
    game->has_result = true;
    game->revision++;

    event_log_add(log, EVENT_RESULT, slot, result->player.name)->result = *result;
    if (result->game && turns_abandoned(game))
        turns_end_game(game, log);
    else if (ends_turn)
        turns_advance(game, log);
    else if (result->game)
        turns_begin(game, log);
}

void game_hold_result(game_state *game, const event_log *log)
{
    const throw_result *result = &game->throw;
    bool ended_game = result->game && game->phase == GAME_OVER;
    uint32_t ticks = HOLD_TICKS;
    if (result->outcome == THROW_VOID)
        ticks = 0;
    else if (ended_game && game->final)
        ticks = FINAL_END_HOLD_TICKS;
    else if (ended_game || rank_is_champion(result->rank))
        ticks = CHAMPION_HOLD_TICKS;
    game->hold_ends_tick = log->tick + ticks;
    game->turn_ends_tick += game->turn_ends_tick ? ticks : 0;
    game->revision++;
}

static void turn_ran_out(game_state *game, event_log *log)
{
    const game_seat *seat = &game->seats[game->turn];
    if (seat_taken(seat) && !game->rules.timer_skips) {
        /* Asked again each second, in case a restart lost the answer. */
        if (!game->rolling && (log->tick - game->turn_ends_tick) % TICK_HZ == 0)
            event_log_add(log, EVENT_THROW_WANTED, seat->slot, seat->player.name);
        return;
    }
    event_log_add(log, EVENT_TURN_SKIPPED, seat->slot, seat->player.name);
    turns_advance(game, log);
    game->revision++;
}

void game_tick(game_state *game, event_log *log)
{
    if (game->phase != GAME_PLAYING)
        return;
    if (game->game_ends_tick && log->tick >= game->game_ends_tick && game->lap != LAP_LAST) {
        game->lap = LAP_LAST;
        game->revision++;
    }
    if (game->turn_ends_tick && log->tick >= game->turn_ends_tick)
        turn_ran_out(game, log);
}
