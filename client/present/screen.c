#include "client/present/screen.h"

#include "client/present/nodes.h"

#include <assert.h>

enum { ID_TABLE_BITS = 8, ID_NUMBER_MASK = (1 << 23) - 1 };

static const struct {
    void (*build)(const screen *s, panel *out);
    unsigned needs;
} panels[PANEL_COUNT] = {
#define PANEL(id, name, needs) [PANEL_##id] = {name##_panel, needs},
#include "client/present/panel_table.h"
#undef PANEL
};

static unsigned needs_met(const screen *s)
{
    unsigned met = NEEDS_RESULTS | NEEDS_MEMBERS | NEEDS_THROWS | (s->status ? NEEDS_LIVE : 0);
    if (!s->picture)
        return met;
    met |= !s->status || s->status->protocol > 1 ? NEEDS_NEW_ROOM : NEEDS_ROOM;
    if (s->status && s->picture->self < s->picture->poses->slot_count)
        met |= NEEDS_AVATAR;
    if (s->status && s->status->admin && !s->projector)
        met |= NEEDS_ADMIN;
    return met;
}

bool screen_has(const screen *s, panel_need need)
{
    return (needs_met(s) & need) == need;
}

bool screen_may_moderate(const screen *s)
{
    const member_info *member = screen_find_member(s, &s->person.key);
    return screen_has(s, NEEDS_ADMIN) && member && !member->admin &&
           !player_key_equal(&s->person.key, &s->status->key);
}

bool panel_needs(panel_kind kind, panel_need need)
{
    return (panels[kind].needs & need) == need;
}

bool panel_can_open(const screen *s, panel_kind kind)
{
    return kind > PANEL_NONE && kind < PANEL_COUNT && screen_has(s, panels[kind].needs);
}

void panel_build(const screen *s, panel *out)
{
    assert(panel_can_open(s, s->at.kind));
    *out = (panel){s->at.kind, PLACE_CENTRE, "", add_node(s, NULL, NODE_COLUMN, "")};
    panels[s->at.kind].build(s, out);
}

int32_t game_id(uint8_t table, uint32_t number)
{
    return (int32_t)((number & ID_NUMBER_MASK) << ID_TABLE_BITS | (table + 1u));
}

int32_t throw_id(const results_throw *throw)
{
    return game_id(throw->result.table, throw->tick);
}

int32_t person_id(const player_key *key)
{
    return (int32_t)(load_u32(key->bytes) >> 1);
}

const results_game *screen_find_game(const screen *s, int32_t id)
{
    uint32_t count = 0;
    const results_game *games = s->results ? results_games(s->results, &count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (game_id(games[i].table, games[i].number) == id)
            return &games[i];
    return NULL;
}

const results_throw *screen_find_throw(const screen *s, int32_t id)
{
    const room_history *h = s->history;
    for (uint32_t i = s->throw_count; i-- > 0;)
        if (throw_id(&s->throws[i]) == id)
            return &s->throws[i];
    for (uint32_t i = 0; i < h->throw_count; i++)
        if (throw_id(&h->throws[i]) == id)
            return &h->throws[i];
    return h->has_best && throw_id(&h->best) == id ? &h->best : NULL;
}

const member_info *screen_find_member(const screen *s, const player_key *key)
{
    for (uint32_t i = 0; i < s->member_count; i++)
        if (player_key_equal(&s->members[i].player.key, key))
            return &s->members[i];
    return NULL;
}

const player_identity *screen_find_person(const screen *s, int32_t id)
{
    for (uint32_t i = 0; i < s->member_count; i++)
        if (person_id(&s->members[i].player.key) == id)
            return &s->members[i].player;
    for (uint32_t slot = 0; s->picture && slot < s->picture->poses->slot_count; slot++) {
        const roster_entry *entry = &s->picture->roster[slot];
        if (entry->in_use && person_id(&entry->player.key) == id)
            return &entry->player;
    }
    uint32_t count = 0;
    const results_game *games = s->results ? results_games(s->results, &count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < games[i].standing_count; k++)
            if (person_id(&games[i].standings[k].player.key) == id)
                return &games[i].standings[k].player;
    return NULL;
}
