#include "client/ui/panel/boxes.h"

#include "client/ui/parts.h"
#include "client/ui/widgets.h"
#include "common/base/memory.h"
#include "common/base/text.h"

enum { REACH = 120 }; /* beyond the view, so that the focus has somewhere to step to */
#define DISABLED_OPACITY 0.4f

static void centred_text_draw(canvas *c, const panel_box *box)
{
    rect inside = box_text_place(box);
    text_style style = box_text_style(box);
    float height = paragraph_height(c, box->node->text, inside.w, style);
    paragraph_draw(c, rect_centre(inside, inside.w, height), box->node->text, style);
}

static void card_draw(canvas *c, const panel_box *box)
{
    canvas_fill(c, box->place, WIDGET_RADIUS + 2, 0xffffff0bu);
    canvas_outline(c, box->place, WIDGET_RADIUS + 2, 1,
                   box->node->selected ? COLOUR_GOLD : COLOUR_EDGE);
    rect heading = {box->place.x + CARD_INSET, box->place.y + GAP, box->place.w - 2 * CARD_INSET,
                    24};
    label_draw(c, heading, box->node->text, (text_style){16, COLOUR_GOLD, box->align, true});
}

static void row_background_draw(canvas *c, const panel_box *box)
{
    rect b = box->place;
    if (box->role == BOX_HEADING_CELL)
        canvas_fill(c, rect_cut_bottom(&b, 1, 0), 0, COLOUR_EDGE);
    else if (box->node->selected || box->role == BOX_ODD_ROW)
        canvas_fill(c, b, 6, box->node->selected ? COLOUR_EDGE : 0xffffff0au);
}

/* A box of that width, where the alignment puts it. */
static rect narrowed(const panel_box *box, float width)
{
    rect b = box->place;
    width = min_f(width, b.w);
    return (rect){b.x + (b.w - width) * (float)box->align / 2, b.y, width, b.h};
}

static void content_draw(ui_state *ui, const panel_box *box)
{
    canvas *c = ui->canvas;
    const panel_node *node = box->node;
    text_style style = box_text_style(box);
    rect b = box->place;
    switch (node->kind) {
    case NODE_CARD:
        card_draw(c, box);
        break;
    case NODE_TABLE_ROW:
        row_background_draw(c, box);
        break;
    case NODE_CODE:
        if (box->role != BOX_CELL)
            canvas_fill(c, b, WIDGET_RADIUS, COLOUR_WELL);
        centred_text_draw(c, box);
        break;
    case NODE_HEADING:
    case NODE_TEXT:
        centred_text_draw(c, box);
        break;
    case NODE_PLAYER:
        player_draw(c, narrowed(box, player_width(c, node->text, node->selected, style)),
                    node->colour, node->text, node->selected, style);
        break;
    case NODE_DICE:
        dice_draw(c, narrowed(box, b.h * DICE_ASPECT), node->faces);
        break;
    case NODE_METER:
        progress_draw(c, rect_inset(rect_cut_bottom(&b, MARGIN, 0), 0, 4), node->number,
                      ui->time_s);
        paragraph_draw(c, b, node->text, style);
        break;
    case NODE_QR:
        qr_draw(c, b, node->value);
        break;
    default:
        break;
    }
}

static ui_item plate(ui_state *ui, const panel_node *node, rect b, rgba colour)
{
    if (!node->disabled)
        return ui_plate(ui, b, colour);
    canvas_fill(ui->canvas, b, WIDGET_RADIUS, colour);
    return (ui_item){0};
}

static ui_action button_draw(ui_state *ui, const panel_box *box)
{
    const panel_node *node = box->node;
    rect b = box->place;
    bool red = node->tone == TONE_STRONG || (node->selected && box->role == BOX_TAB);
    ui_item item = plate(ui, node, b,
                         red              ? COLOUR_RED
                         : node->selected ? 0xf2c56b50u
                                          : COLOUR_RAISED);
    if (node->selected && !red)
        canvas_outline(ui->canvas, rect_inset(b, 3, 3), WIDGET_RADIUS - 2, 1, COLOUR_GOLD);
    if (node->colour)
        canvas_disc(ui->canvas, node->text[0] ? b.x + 20 : b.x + b.w / 2, b.y + b.h / 2, 10,
                    node->colour);
    centred_text_draw(ui->canvas, box);
    return item.chosen ? node->action : NO_ACTION;
}

static ui_action with_number(ui_action action, double number)
{
    action.number = number;
    return action;
}

static ui_action toggle_draw(ui_state *ui, const panel_box *box)
{
    bool on = box->node->selected;
    rect inside = rect_inset(box->place, 4, 0);
    ui_item item = plate(ui, box->node, box->place, 0);
    centred_text_draw(ui->canvas, box);
    return ui_switch(ui, item, rect_cut_left(&inside, SWITCH_WIDTH, 0), &on)
               ? with_number(box->node->action, on)
               : NO_ACTION;
}

/* Draws the label and the error, and returns the place between them. */
static rect label_and_error_draw(canvas *c, const panel_box *box)
{
    rect b = box->place;
    if (box->node->text[0])
        label_draw(c, rect_cut_top(&b, LABEL_HEIGHT - 3, 3), box->node->text, STYLE_HEADING);
    paragraph_draw(c, rect_cut_bottom(&b, box_error_height(c, box), 0), box->node->error,
                   coloured(STYLE_NOTE, COLOUR_ALERT));
    return b;
}

static ui_action choice_draw(ui_state *ui, const panel_box *box)
{
    const panel_node *node = box->node;
    uint32_t current = (uint32_t)max_f(node->number, 0), count = 0;
    const char *shown = "";
    for (const panel_node *option = node->first; option; option = option->next)
        shown = count++ == current ? option->text : shown;
    rect b = label_and_error_draw(ui->canvas, box);
    ui_item item = plate(ui, node, b, COLOUR_WELL);
    return count > 0 && ui_stepper(ui, item, rect_inset(b, GAP, 0), shown, &current, count)
               ? with_number(node->action, current)
               : NO_ACTION;
}

static void load_field(text_field *field, const panel_node *node)
{
    field->limit = node->bytes_max > 0 ? MIN(node->bytes_max, FIELD_BYTES) : FIELD_BYTES;
    field->secret = node->input == FIELD_SECRET;
    field->composition[0] = '\0';
    text_field_set(field, node->value);
}

static ui_action with_text(ui_action action, const char *text)
{
    action.text = text;
    text_to_number(text, &action.number);
    return action;
}

static ui_action field_draw(ui_state *ui, const panel_box *box, field_editor *editor)
{
    const panel_node *node = box->node;
    rect b = label_and_error_draw(ui->canvas, box);
    int id = ui->next_id;
    text_field field = editor->field;
    /* A value that changed by other means than this typing replaces it. */
    if (id != editor->id ||
        (strcmp(node->value, editor->last_value) != 0 && strcmp(node->value, field.text) != 0))
        load_field(&field, node);
    if (node->disabled) {
        plate(ui, node, b, COLOUR_WELL);
        label_draw(ui->canvas, rect_inset(b, 12, 0), field.secret ? "" : field.text, STYLE_BODY);
        return NO_ACTION;
    }
    char before[FIELD_BYTES];
    text_copy(before, sizeof before, field.text);
    bool entered = ui_field(ui, b, &field, node->hint);
    if (ui->focus != id) {
        editor->id = editor->id == id ? UI_NO_ID : editor->id;
        return NO_ACTION;
    }
    editor->id = entered ? UI_NO_ID : id;
    editor->field = field;
    text_copy(editor->last_value, sizeof editor->last_value, node->value);
    if (entered)
        return with_text(node->submit, editor->field.text);
    return strcmp(before, field.text) != 0 ? with_text(node->action, editor->field.text)
                                           : NO_ACTION;
}

static ui_action control_draw(ui_state *ui, const panel_box *box, field_editor *editor)
{
    switch (box->node->kind) {
    case NODE_BUTTON:
        return button_draw(ui, box);
    case NODE_TOGGLE:
        return toggle_draw(ui, box);
    case NODE_CHOICE:
        return choice_draw(ui, box);
    case NODE_FIELD:
        return field_draw(ui, box, editor);
    default:
        return plate(ui, box->node, box->place, 0).chosen ? box->node->action : NO_ACTION;
    }
}

/* A row that can be pressed comes after its cells, so that a control in one gets the press. */
static bool is_control(const panel_node *node, bool rows)
{
    return rows ? node->kind == NODE_TABLE_ROW && node->action.kind != DO_NOTHING
                : node->kind >= NODE_BUTTON;
}

ui_action boxes_draw(ui_state *ui, const panel_layout *layout, rect at, field_editor *editor,
                     const panel_node *preferred)
{
    canvas *c = ui->canvas;
    ui_action chosen = NO_ACTION;
    float opacity = c->opacity;
    for (int rows = 0; rows <= !layout->display_only; rows++) {
        for (size_t i = 0; i < layout->count; i++) {
            panel_box box = layout->boxes[i];
            box.place.x += at.x;
            box.place.y += at.y;
            if (!rect_overlaps(rect_inset(box.place, 0, -REACH), c->clip))
                continue;
            c->opacity = opacity * (box.node->disabled ? DISABLED_OPACITY : 1);
            if (!rows)
                content_draw(ui, &box);
            if (!is_control(box.node, rows))
                continue;
            ui_identify_next(ui, box.node->action.kind != DO_NOTHING ? box.node->action
                                                                     : box.node->submit);
            if (box.node == preferred && rect_overlaps(box.place, c->clip))
                ui_prefer_next(ui);
            keep_action(&chosen, control_draw(ui, &box, editor));
            if (!box.node->disabled &&
                (box.node->kind == NODE_TOGGLE || box.node->kind == NODE_CHOICE ||
                 box.node->tone == TONE_ALERT))
                ui_avoid_last(ui);
        }
    }
    c->opacity = opacity;
    return chosen;
}
