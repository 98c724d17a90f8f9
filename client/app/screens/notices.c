#include "client/app/screens/notices.h"

#include "client/ui/dialog.h"
#include "common/platform/clock.h"

enum { NOTICE_WIDTH = 500, BUTTON_WIDTH = 200 };

/* Draws a dialog of two paragraphs, and leaves the line for its buttons in *buttons. */
static rect notice_draw(canvas *c, const char *title, const char *words, const char *detail,
                        rect *buttons)
{
    text_style large = {18, COLOUR_TEXT};
    float height = paragraph_height(c, words, NOTICE_WIDTH, large) +
                   paragraph_height(c, detail, NOTICE_WIDTH, STYLE_NOTE);
    rect frame = dialog_place(c, NOTICE_WIDTH, height + GAP + PADDING + ROW);
    rect inside = dialog_draw(c, frame, title);
    *buttons = rect_cut_bottom(&inside, ROW, 0);
    inside.y += paragraph_draw(c, inside, words, large) + GAP;
    paragraph_draw(c, inside, detail, STYLE_NOTE);
    return frame;
}

ui_action resume_screen_draw(ui_state *ui, const screen_data *data)
{
    char when[32];
    rect buttons;
    clock_format_local(when, sizeof when, "%Y-%m-%d %H:%M", data->last_evening->ended_ns);
    rect frame = notice_draw(ui->canvas, SAY(HOST), FILL(EVENING_CUT_SHORT, when), SAY(RESUME_NOTE),
                             &buttons);
    ui_action chosen = NO_ACTION;
    action_button(ui, rect_column(buttons, 0, 2, GAP), SAY(RESUME_LAST), true,
                  ask_window(WINDOW_HOST_LAST), &chosen);
    action_button(ui, rect_column(buttons, 1, 2, GAP), SAY(NEW_EVENING), false,
                  ask_window(WINDOW_HOST_NEW), &chosen);
    return dialog_back_button(ui, frame, SAY(BACK)) ? (ui_action){DO_BACK} : chosen;
}

ui_action connecting_screen_draw(ui_state *ui, const screen_data *data)
{
    canvas *c = ui->canvas;
    bool reported = data->hud && data->hud->progress.shown;
    hud_progress progress =
        reported ? data->hud->progress
                 : (hud_progress){true, data->hosting ? SAY(STARTING_ROOM) : SAY(CONNECTING), -1};
    const char *note = data->hosting ? SAY(FIREWALL_NOTE) : "";
    text_style note_style = aligned(STYLE_NOTE, ALIGN_CENTRE);
    rect card =
        rect_centre(c->area, NOTICE_WIDTH,
                    190 + paragraph_height(c, note, NOTICE_WIDTH - 2 * PADDING, note_style));
    frame_draw(c, card, COLOUR_PANEL);
    rect inside = rect_inset(card, PADDING, PADDING);
    label_draw(c, rect_cut_top(&inside, 40, 14), progress.text,
               (text_style){20, COLOUR_TEXT, ALIGN_CENTRE});
    progress_draw(c, rect_cut_top(&inside, 8, 18), progress.done, ui->time_s);
    paragraph_draw(c, inside, note, note_style);
    ui_action leave = ask_window(WINDOW_LEAVE), chosen = ui_take(ui, UI_BACK) ? leave : NO_ACTION;
    action_button(ui, rect_centre(rect_cut_bottom(&inside, ROW, 0), BUTTON_WIDTH, ROW), SAY(CANCEL),
                  false, leave, &chosen);
    return chosen;
}

ui_action failure_screen_draw(ui_state *ui, const screen_data *data)
{
    rect buttons;
    notice_draw(ui->canvas, SAY(FAILURE_TITLE), phrase_text(data->spoken, data->failure),
                translated(data->spoken, data->failure_detail).text, &buttons);
    ui_action leave = ask_window(WINDOW_LEAVE), chosen = ui_take(ui, UI_BACK) ? leave : NO_ACTION;
    action_button(ui, rect_cut_right(&buttons, BUTTON_WIDTH, GAP), SAY(BACK), true, leave, &chosen);
    if (data->can_retry)
        action_button(ui, rect_cut_right(&buttons, BUTTON_WIDTH, 0), SAY(TRY_AGAIN), false,
                      ask_window(WINDOW_RETRY), &chosen);
    return chosen;
}
