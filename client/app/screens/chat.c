#include "client/app/screens/parts.h"

#include "common/base/text.h"

enum { QUIET_HEIGHT = 170 }; /* of the log while the chat is closed */
#define LINE_SHOWN_S 14.0f
#define FADE_S 1.0f

static sentence line_of(const app_state *app, const room_event *event)
{
    static const phrase forms[EVENT_KIND_COUNT] = {
        [EVENT_JOINED] = TEXT_LOG_JOINED,
        [EVENT_LEFT] = TEXT_LOG_LEFT,
        [EVENT_SAT] = TEXT_LOG_SAT,
        [EVENT_STOOD] = TEXT_LOG_STOOD,
        [EVENT_TURN_SKIPPED] = TEXT_LOG_SKIPPED,
        [EVENT_LEVEL_CHANGED] = TEXT_LOG_LEVEL,
        [EVENT_GAME_STARTED] = TEXT_LOG_STARTED,
        [EVENT_GAME_PAUSED] = TEXT_LOG_PAUSED,
        [EVENT_GAME_RESUMED] = TEXT_LOG_RESUMED,
    };
    if (event->kind == EVENT_CHAT)
        return phrase_fill(app->spoken, TEXT_LOG_CHAT, event->name, event->text);
    if (event->kind == EVENT_NOTICE)
        return phrase_fill(app->spoken, TEXT_ALONE, event->text);
    return phrase_fill(app->spoken, forms[event->kind], event->name);
}

/* The colour tells the room's own words from a player who imitates them. */
static text_style style_of(const room_event *event)
{
    return coloured(STYLE_SMALL, event->kind == EVENT_CHAT     ? COLOUR_TEXT
                                 : event->kind == EVENT_NOTICE ? COLOUR_JADE
                                                               : COLOUR_MUTED);
}

static float line_height(app_state *app, const room_event *event, float width)
{
    return paragraph_height(&app->canvas, line_of(app, event).text, width - 20, style_of(event)) +
           8;
}

static void line_draw(app_state *app, rect b, const room_event *event)
{
    canvas *c = &app->canvas;
    sentence words = line_of(app, event);
    text_style style = style_of(event);
    canvas_fill(c, (rect){b.x, b.y, min_f(b.w, label_width(c, words.text, style) + 20), b.h - 2},
                WIDGET_RADIUS, COLOUR_GLASS);
    paragraph_draw(c, rect_inset(b, 10, 3), words.text, style);
}

static void recent_lines_draw(app_state *app, rect space)
{
    uint32_t count;
    const room_event *log = visit_log(&app->visit, &count);
    bool paused = app->visit.playback && playback_paused(app->visit.playback);
    float limit = space.y + max_f(space.h - QUIET_HEIGHT, 0);
    for (uint32_t i = count; i-- > 0;) {
        float left_s = paused ? FADE_S : LINE_SHOWN_S - visit_age_s(&app->visit, log[i].tick);
        if (left_s <= 0)
            break;
        rect line = rect_cut_bottom(&space, line_height(app, &log[i], space.w), 0);
        if (line.y < limit && i + 1 < count)
            break;
        app->canvas.opacity = left_s / FADE_S;
        line_draw(app, line, &log[i]);
    }
    app->canvas.opacity = 1;
}

static void history_draw(app_state *app, rect view)
{
    uint32_t count;
    const room_event *log = visit_log(&app->visit, &count);
    ui_scroll *scroll = &app->pages.scroll;
    float width = view.w - MARGIN, height = 0;
    for (uint32_t i = 0; i < count; i++)
        height += line_height(app, &log[i], width);
    if (height < view.h)
        view = rect_cut_bottom(&view, height, 0);
    /* It keeps to the newest line, unless it has been scrolled back. */
    if (app->ui.fresh || scroll->offset >= scroll->content.h - scroll->view.h - 1)
        scroll->offset = height;
    rect lines = ui_scroll_begin(&app->ui, scroll, view, height);
    lines.w = width;
    for (uint32_t i = 0; i < count; i++)
        line_draw(app, rect_cut_top(&lines, line_height(app, &log[i], width), 0), &log[i]);
    ui_scroll_end(&app->ui, scroll);
}

static void send(app_state *app)
{
    char text[CHAT_BYTES];
    text_copy(text, sizeof text, app->pages.chat.text);
    text_trim(text);
    if (text[0] && !session_chat(app->visit.session, text)) {
        app_toast(app, SAY(CHAT_UNSENT));
        return;
    }
    text_field_set(&app->pages.chat, "");
    app_show(app, PAGE_NONE);
}

void chat_draw(app_state *app, rect space)
{
    if (app->page != PAGE_CHAT) {
        recent_lines_draw(app, space);
        return;
    }
    ui_state *ui = &app->ui;
    ui->keyboard.open = ui->keyboard.open || (ui->fresh && app->controls.gamepad_last);
    ui->focus = ui->next_id;
    bool entered = ui_field(ui, rect_cut_bottom(&space, ROW, 6), &app->pages.chat, SAY(CHAT_HINT));
    history_draw(app, space);
    if (entered)
        send(app);
    else if (ui_take(ui, UI_BACK))
        app_show(app, PAGE_NONE);
}
