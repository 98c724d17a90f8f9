/* Every game of the evening, the newest first. */
#include "client/present/standings.h"

enum { PER_PAGE = 40 };

static void add_game(const screen *s, panel_node *table, const results_game *game)
{
    panel_node *row = add_table_row(s, table, ACT(SHOW_GAME, game_id(game->table, game->number)));
    bool over = game->phase == GAME_OVER;
    row->selected = game->final;
    add_text(s, row, game_name(s, game->table, game->number, game->final), TONE_PLAIN);
    if (game->standing_count > 0 && game->standings[0].champion)
        add_player(s, row, &game->standings[0].player)->selected = over;
    else
        add_text(s, row, over ? SAY(NOBODY) : SAY(NO_CHAMPION), TONE_QUIET);
    add_text(s, row, over ? code_text(s, &game->tally.code) : SAY(STILL_PLAYING), TONE_QUIET);
}

void results_panel(const screen *s, panel *out)
{
    if (!begin_results(s, out))
        return;
    add_table_filter(s, out->body);
    uint32_t total, count = 0;
    const results_game *games = results_games(s->results, &total);
    uint32_t *shown = arena_zeroed(s->memory, total, sizeof *shown);
    for (uint32_t i = total; i-- > 0;)
        if (passes_table_filter(s, games[i].table))
            shown[count++] = i;
    panel_node *table =
        add_table(s, out->body, (const char *[]){SAY(HEAD_GAME), SAY(CHAMPION), SAY(CODE), NULL});
    page_span span = add_pages(s, out->body, count, PER_PAGE);
    for (uint32_t i = span.first; i < span.end; i++)
        add_game(s, table, &games[shown[i]]);
}
