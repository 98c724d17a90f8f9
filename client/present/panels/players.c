/* Who is at the viewed table and what they have won, and then everyone else. */
#include "client/present/standings.h"

enum { PER_PAGE = 40 };

static void add_others(const screen *s, panel_node *body, bool with_seated)
{
    const room_picture *picture = s->picture;
    uint16_t slots[PLAYERS_MAX];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++) {
        const roster_entry *entry = &picture->roster[slot];
        if (entry->in_use && drafts_find(s->drafts, entry->player.name) &&
            (with_seated || game_seat_of(picture->game, &entry->player.key) == SEAT_NONE))
            slots[count++] = (uint16_t)slot;
    }
    if (count > 0 && !with_seated)
        add_node(s, body, NODE_HEADING, SAY(ALSO_HERE));
    panel_node *table = add_node(s, body, NODE_TABLE, "");
    page_span span = add_pages(s, body, count, PER_PAGE);
    for (uint32_t i = span.first; i < span.end; i++) {
        const roster_entry *entry = &picture->roster[slots[i]];
        panel_node *row = add_table_row(s, table, person_action(s, &entry->player.key));
        row->selected = picture_is_own(picture, slots[i]);
        add_player(s, row, &entry->player);
        add_text(s, row, entry->table == TABLE_NONE ? SAY(NOT_SEATED) : table_name(s, entry->table),
                 TONE_QUIET);
    }
}

void players_panel(const screen *s, panel *out)
{
    const game_state *game = s->picture->game;
    uint32_t count = picture_player_count(s->picture);
    out->title = FILL(PLAYERS_COUNT, count);
    if (count > PER_PAGE)
        add_field(s, out->body, SAY(FIND), DRAFT_FIND, NAME_BYTES);
    bool with_game = game->phase != GAME_IDLE && !s->drafts->text[DRAFT_FIND][0];
    if (with_game) {
        add_node(s, out->body, NODE_HEADING, game_name(s, game->table, game->number, game->final));
        add_standings(s, out->body, standings_of_viewed_game(s), SEATS_MAX, true);
    }
    add_others(s, out->body, !with_game);
}
