#include "client/ui/panel/panel_view.h"

#include "client/ui/dialog.h"
#include "client/ui/parts.h"

enum {
    CENTRE_WIDTH = 680,
    WIDE_WIDTH = 1040,
    SIDE_WIDTH = 360,
    SIDE_HEIGHT_MAX = 440,
    PART_GAP = 12,
    QR_SIZE = 330
};
enum { DISPLAY_INSET = 16, DISPLAY_HEADING = 34, DISPLAY_QR_MIN = 170 };

void panel_view_free(panel_view *view)
{
    panel_layout_free(&view->head);
    panel_layout_free(&view->body);
}

static const panel_node *find_main_button(const panel_node *node)
{
    const panel_node *found =
        node->kind == NODE_BUTTON && node->tone == TONE_STRONG && !node->disabled ? node : NULL;
    for (const panel_node *child = node->first; child && !found; child = child->next)
        found = find_main_button(child);
    return found;
}

/* Follows the tab that is selected, and returns the one that Ctrl+Tab or a shoulder asks for. */
static ui_action turn_tabs(panel_view *view, ui_state *ui, const panel_node *tabs)
{
    const panel_node *before = tabs->last;
    for (const panel_node *tab = tabs->first; tab; before = tab, tab = tab->next) {
        if (!tab->selected)
            continue;
        if (ui_action_id(tab->action) != ui_action_id(view->tab))
            view->scroll.offset = 0;
        view->tab = tab->action;
        if (ui_take(ui, UI_TAB_LEFT))
            return before->action;
        if (ui_take(ui, UI_TAB_RIGHT))
            return (tab->next ? tab->next : tabs->first)->action;
    }
    return NO_ACTION;
}

static rect place_frame(const canvas *c, panel_place place, float width_more, float height)
{
    if (place == PLACE_CENTRE)
        return dialog_place(c, CENTRE_WIDTH + width_more, height);
    if (place == PLACE_WIDE)
        return dialog_place(c, WIDE_WIDTH, height);
    rect frame = dialog_place(c, SIDE_WIDTH, min_f(height, SIDE_HEIGHT_MAX));
    return (rect){MARGIN, c->area.h - MARGIN - frame.h, frame.w, frame.h};
}

/* Tabs, a QR code or the chat's field stay in sight while the rest scrolls. */
static const panel_node *find_head(const panel *shown)
{
    const panel_node *first = shown->body->first;
    bool stays = first && (first->kind == NODE_TABS || first->kind == NODE_QR ||
                           (first->kind == NODE_ROW && shown->kind == PANEL_CHAT));
    return stays ? first : NULL;
}

static ui_action body_draw(panel_view *view, ui_state *ui, const panel *shown, rect space,
                           float height)
{
    /* The bar stands in the padding, so that it changes no line's width. */
    space.w += UI_BAR_WIDTH;
    rect content = ui_scroll_begin(ui, &view->scroll, space, height - 0.01f);
    const panel_node *preferred =
        ui->fresh && ui->focus == UI_NO_ID ? find_main_button(shown->body) : NULL;
    ui_action chosen = boxes_draw(ui, &view->body, content, &view->editor, preferred);
    ui_scroll_end(ui, &view->scroll);
    return chosen;
}

ui_action panel_view_draw(panel_view *view, ui_state *ui, const panel *shown, const char *back)
{
    canvas *c = ui->canvas;
    const panel_node *head = find_head(shown), *rest = head ? head->next : shown->body->first;
    if (ui->fresh) {
        view->scroll.offset = 0;
        view->editor.id = UI_NO_ID;
    }
    ui_action chosen = head && head->kind == NODE_TABS ? turn_tabs(view, ui, head) : NO_ACTION;

    float aside = head && head->kind == NODE_QR ? QR_SIZE + PADDING : 0;
    float width = place_frame(c, shown->place, aside * 0.4f, 0).w - 2 * PADDING - aside;
    view->head.qr_size = QR_SIZE;
    float head_height =
        panel_layout_fill(&view->head, c, shown->body->first, rest, aside > 0 ? QR_SIZE : width);
    float above = head && aside == 0 ? head_height + PART_GAP : 0;
    float body_height = panel_layout_fill(&view->body, c, rest, NULL, width);
    /* Tabs would jump about if each had a height of its own. */
    float height =
        head && head->kind == NODE_TABS ? c->area.h : max_f(above + body_height, head_height);
    rect frame = place_frame(c, shown->place, aside * 0.4f, height);
    rect space = dialog_draw(c, frame, shown->title);

    const panel_node *field = head && head->kind == NODE_ROW ? head->first : NULL;
    keep_action(&chosen, boxes_draw(ui, &view->head, space, &view->editor, field));
    rect_cut_left(&space, aside, 0);
    rect_cut_top(&space, above, 0);
    keep_action(&chosen, body_draw(view, ui, shown, space, body_height));
    return dialog_back_button(ui, frame, back) ? (ui_action){DO_BACK} : chosen;
}

rect panel_view_display(panel_view *view, ui_state *ui, const panel *shown, rect space)
{
    canvas *c = ui->canvas;
    panel_layout *layout = &view->body;
    rect inside = rect_inset(space, DISPLAY_INSET, DISPLAY_INSET - 4);
    rect heading = rect_cut_top(&inside, DISPLAY_HEADING - 4, 4);
    *layout = (panel_layout){true, ALIGN_CENTRE, inside.w, layout->boxes, 0, layout->capacity};
    float height = panel_layout_fill(layout, c, shown->body->first, NULL, inside.w);
    if (height > inside.h) {
        layout->qr_size = max_f(inside.w - (height - inside.h), DISPLAY_QR_MIN);
        height = panel_layout_fill(layout, c, shown->body->first, NULL, inside.w);
    }
    space.h -= max_f(inside.h - height, 0);
    frame_draw(c, space, COLOUR_PANEL);
    label_draw(c, heading, shown->title, (text_style){20, COLOUR_GOLD, ALIGN_CENTRE, true});
    rect outer_clip = c->clip;
    c->clip = rect_intersect(inside, outer_clip);
    boxes_draw(ui, layout, inside, NULL, NULL);
    c->clip = outer_clip;
    return space;
}
