#include "client/present/table_card.h"

panel_node *add_table_card(const screen *s, panel_node *parent, uint32_t table)
{
    const table_summary *summary = &s->picture->summaries[table];
    panel_node *card = add_node(s, parent, NODE_CARD,
                                beside(s, table_name(s, table), FILL(SEATED, summary->seated)));
    const char *progress = table_progress(s, table);
    card->selected = table == s->picture->own_table;
    add_text(s, card, progress, summary->phase == GAME_OVER ? TONE_GOOD : TONE_QUIET);
    bool under_way = summary->phase == GAME_PLAYING || summary->phase == GAME_PAUSED;
    if (under_way && !summary->final && summary->prizes_total > 0)
        add_meter(s, card, progress, 1 - (float)summary->prizes_left / summary->prizes_total);
    if (summary->champion[0]) {
        phrase form = under_way        ? TEXT_LEADER_IS
                      : summary->final ? TEXT_GRAND_CHAMPION_IS
                                       : TEXT_CHAMPION_IS;
        add_text(s, card, fill(s, form, summary->champion), TONE_STRONG);
        add_dice(s, card, summary->champion_faces);
    }
    if (summary->finalist[0] && !summary->final &&
        strcmp(summary->finalist, summary->champion) != 0)
        add_text(s, card, FILL(FINALIST_IS, summary->finalist), TONE_PLAIN);
    return card;
}
