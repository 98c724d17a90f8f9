/* Changing the level, correcting its fit, and the time of day. */
#include "client/controller/actions/actions.h"

#include "client/present/wording.h"

static bool is_uploading(const screen *s)
{
    upload_phase phase = s->status->upload.phase;
    return phase == UPLOAD_SENDING || phase == UPLOAD_BUILDING;
}

bool begin_upload(const action_context *c)
{
    const screen *s = c->screen;
    bool allowed = screen_has(s, NEEDS_ADMIN);
    if (!allowed || is_uploading(s)) {
        outbox_toast(c->outbox, allowed ? SAY(DROP_BUSY) : SAY(DROP_NEEDS_ADMIN), TONE_ALERT);
        return false;
    }
    navigation_open(c->navigation, PANEL_LEVEL, 0);
    return true;
}

static void refit(const action_context *c, fit_step step)
{
    if (c->screen->can_refit[step])
        room_requests_expect(c->requests, session_refit(c->session, step), FOR_UPLOAD);
}

static void try_candidate(const action_context *c, int32_t index)
{
    const fit_report *report = &c->screen->status->upload.report;
    if (!c->screen->can_refit[FIT_BIGGER] || index < 0 ||
        (uint32_t)index >= report->candidate_count)
        return;
    level_fit fit = {.automatic = true,
                     .scale = report->candidates[index].scale,
                     .up = report->candidates[index].up};
    room_requests_expect(c->requests, session_refit_to(c->session, &fit), FOR_UPLOAD);
}

static void change_sky(const action_context *c, int32_t sky)
{
    request_message request = {.kind = REQUEST_CONFIGURE, .settings = *c->screen->picture->evening};
    request.settings.sky = (uint8_t)sky;
    if (sky >= 0 && sky < SKY_COUNT)
        room_requests_send(c->requests, &request, FOR_NOTHING);
}

bool apply_level_action(const action_context *c, ui_action action)
{
    static const ui_action_kind steps[] = {
        [FIT_BIGGER] = DO_FIT_BIGGER,
        [FIT_SMALLER] = DO_FIT_SMALLER,
        [FIT_TURN_UPRIGHT] = DO_FIT_UPRIGHT,
        [FIT_START_HERE] = DO_FIT_START,
        [FIT_TABLE_HERE] = DO_FIT_TABLE,
        [FIT_AUTO] = DO_FIT_AUTO,
        [FIT_UNDO] = DO_FIT_UNDO,
    };
    if (!screen_has(c->screen, NEEDS_ADMIN))
        return false;
    for (int step = 0; step <= FIT_UNDO; step++) {
        if (steps[step] == action.kind) {
            refit(c, (fit_step)step);
            return true;
        }
    }
    switch (action.kind) {
    case DO_FIT_CANDIDATE:
        try_candidate(c, action.index);
        return true;
    case DO_FIT_GO_ON:
        if (c->screen->status->upload.phase == UPLOAD_ASKING)
            session_confirm_upload(c->session, action.index == 1);
        return true;
    case DO_SKY:
        change_sky(c, action.index);
        return true;
    case DO_CHOOSE_LEVEL:
        outbox_ask(c->outbox, SHELL_CHOOSE_LEVEL, 0, "");
        return true;
    default:
        return false;
    }
}
