/* An immediate-mode interface. A pass lays out and draws everything, and acts on one event. Each
 * event gets a pass of its own, so their order holds however slow the frames are; the last pass of
 * a frame is the one shown. Widgets are known by their actions, or else by the order in which a
 * pass makes them. */
#pragma once

#include "client/present/action.h"
#include "client/ui/text_field.h"
#include "client/ui/theme.h"

typedef enum {
    UI_NOTHING,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_NEXT,
    UI_PREVIOUS,
    UI_ACCEPT,
    UI_BACK,
    UI_PAGE_UP,
    UI_PAGE_DOWN,
    UI_TAB_LEFT,
    UI_TAB_RIGHT,
    UI_PRESS,
    UI_RELEASE,
    UI_WHEEL,
    UI_TEXT,
    UI_COMPOSE,
    UI_HOME,
    UI_END,
    UI_ERASE_LEFT,
    UI_ERASE_RIGHT,
    UI_SELECT_ALL,
    UI_COPY,
    UI_CUT,
    UI_PASTE,
} ui_event_kind;

typedef struct {
    ui_event_kind kind;
    bool shift, from_gamepad;
    float notches; /* of the wheel, upward */
    char text[COMPOSITION_BYTES];
} ui_event;

enum { UI_ITEMS_MAX = 512, UI_NO_ID = -1, UI_BAR_WIDTH = 14 };

typedef struct {
    int id;
    rect place;
    bool scrolled, visible, avoided;
} ui_stop;

/* A keyboard on the screen, for gamepads. */
typedef struct {
    bool open, shifted;
    int row, column;
} ui_keyboard;

typedef struct {
    canvas *canvas;
    double time_s;
    ui_event event; /* UI_NOTHING once a widget has taken it */
    float pointer_x, pointer_y;
    bool pointing; /* the mouse was used last, so the focus is not shown */

    int next_id, focus, held;
    ui_stop last_focus; /* where the focus was last seen, for when its widget goes */
    bool fresh;         /* nothing has had the focus on this page */
    bool reveal;        /* the focus has moved, and should scroll into view */
    ui_stop stops[UI_ITEMS_MAX];
    int stop_count;
    bool scrolling; /* between ui_scroll_begin and ui_scroll_end */

    bool typing; /* a text field has the focus */
    rect caret;
    ui_keyboard keyboard;
} ui_state;

typedef struct {
    bool focused, hovered, held, chosen;
} ui_item;

typedef struct {
    float offset;
    /* For the pass under way. */
    rect view, content, outer_clip;
    int outer_id, first_stop, bar_id;
} ui_scroll;

#define NO_ACTION ((ui_action){DO_NOTHING})

/* Keeps an action unless it is DO_NOTHING. An event goes to one widget, so a pass has one at most.
 */
static inline void keep_action(ui_action *chosen, ui_action action)
{
    if (action.kind != DO_NOTHING)
        *chosen = action;
}

/* Call when another page is to be shown. */
void ui_reset(ui_state *ui);
/* The pointer has moved there, in points. */
void ui_point(ui_state *ui, float x, float y);
void ui_begin(ui_state *ui, ui_event event);
void ui_end(ui_state *ui);

/* True, once, if the pass's event is of this kind. */
bool ui_take(ui_state *ui, ui_event_kind kind);
/* What every widget is made from: a place that can be pointed at, focused and chosen. */
ui_item ui_add_item(ui_state *ui, rect place);
/* The next widget is known by this action, and so keeps the focus while others come and go. */
void ui_identify_next(ui_state *ui, ui_action action);
int ui_action_id(ui_action action);
/* The next widget starts with the focus, in place of the page's first. */
void ui_prefer_next(ui_state *ui);
/* The last widget never starts with the focus, where a stray Enter would press it. */
void ui_avoid_last(ui_state *ui);

/* Returns the place for content of that height, which shows through `view`. They do not nest. */
rect ui_scroll_begin(ui_state *ui, ui_scroll *scroll, rect view, float height);
void ui_scroll_end(ui_state *ui, ui_scroll *scroll);
/* For long lists of equal rows, with one widget each: false for a row that can be skipped. */
bool ui_scroll_row(ui_state *ui, const ui_scroll *scroll, uint32_t index, float height, rect *row);
