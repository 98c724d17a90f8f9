/* The half of game.h that seats people. */
#include "server/bobing/game.h"

#include "server/bobing/turns.h"

/* After a restart everyone returns within moments, and the first back must not play alone. */
enum { RETURN_GRACE_TICKS = 8 * TICK_HZ };

uint8_t game_seat_at(const game_state *game, uint16_t slot)
{
    for (uint8_t seat = 0; seat < game->seat_count && slot != SLOT_NONE; seat++)
        if (game->seats[seat].slot == slot)
            return seat;
    return SEAT_NONE;
}

static void remove_seat(game_state *game, uint8_t seat)
{
    game->seat_count--;
    memmove(&game->seats[seat], &game->seats[seat + 1],
            (size_t)(game->seat_count - seat) * sizeof(game_seat));
    memset(&game->seats[game->seat_count], 0, sizeof(game_seat));
    if (game->turn != SEAT_NONE && game->turn > seat)
        game->turn--;
    if (game->champion == seat)
        game->champion = SEAT_NONE;
    else if (game->champion != SEAT_NONE && game->champion > seat)
        game->champion--;
}

static bool has_won_nothing(const game_seat *seat)
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (seat->prizes[tier] > 0)
            return false;
    return seat->champion_order == 0;
}

/* Winnings give way only once their game is over. */
static bool make_room(game_state *game, event_log *log)
{
    for (uint8_t seat = 0; seat < game->seat_count; seat++) {
        if (!seat_taken(&game->seats[seat]) && seat != game->turn &&
            has_won_nothing(&game->seats[seat])) {
            remove_seat(game, seat);
            return true;
        }
    }
    if (game_in_progress(game) && turns_players_present(game) == 0)
        turns_end_game(game, log);
    for (uint8_t seat = 0; seat < game->seat_count && !game_in_progress(game); seat++) {
        if (!seat_taken(&game->seats[seat])) {
            remove_seat(game, seat);
            return true;
        }
    }
    return false;
}

static void occupy(game_state *game, uint8_t seat, const player_identity *player, uint16_t slot,
                   event_log *log)
{
    bool was_deserted = game->phase == GAME_PLAYING && turns_players_present(game) == 0;
    bool was_waiting = !throw_counts(game) && (was_deserted || seat == game->turn);
    bool is_returning = game->seats[seat].in_round && !game->seats[seat].stood_up;
    game->seats[seat].player = *player;
    game->seats[seat].slot = slot;
    game->seats[seat].stood_up = false;
    game->revision++;
    if (was_waiting && is_returning && seat != game->turn)
        game->turn_ends_tick = turns_now(game, log) + RETURN_GRACE_TICKS;
    else if (was_waiting)
        turns_begin(game, log);
}

refusal game_sit(game_state *game, const player_identity *player, uint16_t slot, event_log *log)
{
    uint8_t seat = game_seat_of(game, &player->key);
    if (seat != SEAT_NONE && seat_taken(&game->seats[seat]))
        return REFUSAL_NONE;
    if (seat == SEAT_NONE) {
        if (game->final)
            return REFUSAL_FINAL_ON;
        if (game->seat_count == TABLE_SEATS_MAX && !make_room(game, log))
            return REFUSAL_SEATS_FULL;
        seat = game->seat_count++;
        game->seats[seat] = (game_seat){.slot = SLOT_NONE, .in_round = !game_in_progress(game)};
    }
    event_log_add(log, EVENT_SAT, slot, player->name);
    occupy(game, seat, player, slot, log);
    return REFUSAL_NONE;
}

void game_player_joined(game_state *game, const player_identity *player, uint16_t slot,
                        event_log *log)
{
    uint8_t seat = game_seat_of(game, &player->key);
    if (seat != SEAT_NONE && !seat_taken(&game->seats[seat]) && !game->seats[seat].stood_up)
        occupy(game, seat, player, slot, log);
}

/* A throw in the air still counts for the seat, and passes the turn on when it lands. Nobody loses
 * a turn by leaving during a pause, unless they are still away when it ends. */
static void vacate(game_state *game, uint8_t seat, event_log *log)
{
    game->revision++;
    game->seats[seat].slot = SLOT_NONE;
    if (game->phase == GAME_IDLE)
        remove_seat(game, seat);
    else if (!game_in_progress(game) || throw_counts(game))
        return;
    else if (turns_abandoned(game))
        turns_end_game(game, log);
    else if (game->phase == GAME_PLAYING &&
             (seat == game->turn || turns_players_present(game) == 0))
        turns_begin(game, log);
}

refusal game_stand(game_state *game, uint16_t slot, event_log *log)
{
    uint8_t seat = game_seat_at(game, slot);
    if (seat == SEAT_NONE)
        return REFUSAL_NOT_SEATED;
    event_log_add(log, EVENT_STOOD, slot, game->seats[seat].player.name);
    game->seats[seat].stood_up = true;
    vacate(game, seat, log);
    return REFUSAL_NONE;
}

void game_player_left(game_state *game, uint16_t slot, event_log *log)
{
    uint8_t seat = game_seat_at(game, slot);
    if (seat != SEAT_NONE)
        vacate(game, seat, log);
}

refusal game_check_take_over(const game_state *game, const player_key *from, const player_key *to)
{
    uint8_t seat = game_seat_of(game, from), own = game_seat_of(game, to);
    if (game->rolling && (player_key_equal(&game->throw.player.key, from) ||
                          player_key_equal(&game->throw.player.key, to)))
        return REFUSAL_DICE_ROLLING;
    bool own_matters = own != SEAT_NONE && (game->final || !has_won_nothing(&game->seats[own]));
    return seat != SEAT_NONE && own_matters ? REFUSAL_SEAT_CLASH : REFUSAL_NONE;
}

/* Passes the turn on first, if the seat holds it. */
static void withdraw_seat(game_state *game, uint8_t seat, event_log *log)
{
    bool had_turn = seat == game->turn;
    remove_seat(game, seat);
    if (had_turn) {
        game->turn--;
        turns_advance(game, log);
    }
}

void game_take_over(game_state *game, const player_key *from, const player_identity *to,
                    uint16_t slot, event_log *log)
{
    if (game->has_finalist && player_key_equal(&game->finalist.key, from)) {
        game->finalist = *to;
        game->revision++;
    }
    uint8_t seat = game_seat_of(game, from), own = game_seat_of(game, &to->key);
    if (seat == SEAT_NONE)
        return;
    if (own != SEAT_NONE)
        game->seats[own].slot = SLOT_NONE;
    game->seats[seat].player = *to;
    game->seats[seat].slot = SLOT_NONE;
    game->revision++;
    if (slot != SLOT_NONE)
        occupy(game, seat, to, slot, log);
    if (own != SEAT_NONE)
        withdraw_seat(game, own, log);
}
