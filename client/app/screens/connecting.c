/* The way into a room: its progress, and why it failed. */
#include "client/app/screens/parts.h"

#include "client/app/travel.h"

enum { CARD_WIDTH = 520 };

static void describe_transfer(const app_state *app, phrase what, sentence *words, float *done)
{
    const session_status *status = session_get_status(app->visit.session);
    *words = phrase_fill(app->spoken, what, status->bytes_done / 1e6, status->bytes_total / 1e6);
    *done = status->bytes_total > 0 ? (float)status->bytes_done / status->bytes_total : -1;
}

bool progress_describe(const app_state *app, sentence *words, float *done)
{
    *done = -1;
    *words = phrase_fill(app->spoken, TEXT_STARTING_ROOM);
    if (!app->visit.session)
        return app->hosting != NULL;
    session_state state = session_get_status(app->visit.session)->state;
    if (state == SESSION_DOWNLOADING) {
        describe_transfer(app, TEXT_DOWNLOADING, words, done);
    } else if (state != SESSION_LIVE || !app->visit.has_picture) {
        *words = phrase_fill(app->spoken, state == SESSION_CONNECTING     ? TEXT_CONNECTING
                                          : state == SESSION_RECONNECTING ? TEXT_RECONNECTING
                                                                          : TEXT_LOADING);
    } else if (app->baking) {
        *words = phrase_fill(app->spoken, TEXT_BAKING);
        *done = baking_progress(app->baking);
    } else {
        describe_transfer(app, TEXT_UPLOADING, words, done);
        return app->uploading;
    }
    return true;
}

void connecting_page(app_state *app)
{
    canvas *c = &app->canvas;
    sentence words;
    float done;
    progress_describe(app, &words, &done);
    rect card = rect_centre(c->area, CARD_WIDTH, 190);
    panel_draw(c, card, COLOUR_PANEL);
    rect inside = rect_inset(card, PADDING + 8, PADDING);
    label_draw(c, rect_cut_top(&inside, 40, 14), words.text,
               (text_style){20, COLOUR_TEXT, ALIGN_CENTRE});
    progress_draw(app, rect_cut_top(&inside, 8, 0), done);
    rect button = rect_centre(rect_cut_bottom(&inside, ROW, 0), 160, ROW);
    if (ui_button(&app->ui, button, SAY(CANCEL)) || ui_take(&app->ui, UI_BACK)) {
        travel_leave(app);
        app_show(app, PAGE_JOIN);
    }
}

static bool may_pass(phrase failure)
{
    return failure == TEXT_FAILURE_UNREACHABLE || failure == TEXT_FAILURE_FULL ||
           failure == TEXT_FAILURE_LOCKED || failure == TEXT_FAILURE_LOST;
}

void failure_page(app_state *app)
{
    canvas *c = &app->canvas;
    page_state *pages = &app->pages;
    const char *words = phrase_text(app->spoken, pages->failure);
    const char *detail = pages->failure_detail.message;
    text_style large = {19, COLOUR_TEXT};
    float width = CARD_WIDTH - 2 * PADDING;
    float height =
        paragraph_height(c, words, width, large) + paragraph_height(c, detail, width, STYLE_NOTE);
    rect inside = dialog_begin(app, SAY(FAILURE_TITLE), CARD_WIDTH, height + 164).content;
    inside.y += paragraph_draw(c, inside, words, large) + GAP;
    inside.y += paragraph_draw(c, inside, detail, STYLE_NOTE) + PADDING;

    inside.h = ROW;
    bool again = may_pass(pages->failure) && pages->address.text[0];
    if (ui_primary_button(&app->ui, rect_cut_right(&inside, 140, GAP), SAY(BACK)) ||
        ui_take(&app->ui, UI_BACK))
        app_show(app, PAGE_JOIN);
    if (again && ui_button(&app->ui, rect_cut_right(&inside, 140, 0), SAY(TRY_AGAIN)))
        travel_join(app);
}
