#include "client/ui/widgets.h"

#include <stdio.h>

enum { CONTROL_WIDTH = 250 };

ui_item ui_plate(ui_state *ui, rect b, rgba colour)
{
    ui_item item = ui_add_item(ui, b);
    if (colour != 0)
        canvas_fill(ui->canvas, b, WIDGET_RADIUS, colour);
    if (item.hovered)
        canvas_fill(ui->canvas, b, WIDGET_RADIUS, COLOUR_HOVER);
    if (item.focused && !ui->pointing)
        canvas_outline(ui->canvas, b, WIDGET_RADIUS, 2, COLOUR_GOLD);
    return item;
}

static bool button(ui_state *ui, rect b, const char *text, rgba colour)
{
    ui_item item = ui_plate(ui, b, colour);
    label_draw(ui->canvas, rect_inset(b, GAP, 0), text, aligned(STYLE_BODY, ALIGN_CENTRE));
    return item.chosen;
}

bool ui_button(ui_state *ui, rect b, const char *text)
{
    return button(ui, b, text, COLOUR_RAISED);
}

bool ui_primary_button(ui_state *ui, rect b, const char *text)
{
    return button(ui, b, text, COLOUR_RED);
}

bool ui_icon_button(ui_state *ui, rect b, shape icon)
{
    ui_item item = ui_plate(ui, b, COLOUR_RAISED);
    canvas_shape(ui->canvas, rect_centre(b, 14, 14), icon, COLOUR_TEXT);
    return item.chosen;
}

bool ui_row(ui_state *ui, rect b, bool selected)
{
    return ui_plate(ui, b, selected ? COLOUR_EDGE : 0).chosen;
}

bool ui_tabs(ui_state *ui, rect b, const char *const *names, uint32_t count, uint32_t *current)
{
    uint32_t before = *current;
    if (ui_take(ui, UI_TAB_RIGHT))
        *current = (*current + 1) % count;
    if (ui_take(ui, UI_TAB_LEFT))
        *current = (*current + count - 1) % count;
    for (uint32_t i = 0; i < count; i++)
        if (button(ui, rect_column(b, (int)i, (int)count, GAP), names[i],
                   i == *current ? COLOUR_RED : COLOUR_RAISED))
            *current = i;
    return *current != before;
}

/* Draws the label, and leaves the place of the control in *b. */
static ui_item labelled(ui_state *ui, rect *b, const char *label)
{
    ui_item item = ui_plate(ui, *b, 0);
    rect inside = rect_inset(*b, 12, 0);
    *b = rect_cut_right(&inside, CONTROL_WIDTH, GAP);
    label_draw(ui->canvas, inside, label, STYLE_BODY);
    return item;
}

static int sideways(ui_state *ui, ui_item item)
{
    if (!item.focused)
        return 0;
    return ui_take(ui, UI_RIGHT) ? 1 : ui_take(ui, UI_LEFT) ? -1 : 0;
}

bool ui_switch(ui_state *ui, ui_item item, rect b, bool *value)
{
    *value ^= item.chosen;
    rect track = rect_centre(b, SWITCH_WIDTH, 24);
    canvas_fill(ui->canvas, track, 12, *value ? COLOUR_RED : COLOUR_RAISED);
    canvas_disc(ui->canvas, track.x + (*value ? 32 : 12), track.y + 12, 9,
                *value ? COLOUR_IVORY : COLOUR_MUTED);
    return item.chosen;
}

bool ui_toggle(ui_state *ui, rect b, const char *label, bool *value)
{
    ui_item item = labelled(ui, &b, label);
    item.chosen |= sideways(ui, item) != 0;
    return ui_switch(ui, item, rect_cut_right(&b, SWITCH_WIDTH, 0), value);
}

bool ui_slider(ui_state *ui, rect b, const char *label, float *value, float min, float max,
               float step)
{
    ui_item item = labelled(ui, &b, label);
    rect number = rect_cut_right(&b, 48, 12);
    rect track = rect_centre(b, b.w, 4);
    float before = *value, wanted = before + sideways(ui, item) * step;
    if (item.held && ui->pointer_x > track.x - MARGIN)
        wanted = lerp_f(min, max, (ui->pointer_x - track.x) / track.w);
    /* Whole thousandths are what a person would have written in the file. */
    if (wanted != before)
        *value = clamp_f(roundf(roundf(wanted / step) * step * 1000) / 1000, min, max);

    canvas_fill(ui->canvas, track, 2, COLOUR_RAISED);
    track.w *= (*value - min) / (max - min);
    canvas_fill(ui->canvas, track, 2, COLOUR_GOLD);
    canvas_disc(ui->canvas, track.x + track.w, track.y + 2, 8, COLOUR_IVORY);
    char text[24];
    snprintf(text, sizeof text, "%.4g", *value);
    label_draw(ui->canvas, number, text, aligned(STYLE_NOTE, ALIGN_RIGHT));
    return *value != before;
}

bool ui_stepper(ui_state *ui, ui_item item, rect b, const char *shown, uint32_t *value,
                uint32_t count)
{
    rect back = rect_cut_left(&b, 20, 0), on = rect_cut_right(&b, 20, 0);
    int turn = sideways(ui, item);
    if (item.chosen)
        turn = ui->pointing && abs_f(ui->pointer_x - back.x) < ROW ? -1 : 1;
    *value = (*value + count + (uint32_t)turn) % count;
    canvas_shape(ui->canvas, rect_centre(back, 14, 14), SHAPE_LEFT, COLOUR_GOLD);
    canvas_shape(ui->canvas, rect_centre(on, 14, 14), SHAPE_RIGHT, COLOUR_GOLD);
    label_draw(ui->canvas, b, shown, aligned(STYLE_BODY, ALIGN_CENTRE));
    return turn != 0;
}

bool ui_choice(ui_state *ui, rect b, const char *label, const char *shown, uint32_t *value,
               uint32_t count)
{
    ui_item item = labelled(ui, &b, label);
    return ui_stepper(ui, item, b, shown, value, count);
}
