/* The prize list, by person or by prize: to tick off, to print and to save. */
#include "client/present/panels/console/frame.h"
#include "client/present/standings.h"

#include <stdlib.h>

static const char *place_of(const screen *s, const prize_award *award)
{
    const results_game *game = award->game;
    if (game->final)
        return beside(s, table_name(s, award->winner->table), SAY(FINAL));
    return beside(s, game_name(s, game->table, game->number, false),
                  game->phase == GAME_OVER ? "" : SAY(STILL_PLAYING));
}

static const char *group_of(const screen *s, const prize_award *award, prize_order order)
{
    if (order == PRIZES_BY_PRIZE)
        return award_name(s, award);
    return s->picture->layout->count > 1 ? table_name(s, award->winner->table) : SAY(TAB_PRIZES);
}

static void add_award(const screen *s, panel_node *table, const prize_award *award)
{
    int32_t id = prize_id(award, &s->status->room_key);
    const char *prize = FILL(NAME_TIMES, award_name(s, award), award->count);
    panel_node *row = add_table_row(s, table, ACT(NOTHING, 0));
    add_text(s, row, award->winner->player.name, TONE_STRONG);
    add_text(s, row, prize, TONE_PLAIN)->weight = 1.5f;
    add_text(s, row, place_of(s, award), TONE_QUIET);
    panel_node *tick = add_toggle(s, row, "", ACT(TICK_PRIZE, id), prize_ticks_has(s->ticks, id));
    tick->hint = beside(s, beside(s, SAY(HANDED_OVER), award->winner->player.name), prize);
    tick->weight = 0.6f;
}

static void add_awards(const screen *s, panel_node *body, prize_order order)
{
    uint32_t count, total = 0, handed_over = 0;
    prize_award *awards = prize_awards(s->results, order, &count);
    panel_node *tally = add_text(s, body, "", TONE_PLAIN), *table = NULL;
    const char *group = "";
    for (size_t i = 0; i < count; i++) {
        const prize_award *award = &awards[i];
        if (!passes_table_filter(s, award->winner->table) ||
            !drafts_find(s->drafts, award->winner->player.name))
            continue;
        if (!table || strcmp(group, group_of(s, award, order)) != 0) {
            group = add_node(s, body, NODE_HEADING, group_of(s, award, order))->text;
            table = add_table(s, body,
                              (const char *[]){SAY(HEAD_NAME), SAY(HEAD_PRIZES), SAY(HEAD_GAME),
                                               SAY(HANDED_OVER), NULL});
        }
        add_award(s, table, award);
        total += award->count;
        handed_over += table->last->last->selected ? award->count : 0;
    }
    tally->text = FILL(HANDED_OVER_OF, handed_over, total);
    free(awards);
}

static void add_codes(const screen *s, panel_node *body)
{
    uint32_t count;
    const results_game *games = results_games(s->results, &count);
    panel_node *table = add_table(s, body, (const char *[]){SAY(HEAD_GAME), SAY(CODE), NULL});
    for (size_t i = 0; i < count; i++) {
        const results_game *game = &games[i];
        if (!passes_table_filter(s, game->table))
            continue;
        panel_node *row = add_table_row(s, table, ACT(NOTHING, 0));
        add_text(s, row, game_name(s, game->table, game->number, game->final), TONE_PLAIN);
        add_text(s, row,
                 game->phase == GAME_OVER ? code_text(s, &game->tally.code) : SAY(STILL_PLAYING),
                 TONE_PLAIN);
    }
}

void prizes_panel(const screen *s, panel *out)
{
    begin_console(s, out);
    out->title = beside(s, room_name(s), SAY(TAB_PRIZES));
    if (!add_results_wait(s, out->body))
        return;
    panel_node *row = add_node(s, out->body, NODE_ROW, "");
    add_button(s, row, SAY(SAVE_PRIZES), ACT(SAVE_PRIZES, 0))->tone = TONE_STRONG;
    if (s->abilities & SHELL_CAN_PRINT)
        add_button(s, row, SAY(PRINT), ACT(PRINT, 0));
    add_button(s, row, SAY(SAVE_THROWS), ACT(SAVE_THROWS, 0))->disabled = s->saving;

    prize_order order = drafts_choice(s->drafts, DRAFT_PRIZE_ORDER, 2);
    row = add_node(s, out->body, NODE_ROW, "");
    panel_node *choice = add_choice(s, row, SAY(PRIZE_ORDER), ACT(EDIT, DRAFT_PRIZE_ORDER), order);
    add_text(s, choice, SAY(BY_PERSON), TONE_PLAIN);
    add_text(s, choice, SAY(BY_PRIZE), TONE_PLAIN);
    add_table_filter(s, row);
    add_field(s, row, SAY(FIND), DRAFT_FIND, NAME_BYTES);
    add_awards(s, out->body, order);
    add_codes(s, out->body);
}
