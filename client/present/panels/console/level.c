/* Sending a model to be the level, putting its fit right, and the time of day. It stands at the
 * side, so that the host sees each change with an avatar for scale. */
#include "client/present/hud/parts.h"

#include "common/base/memory.h"

static void add_corrections(const screen *s, panel_node *body)
{
    static const struct {
        fit_step step;
        ui_action_kind action;
        phrase label;
    } buttons[] = {
        {FIT_BIGGER, DO_FIT_BIGGER, TEXT_FIT_BIGGER},
        {FIT_SMALLER, DO_FIT_SMALLER, TEXT_FIT_SMALLER},
        {FIT_START_HERE, DO_FIT_START, TEXT_FIT_START},
        {FIT_TABLE_HERE, DO_FIT_TABLE, TEXT_FIT_TABLE},
        {FIT_TURN_UPRIGHT, DO_FIT_UPRIGHT, TEXT_FIT_UPRIGHT},
        {FIT_UNDO, DO_FIT_UNDO, TEXT_FIT_UNDO},
        {FIT_AUTO, DO_FIT_AUTO, TEXT_FIT_AUTO},
    };
    panel_node *grid = add_node(s, body, NODE_GRID, "");
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        add_button(s, grid, say(s, buttons[i].label), (ui_action){buttons[i].action})->disabled =
            !s->can_refit[buttons[i].step];
    add_text(s, body, screen_has(s, NEEDS_AVATAR) ? SAY(FIT_HOW) : SAY(FIT_NEEDS_AVATAR),
             TONE_QUIET);
}

static void add_candidates(const screen *s, panel_node *body, const fit_report *report)
{
    const level_fit *now = &report->applied;
    add_text(s, body, SAY(FIT_UNSURE), TONE_ALERT);
    for (uint32_t i = 0; i < report->candidate_count; i++) {
        fit_candidate other = report->candidates[i];
        double times = other.scale / now->scale;
        bool same_size = fabs(times - 1) < 0.01;
        const char *size = same_size   ? SAY(FIT_THIS_SIZE)
                           : times > 1 ? FILL(FIT_TIMES_BIGGER, times)
                                       : FILL(FIT_TIMES_SMALLER, 1 / times);
        const char *turn =
            other.up == now->up ? "" : FILL(FIT_OTHER_WAY_UP, up_axis_name(other.up));
        panel_node *button = add_button(s, body, beside(s, size, turn), ACT(FIT_CANDIDATE, i));
        button->selected = same_size && other.up == now->up;
        button->disabled = !s->can_refit[FIT_BIGGER];
    }
}

static void add_report(const screen *s, panel_node *body, const upload_status *upload)
{
    const fit_report *report = &upload->report;
    if (!report->confident && report->candidate_count > 1)
        add_candidates(s, body, report);
    add_corrections(s, body);
    add_text(s, body, FILL(FIT_CHOSEN, report->applied.scale, up_axis_name(report->applied.up)),
             TONE_QUIET);
    if (upload->kept_choices)
        add_text(s, body, SAY(FIT_KEPT), TONE_QUIET);
    else if (report->reason[0])
        add_text(s, body, translated(s->spoken, report->reason).text, TONE_QUIET);
    for (uint32_t i = 0; i < MIN(report->warning_count, COUNT_OF(report->warnings)); i++)
        add_text(s, body, translated(s->spoken, report->warnings[i]).text, TONE_QUIET);
}

static void add_upload(const screen *s, panel_node *body, const upload_status *upload)
{
    hud_progress progress = hud_progress_of(s);
    if (upload->name[0])
        add_node(s, body, NODE_HEADING, upload->name);
    if (progress.shown) {
        add_text(s, body, progress.text, TONE_PLAIN);
        add_meter(s, body, progress.text, progress.done);
    }
    if (upload->phase == UPLOAD_ASKING) {
        add_text(s, body, SAY(UPLOAD_ENDS_GAME), TONE_ALERT);
        panel_node *row = add_node(s, body, NODE_ROW, "");
        add_button(s, row, SAY(CANCEL), ACT(FIT_GO_ON, 0))->tone = TONE_STRONG;
        add_button(s, row, SAY(UPLOAD_ANYWAY), ACT(FIT_GO_ON, 1))->tone = TONE_ALERT;
    } else if (upload->phase == UPLOAD_FAILED) {
        add_text(s, body, FILL(UPLOAD_FAILED, translated(s->spoken, upload->text).text),
                 TONE_ALERT);
    } else if (upload->phase == UPLOAD_DONE && upload->text[0]) {
        add_text(s, body, translated(s->spoken, upload->text).text, TONE_ALERT);
    }
    if (upload->fitted && upload->report.applied.up != UP_UNSET)
        add_report(s, body, upload);
}

void level_panel(const screen *s, panel *out)
{
    const upload_status *upload = &s->status->upload;
    out->title = SAY(TAB_LEVEL);
    out->place = PLACE_SIDE;
    if (upload->phase != UPLOAD_NONE)
        add_upload(s, out->body, upload);
    if (s->abilities & SHELL_CAN_CHOOSE_FILE)
        add_button(s, out->body, SAY(CHOOSE_LEVEL), ACT(CHOOSE_LEVEL, 0))->tone =
            upload->fitted ? TONE_PLAIN : TONE_STRONG;
    add_text(s, out->body, SAY(LEVEL_HOW), TONE_QUIET);
    if (!screen_has(s, NEEDS_NEW_ROOM))
        return;
    panel_node *skies = add_node(s, out->body, NODE_TABS, "");
    for (int sky = SKY_COUNT; sky-- > 0;)
        add_button(s, skies, say(s, TEXT_SKY_NIGHT + sky), ACT(SKY, sky))->selected =
            sky == s->picture->evening->sky;
}
