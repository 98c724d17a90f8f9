#include "client/ui/ui.h"

#include "client/ui/keyboard.h"

enum { FIRST_SCROLLED_ID = 1000, BAR_WIDTH = 14, SCROLL_STEP = 60 };
enum { OFF_LINE_COST = 1000, LEAVING_LIST_COST = 10000 }; /* as so many points further away */

void ui_reset(ui_state *ui)
{
    ui->focus = ui->held = UI_NO_ID;
    ui->fresh = true;
    ui->stop_count = 0;
    ui->event.kind = UI_NOTHING;
    ui->keyboard.open = false;
}

void ui_begin(ui_state *ui, ui_event event)
{
    bool pointed = event.kind == UI_PRESS || event.kind == UI_RELEASE || event.kind == UI_WHEEL;
    if (event.kind != UI_NOTHING)
        ui->pointing = pointed;
    ui->event = ui->keyboard.open ? keyboard_translate(&ui->keyboard, event) : event;
    ui->next_id = ui->stop_count = 0;
    ui->typing = false;
}

bool ui_take(ui_state *ui, ui_event_kind kind)
{
    if (ui->event.kind != kind)
        return false;
    ui->event.kind = UI_NOTHING;
    return true;
}

static bool pointed_at(const ui_state *ui, rect place)
{
    return rect_contains(rect_intersect(place, ui->canvas->clip), ui->pointer_x, ui->pointer_y);
}

ui_item ui_add_item(ui_state *ui, rect place)
{
    int id = ui->next_id++;
    if (ui->stop_count < UI_ITEMS_MAX)
        ui->stops[ui->stop_count++] =
            (ui_stop){id, place, ui->scrolling, rect_overlaps(place, ui->canvas->clip)};
    bool under_pointer = pointed_at(ui, place);
    if (under_pointer && ui_take(ui, UI_PRESS))
        ui->focus = ui->held = id;
    ui_item item = {ui->focus == id, under_pointer && ui->pointing, ui->held == id};
    item.chosen = (item.held && under_pointer && ui->event.kind == UI_RELEASE) ||
                  (item.focused && ui_take(ui, UI_ACCEPT));
    return item;
}

void ui_prefer_next(ui_state *ui)
{
    if (ui->fresh)
        ui->focus = ui->next_id;
}

static int focused_stop(const ui_state *ui)
{
    for (int i = 0; i < ui->stop_count; i++)
        if (ui->stops[i].id == ui->focus)
            return i;
    return -1;
}

/* How far it is to `to` in a direction, or a negative number if it does not lie that way. */
static float distance_toward(rect from, rect to, ui_event_kind direction)
{
    float right = to.x - (from.x + from.w), left = from.x - (to.x + to.w);
    float below = to.y - (from.y + from.h), above = from.y - (to.y + to.h);
    float aside = max_f(max_f(left, right), 0), apart = max_f(max_f(above, below), 0);
    bool vertical = direction == UI_UP || direction == UI_DOWN;
    float along = direction == UI_UP     ? above
                  : direction == UI_DOWN ? below
                  : direction == UI_LEFT ? left
                                         : right;
    if (along < -1)
        return -1;
    float off_line = vertical ? aside : apart;
    return along + 1 + (off_line > 0 ? OFF_LINE_COST + off_line : 0) + abs_f(to.x - from.x) / 100;
}

static int stop_toward(const ui_state *ui, int from, ui_event_kind direction)
{
    int best = from;
    float nearest = INFINITY;
    for (int i = 0; i < ui->stop_count; i++) {
        const ui_stop *start = &ui->stops[from], *stop = &ui->stops[i];
        bool same_list = start->scrolled && stop->scrolled;
        float distance = distance_toward(start->place, stop->place, direction);
        if (i == from || distance < 0 || !(stop->visible || same_list))
            continue;
        /* Rows that are scrolled out of sight come before whatever is drawn over them. */
        distance += start->scrolled && !same_list ? LEAVING_LIST_COST : 0;
        if (distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

static void move_focus(ui_state *ui)
{
    ui_event_kind kind = ui->event.kind;
    bool moving = kind >= UI_UP && kind <= UI_PREVIOUS;
    int at = focused_stop(ui), count = ui->stop_count;
    if (count == 0 || !(moving || (ui->fresh && at < 0)))
        return;
    if (at < 0)
        at = 0;
    else if (kind == UI_NEXT || kind == UI_PREVIOUS)
        at = (at + (kind == UI_NEXT ? 1 : count - 1)) % count;
    else
        at = stop_toward(ui, at, kind);
    ui->focus = ui->stops[at].id;
    ui->reveal = true;
}

void ui_end(ui_state *ui)
{
    move_focus(ui);
    ui->fresh = ui->fresh && ui->stop_count == 0;
    if (ui->event.kind == UI_RELEASE)
        ui->held = UI_NO_ID;
    ui->keyboard.open = ui->keyboard.open && ui->typing;
    if (ui->keyboard.open)
        keyboard_draw(&ui->keyboard, ui->canvas, ui->caret);
}

static void scroll_by_bar(ui_state *ui, ui_scroll *scroll, rect track, float height)
{
    if (pointed_at(ui, track) && ui_take(ui, UI_PRESS))
        ui->held = scroll->bar_id;
    float range = height - track.h, thumb = max_f(track.h * track.h / height, 32);
    if (ui->held == scroll->bar_id)
        scroll->offset = range * (ui->pointer_y - track.y - thumb / 2) / (track.h - thumb);
    scroll->offset = clamp_f(scroll->offset, 0, range);
    rect bar = {track.x + track.w - 5, track.y, 5, track.h};
    canvas_fill(ui->canvas, bar, 2, COLOUR_RAISED);
    bar.y += (track.h - thumb) * scroll->offset / range;
    bar.h = thumb;
    canvas_fill(ui->canvas, bar, 2, COLOUR_FAINT);
}

rect ui_scroll_begin(ui_state *ui, ui_scroll *scroll, rect view, float height)
{
    if (pointed_at(ui, view) && ui_take(ui, UI_WHEEL))
        scroll->offset -= ui->event.notches * SCROLL_STEP;
    if (ui_take(ui, UI_PAGE_DOWN))
        scroll->offset += view.h * 0.9f;
    if (ui_take(ui, UI_PAGE_UP))
        scroll->offset -= view.h * 0.9f;
    scroll->bar_id = ui->next_id++;
    if (height > view.h)
        scroll_by_bar(ui, scroll, rect_cut_right(&view, BAR_WIDTH, 0), height);
    else
        scroll->offset = 0;

    scroll->view = view;
    scroll->content = (rect){view.x, view.y - scroll->offset, view.w, height};
    scroll->outer_clip = ui->canvas->clip;
    scroll->outer_id = ui->next_id;
    scroll->first_stop = ui->stop_count;
    ui->canvas->clip = rect_intersect(view, scroll->outer_clip);
    ui->next_id = FIRST_SCROLLED_ID;
    ui->scrolling = true;
    return scroll->content;
}

bool ui_scroll_row(ui_state *ui, const ui_scroll *scroll, uint32_t index, float height, rect *row)
{
    *row = (rect){scroll->content.x, scroll->content.y + index * height, scroll->content.w, height};
    ui->next_id = FIRST_SCROLLED_ID + (int)index;
    /* The focus needs somewhere to step to, just out of sight. */
    return rect_overlaps(*row, rect_inset(scroll->view, 0, -2 * height));
}

/* The focus pulls the view along when it moves, and otherwise the view pulls the focus. */
static void keep_focus_in_view(ui_state *ui, ui_scroll *scroll)
{
    int at = focused_stop(ui);
    if (at >= scroll->first_stop && ui->reveal) {
        rect place = rect_inset(ui->stops[at].place, 0, -GAP), view = scroll->view;
        scroll->offset += max_f(place.y + place.h - view.y - view.h, 0);
        scroll->offset -= max_f(view.y - place.y, 0);
    } else if (ui->focus >= FIRST_SCROLLED_ID && (at < 0 || !ui->stops[at].visible)) {
        for (int i = ui->stop_count - 1; i >= scroll->first_stop; i--)
            if (ui->stops[i].visible)
                ui->focus = ui->stops[i].id;
    }
    ui->reveal = false;
}

void ui_scroll_end(ui_state *ui, ui_scroll *scroll)
{
    keep_focus_in_view(ui, scroll);
    bool only_reading = ui->stop_count == scroll->first_stop && scroll->content.h > scroll->view.h;
    if (only_reading && ui_take(ui, UI_DOWN))
        scroll->offset += SCROLL_STEP;
    if (only_reading && ui_take(ui, UI_UP))
        scroll->offset -= SCROLL_STEP;
    ui->canvas->clip = scroll->outer_clip;
    ui->next_id = scroll->outer_id;
    ui->scrolling = false;
}
