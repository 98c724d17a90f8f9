/* A player is seated at one table at most, though seats that they have left keep their prizes. */
#include "server/sim/world_state.h"

#include <assert.h>

void world_list_seats(world *w)
{
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        w->roster[slot].table = TABLE_NONE;
    for (uint32_t table = 0; table < w->layout.count; table++) {
        const game_state *game = &w->tables[table].game;
        for (uint8_t seat = 0; seat < game->seat_count; seat++) {
            uint16_t slot = game->seats[seat].slot;
            if (slot == SLOT_NONE)
                continue;
            assert(w->roster[slot].in_use && w->roster[slot].table == TABLE_NONE);
            w->roster[slot].table = (uint8_t)table;
        }
    }
}

uint32_t world_nearest_table(const world *w, uint16_t slot)
{
    v3 feet = character_feet(&w->characters[slot]);
    uint32_t nearest = 0, placed = table_layout_placed(&w->layout);
    for (uint32_t table = 1; table < placed; table++)
        if (v3_distance(feet, w->layout.bowls[table].origin) <
            v3_distance(feet, w->layout.bowls[nearest].origin))
            nearest = table;
    return nearest;
}

uint32_t world_table_for(const world *w, uint16_t slot)
{
    uint8_t own = w->roster[slot].table;
    return own == TABLE_NONE ? world_nearest_table(w, slot) : own;
}

refusal world_stand(world *w, uint16_t slot)
{
    uint8_t own = w->roster[slot].table;
    if (own == TABLE_NONE)
        return REFUSAL_NOT_SEATED;
    w->roster[slot].table = TABLE_NONE;
    return game_stand(&w->tables[own].game, slot, world_log_at(w, own));
}

refusal world_sit(world *w, uint16_t slot, uint32_t table)
{
    game_state *game = &w->tables[table].game;
    if (game->final && !game_in_progress(game)) {
        refusal waiting = world_resume_evening(w, true);
        if (waiting)
            return waiting;
    }
    uint8_t own = w->roster[slot].table;
    if (own == table)
        return REFUSAL_NONE;
    /* The new seat first, so that a refusal leaves the old one. */
    refusal refused = game_sit(game, &w->slots[slot].identity, slot, world_log_at(w, table));
    if (refused || game_seat_at(game, slot) == SEAT_NONE)
        return refused;
    if (own != TABLE_NONE)
        world_stand(w, slot);
    w->roster[slot].table = (uint8_t)table;
    w->slots_changed |= w->extras[slot].table_before_final != 0;
    w->extras[slot].table_before_final = 0;
    return REFUSAL_NONE;
}

static uint32_t emptiest_table(const world *w)
{
    uint32_t seated[TABLES_MAX] = {0}, emptiest = 0, placed = table_layout_placed(&w->layout);
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->roster[slot].in_use && w->roster[slot].table != TABLE_NONE)
            seated[w->roster[slot].table]++;
    if (w->tables[0].game.final && game_in_progress(&w->tables[0].game))
        seated[0] = UINT32_MAX;
    for (uint32_t table = 1; table < placed; table++)
        if (seated[table] < seated[emptiest])
            emptiest = table;
    return emptiest;
}

/* Their own; else, for a guest, the table of the device that throws for them. */
static uint32_t default_table(const world *w, uint16_t slot)
{
    const roster_entry *player = &w->roster[slot];
    uint16_t owner = player->guest ? world_slot_of(w, &player->owner) : SLOT_NONE;
    if (player->table != TABLE_NONE)
        return player->table;
    if (owner != SLOT_NONE && w->roster[owner].table != TABLE_NONE)
        return w->roster[owner].table;
    return emptiest_table(w);
}

refusal world_seat(world *w, uint16_t slot, uint8_t wanted)
{
    uint32_t table = wanted == TABLE_NONE ? default_table(w, slot) : wanted;
    if (table >= w->layout.count)
        return REFUSAL_NO_SUCH_TABLE;
    if (w->layout.bowls[table].kind == BOWL_NONE)
        return REFUSAL_NO_BOWL;
    refusal refused = world_sit(w, slot, table);
    if (!refused)
        world_place_at_table(w, slot, table);
    return refused;
}

/* Where that key sits or is waited for; else where it last stood up; else TABLE_NONE. */
static uint8_t table_of_key(const world *w, const player_key *key)
{
    uint8_t found = TABLE_NONE;
    for (uint32_t table = 0; table < w->layout.count; table++) {
        const game_state *game = &w->tables[table].game;
        uint8_t seat = game_seat_of(game, key);
        if (seat != SEAT_NONE && !game->seats[seat].stood_up)
            return (uint8_t)table;
        if (seat != SEAT_NONE)
            found = (uint8_t)table;
    }
    return found;
}

/* The name, the look and the guests of the old device go to the new one. */
static void hand_over_player(world *w, uint16_t slot, const player_key *from, uint8_t home)
{
    uint16_t old = world_slot_of(w, from);
    if (old != SLOT_NONE) {
        w->extras[slot].look = w->extras[old].look;
        w->extras[slot].table_before_final = w->extras[old].table_before_final;
        w->extras[old].table_before_final = 0;
    }
    const game_state *game = home == TABLE_NONE ? NULL : &w->tables[home].game;
    memcpy(w->slots[slot].identity.name,
           game ? game->seats[game_seat_of(game, from)].player.name : w->slots[old].identity.name,
           NAME_BYTES);
    for (uint32_t other = 0; other < w->header.slot_count; other++)
        if (w->extras[other].guest && player_key_equal(&w->extras[other].owner, from))
            w->extras[other].owner = w->slots[slot].identity.key;
    w->slots_changed = true;
}

refusal world_take_over(world *w, uint16_t slot, const player_key *from)
{
    const player_identity *player = &w->slots[slot].identity;
    uint8_t home = table_of_key(w, from), own = w->roster[slot].table;
    if ((home == TABLE_NONE && world_slot_of(w, from) == SLOT_NONE) ||
        player_key_equal(from, &player->key))
        return REFUSAL_NOT_SEATED;
    for (uint32_t table = 0; table < w->layout.count; table++) {
        refusal refused = game_check_take_over(&w->tables[table].game, from, &player->key);
        if (refused)
            return refused;
    }
    if (own != TABLE_NONE && home != TABLE_NONE && own != home)
        world_stand(w, slot);

    hand_over_player(w, slot, from, home);
    room_event *event = event_log_add(&w->events, EVENT_SEAT_TAKEN_OVER, slot, player->name);
    event->take_over.from = *from;
    event->take_over.to = player->key;
    for (uint32_t table = 0; table < w->layout.count; table++)
        game_take_over(&w->tables[table].game, from, player, table == home ? slot : SLOT_NONE,
                       world_log_at(w, table));
    world_list_roster(w);
    if (home != TABLE_NONE && w->layout.bowls[home].kind != BOWL_NONE)
        world_place_at_table(w, slot, home);
    return REFUSAL_NONE;
}
