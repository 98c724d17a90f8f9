/* "Why is this fair?", and the throws that can be looked into. */
#include "client/present/nodes.h"

enum { PER_PAGE = 20 };

static void add_witnessing(const screen *s, panel_node *row, const throw_result *result)
{
    const throw_origin *origin = &result->origin;
    if (origin->passed_over_count > 0)
        add_text(s, row, FILL(WITNESSES_SOME, origin->witness_count, origin->passed_over_count),
                 TONE_ALERT);
    else if (origin->witness_count > 0)
        add_text(s, row, FILL(NUMBER, origin->witness_count), TONE_GOOD);
    else
        add_text(s, row, SAY(NOBODY), TONE_QUIET);
}

static void add_throws(const screen *s, panel_node *body)
{
    uint32_t count = 0, *shown = arena_zeroed(s->memory, s->throw_count, sizeof *shown);
    for (uint32_t i = s->throw_count; i-- > 0;)
        if (passes_table_filter(s, s->throws[i].result.table))
            shown[count++] = i;
    if (count == 0) {
        add_text(s, body, SAY(NO_THROWS), TONE_QUIET);
        return;
    }
    panel_node *table =
        add_table(s, body, (const char *[]){SAY(HEAD_NAME), SAY(HEAD_DICE), SAY(WITNESSES), NULL});
    page_span span = add_pages(s, body, count, PER_PAGE);
    for (uint32_t i = span.first; i < span.end; i++) {
        const results_throw *throw = &s->throws[shown[i]];
        panel_node *row = add_table_row(s, table, ACT(SHOW_THROW, throw_id(throw)));
        add_player(s, row, &throw->result.player);
        if (throw->result.outcome == THROW_SCORED)
            add_dice(s, row, throw->result.faces);
        else
            add_text(s, row, throw_name(s, &throw->result, throw->ranks),
                     throw->result.outcome == THROW_VOID ? TONE_ALERT : TONE_QUIET);
        add_witnessing(s, row, &throw->result);
    }
}

void fairness_panel(const screen *s, panel *out)
{
    out->title = SAY(FAIRNESS);
    if (s->status && s->status->predictable_dice) {
        add_text(s, out->body, SAY(PREDICTABLE), TONE_ALERT);
    } else {
        add_text(s, out->body, SAY(FAIR_DICE), TONE_PLAIN);
        add_text(s, out->body, SAY(FAIR_WITNESSES), TONE_PLAIN);
        add_text(s, out->body, SAY(FAIR_LIMITS), TONE_QUIET);
        add_text(s, out->body, SAY(FAIR_PAGE), TONE_QUIET);
    }
    add_node(s, out->body, NODE_HEADING, SAY(FAIR_PICK));
    if (s->all_throws)
        add_table_filter(s, out->body);
    add_throws(s, out->body);
    if (s->status)
        add_button(s, out->body, s->all_throws ? SAY(FETCH_NEWER) : SAY(FETCH_THROWS),
                   ACT(FETCH_THROWS, 0));
}
