/* Everyone's whole evening: the finalists first, and then by titles and prizes. */
#include "client/present/standings.h"

#include <stdlib.h>

enum { PER_PAGE = 40 };

static void add_person(const screen *s, panel_node *table, const overall_standing *person)
{
    panel_node *row = add_table_row(s, table, ACT(NOTHING, 0));
    uint16_t prizes[TIER_COUNT];
    for (int tier = 0; tier < TIER_COUNT; tier++)
        prizes[tier] = (uint16_t)person->prizes[tier];
    row->selected = picture_is_own(s->picture, picture_slot_of(s->picture, &person->player->key));
    add_text(s, row, FILL(NUMBER, person->place), TONE_PLAIN)->weight = 0.4f;
    add_player(s, row, person->player)->selected = person->titles > 0;
    const char *place = person->final_place ? FILL(FINAL_PLACE, person->final_place) : "";
    add_text(s, row, beside(s, place, prizes_words(s, NULL, prizes)), TONE_PLAIN)->weight = 2;
}

void overall_panel(const screen *s, panel *out)
{
    if (!begin_results(s, out))
        return;
    if (results_final(s->results))
        add_champion(s, out->body, results_final(s->results));
    uint32_t total, count = 0;
    overall_standing *people = overall_standings(s->results, &total);
    if (total > PER_PAGE)
        add_field(s, out->body, SAY(FIND), DRAFT_FIND, NAME_BYTES);
    for (uint32_t i = 0; i < total; i++)
        if (drafts_find(s->drafts, people[i].player->name))
            people[count++] = people[i];
    panel_node *table = add_table(
        s, out->body, (const char *[]){SAY(HEAD_PLACE), SAY(HEAD_NAME), SAY(HEAD_PRIZES), NULL});
    page_span span = add_pages(s, out->body, count, PER_PAGE);
    for (uint32_t i = span.first; i < span.end; i++)
        add_person(s, table, &people[i]);
    free(people);
}
