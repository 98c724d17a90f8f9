#include "client/app/screens/parts.h"

#include "client/app/travel.h"
#include "common/base/text.h"

enum { PANEL_WIDTH = 780, PANEL_HEIGHT = 386, TITLE_HEIGHT = 96, ROOM_ROW = 52 };
#define SEARCH_S 3.0
#define ASK_EVERY_S 1.0

static void keep_name(app_state *app)
{
    const char *name = app->pages.name.text;
    if (strcmp(name, app->options.name ? app->options.name : app->settings.name) == 0)
        return;
    text_copy(app->settings.name, sizeof app->settings.name, name);
    app_settings_changed(app);
}

static void join(app_state *app)
{
    keep_name(app);
    if (app->pages.address.text[0])
        travel_join(app);
    else
        app_toast(app, SAY(ADDRESS_MISSING));
}

static bool form_field(app_state *app, rect *form, phrase label, text_field *field, bool preferred)
{
    label_draw(&app->canvas, rect_cut_top(form, 20, 3), phrase_text(app->spoken, label),
               STYLE_HEADING);
    if (preferred)
        ui_prefer_next(&app->ui);
    /* Each label's hint follows it in the table. */
    return ui_field(&app->ui, rect_cut_top(form, ROW, 12), field,
                    phrase_text(app->spoken, label + 1));
}

static void form_draw(app_state *app, rect form)
{
    page_state *pages = &app->pages;
    bool wants_password = pages->failure == TEXT_FAILURE_PASSWORD_NEEDED ||
                          pages->failure == TEXT_FAILURE_WRONG_PASSWORD;
    bool entered = form_field(app, &form, TEXT_NAME, &pages->name, true);
    if (entered && !pages->address.text[0]) {
        entered = false;
        app->ui.focus = app->ui.next_id;
    }
    entered |= form_field(app, &form, TEXT_ADDRESS, &pages->address, pages->name.text[0]);
    entered |= form_field(app, &form, TEXT_PASSWORD, &pages->password, wants_password);

    rect others = rect_cut_bottom(&form, ROW, GAP + 2);
    if (ui_primary_button(&app->ui, rect_cut_bottom(&form, ROW + 6, 0), SAY(JOIN)) || entered)
        join(app);
    if (ui_button(&app->ui, rect_column(others, 0, 2, GAP), SAY(HOST))) {
        keep_name(app);
        travel_host(app);
    }
    if (ui_button(&app->ui, rect_column(others, 1, 2, GAP), SAY(OPEN_RECORDING)))
        recordings_open(app);
}

static void room_row(app_state *app, rect row, const char *address, const char *name,
                     const char *note, rgba note_colour)
{
    if (ui_row(&app->ui, row, false)) {
        text_field_set(&app->pages.address, address);
        join(app);
    }
    invite room;
    error_info ignored;
    char place[INVITE_TEXT_BYTES] = "";
    if (invite_parse(address, &room, &ignored))
        snprintf(place, sizeof place, "%s:%u", room.host, room.port);
    rect inside = rect_inset(row, 12, 5);
    label_draw(&app->canvas, rect_cut_top(&inside, 23, 0), name[0] ? name : place, STYLE_BODY);
    inside.w -=
        GAP + label_draw(&app->canvas, inside, note, (text_style){13, note_colour, ALIGN_RIGHT});
    label_draw(&app->canvas, inside, place, (text_style){13, COLOUR_FAINT});
}

static void nearby_row(app_state *app, rect row, const room_listing *listing)
{
    char address[INVITE_TEXT_BYTES];
    invite room = listing_invite(listing);
    invite_format(address, &room);
    phrase note = listing->locked     ? TEXT_ROOM_LOCKED
                  : listing->password ? TEXT_ROOM_PASSWORD
                                      : TEXT_ROOM_NEARBY;
    room_row(app, row, address, listing->name,
             phrase_fill(app->spoken, note, listing->players, listing->players_max).text,
             COLOUR_JADE);
}

static void start_search(app_state *app)
{
    page_state *pages = &app->pages;
    error_info error;
    discovery_search_destroy(pages->seeker);
    pages->seeker = discovery_search_create(&error);
    pages->search_started_s = pages->next_ask_s = app->time_s;
    if (!pages->seeker)
        app_toast(app, FILL(SEARCH_FAILED, error.message));
}

static void rooms_draw(app_state *app, rect column)
{
    page_state *pages = &app->pages;
    bool searching = pages->seeker && app->time_s < pages->search_started_s + SEARCH_S;
    if (searching && app->time_s >= pages->next_ask_s) {
        discovery_search_ask(pages->seeker);
        pages->next_ask_s = app->time_s + ASK_EVERY_S;
    }
    uint32_t nearby = 0;
    const room_listing *listings =
        pages->seeker ? discovery_search_rooms(pages->seeker, &nearby) : NULL;
    uint32_t count = nearby + app->settings.recent_count;

    label_draw(&app->canvas, rect_cut_top(&column, 20, 3), SAY(ROOMS), STYLE_HEADING);
    rect button = rect_cut_bottom(&column, ROW, GAP + 2);
    canvas_fill(&app->canvas, column, WIDGET_RADIUS, COLOUR_WELL);
    text_style note = aligned(STYLE_NOTE, ALIGN_CENTRE);
    if (pages->seeker && !searching && nearby == 0)
        label_draw(&app->canvas, rect_cut_bottom(&column, 32, 0), SAY(SEARCH_EMPTY), note);
    if (count == 0)
        paragraph_draw(&app->canvas, rect_centre(column, column.w - 64, 40), SAY(ROOMS_EMPTY),
                       note);

    ui_scroll_begin(&app->ui, &pages->scroll, rect_inset(column, 4, 4), count * ROOM_ROW);
    for (uint32_t i = 0; i < count; i++) {
        rect row;
        if (!ui_scroll_row(&app->ui, &pages->scroll, i, ROOM_ROW, &row))
            continue;
        if (i < nearby)
            nearby_row(app, row, &listings[i]);
        else
            room_row(app, row, app->settings.recent[i - nearby].address,
                     app->settings.recent[i - nearby].name, SAY(ROOM_RECENT), COLOUR_MUTED);
    }
    ui_scroll_end(&app->ui, &pages->scroll);
    if (ui_button(&app->ui, button, searching ? SAY(SEARCHING) : SAY(SEARCH)))
        start_search(app);
}

void join_page(app_state *app)
{
    canvas *c = &app->canvas;
    rect all = rect_centre(c->area, PANEL_WIDTH, TITLE_HEIGHT + PANEL_HEIGHT + ROW + 2 * MARGIN);
    rect title = rect_cut_top(&all, TITLE_HEIGHT, MARGIN - 4);
    label_draw(c, rect_cut_top(&title, 62, 0), SAY(TITLE),
               (text_style){54, COLOUR_GOLD, ALIGN_CENTRE, true});
    label_draw(c, title, SAY(TAGLINE), (text_style){18, COLOUR_TEXT, ALIGN_CENTRE});

    rect panel = rect_cut_top(&all, PANEL_HEIGHT, 12);
    panel_draw(c, panel, COLOUR_PANEL);
    rect inside = rect_inset(panel, PADDING, PADDING - 2);
    form_draw(app, rect_column(inside, 0, 2, PADDING));
    rooms_draw(app, rect_column(inside, 1, 2, PADDING));

    rect footer = rect_centre(rect_cut_top(&all, ROW, 0), 280, 36);
    for (int i = 0; i < 2; i++)
        canvas_fill(c, rect_column(footer, i, 2, GAP), WIDGET_RADIUS, COLOUR_PANEL);
    if (ui_button(&app->ui, rect_column(footer, 0, 2, GAP), SAY(SETTINGS)))
        app_show(app, PAGE_SETTINGS);
    if (ui_button(&app->ui, rect_column(footer, 1, 2, GAP), SAY(QUIT)))
        app->quitting = true;
}
