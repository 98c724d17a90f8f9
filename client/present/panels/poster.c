/* Someone's best throw and prizes. The shell turns all but the controls into a picture. */
#include "client/present/standings.h"

#include <stdlib.h>

static void add_prizes(const screen *s, panel_node *body, const player_key *key)
{
    enum { LINES_MAX = 12 };
    uint32_t count, lines = 0;
    prize_award *awards = prize_awards(s->results, PRIZES_BY_PRIZE, &count);
    struct {
        const char *name;
        uint32_t count;
    } sums[LINES_MAX];
    for (size_t i = 0; i < count; i++) {
        const prize_award *award = &awards[i];
        if (!player_key_equal(&award->winner->player.key, key))
            continue;
        const char *name = award_name(s, award);
        uint32_t at = 0;
        while (at < lines && strcmp(sums[at].name, name) != 0)
            at++;
        if (at < lines) {
            sums[at].count += award->count;
        } else if (lines < LINES_MAX) {
            sums[lines].name = name;
            sums[lines++].count = award->count;
        }
    }
    free(awards);
    for (uint32_t i = 0; i < lines; i++)
        add_text(s, body, FILL(NAME_TIMES, sums[i].name, sums[i].count), TONE_PLAIN);
}

static bool add_evening(const screen *s, panel_node *body, const player_identity *player)
{
    uint32_t count;
    overall_standing *people = overall_standings(s->results, &count), *found = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (player_key_equal(&people[i].player->key, &player->key) && people[i].best.faces[0])
            found = &people[i];
    if (found) {
        add_player(s, body, player)->selected = found->titles > 0;
        add_dice(s, body, found->best.faces);
        add_node(s, body, NODE_HEADING,
                 rank_name(s, found->best.rank, s->picture->evening->rules.ranks));
        add_prizes(s, body, &player->key);
        add_text(s, body, SAY(POSTER_WISH), TONE_QUIET);
    }
    bool has_thrown = found != NULL;
    free(people);
    return has_thrown;
}

void poster_panel(const screen *s, panel *out)
{
    out->title = room_name(s);
    add_own_choice(s, out->body);
    if (!add_results_wait(s, out->body))
        return;
    uint16_t slot = picture_own_slot(s->picture, s->at.pick);
    if (add_evening(s, out->body, &s->picture->roster[slot].player))
        add_button(s, out->body, SAY(SAVE_POSTER), ACT(SAVE_POSTER, 0))->tone = TONE_STRONG;
    else
        add_text(s, out->body, SAY(POSTER_EMPTY), TONE_QUIET);
}
