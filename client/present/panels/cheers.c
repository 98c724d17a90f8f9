/* A few things to call out to the table. */
#include "client/present/nodes.h"

_Static_assert(TEXT_CHEER_FIREWORKS - TEXT_CHEER_APPLAUSE == CHEER_COUNT - 1, "a phrase each");

void cheers_panel(const screen *s, panel *out)
{
    out->title = SAY(CHEERS);
    out->place = PLACE_SIDE;
    panel_node *grid = add_node(s, out->body, NODE_GRID, "");
    for (int cheer = 0; cheer < CHEER_COUNT; cheer++)
        add_button(s, grid, say(s, TEXT_CHEER_APPLAUSE + cheer), ACT(CHEER, cheer));
}
