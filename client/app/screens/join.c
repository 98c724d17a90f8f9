#include "client/app/screens/join.h"

#include "common/base/text.h"

enum { PANEL_WIDTH = 780, PANEL_HEIGHT = 386, TITLE_HEIGHT = 96, ROOM_ROW = 52 };
enum { FOOTER_BUTTON_WIDTH = 180, CLOUD_WIDTH = 120 };

void join_screen_init(join_screen *screen, const char *name)
{
    screen->name.limit = NAME_BYTES;
    screen->address.limit = INVITE_LINK_BYTES;
    screen->password.limit = SECRET_BYTES;
    screen->password.secret = true;
    text_field_set(&screen->name, name);
}

void join_screen_set_address(join_screen *screen, const char *address)
{
    text_field_set(&screen->address, address);
}

void join_screen_take_password(join_screen *screen, char out[SECRET_BYTES])
{
    text_copy(out, SECRET_BYTES, screen->password.text);
    text_field_set(&screen->password, "");
}

static bool form_field(ui_state *ui, rect *form, const char *label, const char *hint,
                       text_field *field, bool preferred)
{
    label_draw(ui->canvas, rect_cut_top(form, 20, 3), label, STYLE_HEADING);
    if (preferred)
        ui_prefer_next(ui);
    return ui_field(ui, rect_cut_top(form, ROW, 12), field, hint);
}

static ui_action form_draw(join_screen *screen, ui_state *ui, const screen_data *data, rect form)
{
    bool wants_password = data->failure == TEXT_FAILURE_PASSWORD_NEEDED ||
                          data->failure == TEXT_FAILURE_WRONG_PASSWORD;
    bool entered = form_field(ui, &form, SAY(NAME), SAY(NAME_HINT), &screen->name, true);
    if (entered && !screen->address.text[0]) {
        entered = false;
        ui->focus = ui->next_id;
    }
    entered |= form_field(ui, &form, SAY(ADDRESS), SAY(ADDRESS_HINT), &screen->address,
                          screen->name.text[0]);
    entered |=
        form_field(ui, &form, SAY(PASSWORD), SAY(PASSWORD_HINT), &screen->password, wants_password);

    ui_action join = {DO_SHELL, WINDOW_JOIN, .text = screen->address.text};
    ui_action chosen = entered ? join : NO_ACTION;
    rect others = rect_cut_bottom(&form, ROW, GAP + 2);
    action_button(ui, rect_cut_bottom(&form, ROW + 6, 0), SAY(JOIN), true, join, &chosen);
    rect host = rect_column(others, 0, 2, GAP);
    canvas_outline(ui->canvas, host, WIDGET_RADIUS, 1, rgba_fade(COLOUR_GOLD, 0.7f));
    action_button(ui, host, SAY(HOST), false, ask_window(WINDOW_HOST), &chosen);
    action_button(ui, rect_column(others, 1, 2, GAP), SAY(OPEN_RECORDING), false,
                  ask_window(WINDOW_PICK_RECORDING), &chosen);
    return chosen;
}

static void room_draw(canvas *c, rect row, const recent_room *room, const char *note,
                      rgba note_colour)
{
    invite parsed;
    error_info ignored;
    char place[INVITE_TEXT_BYTES] = "";
    if (invite_parse(room->address, &parsed, &ignored))
        invite_format_place(place, &parsed);
    rect inside = rect_inset(row, 12, 5);
    label_draw(c, rect_cut_top(&inside, 23, 0), room->name[0] ? room->name : place, STYLE_BODY);
    inside.w -= GAP + label_draw(c, inside, note, (text_style){13, note_colour, ALIGN_RIGHT});
    label_draw(c, inside, place, (text_style){13, COLOUR_FAINT});
}

/* Those nearby come first, and then the recent ones. */
static recent_room listed_room_draw(canvas *c, const screen_data *data, rect row, uint32_t index)
{
    if (index >= data->search->count) {
        const recent_room *recent = &data->settings->recent[index - data->search->count];
        room_draw(c, row, recent, SAY(ROOM_RECENT), COLOUR_MUTED);
        return *recent;
    }
    const room_listing *listing = &data->search->rooms[index];
    invite found = listing_invite(listing);
    recent_room room;
    invite_format(room.address, &found);
    text_copy(room.name, sizeof room.name, listing->name);
    phrase note = listing->locked     ? TEXT_ROOM_LOCKED
                  : listing->password ? TEXT_ROOM_PASSWORD
                                      : TEXT_ROOM_NEARBY;
    room_draw(c, row, &room,
              phrase_fill(data->spoken, (int)note, listing->players, listing->players_max).text,
              COLOUR_JADE);
    return room;
}

static ui_action rooms_draw(join_screen *screen, ui_state *ui, const screen_data *data, rect column)
{
    canvas *c = ui->canvas;
    uint32_t count = data->search->count + data->settings->recent_count;
    label_draw(c, rect_cut_top(&column, 20, 3), SAY(ROOMS), STYLE_HEADING);
    rect button = rect_cut_bottom(&column, ROW, GAP + 2);
    canvas_fill(c, column, WIDGET_RADIUS, COLOUR_WELL);
    text_style note = aligned(STYLE_NOTE, ALIGN_CENTRE);
    if (data->search->finished && data->search->count == 0)
        label_draw(c, rect_cut_bottom(&column, 32, 0), SAY(SEARCH_EMPTY), note);
    if (count == 0) {
        rect middle = rect_centre(column, column.w - 64, 130);
        canvas_shape(c, rect_centre(rect_cut_top(&middle, 72, MARGIN), 72, 72), SHAPE_MOONCAKE,
                     0xe2a54c70u);
        paragraph_draw(c, middle, SAY(ROOMS_EMPTY), note);
    }

    ui_action chosen = NO_ACTION;
    ui_scroll_begin(ui, &screen->scroll, rect_inset(column, 4, 4), count * ROOM_ROW);
    for (uint32_t i = 0; i < count; i++) {
        rect row;
        if (!ui_scroll_row(ui, &screen->scroll, i, ROOM_ROW, &row))
            continue;
        bool pressed = ui_row(ui, row, false);
        recent_room room = listed_room_draw(c, data, row, i);
        if (pressed) {
            text_field_set(&screen->address, room.address);
            chosen = (ui_action){DO_SHELL, WINDOW_JOIN, .text = screen->address.text};
        }
    }
    ui_scroll_end(ui, &screen->scroll);
    action_button(ui, button, data->search->searching ? SAY(SEARCHING) : SAY(SEARCH), false,
                  ask_window(WINDOW_SEARCH), &chosen);
    return chosen;
}

static void title_draw(canvas *c, const screen_data *data, rect title)
{
    rect line = rect_cut_top(&title, 62, 0);
    float width =
        label_draw(c, line, SAY(TITLE), (text_style){54, COLOUR_GOLD, ALIGN_CENTRE, true});
    label_draw(c, title, SAY(TAGLINE), (text_style){18, COLOUR_TEXT, ALIGN_CENTRE});
    rect both = rect_centre(line, width + 2 * (CLOUD_WIDTH + PADDING), CLOUD_WIDTH / 3.0f);
    canvas_shape(c, rect_cut_left(&both, CLOUD_WIDTH, 0), SHAPE_CLOUD,
                 rgba_fade(COLOUR_GOLD, 0.7f));
    canvas_shape(c, rect_cut_right(&both, CLOUD_WIDTH, 0), SHAPE_CLOUD,
                 rgba_fade(COLOUR_GOLD, 0.7f));
}

static ui_action footer_draw(ui_state *ui, const screen_data *data, rect line)
{
    static const shell_entry entries[] = {{TEXT_RESUME_LAST, WINDOW_HOST_LAST},
                                          {TEXT_SETTINGS, WINDOW_SETTINGS},
                                          {TEXT_QUIT, WINDOW_QUIT}};
    int first = data->last_evening->recording[0] ? 0 : 1, count = 3 - first;
    rect footer = rect_centre(line, count * (FOOTER_BUTTON_WIDTH + PADDING), 36);
    ui_action chosen = NO_ACTION;
    for (int i = 0; i < count; i++) {
        const shell_entry *entry = &entries[first + i];
        rect place = rect_column(footer, i, count, GAP);
        canvas_fill(ui->canvas, place, WIDGET_RADIUS, COLOUR_PANEL);
        action_button(ui, place, phrase_text(data->spoken, entry->label), false,
                      ask_window((window_action)entry->number), &chosen);
    }
    return chosen;
}

ui_action join_screen_draw(join_screen *screen, ui_state *ui, const screen_data *data)
{
    canvas *c = ui->canvas;
    rect all = rect_centre(c->area, PANEL_WIDTH, TITLE_HEIGHT + PANEL_HEIGHT + ROW + 2 * MARGIN);
    title_draw(c, data, rect_cut_top(&all, TITLE_HEIGHT, MARGIN - 4));
    rect frame = rect_cut_top(&all, PANEL_HEIGHT, 12);
    frame_draw(c, frame, COLOUR_PANEL);
    canvas_outline(c, rect_inset(frame, 5, 5), PANEL_RADIUS - 4, 1, rgba_fade(COLOUR_GOLD, 0.45f));
    rect inside = rect_inset(frame, PADDING, PADDING - 2);
    ui_action chosen = form_draw(screen, ui, data, rect_column(inside, 0, 2, PADDING));
    keep_action(&chosen, rooms_draw(screen, ui, data, rect_column(inside, 1, 2, PADDING)));
    keep_action(&chosen, footer_draw(ui, data, rect_cut_top(&all, ROW, 0)));
    return chosen;
}
