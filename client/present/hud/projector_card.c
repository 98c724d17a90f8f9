/* Beside the projector's picture: how to join, and the champions so far or the final's places. */
#include "client/present/hud/parts.h"
#include "client/present/standings.h"

enum { ROWS_PER_PAGE = 6, FINAL_ROWS_MAX = 10, PAGE_TICKS = 8 * TICK_HZ };

/* Nobody can scroll a projector, so the pages turn by themselves. */
static void add_champions(const screen *s, panel_node *body)
{
    const room_picture *picture = s->picture;
    uint8_t tables[TABLES_MAX];
    uint32_t count = 0;
    for (uint32_t table = 0; table < picture->layout->count; table++)
        if (picture->summaries[table].champion[0])
            tables[count++] = (uint8_t)table;
    add_node(s, body, NODE_HEADING, SAY(CHAMPIONS_SO_FAR));
    if (count == 0) {
        add_text(s, body, SAY(NO_CHAMPION), TONE_QUIET);
        return;
    }
    uint32_t pages = (count + ROWS_PER_PAGE - 1) / ROWS_PER_PAGE;
    uint32_t first = picture->poses->tick / PAGE_TICKS % pages * ROWS_PER_PAGE;
    panel_node *list = add_node(s, body, NODE_TABLE, "");
    for (uint32_t i = first; i < count && i < first + ROWS_PER_PAGE; i++) {
        const table_summary *summary = &picture->summaries[tables[i]];
        panel_node *row = add_table_row(s, list, ACT(NOTHING, 0));
        row->selected = tables[i] == picture->viewed_table;
        add_text(s, row, table_name(s, tables[i]), TONE_QUIET);
        add_text(s, row, summary->champion, TONE_STRONG);
        add_dice(s, row, summary->champion_faces);
    }
}

void hud_add_projector_card(const screen *s, panel *card)
{
    panel_node *body = add_node(s, NULL, NODE_COLUMN, "");
    *card = (panel){PANEL_NONE, PLACE_SIDE, room_name(s), body};
    if (s->picture->game->final) {
        card->title = SAY(FINAL);
        add_standings(s, body, standings_of_viewed_game(s), FINAL_ROWS_MAX, false);
        return;
    }
    if (s->links.link[0]) {
        add_node(s, body, NODE_HEADING, SAY(SCAN_TO_JOIN));
        add_qr(s, body, SAY(SCAN_TO_JOIN), s->links.link);
    }
    add_champions(s, body);
}
