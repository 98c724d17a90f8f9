/* What a guest can take home: a poster, a clip, a picture and the recording. */
#include "client/present/nodes.h"

static void add_clip(const screen *s, panel_node *card, phrase label, const results_throw *throw)
{
    if (!throw_can_replay(&throw->result) || throw->result.outcome != THROW_SCORED)
        return;
    add_text(s, card, beside(s, say(s, label), throw->result.player.name), TONE_PLAIN);
    add_dice(s, card, throw->result.faces);
    panel_node *row = add_node(s, card, NODE_ROW, "");
    add_button(s, row, SAY(REPLAY_THROW), ACT(REPLAY_THROW, throw_id(throw)));
    if (s->abilities & SHELL_CAN_RECORD_CLIP)
        add_button(s, row, SAY(SAVE_CLIP), ACT(SAVE_CLIP, throw_id(throw)));
}

static void add_clips(const screen *s, panel_node *card)
{
    const room_history *h = s->history;
    const results_throw *last = h->throw_count > 0 ? &h->throws[h->throw_count - 1] : NULL;
    if (h->has_best)
        add_clip(s, card, TEXT_BEST_THROW, &h->best);
    if (last && !(h->has_best && throw_id(last) == throw_id(&h->best)))
        add_clip(s, card, TEXT_LAST_THROW, last);
    add_opener(s, card, SAY(ANOTHER_THROW), PANEL_FAIRNESS);
}

static void add_recording(const screen *s, panel_node *card)
{
    bool allowed = s->picture->evening->recording_shared || s->status->admin;
    add_text(s, card,
             !s->info->recorded ? SAY(ANSWER_NO_RECORDING)
             : allowed          ? SAY(RECORDING_HOW)
                                : SAY(ANSWER_NOT_SHARED),
             TONE_QUIET);
    add_button(s, card, SAY(SAVE_RECORDING), ACT(SAVE_RECORDING, 0))->disabled =
        !s->info->recorded || !allowed || s->saving;
}

void keepsakes_panel(const screen *s, panel *out)
{
    out->title = SAY(KEEPSAKES);
    panel_node *row = add_node(s, out->body, NODE_ROW, "");
    add_opener(s, row, SAY(MY_POSTER), PANEL_POSTER);
    add_button(s, row, SAY(SCREENSHOT), ACT(SCREENSHOT, 0));
    if (!screen_has(s, NEEDS_NEW_ROOM))
        return;
    add_clips(s, add_node(s, out->body, NODE_CARD, SAY(SLOW_MOTION)));
    if (s->info)
        add_recording(s, add_node(s, out->body, NODE_CARD, SAY(RECORDING)));
}
