#include "client/ui/ui.h"

#include "client/ui/keyboard.h"
#include "common/base/memory.h"

enum { FIRST_SCROLLED_ID = 1000, FIRST_ACTION_ID = 1 << 24, IDS_PER_ACTION = 16 };
enum { SCROLL_STEP = 60 };
enum { OFF_LINE_COST = 1000, LEAVING_LIST_COST = 10000 }; /* as so many points further away */

void ui_reset(ui_state *ui)
{
    ui->focus = ui->held = UI_NO_ID;
    ui->last_focus = (ui_stop){UI_NO_ID};
    ui->fresh = true;
    ui->stop_count = 0;
    ui->event.kind = UI_NOTHING;
    ui->keyboard.open = false;
}

void ui_point(ui_state *ui, float x, float y)
{
    ui->pointer_x = x;
    ui->pointer_y = y;
    ui->pointing = true;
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
    ui_stop stop = {ui->next_id++, place, ui->scrolling, rect_overlaps(place, ui->canvas->clip)};
    if (ui->stop_count < UI_ITEMS_MAX)
        ui->stops[ui->stop_count++] = stop;
    bool under_pointer = pointed_at(ui, place);
    if (under_pointer && ui_take(ui, UI_PRESS))
        ui->focus = ui->held = stop.id;
    ui_item item = {ui->focus == stop.id, under_pointer && ui->pointing, ui->held == stop.id};
    if (item.focused)
        ui->last_focus = stop;
    item.chosen = (item.held && under_pointer && ui->event.kind == UI_RELEASE) ||
                  (item.focused && stop.visible && ui_take(ui, UI_ACCEPT));
    return item;
}

static int find_stop(const ui_state *ui, int id)
{
    for (int i = 0; i < ui->stop_count; i++)
        if (ui->stops[i].id == id)
            return i;
    return -1;
}

/* A clash is harmless: the later widget takes the next free number. */
int ui_action_id(ui_action action)
{
    uint32_t mixed = ((uint32_t)action.index * DO_COUNT + action.kind) * 2654435761u;
    return FIRST_ACTION_ID + (int)(mixed >> 6) * IDS_PER_ACTION;
}

void ui_identify_next(ui_state *ui, ui_action action)
{
    ui->next_id = ui_action_id(action);
    while (find_stop(ui, ui->next_id) >= 0)
        ui->next_id++;
}

void ui_prefer_next(ui_state *ui)
{
    if (ui->fresh)
        ui->focus = ui->next_id;
}

void ui_avoid_last(ui_state *ui)
{
    if (ui->stop_count > 0)
        ui->stops[ui->stop_count - 1].avoided = true;
}

/* Of those in sight from `first` on, or -1. */
static int nearest_visible_stop(const ui_state *ui, int first, rect place)
{
    int best = -1;
    float nearest = INFINITY;
    for (int i = first; i < ui->stop_count; i++) {
        rect other = ui->stops[i].place;
        float distance = hypotf(other.x - place.x, other.y - place.y);
        if (ui->stops[i].visible && distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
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

static int first_visible_stop(const ui_state *ui)
{
    int at = 0;
    while (at + 1 < ui->stop_count && (!ui->stops[at].visible || ui->stops[at].avoided))
        at++;
    return at;
}

static void move_focus(ui_state *ui)
{
    ui_event_kind kind = ui->event.kind;
    bool moving = kind >= UI_UP && kind <= UI_PREVIOUS;
    int at = find_stop(ui, ui->focus), count = ui->stop_count;
    /* One that has been scrolled away is left to ui_scroll_end. */
    bool lost = at < 0 && (ui->fresh || !ui->last_focus.scrolled);
    if (count == 0 || !(moving || lost))
        return;
    if (at < 0 && ui->last_focus.id == UI_NO_ID)
        at = first_visible_stop(ui);
    else if (at < 0)
        at = MAX(nearest_visible_stop(ui, 0, ui->last_focus.place), 0);
    else if (kind == UI_NEXT || kind == UI_PREVIOUS)
        at = (at + (kind == UI_NEXT ? 1 : count - 1)) % count;
    else
        at = stop_toward(ui, at, kind);
    ui->focus = ui->stops[at].id;
    ui->reveal = moving;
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
        scroll_by_bar(ui, scroll, rect_cut_right(&view, UI_BAR_WIDTH, 0), height);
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
    int at = find_stop(ui, ui->focus);
    if (at >= scroll->first_stop && ui->reveal) {
        rect place = rect_inset(ui->stops[at].place, 0, -GAP), view = scroll->view;
        scroll->offset += max_f(place.y + place.h - view.y - view.h, 0);
        scroll->offset -= max_f(view.y - place.y, 0);
    } else if (ui->last_focus.scrolled && ui->last_focus.id == ui->focus &&
               (at < 0 || !ui->stops[at].visible)) {
        at = nearest_visible_stop(ui, scroll->first_stop, ui->last_focus.place);
        ui->focus = at >= 0 ? ui->stops[at].id : ui->focus;
    }
    ui->reveal = false;
}

/* Whether a step that way would take the focus to one of the scrolled widgets. */
static bool can_step_within(const ui_state *ui, const ui_scroll *scroll, ui_event_kind direction)
{
    int at = find_stop(ui, ui->focus);
    int next = at >= 0 ? stop_toward(ui, at, direction) : at;
    return next != at && next >= scroll->first_stop;
}

/* So that keys can reach text that lies between widgets, or beyond the last. */
static void scroll_by_step(ui_state *ui, ui_scroll *scroll)
{
    ui_event_kind kind = ui->event.kind;
    float range = scroll->content.h - scroll->view.h;
    bool more = kind == UI_DOWN ? scroll->offset < range - 1 : kind == UI_UP && scroll->offset > 1;
    bool beside_list =
        !ui->last_focus.scrolled && nearest_visible_stop(ui, scroll->first_stop, scroll->view) >= 0;
    if (more && !beside_list && !can_step_within(ui, scroll, kind) && ui_take(ui, kind))
        scroll->offset += kind == UI_DOWN ? SCROLL_STEP : -SCROLL_STEP;
}

void ui_scroll_end(ui_state *ui, ui_scroll *scroll)
{
    keep_focus_in_view(ui, scroll);
    scroll_by_step(ui, scroll);
    ui->canvas->clip = scroll->outer_clip;
    ui->next_id = scroll->outer_id;
    ui->scrolling = false;
}
