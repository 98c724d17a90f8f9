/* One throw: who witnessed it, and rolling it again on this device. */
#include "client/present/nodes.h"

/* The room lists witnesses by slot, and a slot can pass to someone else. So only the names that
 * this device noted at the time are sure. */
static const char *names_of(const screen *s, uint32_t first, uint32_t count)
{
    const char *names = "";
    for (uint32_t i = first; s->check && i < first + count && i < WITNESSES_MAX; i++)
        names = listed(s, names, s->check->witnesses[i]);
    return names;
}

static const char *seated_names_of(const screen *s, const throw_origin *origin)
{
    const char *names = "";
    for (uint32_t i = 0; i < origin->witness_count; i++) {
        uint16_t slot = origin->witnesses[i];
        if (slot < s->picture->poses->slot_count && s->picture->roster[slot].in_use)
            names = listed(s, names, s->picture->roster[slot].player.name);
    }
    return names;
}

static void add_witnesses(const screen *s, panel_node *card, const throw_origin *origin)
{
    const char *names = names_of(s, 0, origin->witness_count);
    if (origin->predictable)
        add_text(s, card, SAY(PREDICTABLE), TONE_ALERT);
    else if (origin->witness_count == 0)
        add_text(s, card, SAY(UNWITNESSED), TONE_PLAIN);
    else if (names[0])
        add_text(s, card, FILL(WITNESSED_BY, names), TONE_PLAIN);
    else
        add_text(s, card, FILL(WITNESSED_COUNT, origin->witness_count, seated_names_of(s, origin)),
                 TONE_PLAIN);
    if (origin->passed_over_count > 0) {
        add_text(s, card,
                 beside(s, FILL(PASSED_OVER_COUNT, origin->passed_over_count),
                        names_of(s, origin->witness_count, origin->passed_over_count)),
                 TONE_ALERT);
        add_text(s, card, SAY(PASSED_OVER_WHY), TONE_QUIET);
    }
    if (s->check && s->check->verdict != CHECK_UNWITNESSED) {
        check_verdict verdict = s->check->verdict;
        add_text(s, card, check_words(s->spoken, s->check).text,
                 verdict <= CHECK_PASSED   ? TONE_GOOD
                 : verdict == CHECK_UNSEEN ? TONE_QUIET
                                           : TONE_ALERT);
    }
}

static void add_reroll(const screen *s, panel_node *card, int32_t id)
{
    add_text(s, card, SAY(REROLL_HOW), TONE_QUIET);
    add_button(s, card, SAY(REROLL), ACT(RESIMULATE, id))->tone = TONE_STRONG;
    if (s->reroll.throw_id == id) {
        if (s->reroll.outcome == THROW_SCORED)
            add_dice(s, card, s->reroll.faces);
        add_text(s, card, s->reroll.same ? SAY(REROLL_SAME) : SAY(REROLL_DIFFERS),
                 s->reroll.same ? TONE_GOOD : TONE_ALERT);
    }
    panel_node *row = add_node(s, card, NODE_ROW, "");
    add_button(s, row, SAY(REPLAY_THROW), ACT(REPLAY_THROW, id));
    if (s->abilities & SHELL_CAN_RECORD_CLIP)
        add_button(s, row, SAY(SAVE_CLIP), ACT(SAVE_CLIP, id));
}

void throw_panel(const screen *s, panel *out)
{
    const results_throw *throw = screen_find_throw(s, s->at.pick);
    out->title = SAY(FAIRNESS);
    if (!throw) {
        add_text(s, out->body, SAY(THROW_FORGOTTEN), TONE_QUIET);
        return;
    }
    const throw_result *result = &throw->result;
    add_node(s, out->body, NODE_HEADING,
             beside(s, result->player.name, throw_name(s, result, throw->ranks)));
    add_dice(s, out->body, result->faces);
    if (result->origin.serial == 0) {
        add_text(s, out->body, SAY(THROW_TOO_OLD), TONE_PLAIN);
        return;
    }
    add_witnesses(s, add_node(s, out->body, NODE_CARD, SAY(WITNESSES)), &result->origin);
    if (throw_can_replay(result))
        add_reroll(s, add_node(s, out->body, NODE_CARD, SAY(SEE_FOR_YOURSELF)), s->at.pick);
}
