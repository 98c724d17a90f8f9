/* Every table, to sit at or to watch. */
#include "client/present/table_card.h"

enum { PER_PAGE = 30 };

void tables_panel(const screen *s, panel *out)
{
    const room_picture *picture = s->picture;
    out->title = SAY(TABLES);
    out->place = PLACE_WIDE;
    page_span span = add_pages(s, out->body, table_layout_placed(picture->layout), PER_PAGE);
    panel_node *grid = add_node(s, out->body, NODE_GRID, "");
    for (uint32_t table = span.first; table < span.end; table++) {
        panel_node *row = add_node(s, add_table_card(s, grid, table), NODE_ROW, "");
        bool own = table == picture->own_table;
        if (screen_has(s, NEEDS_AVATAR) && !own && !picture->summaries[table].final) {
            panel_node *sit = add_button(s, row, SAY(SIT_HERE), ACT(SEAT, table));
            sit->hint = beside(s, sit->text, table_name(s, table));
            sit->tone = picture->own_table == TABLE_NONE ? TONE_STRONG : TONE_PLAIN;
        }
        panel_node *watch =
            add_button(s, row, own ? SAY(BACK_TO_OWN_TABLE) : SAY(WATCH), ACT(WATCH, table));
        watch->hint = beside(s, watch->text, table_name(s, table));
    }
    if (span.end == 0)
        add_text(s, out->body, SAY(REFUSAL_NO_BOWL), TONE_PLAIN);
}
