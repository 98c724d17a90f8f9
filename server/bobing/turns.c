#include "server/bobing/turns.h"

#include "server/bobing/final.h"
#include "server/bobing/prizes.h"

uint32_t turns_players_present(const game_state *game)
{
    uint32_t count = 0;
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        count += seat_taken(&game->seats[seat]);
    return count;
}

bool turns_abandoned(const game_state *game)
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (!game->seats[seat].stood_up)
            return false;
    return true;
}

uint32_t turns_now(const game_state *game, const event_log *log)
{
    return game->phase == GAME_PAUSED ? game->paused_tick : log->tick;
}

void turns_end_game(game_state *game, event_log *log)
{
    prizes_crown(game);
    game->phase = GAME_OVER;
    game->turn = SEAT_NONE;
    game->turn_ends_tick = game->game_ends_tick = game->paused_tick = 0;
    if (game->rolling)
        game->throw.game = 0;
    const game_seat *winner = game->champion == SEAT_NONE ? NULL : &game->seats[game->champion];
    event_log_add(log, EVENT_GAME_ENDED, winner ? winner->slot : SLOT_NONE,
                  winner ? winner->player.name : NULL);
}

/* Returns false when the round that just ended was the game's last. */
static bool plan_round(game_state *game, const event_log *log)
{
    bool out_of_time = game->game_ends_tick && turns_now(game, log) >= game->game_ends_tick;
    bool decided = game->champion != SEAT_NONE || game->rules.end_without_champion;
    if (out_of_time || (game->lap == LAP_LAST && decided))
        return false;
    if (game->lap == LAP_FINISHING || game->lap == LAP_LAST)
        game->lap++;
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        game->seats[seat].in_round = true;
    return true;
}

static bool start_round(game_state *game, const event_log *log)
{
    if (!(game->final ? final_plan_round(game) : plan_round(game, log)))
        return false;
    game->round++;
    game->turn = 0;
    return true;
}

static void give_turn(game_state *game, event_log *log)
{
    const game_seat *seat = &game->seats[game->turn];
    uint32_t allowed = game->rules.turn_s * TICK_HZ;
    game->turn_ends_tick = allowed ? turns_now(game, log) + allowed : 0;
    event_log_add(log, EVENT_TURN, seat->slot, seat->player.name);
}

void turns_advance(game_state *game, event_log *log)
{
    game->turn_ends_tick = 0;
    if (!game->final && game->lap == LAP_ORDINARY && prizes_ordinary_gone(game))
        game->lap = LAP_FINISHING;
    bool over = !game->final && game->lap == LAP_OVERTIME && game->champion != SEAT_NONE;
    while (!over) {
        if (++game->turn == game->seat_count && !start_round(game, log))
            break;
        game_seat *seat = &game->seats[game->turn];
        /* With nobody here, the turn waits where it is. */
        if (turns_players_present(game) == 0)
            return;
        if (!seat_taken(seat) || !seat->in_round)
            continue;
        if (!seat->loses_turn) {
            give_turn(game, log);
            return;
        }
        seat->loses_turn = false;
        event_log_add(log, EVENT_TURN_SKIPPED, seat->slot, seat->player.name);
    }
    turns_end_game(game, log);
}

void turns_begin(game_state *game, event_log *log)
{
    const game_seat *seat = &game->seats[game->turn];
    game->turn_ends_tick = 0;
    if (turns_players_present(game) == 0)
        return;
    if (seat_taken(seat) && seat->in_round && !seat->loses_turn) {
        give_turn(game, log);
        return;
    }
    /* Step back, so that advancing weighs this same seat first. */
    game->turn--;
    turns_advance(game, log);
}
