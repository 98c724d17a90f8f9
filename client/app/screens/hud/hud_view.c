#include "client/app/screens/hud/hud_view.h"

#include "client/app/screens/hud/hud_parts.h"
#include "client/ui/ornaments.h"

enum {
    SIDE_WIDTH = 224,
    CARD_WIDTH = 400,
    LOG_WIDTH = 340,
    LOG_HEIGHT = 170,
    PROGRESS_WIDTH = 400
};
#define PROJECTOR_SHARE 0.28f /* of the width, which its camera keeps the bowl out of */

static void badge_draw(canvas *c, rect *space, const char *text, text_style style, rgba colour)
{
    rect line = rect_cut_top(space, style.size + 14, GAP);
    line.w = min_f(line.w, label_width(c, text, style) + 26);
    canvas_fill(c, line, line.h / 2, colour);
    label_draw(c, rect_inset(line, 12, 0), text, style);
}

static void left_column_draw(canvas *c, const screen_data *data, rect *column)
{
    const hud *shown = data->hud;
    badge_draw(c, column, shown->room, STYLE_SMALL, COLOUR_GLASS);
    if (shown->table[0])
        badge_draw(c, column, shown->table,
                   (text_style){shown->projector ? 28 : 18, COLOUR_GOLD, .bold = true},
                   COLOUR_LACQUER);
    if (data->statistics.shown)
        statistics_draw(c, data, column);
    else if (data->show_controls && !data->panel && !shown->projector && !shown->card.body)
        controls_card_draw(c, data, column);
}

/* From the newest upward, as far as there is room. */
static void log_draw(canvas *c, const hud *shown, rect space)
{
    float limit = space.y + max_f(space.h - LOG_HEIGHT, 0);
    for (uint32_t i = shown->line_count; i-- > 0 && shown->lines[i].opacity > 0;) {
        const hud_line *line = &shown->lines[i];
        text_style style = coloured(STYLE_SMALL, tone_colour(line->tone));
        rect b =
            rect_cut_bottom(&space, paragraph_height(c, line->text, space.w - 20, style) + 6, 2);
        if (b.y < limit && i + 1 < shown->line_count)
            break;
        c->opacity = line->opacity;
        canvas_fill(c, (rect){b.x, b.y, min_f(b.w, label_width(c, line->text, style) + 20), b.h},
                    WIDGET_RADIUS, COLOUR_GLASS);
        paragraph_draw(c, rect_inset(b, 10, 3), line->text, style);
    }
    c->opacity = 1;
}

void hud_progress_draw(ui_state *ui, hud_progress progress, rect *space)
{
    if (!progress.shown)
        return;
    rect card = rect_centre(rect_cut_bottom(space, 62, GAP), PROGRESS_WIDTH, 62);
    frame_draw(ui->canvas, card, COLOUR_PANEL);
    rect inside = rect_inset(card, 20, 12);
    progress_draw(ui->canvas, rect_cut_bottom(&inside, 6, 6), progress.done, ui->time_s);
    label_draw(ui->canvas, inside, progress.text, aligned(STYLE_SMALL, ALIGN_CENTRE));
}

static void card_draw(panel_view *card, ui_state *ui, const screen_data *data, rect column)
{
    bool dismissable = data->hud->card.kind != PANEL_NONE && !data->hud->projector;
    column.h -= dismissable ? ROW : 0;
    rect frame = panel_view_display(card, ui, &data->hud->card, column);
    if (!dismissable)
        return;
    sentence key = escape_key(data);
    float width =
        keycap_width(ui->canvas, key.text) + label_width(ui->canvas, SAY(CLOSE), STYLE_SMALL) + 30;
    rect hint = {frame.x + frame.w - width, frame.y + frame.h + 6, width, 32};
    canvas_fill(ui->canvas, hint, WIDGET_RADIUS, COLOUR_GLASS);
    rect_cut_left(&hint, 0, 10);
    keycap_draw(ui->canvas, &hint, key.text);
    label_draw(ui->canvas, rect_inset(hint, 3, 0), SAY(CLOSE), STYLE_SMALL);
}

static void room_effects_draw(canvas *c, const screen_data *data)
{
    tags_draw(c, data);
    if (data->hud->celebration > 0)
        celebration_draw(c, data->hud->celebration);
}

ui_action hud_draw(panel_view *card, ui_state *ui, const screen_data *data, rect *space)
{
    canvas *c = ui->canvas;
    const hud *shown = data->hud;
    room_effects_draw(c, data);
    ui_action chosen = shown->timeline.shown ? timeline_draw(ui, data, space) : NO_ACTION;
    /* The projector's stays through every throw, so it must leave the dice in sight. */
    float card_width =
        shown->card.kind == PANEL_NONE ? PROJECTOR_SHARE * c->area.w - MARGIN : CARD_WIDTH;
    if (shown->card.body)
        card_draw(card, ui, data, rect_cut_right(space, card_width, GAP));
    rect middle = *space, left = rect_cut_left(&middle, SIDE_WIDTH, GAP);
    rect right = shown->card.body ? (rect){0} : rect_cut_right(&middle, SIDE_WIDTH, GAP);
    left_column_draw(c, data, &left);
    banner_draw(c, data, middle);
    keep_action(&chosen, prompts_draw(ui, data, space));
    log_draw(c, shown, (rect){left.x, left.y, LOG_WIDTH, space->y + space->h - left.y});
    if (!shown->card.body)
        scoreboard_draw(c, data, right);
    hud_progress_draw(ui, shown->progress, space);
    return chosen;
}

void hud_draw_beside_panel(canvas *c, const screen_data *data, rect space)
{
    room_effects_draw(c, data);
    rect right = rect_cut_right(&space, SIDE_WIDTH, GAP),
         left = rect_cut_left(&space, SIDE_WIDTH, GAP);
    left_column_draw(c, data, &left);
    banner_draw(c, data, space);
    scoreboard_draw(c, data, right);
}
