/* Everyone in the room, and those who are banned. */
#include "client/present/panels/console/frame.h"

enum { PER_PAGE = 40 };

static bool is_listed(const screen *s, const member_info *member)
{
    return passes_table_filter(s, member->table) && drafts_find(s->drafts, member->player.name);
}

void people_panel(const screen *s, panel *out)
{
    begin_console(s, out);
    panel_node *filters = add_node(s, out->body, NODE_ROW, "");
    add_field(s, filters, SAY(FIND), DRAFT_FIND, NAME_BYTES);
    add_table_filter(s, filters);
    add_text(s, out->body, SAY(PEOPLE_HOW), TONE_QUIET);

    uint32_t count = 0, *shown = arena_zeroed(s->memory, s->member_count, sizeof *shown);
    for (uint32_t i = 0; i < s->member_count; i++)
        if (is_listed(s, &s->members[i]))
            shown[count++] = i;
    panel_node *table = add_table(
        s, out->body, (const char *[]){SAY(HEAD_NAME), SAY(HEAD_TABLE), SAY(HEAD_STATE), NULL});
    page_span span = add_pages(s, out->body, count, PER_PAGE);
    for (uint32_t i = span.first; i < span.end; i++) {
        const member_info *member = &s->members[shown[i]];
        panel_node *row = add_table_row(s, table, ACT(SELECT, person_id(&member->player.key)));
        add_player(s, row, &member->player);
        add_text(s, row, member->table == TABLE_NONE ? "" : table_name(s, member->table),
                 TONE_PLAIN);
        add_text(s, row, member_state(s, member), TONE_QUIET);
    }
}
