/* One game of the results: its standings, its code, and how its throws were witnessed. */
#include "client/present/standings.h"

static void add_code_check(const screen *s, panel_node *body, const results_game *game)
{
    const char *listed_code = code_text(s, &game->tally.code);
    add_node(s, body, NODE_HEADING, SAY(CODE));
    add_code(s, body, listed_code);
    if (!s->code.own) {
        add_text(s, body, SAY(CODE_HOW), TONE_QUIET);
        return;
    }
    const char *own_code = code_text(s, &s->code.code);
    if (strcmp(own_code, listed_code) == 0)
        add_text(s, body, SAY(CODE_AGREES), TONE_GOOD);
    else
        add_text(s, body, FILL(CODE_DIFFERS, own_code), TONE_ALERT);
}

void game_panel(const screen *s, panel *out)
{
    const results_game *game = screen_find_game(s, s->at.pick);
    if (!game) {
        out->title = SAY(RESULTS);
        add_text(s, out->body, SAY(RESULTS_COMING), TONE_QUIET);
        return;
    }
    out->title = game_name(s, game->table, game->number, game->final);
    add_champion(s, out->body, game);
    add_standings(s, out->body, game, SEATS_MAX, false);
    if (game->phase == GAME_OVER)
        add_code_check(s, out->body, game);
    const results_tally *tally = &game->tally;
    add_text(s, out->body, FILL(TALLY_WITNESSED, tally->throws, tally->witnessed), TONE_QUIET);
    if (tally->passed_over > 0)
        add_text(s, out->body, FILL(TALLY_PASSED_OVER, tally->passed_over), TONE_ALERT);
    if (tally->voided > 0)
        add_text(s, out->body, FILL(TALLY_VOIDED, tally->voided), TONE_ALERT);
    add_opener(s, out->body, SAY(FAIRNESS), PANEL_FAIRNESS);
}
