/* The room's name, password, tables, rules and prizes, checked as they are typed. */
#include "client/present/panels/console/frame.h"
#include "client/present/state/setup_form.h"

enum { USUAL_TABLE = 10 }; /* people */

static panel_node *add_setting(const screen *s, panel_node *parent, uint32_t index,
                               const char *label)
{
    const setup_field *field = &setup_fields[index];
    draft_field draft = (draft_field)(DRAFT_SETUP + index);
    sentence value = setup_form_text(s->drafts, s->picture->evening, index);
    uint32_t digit = (uint32_t)(value.text[0] - '0');
    if (field->kind == SETUP_TOGGLE)
        return add_toggle(s, parent, label, ACT(EDIT, draft), digit == 1);
    if (field->kind == SETUP_CHOICE) {
        panel_node *choice =
            add_choice(s, parent, label, ACT(EDIT, draft), digit <= field->max ? digit : 0);
        for (uint32_t option = 0; option <= field->max; option++)
            add_text(s, choice, say(s, (int)(field->first_option + option)), TONE_PLAIN);
        return choice;
    }
    /* It takes more than fits, so that a name that is too long is told of, and not cut. */
    panel_node *node = add_field(s, parent, label, draft, CHAT_BYTES);
    node->value = arena_text(s->memory, value.text);
    node->error = arena_text(s->memory, setup_form_problem(s->drafts, index, s->spoken).text);
    node->input = field->kind == SETUP_TEXT ? FIELD_TEXT : FIELD_NUMBER;
    node->submit = ACT(APPLY_SETUP, 0);
    return node;
}

static panel_node *add_group(const screen *s, panel_node *parent, setup_group group,
                             const evening_settings *wanted)
{
    panel_node *card = add_node(s, parent, NODE_CARD, say(s, (int)(TEXT_SETUP_ROOM + group)));
    panel_node *row = NULL;
    for (uint32_t i = 0, tier = 0; i < setup_field_count; i++) {
        const setup_field *field = &setup_fields[i];
        bool unused = field->label == TEXT_SETUP_FINAL_ROUNDS &&
                      wanted->rules.final != FINAL_ROUNDS && !s->drafts->edited[DRAFT_SETUP + i];
        if (field->group != group || unused)
            continue;
        if (group != SETUP_PRIZES) {
            add_setting(s, card, i, say(s, field->label));
        } else if (field->kind == SETUP_TEXT) {
            row = add_node(s, card, NODE_ROW, "");
            panel_node *name = add_setting(s, row, i, fill(s, field->label, tier_name(s, tier)));
            name->hint = SAY(SETUP_PRIZE_HINT);
            name->weight = 2;
        } else {
            add_setting(s, row, i, fill(s, field->label, tier_name(s, tier++)));
        }
    }
    return card;
}

static void add_password(const screen *s, panel_node *card)
{
    bool has_one = s->info && s->info->has_password;
    panel_node *field = add_field(s, card, SAY(PASSWORD), DRAFT_PASSWORD, CHAT_BYTES);
    field->input = FIELD_SECRET;
    field->hint = has_one ? SAY(PASSWORD_KEEP) : SAY(PASSWORD_NONE);
    field->error = arena_text(s->memory, setup_form_password_problem(s->drafts, s->spoken).text);
    if (has_one)
        add_button(s, card, SAY(REMOVE_PASSWORD), ACT(REMOVE_PASSWORD, 0));
}

static void add_saving(const screen *s, panel_node *body, setup_state state)
{
    static const node_tone tones[] = {
        [SETUP_UNCHANGED] = TONE_QUIET, [SETUP_CHANGED] = TONE_STRONG, [SETUP_WRONG] = TONE_ALERT};
    add_text(s, body, say(s, (int)(TEXT_SETUP_UNCHANGED + state)), tones[state]);
    panel_node *row = add_node(s, body, NODE_ROW, "");
    panel_node *save = add_button(s, row, SAY(SETUP_SAVE), ACT(APPLY_SETUP, 0));
    save->tone = TONE_STRONG;
    save->disabled = state != SETUP_CHANGED;
    add_button(s, row, SAY(SETUP_REVERT), ACT(REVERT_SETUP, 0))->disabled =
        state == SETUP_UNCHANGED;
}

void setup_panel(const screen *s, panel *out)
{
    evening_settings wanted;
    setup_state state = setup_form_read(s->drafts, s->picture->evening, &wanted);
    begin_console(s, out);
    add_saving(s, out->body, state);
    panel_node *halves = add_node(s, out->body, NODE_ROW, "");
    panel_node *evening = add_group(s, halves, SETUP_ROOM, &wanted);
    add_password(s, evening);
    /* The limit is fixed when the room starts, by its tables then. */
    bool too_small = wanted.tables * (uint32_t)USUAL_TABLE > s->status->players_max;
    add_text(
        s, evening,
        fill(s, too_small ? TEXT_SETUP_TOO_SMALL : TEXT_SETUP_CAPACITY, s->status->players_max),
        too_small ? TONE_ALERT : TONE_QUIET);
    add_text(s, add_group(s, halves, SETUP_PRIZES, &wanted),
             FILL(SETUP_PRIZE_TOTAL, prize_total(wanted.rules.prize_counts),
                  prize_total(wanted.rules.prize_counts) * wanted.tables),
             TONE_QUIET);
    halves = add_node(s, out->body, NODE_ROW, "");
    add_group(s, halves, SETUP_TIME, &wanted);
    add_group(s, halves, SETUP_RULES, &wanted);
    if (state != SETUP_UNCHANGED)
        add_text(s, out->body, SAY(SETUP_UNSAVED), TONE_STRONG);
}
