/* The menu in a room. Whatever has only a key by default is here too, for gamepads. */
#include "client/app/screens/parts.h"

#include "client/app/commands.h"
#include "client/app/travel.h"

enum { MENU_WIDTH = 560, INVITE_HEIGHT = 92, ENTRIES_MAX = 12 };

/* It presses a control, or else makes a request, and the menu closes. */
typedef struct {
    const char *label;
    control pressed;
    request_kind request;
} menu_entry;

static int list_entries(const app_state *app, menu_entry entries[ENTRIES_MAX])
{
    const visit *v = &app->visit;
    int count = 0;
    entries[count++] = (menu_entry){SAY(CONTROL_PLAYERS), CONTROL_PLAYERS};
    entries[count++] = (menu_entry){SAY(CONTROL_RULES), CONTROL_RULES};
    entries[count++] = (menu_entry){SAY(CONTROL_HELP), CONTROL_HELP};
    entries[count++] = (menu_entry){SAY(CONTROL_NETWORK), CONTROL_NETWORK};
    entries[count++] = (menu_entry){SAY(CONTROL_COLLISION), CONTROL_COLLISION};
    if (v->playback) {
        entries[count++] = (menu_entry){SAY(CONTROL_STEP_BACK), CONTROL_STEP_BACK};
        entries[count++] = (menu_entry){SAY(CONTROL_STEP_ON), CONTROL_STEP_ON};
        return count;
    }
    if (visit_role(v) == AS_PLAYER)
        entries[count++] = (menu_entry){SAY(PUT_BACK), CONTROL_PUT_BACK};
    if (v->has_picture && visit_seat_of(v, v->picture.self) != SEAT_NONE)
        entries[count++] = (menu_entry){game_action_name(app), CONTROL_GAME};
    const session_status *status = session_get_status(v->session);
    if (!status->admin)
        return count;
    entries[count++] = status->locked ? (menu_entry){SAY(UNLOCK), CONTROL_COUNT, REQUEST_UNLOCK}
                                      : (menu_entry){SAY(LOCK), CONTROL_COUNT, REQUEST_LOCK};
    if (v->has_picture && commands_game_action(v->picture.game) != ACTION_GAME_START)
        entries[count++] = (menu_entry){SAY(END_GAME), CONTROL_COUNT, REQUEST_GAME_STOP};
    return count;
}

static void choose(app_state *app, const menu_entry *entry)
{
    bool opens_page = entry->pressed == CONTROL_PLAYERS || entry->pressed == CONTROL_RULES;
    if (!opens_page)
        app_show(app, PAGE_NONE);
    if (entry->pressed != CONTROL_COUNT)
        commands_press(app, entry->pressed, false);
    else
        session_request(app->visit.session, entry->request, NULL);
}

static void invite_draw(app_state *app, rect b)
{
    canvas *c = &app->canvas;
    label_draw(c, rect_cut_top(&b, 20, 4), SAY(INVITE), STYLE_HEADING);
    rect button = rect_cut_right(&b, 92, GAP);
    canvas_fill(c, b, WIDGET_RADIUS, COLOUR_WELL);
    text_style style = {13, COLOUR_TEXT};
    float height = min_f(paragraph_height(c, app->address, b.w - 24, style), b.h);
    rect outer_clip = c->clip;
    c->clip = b;
    paragraph_draw(c, rect_centre(b, b.w - 24, height), app->address, style);
    c->clip = outer_clip;
    if (ui_button(&app->ui, button, SAY(COPY)))
        app_toast(app, SDL_SetClipboardText(app->address) == 0
                           ? SAY(COPIED)
                           : FILL(REQUEST_FAILED, SDL_GetError()));
}

void menu_page(app_state *app)
{
    ui_state *ui = &app->ui;
    menu_entry entries[ENTRIES_MAX];
    int count = list_entries(app, entries), rows = (count + 2) / 2 + 2;
    bool live = app->visit.session;
    rect space = dialog_begin(app, SAY(TITLE), MENU_WIDTH,
                              100 + rows * (ROW + GAP) + (live ? INVITE_HEIGHT : 0))
                     .content;
    if (live)
        invite_draw(app, rect_cut_top(&space, INVITE_HEIGHT - MARGIN, MARGIN));
    ui_prefer_next(ui);
    if (ui_primary_button(ui, rect_cut_top(&space, ROW, GAP),
                          live ? SAY(MENU_RESUME) : SAY(MENU_KEEP_WATCHING)) ||
        ui_take(ui, UI_BACK))
        app_show(app, PAGE_NONE);

    rect row = rect_cut_top(&space, ROW, GAP);
    if (ui_button(ui, rect_column(row, 0, 2, GAP), SAY(SETTINGS)))
        app_show(app, PAGE_SETTINGS);
    for (int i = 1; i <= count; i++) {
        if (i % 2 == 0)
            row = rect_cut_top(&space, ROW, GAP);
        if (ui_button(ui, rect_column(row, i % 2, 2, GAP), entries[i - 1].label))
            choose(app, &entries[i - 1]);
    }

    row = rect_cut_bottom(&space, ROW, 0);
    if (ui_button(ui, rect_column(row, 0, 2, GAP), app->hosting ? SAY(CLOSE_ROOM) : SAY(LEAVE))) {
        travel_leave(app);
        app_show(app, PAGE_JOIN);
    }
    if (ui_button(ui, rect_column(row, 1, 2, GAP), SAY(QUIT)))
        app->quitting = true;
}
