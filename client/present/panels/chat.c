/* A line to type, over what has been said. The newest is nearest to it. */
#include "client/present/hud/parts.h"

void chat_panel(const screen *s, panel *out)
{
    out->title = SAY(CONTROL_CHAT);
    out->place = PLACE_SIDE;
    if (s->status) {
        panel_node *row = add_node(s, out->body, NODE_ROW, "");
        panel_node *field = add_field(s, row, "", DRAFT_CHAT, CHAT_BYTES);
        field->hint = SAY(CHAT_HINT);
        field->submit = ACT(CHAT, 0);
        field->weight = 4;
        add_button(s, row, SAY(SEND), ACT(CHAT, 0))->tone = TONE_STRONG;
    }
    for (uint32_t i = s->history->line_count; i-- > 0;) {
        hud_line line = hud_line_of(s, &s->history->lines[i]);
        add_text(s, out->body, line.text, line.tone);
    }
}
