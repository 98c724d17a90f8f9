/* What the organiser can do for, or about, one person. */
#include "client/present/nodes.h"

#include <stdlib.h>

enum { SEATS_OFFERED_MAX = 24 };

static void add_moving(const screen *s, panel_node *card, const member_info *member)
{
    uint32_t count = table_layout_placed(s->picture->layout);
    uint32_t table = drafts_choice(s->drafts, DRAFT_TABLE, count);
    if (count > 1) {
        panel_node *choice = add_choice(s, card, SAY(WHICH_TABLE), ACT(EDIT, DRAFT_TABLE), table);
        for (uint32_t i = 0; i < count; i++)
            add_text(s, choice,
                     beside(s, table_name(s, i), FILL(SEATED, s->picture->summaries[i].seated)),
                     TONE_PLAIN);
    }
    add_button(s, card, FILL(MOVE_TO, table + 1), ACT(MOVE, table))->disabled =
        count == 0 || member->table == table;
    if (count > 1)
        add_button(s, card, FILL(STAND_IN_FOR, table + 1), ACT(STAND_IN, table));
    if (member->table != TABLE_NONE)
        add_button(s, card, SAY(UNSEAT), ACT(UNSEAT, 0));
}

static void offer_seat(const screen *s, panel_node *grid, const player_identity *holder,
                       uint32_t *offered)
{
    if (!player_key_equal(&holder->key, &s->person.key) && drafts_find(s->drafts, holder->name) &&
        (*offered)++ < SEATS_OFFERED_MAX)
        add_button(s, grid, holder->name, ACT(GIVE_SEAT, person_id(&holder->key)));
}

/* The seats of those who are away, have left or have no device. A search reaches everyone's. */
static void add_seats_to_take(const screen *s, panel_node *card)
{
    uint32_t offered = 0, count = 0;
    add_text(s, card, FILL(GIVE_SEAT_HOW, s->person.name), TONE_QUIET);
    bool searching = add_field(s, card, SAY(FIND), DRAFT_FIND, NAME_BYTES)->value[0];
    panel_node *grid = add_node(s, card, NODE_GRID, "");
    for (size_t i = 0; i < s->member_count; i++) {
        const member_info *m = &s->members[i];
        if (m->slot != SLOT_NONE && (searching || m->standing == MEMBER_AWAY || m->guest))
            offer_seat(s, grid, &m->player, &offered);
    }
    overall_standing *people = s->results ? overall_standings(s->results, &count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!screen_find_member(s, &people[i].player->key))
            offer_seat(s, grid, people[i].player, &offered);
    free(people);
    if (offered > SEATS_OFFERED_MAX)
        add_text(s, card, FILL(MORE, offered - SEATS_OFFERED_MAX), TONE_QUIET);
}

static void add_moderation(const screen *s, panel_node *body, const member_info *member)
{
    panel_node *row = add_node(s, body, NODE_ROW, "");
    if (member->standing == MEMBER_BANNED) {
        add_button(s, row, SAY(UNBAN_PLAYER), ACT(UNBAN, 0));
        return;
    }
    if (!member->guest)
        add_button(s, row, member->muted ? SAY(UNMUTE_PLAYER) : SAY(MUTE_PLAYER),
                   member->muted ? ACT(UNMUTE, 0) : ACT(MUTE, 0));
    add_button(s, row, SAY(KICK_PLAYER), ACT(KICK, 0))->tone = TONE_ALERT;
    if (!member->guest)
        add_button(s, row, SAY(BAN_PLAYER), ACT(BAN, 0))->tone = TONE_ALERT;
}

void person_panel(const screen *s, panel *out)
{
    const member_info *member = screen_find_member(s, &s->person.key);
    out->title = s->person.name;
    if (!member) {
        add_text(s, out->body, s->member_count > 0 ? SAY(ANSWER_NOBODY) : SAY(RESULTS_COMING),
                 TONE_QUIET);
        return;
    }
    add_text(s, out->body,
             beside(s, member->table == TABLE_NONE ? "" : table_name(s, member->table),
                    member_state(s, member)),
             TONE_QUIET);
    if (screen_may_moderate(s))
        add_moderation(s, out->body, member);
    if (!screen_has(s, NEEDS_AVATAR) && picture_is_present(s->picture, member->slot))
        add_button(s, out->body, SAY(NEXT_FOLLOWED), ACT(FOLLOW, member->slot));
    if (member->slot == SLOT_NONE || !screen_has(s, NEEDS_NEW_ROOM))
        return;
    add_moving(s, add_node(s, out->body, NODE_CARD, SAY(SEATING)), member);
    if (!member->guest)
        add_seats_to_take(s, add_node(s, out->body, NODE_CARD, SAY(CHANGED_DEVICE)));
}
