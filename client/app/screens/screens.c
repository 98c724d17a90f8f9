#include "client/app/screens/parts.h"

#include "client/app/screens/skyline.h"

enum { SIDE_WIDTH = 224, CHAT_WIDTH = 340, TOAST_WIDTH = 400 };
#define FADE_S 0.4
#define CONTROLS_LEARNT_S 90.0

static void room_heading(app_state *app, rect *space)
{
    const visit *v = &app->visit;
    const char *name = v->session ? session_get_status(v->session)->room_name : SAY(RECORDING);
    if (!name[0])
        name = v->spectating ? SAY(SPECTATING) : SAY(TITLE);
    sentence heading = phrase_fill(app->spoken, TEXT_IN_ROOM, visit_player_count(v), name);
    rect line = rect_cut_top(space, 28, GAP);
    line.w = min_f(line.w, label_width(&app->canvas, heading.text, STYLE_SMALL) + 26);
    canvas_fill(&app->canvas, line, 14, COLOUR_GLASS);
    label_draw(&app->canvas, rect_inset(line, 12, 0), heading.text, STYLE_SMALL);
}

static void progress_card(app_state *app, rect *space)
{
    sentence words;
    float done;
    if (!progress_describe(app, &words, &done))
        return;
    rect card = rect_centre(rect_cut_bottom(space, 62, GAP), TOAST_WIDTH, 62);
    panel_draw(&app->canvas, card, COLOUR_PANEL);
    rect inside = rect_inset(card, 20, 12);
    progress_draw(app, rect_cut_bottom(&inside, 6, 6), done);
    label_draw(&app->canvas, inside, words.text, aligned(STYLE_SMALL, ALIGN_CENTRE));
}

/* Cuts from *space what toasts must keep clear of. */
static void over_room(app_state *app, rect *space)
{
    if (!app->settings.controls_seen && app->shown_s > CONTROLS_LEARNT_S) {
        app->settings.controls_seen = true;
        app_settings_changed(app);
    }
    name_tags_draw(app);
    if (app->visit.playback)
        timeline_draw(app, space);
    rect middle = *space;
    rect left = rect_cut_left(&middle, SIDE_WIDTH, GAP),
         right = rect_cut_right(&middle, SIDE_WIDTH, GAP);
    bool standings = standings_are_due(app);
    if (!standings)
        room_heading(app, &left);
    if (app->show_network)
        network_overlay_draw(app, &left);
    else if (app->show_controls && app->page != PAGE_CHAT && !standings)
        controls_card_draw(app, &left);
    turn_banner_draw(app, middle);
    prompts_draw(app, space);
    left.h = space->y + space->h - left.y;
    left.w = CHAT_WIDTH;
    rect banner = result_banner_draw(app, space);
    if (rect_overlaps(left, banner))
        left.h -= banner.h + GAP;
    chat_draw(app, left);
    if (standings)
        standings_draw(app, *space);
    else
        scoreboard_draw(app, right, banner);
}

static void toasts_draw(app_state *app, rect space)
{
    canvas *c = &app->canvas;
    text_style style = aligned(STYLE_SMALL, ALIGN_CENTRE);
    for (const toast *t = app->toasts; t < app->toasts + TOASTS_MAX; t++) {
        if (t->until_s <= app->time_s)
            continue;
        float width = min_f(label_width(c, t->words.text, style) + 1, TOAST_WIDTH);
        float height = paragraph_height(c, t->words.text, width, style) + 14;
        rect card = rect_centre(rect_cut_bottom(&space, height, GAP), width + 32, height);
        c->opacity = (float)((t->until_s - app->time_s) / FADE_S);
        panel_draw(c, card, 0x4a1f24f0u);
        paragraph_draw(c, rect_inset(card, 16, 7), t->words.text, style);
    }
    c->opacity = 1;
}

static void page_draw(app_state *app, rect *space)
{
    static void (*const pages[])(app_state *) = {
        [PAGE_JOIN] = join_page,
        [PAGE_RECORDINGS] = recordings_page,
        [PAGE_CONNECTING] = connecting_page,
        [PAGE_FAILURE] = failure_page,
        [PAGE_MENU] = menu_page,
        [PAGE_SETTINGS] = settings_page,
        [PAGE_PLAYERS] = players_page,
        [PAGE_RULES] = rules_page,
    };
    bool needs_picture =
        app->page == PAGE_PLAYERS || app->page == PAGE_RULES || app->page == PAGE_CHAT;
    if (needs_picture && !app->visit.has_picture)
        app_show(app, PAGE_NONE);
    if (app->page != PAGE_NONE && app->page != PAGE_CHAT) {
        pages[app->page](app);
        return;
    }
    if (app->visit.has_picture)
        over_room(app, space);
    progress_card(app, space);
}

void screens_pass(app_state *app, ui_event event)
{
    canvas *c = &app->canvas;
    canvas_begin(c, app->window.width_px, app->window.height_px,
                 window_scale(&app->window, app->settings.interface_scale));
    ui_begin(&app->ui, event);
    app->ui.pointing = app->ui.pointing || app->page == PAGE_NONE;
    if (!app->visit.has_picture)
        skyline_draw(c, app->time_s);
    rect space = rect_inset(c->area, MARGIN, MARGIN);
    page before = app->page;
    page_draw(app, &space);
    toasts_draw(app, space);
    ui_end(&app->ui);
    if (app->page != before)
        ui_reset(&app->ui);
}
