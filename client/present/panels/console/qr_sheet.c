/* A QR code for each table, to print and cut out. */
#include "client/present/panels/console/frame.h"

#include <stdio.h>

void qr_sheet_panel(const screen *s, panel *out)
{
    begin_console(s, out);
    out->title = room_name(s);
    if (!s->links.link[0]) {
        add_text(s, out->body, SAY(NO_PAGE), TONE_PLAIN);
        return;
    }
    add_text(s, out->body, SAY(QR_SHEET_HOW), TONE_QUIET)->screen_only = true;
    if (s->abilities & SHELL_CAN_PRINT)
        add_button(s, out->body, SAY(PRINT), ACT(PRINT, 0))->tone = TONE_STRONG;
    panel_node *grid = add_node(s, out->body, NODE_GRID, "");
    for (uint32_t table = 0; picture_has_bowl(s->picture, table); table++) {
        char link[LINK_ADDRESS_BYTES + 16];
        snprintf(link, sizeof link, "%s&table=%u", s->links.link, table + 1);
        panel_node *card = add_node(s, grid, NODE_CARD, table_name(s, table));
        add_qr(s, card, beside(s, table_name(s, table), SAY(SCAN_TO_SIT)), link);
        add_text(s, card, SAY(SCAN_TO_SIT), TONE_PLAIN);
    }
}
