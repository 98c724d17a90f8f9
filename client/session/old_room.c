#include "client/session/old_room.h"

static void make_up_layout(replica *state, const view_setup *setup)
{
    table_layout layout = {.count = 1, .dice = dice_config_default(), .bowls = {setup->bowl}};
    layout.dice.size_m = setup->die_size_m;
    replica_take(state, &(room_message){TELLS_LAYOUT, .layout = &layout});
}

static uint8_t table_of(const game_state *game, uint32_t slot)
{
    for (uint32_t seat = 0; seat < game->seat_count; seat++)
        if (game->seats[seat].slot == slot)
            return 0;
    return TABLE_NONE;
}

static void make_up_table(replica *state)
{
    const game_state *game = replica_latest_game(state, 0);
    if (!game)
        return;
    room_info info = {.settings = {.tables = 1, .rules = game->rules}};
    memcpy(info.settings.name, replica_welcome(state)->room_name, NAME_BYTES);
    replica_take(state, &(room_message){TELLS_INFO, .info = &info});
    room_message summary = {TELLS_SUMMARY};
    table_summary_of(game, &summary.summary.summary);
    replica_take(state, &summary);

    uint32_t slot_count;
    const roster_entry *roster = replica_roster(state, &slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        roster_message change = {(uint16_t)slot, roster[slot]};
        change.entry.table = table_of(game, slot);
        if (change.entry.table != roster[slot].table)
            replica_take(state, &(room_message){TELLS_ROSTER, .roster = change});
    }
}

bool old_room_take(replica *state, const room_message *message)
{
    if (message->kind == TELLS_SETUP)
        make_up_layout(state, &message->setup.view);
    if (!replica_take(state, message))
        return false;
    if (message->kind == TELLS_SETUP || message->kind == TELLS_GAME)
        make_up_table(state);
    return true;
}

action_message old_room_action(action_message action)
{
    if (action.kind == ACTION_SEAT)
        action.kind = ACTION_SIT;
    return action;
}
