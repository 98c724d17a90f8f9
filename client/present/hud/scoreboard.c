/* The prizes left, the champion, the last throw, and each seat's winnings. */
#include "client/present/hud/parts.h"

static hud_throw champion_of(const screen *s, const char *heading)
{
    const game_state *game = s->picture->game;
    if (game->champion == SEAT_NONE || game->seats[game->champion].champion_order == 0)
        return (hud_throw){0};
    const game_seat *seat = &game->seats[game->champion];
    throw_result claim = {.player = seat->player, .rank = seat->champion_rank};
    memcpy(claim.faces, seat->champion_faces, DICE_COUNT);
    hud_throw shown = hud_throw_of(s, &claim);
    shown.heading = heading;
    shown.reward = "";
    shown.spoken = FILL(LOG_CHAT, shown.name, shown.rank);
    return shown;
}

static void add_seats(const screen *s, hud_scoreboard *board)
{
    const game_state *game = s->picture->game;
    for (uint8_t i = 0; i < game->seat_count; i++) {
        const game_seat *seat = &game->seats[i];
        board->seats[board->seat_count++] = (hud_seat){
            .name = seat->player.name,
            .colour = picture_colour_of(s->picture, &seat->player.key),
            .prizes = prize_total(seat->prizes),
            .turn = i == game->turn,
            .champion = i == game->champion,
            .own = picture_is_own(s->picture, seat->slot),
            .away = seat->slot == SLOT_NONE,
        };
    }
}

void hud_add_scoreboard(const screen *s, hud_scoreboard *board)
{
    const game_state *game = s->picture->game;
    board->game_on = game_in_progress(game);
    board->prizes_heading = SAY(PRIZES_LEFT);
    board->champion_heading =
        game->final ? SAY(IN_THE_LEAD)
                    : beside(s, SAY(TO_BEAT), game->rules.prize_labels[TIER_CHAMPION]);
    board->no_champion = SAY(NO_CHAMPION);
    board->seats_heading = game->final ? SAY(FINALISTS) : SAY(AT_THE_TABLE);
    for (int tier = TIER_STRAIGHT; board->game_on && !game->final && tier < TIER_COUNT; tier++)
        board->prizes[board->prize_count++] =
            (hud_prize){prize_name(s, &game->rules, tier), game->prizes_left[tier]};
    if (board->game_on)
        board->champion = champion_of(s, board->champion_heading);

    const throw_result *last = &s->history->result.result;
    if (s->history->has_result && last->outcome == THROW_SCORED) {
        board->last = hud_throw_of(s, last);
        board->last.heading =
            beside(s, SAY(LAST_THROW), last->rank == RANK_NONE ? "" : board->last.rank);
    }
    add_seats(s, board);
}
