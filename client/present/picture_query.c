#include "client/present/picture_query.h"

uint32_t picture_player_count(const room_picture *picture)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++)
        count += picture->roster[slot].in_use;
    return count;
}

uint16_t picture_slot_of(const room_picture *picture, const player_key *key)
{
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++)
        if (picture->roster[slot].in_use &&
            player_key_equal(&picture->roster[slot].player.key, key))
            return (uint16_t)slot;
    return SLOT_NONE;
}

bool picture_is_present(const room_picture *picture, uint16_t slot)
{
    const view_snapshot *poses = picture->poses;
    return slot < poses->slot_count && poses->players[slot].flags & POSE_PRESENT;
}

bool picture_is_own(const room_picture *picture, uint16_t slot)
{
    if (slot >= picture->poses->slot_count || picture->self >= picture->poses->slot_count)
        return false;
    const roster_entry *entry = &picture->roster[slot];
    return slot == picture->self ||
           (entry->in_use && entry->guest &&
            player_key_equal(&entry->owner, &picture->roster[picture->self].player.key));
}

uint16_t picture_own_slot(const room_picture *picture, uint32_t guest)
{
    for (uint16_t slot = 0; guest > 0 && slot < (uint16_t)picture->poses->slot_count; slot++)
        if (slot != picture->self && picture_is_own(picture, slot) && --guest == 0)
            return slot;
    return picture->self;
}

bool picture_has_bowl(const room_picture *picture, uint32_t table)
{
    return table < picture->layout->count && picture->layout->bowls[table].kind != BOWL_NONE;
}

bool picture_at_bowl(const room_picture *picture, uint16_t slot, uint8_t table)
{
    if (!picture_is_present(picture, slot) || !picture_has_bowl(picture, table))
        return false;
    const bowl_site *bowl = &picture->layout->bowls[table];
    return view_at_bowl(bowl, table_set_reach_m(picture->tables, bowl),
                        picture->poses->players[slot].feet);
}

uint8_t picture_nearest_table(const room_picture *picture, uint16_t slot)
{
    uint8_t nearest = TABLE_NONE;
    float least_m = INFINITY;
    for (uint8_t table = 0; picture_is_present(picture, slot) && picture_has_bowl(picture, table);
         table++) {
        float distance_m =
            v3_distance(picture->layout->bowls[table].origin, picture->poses->players[slot].feet);
        if (distance_m < least_m) {
            least_m = distance_m;
            nearest = table;
        }
    }
    return nearest;
}

uint32_t picture_colour_of(const room_picture *picture, const player_key *key)
{
    uint16_t slot = picture_slot_of(picture, key);
    uint8_t chosen = slot == SLOT_NONE ? COLOUR_FROM_KEY : picture->roster[slot].look.colour;
    return look_colour_rgb(chosen ? chosen : 1 + key->bytes[0] % COLOURS) << 8 | 0xff;
}

float picture_seconds_until(const room_picture *picture, uint32_t tick)
{
    const game_state *game = picture->game;
    uint32_t now = game->phase == GAME_PAUSED ? game->paused_tick : picture->poses->tick;
    return max_f((int32_t)(tick - now) * TICK_S, 0);
}

/* A whole game is fresher than its summary. */
static uint16_t turn_slot_at(const room_picture *picture, uint8_t table)
{
    const game_state *game = table == picture->viewed_table ? picture->game
                             : table == picture->own_table  ? picture->own_game
                                                            : NULL;
    if (game)
        return game->phase == GAME_PLAYING && game->turn != SEAT_NONE ? game->seats[game->turn].slot
                                                                      : SLOT_NONE;
    const table_summary *summary = &picture->summaries[table];
    return summary->phase == GAME_PLAYING ? summary->turn_slot : SLOT_NONE;
}

device_turn picture_device_turn(const room_picture *picture)
{
    /* From the viewed table on, so that a device with two turns at once finishes that one first. */
    for (uint32_t i = 0; i < picture->layout->count; i++) {
        uint8_t table = (uint8_t)((picture->viewed_table + i) % picture->layout->count);
        uint16_t slot = turn_slot_at(picture, table);
        if (picture_is_own(picture, slot))
            return (device_turn){table, slot};
    }
    return (device_turn){TABLE_NONE, SLOT_NONE};
}

uint8_t seat_in_game(const game_state *game, uint16_t slot)
{
    for (uint8_t seat = 0; slot != SLOT_NONE && seat < game->seat_count; seat++)
        if (game->seats[seat].slot == slot)
            return seat;
    return SEAT_NONE;
}

uint32_t prize_total(const uint16_t prizes[TIER_COUNT])
{
    uint32_t total = 0;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        total += prizes[tier];
    return total;
}

bool throw_can_replay(const throw_result *result)
{
    return result->origin.serial != 0 && result->outcome != THROW_VOID;
}
