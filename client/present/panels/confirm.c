/* Asks before what cannot be undone. */
#include "client/present/nodes.h"

typedef struct {
    const char *question, *yes;
} confirmation;

static uint32_t games_on(const screen *s)
{
    uint32_t count = 0;
    for (uint32_t table = 0; s->picture && table < s->picture->layout->count; table++) {
        uint8_t phase = s->picture->summaries[table].phase;
        count += phase == GAME_PLAYING || phase == GAME_PAUSED;
    }
    return count;
}

static confirmation confirmation_of(const screen *s)
{
    ui_action asked = s->question;
    switch (asked.kind) {
    case DO_START_TABLE:
        return (confirmation){SAY(ASK_START_AGAIN), SAY(START_AGAIN)};
    case DO_STOP_TABLE:
        return (confirmation){asked.index < 0 ? SAY(ASK_STOP_ALL)
                                              : FILL(ASK_STOP, table_name(s, asked.index)),
                              SAY(END_GAME)};
    case DO_FINAL:
        return (confirmation){games_on(s) > 0 ? FILL(ASK_FINAL_EARLY, games_on(s)) : SAY(ASK_FINAL),
                              SAY(CALL_FINAL)};
    case DO_KICK:
        return (confirmation){FILL(ASK_KICK, s->person.name), SAY(KICK_PLAYER)};
    case DO_BAN:
        return (confirmation){FILL(ASK_BAN, s->person.name), SAY(BAN_PLAYER)};
    case DO_GIVE_SEAT:
        return (confirmation){FILL(ASK_GIVE_SEAT, s->person.name, s->other.name), SAY(GIVE_SEAT)};
    case DO_REMOVE_GUEST:
        return (confirmation){FILL(ASK_REMOVE_GUEST, s->other.name), SAY(REMOVE_GUEST)};
    default:
        return (confirmation){games_on(s) > 0 ? SAY(ASK_CLOSE_EARLY) : SAY(ASK_CLOSE),
                              SAY(CLOSE_ROOM)};
    }
}

void confirm_panel(const screen *s, panel *out)
{
    confirmation words = confirmation_of(s);
    out->title = SAY(ARE_YOU_SURE);
    add_text(s, out->body, words.question, TONE_PLAIN);
    bool closing = s->question.kind == DO_CLOSE_ROOM || s->question.kind == DO_LEAVE;
    if (closing && panel_can_open(s, PANEL_PRIZES))
        add_button(s, out->body, SAY(SAVE_PRIZES_FIRST), ACT(SAVE_PRIZES, 0));
    panel_node *row = add_node(s, out->body, NODE_ROW, "");
    add_button(s, row, SAY(CANCEL), ACT(BACK, 0))->tone = TONE_STRONG;
    add_button(s, row, words.yes, ACT(CONFIRM, 0))->tone = TONE_ALERT;
}
