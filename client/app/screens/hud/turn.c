/* The middle of the screen during play: whose turn it is, and what they threw. */
#include "client/app/screens/hud/hud_parts.h"

enum { BANNER_WIDTH = 400, HURRY_S = 5 };
enum { RESULT_WIDTH = 680, RESULT_HEIGHT = 94, WARNING_HEIGHT = 22 };

static void turn_draw(canvas *c, const screen_data *data, rect space)
{
    const hud_turn *turn = &data->hud->turn;
    float height = turn->timed ? 70 : turn->footnote[0] ? 64 : 44;
    rect card =
        rect_centre(rect_cut_top(&space, height, GAP), min_f(BANNER_WIDTH, space.w), height);
    frame_draw(c, card, turn->own ? 0xa82a24e8u : COLOUR_GLASS);
    rect inside = rect_inset(card, 18, 8);
    label_draw(c, rect_cut_top(&inside, 28, 0), turn->headline,
               (text_style){20, COLOUR_TEXT, ALIGN_CENTRE, turn->own});
    rect line = rect_cut_top(&inside, 18, 4);
    text_style note = {13, turn->own ? COLOUR_TEXT : COLOUR_MUTED};
    if (turn->timed) {
        line.w -= GAP + label_draw(c, line, FILL(SECONDS, (unsigned)ceilf(turn->left_s)),
                                   aligned(note, ALIGN_RIGHT));
        meter_draw(c, inside, turn->left_s / turn->total_s,
                   turn->left_s < HURRY_S ? COLOUR_ALERT : COLOUR_GOLD);
    }
    label_draw(c, line, turn->footnote, aligned(note, turn->timed ? ALIGN_LEFT : ALIGN_CENTRE));
}

static void fitted_label_draw(canvas *c, rect line, const char *text, text_style style, float least)
{
    while (style.size > least && label_width(c, text, style) > line.w)
        style.size -= 2;
    label_draw(c, line, text, style);
}

static void score_draw(canvas *c, const screen_data *data, rect place)
{
    const hud_throw *result = &data->hud->result;
    if (result->reward[0])
        fitted_label_draw(
            c, rect_cut_bottom(&place, 24, 0), result->reward,
            (text_style){15, result->champion ? COLOUR_IVORY : COLOUR_JADE, ALIGN_CENTRE}, 11);
    bool both = result->traditional[0] && data->has_chinese_font;
    sentence words = phrase_fill(data->spoken, both ? TEXT_BESIDE : TEXT_ALONE, result->rank,
                                 result->traditional);
    fitted_label_draw(
        c, place, words.text,
        (text_style){36, result->reward[0] || result->champion ? COLOUR_GOLD : COLOUR_MUTED,
                     ALIGN_CENTRE, true},
        16);
}

static void result_draw(canvas *c, const screen_data *data, rect space)
{
    const hud_throw *result = &data->hud->result;
    float height = RESULT_HEIGHT + (result->warning[0] ? WARNING_HEIGHT : 0);
    float width = clamp_f(space.w, BANNER_WIDTH, result->scored ? RESULT_WIDTH : BANNER_WIDTH);
    rect card = rect_centre(rect_cut_top(&space, height, 0), width, height);
    c->opacity = result->opacity;
    if (result->champion)
        canvas_shape(c, rect_inset(card, -180, -60), SHAPE_GLOW, COLOUR_GOLD);
    frame_draw(c, card, result->champion ? COLOUR_LACQUER : COLOUR_PANEL);
    if (result->champion)
        canvas_outline(c, rect_inset(card, 4, 4), PANEL_RADIUS - 3, 1.5f, COLOUR_GOLD);
    rect right = rect_inset(card, 18, 9);
    if (result->warning[0])
        label_draw(c, rect_cut_bottom(&right, WARNING_HEIGHT, 0), result->warning,
                   (text_style){13, COLOUR_ALERT, ALIGN_CENTRE});
    rect left = result->scored ? rect_cut_left(&right, 0.45f * right.w, MARGIN) : right;
    label_draw(c, rect_cut_top(&left, 24, 2), result->name, aligned(STYLE_BODY, ALIGN_CENTRE));
    if (result->scored) {
        dice_draw(c, left, result->faces);
        score_draw(c, data, right);
    } else {
        fitted_label_draw(c, left, result->rank, (text_style){20, COLOUR_ALERT, ALIGN_CENTRE}, 14);
    }
    c->opacity = 1;
}

/* They share the top edge, where neither hides a die. */
void banner_draw(canvas *c, const screen_data *data, rect space)
{
    if (data->hud->result.shown)
        result_draw(c, data, space);
    else if (data->hud->turn.shown)
        turn_draw(c, data, space);
}
