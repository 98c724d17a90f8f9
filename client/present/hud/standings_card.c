/* The standings of the game that has just ended, with its code. */
#include "client/present/hud/parts.h"
#include "client/present/standings.h"

enum { ROWS_MAX = 10 };
/* The last throw is read first. */
#define AFTER_RESULT_S 2.0f
#define AFTER_CHAMPION_S 5.0f

bool hud_standings_are_due(const screen *s)
{
    if (!s->picture || s->standings_dismissed || s->picture->game->phase != GAME_OVER)
        return false;
    const game_state *game = s->picture->game;
    bool threw_since = game->rolling || (game->has_result && game->throw.game == 0);
    float wait_s = hud_celebration_of(s) > 0 ? AFTER_CHAMPION_S : AFTER_RESULT_S;
    /* The projector shows the champions of all tables instead, until the final is over. */
    bool wanted = !s->projector || game->final || s->picture->layout->count == 1;
    return wanted && !threw_since &&
           (s->timeline.paused || history_result_age_s(s->history, s->picture) > wait_s);
}

void hud_add_standings(const screen *s, panel *card)
{
    const results_game *game = standings_of_viewed_game(s);
    panel_node *body = add_node(s, NULL, NODE_COLUMN, "");
    *card = (panel){PANEL_GAME, PLACE_SIDE, game->final ? SAY(FINAL) : SAY(STANDINGS), body};
    add_champion(s, body, game);
    add_standings(s, body, game, ROWS_MAX, false);
    if (s->code.known) {
        add_text(s, body, s->code.own ? SAY(CODE_OWN) : SAY(CODE), TONE_QUIET);
        add_code(s, body, code_text(s, &s->code.code));
    }
}
