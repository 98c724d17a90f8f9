/* Down the right of the screen: the prizes left, the champion, and each seat's winnings. */
#include "client/app/screens/hud/hud_parts.h"

#include "common/base/memory.h"

enum { LINE = 22, HEADING = 26, INSET_X = 14, INSET_Y = 8, DICE_HEIGHT = 26 };
enum { THROW_HEIGHT = LINE + DICE_HEIGHT + 4 };

/* Cuts a card from the top of *space, and returns what lies under its heading. */
static rect card_begin(canvas *c, rect *space, const char *heading, float height)
{
    rect card = rect_cut_top(space, HEADING + height + 2 * INSET_Y, GAP);
    frame_draw(c, card, COLOUR_GLASS);
    rect inside = rect_inset(card, INSET_X, INSET_Y);
    label_draw(c, rect_cut_top(&inside, HEADING - 2, 0), heading, STYLE_HEADING);
    return inside;
}

static void count_draw(canvas *c, rect *line, unsigned count)
{
    char text[16];
    snprintf(text, sizeof text, "%u", count);
    line->w -= 6 + label_draw(c, *line, text,
                              (text_style){14, count ? COLOUR_TEXT : COLOUR_FAINT, ALIGN_RIGHT});
}

static void prizes_draw(canvas *c, const hud_scoreboard *board, rect *space)
{
    rect inside = card_begin(c, space, board->prizes_heading, board->prize_count * LINE);
    for (uint32_t i = 0; i < board->prize_count; i++) {
        const hud_prize *prize = &board->prizes[i];
        rect line = rect_cut_top(&inside, LINE, 0);
        /* As with real mooncakes, a higher rank wins a larger one. */
        float size = 19 - 2.0f * i;
        canvas_shape(c, rect_centre(rect_cut_left(&line, 19, GAP), size, size), SHAPE_MOONCAKE,
                     prize->left ? 0xe2a54cffu : COLOUR_FAINT);
        count_draw(c, &line, prize->left);
        label_draw(c, line, prize->name,
                   coloured(STYLE_SMALL, prize->left ? COLOUR_TEXT : COLOUR_FAINT));
    }
}

static void throw_card(canvas *c, rect *space, const hud_throw *thrown)
{
    rect inside = card_begin(c, space, thrown->heading, THROW_HEIGHT);
    player_draw(c, rect_cut_top(&inside, LINE, 3), thrown->colour, thrown->name, false,
                STYLE_SMALL);
    dice_draw(c, rect_cut_top(&inside, DICE_HEIGHT, 0), thrown->faces);
}

static void seat_draw(canvas *c, rect line, const hud_seat *seat, bool game_on)
{
    if (seat->turn)
        canvas_fill(c, rect_inset(line, -6, 0), 6, COLOUR_EDGE);
    if (game_on || seat->prizes > 0)
        count_draw(c, &line, seat->prizes);
    rgba colour = seat->away ? COLOUR_FAINT : seat->own ? COLOUR_GOLD : COLOUR_TEXT;
    player_draw(c, line, seat->colour, seat->name, seat->champion, coloured(STYLE_SMALL, colour));
}

/* When they do not all fit, the list runs on from whoever is throwing. */
static void seats_draw(canvas *c, const screen_data *data, rect *space)
{
    const hud_scoreboard *board = &data->hud->scoreboard;
    int fitting = (int)((space->h - HEADING - 2 * INSET_Y) / LINE), count = (int)board->seat_count;
    int shown = count <= fitting ? count : fitting - 1, first = 0;
    if (shown <= 0)
        return;
    for (int i = 0; i < count && shown < count; i++)
        first = board->seats[i].turn ? i : first;
    rect inside = card_begin(c, space, board->seats_heading, MIN(count, fitting) * LINE);
    for (int i = 0, at = first; i < shown; i++, at = at + 1 < count ? at + 1 : 0)
        seat_draw(c, rect_cut_top(&inside, LINE, 0), &board->seats[at], board->game_on);
    if (shown < count)
        label_draw(c, rect_cut_top(&inside, LINE, 0), FILL(MORE, count - shown), STYLE_NOTE);
}

void scoreboard_draw(canvas *c, const screen_data *data, rect space)
{
    const hud_scoreboard *board = &data->hud->scoreboard;
    if (board->prize_count > 0)
        prizes_draw(c, board, &space);
    if (board->champion.shown)
        throw_card(c, &space, &board->champion);
    else if (board->game_on)
        label_draw(c, card_begin(c, &space, board->champion_heading, LINE), board->no_champion,
                   STYLE_NOTE);
    rect corner = rect_cut_bottom(&space, HEADING + THROW_HEIGHT + 2 * INSET_Y, GAP);
    if (board->last.shown)
        throw_card(c, &corner, &board->last);
    seats_draw(c, data, &space);
}
