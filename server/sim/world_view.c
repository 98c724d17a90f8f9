/* What the outside may read of a world. */
#include "server/sim/world_state.h"

#include <assert.h>

uint32_t world_tick(const world *w)
{
    return w->header.tick;
}

uint64_t world_hash(const world *w)
{
    return w->hash;
}

bool world_idle(const world *w)
{
    for (uint32_t table = 0; table < w->layout.count; table++)
        if (!game_table_idle(&w->tables[table]))
            return false;
    return w->mover_count == 0 && !w->evening.final_tick;
}

const world_config *world_settings(const world *w)
{
    return &w->config;
}

loaded_level *world_level(const world *w)
{
    return w->level;
}

const table_layout *world_layout(const world *w)
{
    return &w->layout;
}

const game_state *world_game(const world *w, uint32_t table)
{
    assert(table < w->layout.count);
    return &w->tables[table].game;
}

const throw_announcement *world_announcement(const world *w, uint32_t table)
{
    assert(table < w->layout.count);
    return w->tables[table].header.announced_tick ? &w->tables[table].announcement : NULL;
}

const roster_entry *world_roster(const world *w)
{
    return w->roster;
}

uint32_t world_slot_count(const world *w)
{
    return w->header.slot_count;
}

bool world_get_player(const world *w, uint32_t slot, world_player *player)
{
    if (slot >= w->header.slot_count || !w->slots[slot].in_use)
        return false;
    *player = (world_player){.identity = w->slots[slot].identity,
                             .parked = w->slots[slot].parked,
                             .respawns = w->slots[slot].respawns,
                             .character = &w->characters[slot]};
    return true;
}

void world_setup(const world *w, view_setup *setup)
{
    *setup = (view_setup){.epoch = w->header.epoch,
                          .level = w->level->hash,
                          .character = w->config.character,
                          .die_size_m = w->config.dice.size_m,
                          .bowl = w->layout.bowls[0],
                          .bowl_reach_m = table_set_reach_m(w->props, &w->layout.bowls[0])};
}

static player_pose pose_of(const world_slot *slot, const character_state *character)
{
    if (!slot->in_use)
        return (player_pose){0};
    return (player_pose){.feet = character_feet(character),
                         .velocity = character_velocity(character),
                         .facing = character_facing(character),
                         .flags = (slot->parked ? 0 : POSE_PRESENT) |
                                  (character_grounded(character) ? POSE_GROUNDED : 0),
                         .teleports = (uint8_t)slot->teleports};
}

void world_snapshot(const world *w, view_snapshot *snapshot)
{
    snapshot->tick = w->header.tick;
    snapshot->epoch = w->header.epoch;
    snapshot->slot_count = w->header.slot_count;
    snapshot->table_count = w->layout.count;
    for (uint32_t table = 0; table < w->layout.count; table++) {
        dice_view(&w->tables[table].dice, &snapshot->table_dice[table]);
        snapshot->table_dice[table].throws = (uint8_t)w->tables[table].header.throws;
    }
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        snapshot->players[slot] = pose_of(&w->slots[slot], &w->characters[slot]);
}
