/* A figure and a colour, for the viewer or one of their guests. */
#include "client/present/nodes.h"

_Static_assert(TEXT_FIGURE_LANTERN - TEXT_FIGURE_RABBIT == FIGURE_COUNT - 1, "a name each");
_Static_assert(TEXT_COLOUR_BROWN - TEXT_COLOUR_RED == COLOURS - 1, "a name each");

void look_panel(const screen *s, panel *out)
{
    player_look look = s->picture->roster[picture_own_slot(s->picture, s->at.pick)].look;
    out->title = SAY(MY_LOOK);
    out->place = PLACE_SIDE;
    add_own_choice(s, out->body);
    panel_node *grid = add_node(s, out->body, NODE_GRID, "");
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        add_button(s, grid, say(s, TEXT_FIGURE_RABBIT + figure), ACT(FIGURE, figure))->selected =
            figure == look.figure;
    add_node(s, out->body, NODE_HEADING, SAY(COLOUR));
    grid = add_node(s, out->body, NODE_GRID, "");
    for (int colour = 1; colour <= COLOURS; colour++) {
        panel_node *button =
            add_button(s, grid, say(s, TEXT_COLOUR_RED + colour - 1), ACT(COLOUR, colour));
        button->colour = look_colour_rgb((uint8_t)colour) << 8 | 0xff;
        button->selected = colour == look.colour;
    }
}
