/* Whose turn it is. */
#include "client/present/hud/parts.h"

static const char *headline(const screen *s)
{
    const room_picture *picture = s->picture;
    const game_state *game = picture->game;
    if (game->rolling)
        return FILL(THROWING, game->throw.player.name);
    if (game->phase == GAME_PAUSED)
        return SAY(PAUSED);
    if (game->turn == SEAT_NONE)
        return SAY(WAITING);
    const game_seat *seat = &game->seats[game->turn];
    if (game->throw_waiting)
        return FILL(THROWING, seat->player.name);
    if (!picture_is_own(picture, seat->slot))
        return FILL(THEIR_TURN, seat->player.name);
    return seat->slot == picture->self ? SAY(YOUR_TURN) : FILL(GUEST_TURN, seat->player.name);
}

static const char *final_footnote(const screen *s)
{
    const game_state *game = s->picture->game;
    uint32_t rounds = game_final_rounds(&game->rules);
    if (game->rules.final == FINAL_FIRST_CHAMPION)
        return FILL(LAP_OVERTIME, game->round);
    return game->round <= rounds ? FILL(FINAL_ROUND_OF, game->round, rounds) : SAY(FINAL_TIE_BREAK);
}

static const char *footnote(const screen *s)
{
    const game_state *game = s->picture->game;
    uint8_t seat = seat_in_game(game, s->picture->self);
    if (game->final)
        return final_footnote(s);
    if (seat != SEAT_NONE && !game->seats[seat].in_round)
        return SAY(NEXT_ROUND);
    const char *round = fill(s, TEXT_LAP_ORDINARY + game->lap, game->round);
    if (game->game_ends_tick == 0 || game->lap != LAP_ORDINARY)
        return round;
    return FILL(TIME_LEFT, round,
                phrase_clock(picture_seconds_until(s->picture, game->game_ends_tick)).text);
}

static hud_turn between_games(const screen *s)
{
    const room_picture *picture = s->picture;
    int32_t ticks = (int32_t)(s->history->final_tick - picture->poses->tick);
    if (s->history->final_tick != 0 && ticks > 0)
        return (hud_turn){true, false, SAY(FINAL_SOON),
                          FILL(SECONDS, (unsigned)(ticks + TICK_HZ - 1) / TICK_HZ)};
    bool waits = picture->own_table == picture->viewed_table && picture->game->phase == GAME_IDLE &&
                 !hud_game_prompt(s).label;
    return waits ? (hud_turn){true, false, SAY(WAITING_FOR_HOST), ""} : (hud_turn){0};
}

hud_turn hud_turn_of(const screen *s)
{
    const game_state *game = s->picture->game;
    if (!game_in_progress(game))
        return between_games(s);
    bool to_throw = !game->rolling && !game->throw_waiting;
    hud_turn turn = {
        .shown = true,
        .own = to_throw && picture_device_turn(s->picture).table == s->picture->viewed_table,
        .headline = headline(s),
        .footnote = footnote(s),
        .timed = to_throw && game->turn_ends_tick != 0 && game->rules.turn_s > 0,
    };
    if (turn.timed) {
        turn.total_s = (float)game->rules.turn_s;
        turn.left_s = min_f(picture_seconds_until(s->picture, game->turn_ends_tick), turn.total_s);
    }
    return turn;
}
