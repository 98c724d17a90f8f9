/* What each command of a frame does. */
#include "server/sim/world_state.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/sim/bowl_place.h"
#include "server/sim/spawn.h"

static void place(world *w, uint16_t slot, level_spawn where)
{
    const character_config *body = &w->config.character;
    if (table_encloses(w->table, &w->header.bowl, w->level->solid, where.feet, body->height_m))
        spawn_at_bowl(&w->header.bowl, world_bowl_reach_m(w), &w->scene, body, slot, &where);
    w->characters[slot] = character_at(where.feet, (uint16_t)where.facing);
    w->slots[slot].teleports++;
    w->slots_changed = true;
}

static void place_at_spawn(world *w, uint16_t slot)
{
    const world_slot *player = &w->slots[slot];
    place(w, slot,
          player->has_home ? (level_spawn){.feet = player->home}
                           : spawn_choose(w->level, &w->scene, &w->config.character, slot));
}

void world_respawn(world *w, uint16_t slot)
{
    w->slots[slot].respawns++;
    place_at_spawn(w, slot);
}

static void join(world *w, const command *order)
{
    uint16_t slot = order->slot;
    world_slot *player = &w->slots[slot];
    const char *name = order->join.player.name;
    player->in_use = true;
    player->identity.key = order->join.player.key;
    text_clean(player->identity.name, NAME_BYTES, name, strnlen(name, NAME_BYTES));
    /* From the tick, so that a slot's next player is not blended with its last. */
    player->teleports = w->header.tick;
    if (order->join.has_spawn && v3_within(order->join.spawn, LEVEL_REACH_M)) {
        player->has_home = true;
        player->home = order->join.spawn;
    }
    w->header.slot_count = MAX(w->header.slot_count, slot + 1u);
    place_at_spawn(w, slot);
    event_log_add(&w->events, EVENT_JOINED, slot, player->identity.name);
    game_player_joined(&w->game, &player->identity, slot, &w->events);
}

static void leave(world *w, uint16_t slot)
{
    event_log_add(&w->events, EVENT_LEFT, slot, w->slots[slot].identity.name);
    game_player_left(&w->game, slot, &w->events);
    memset(&w->slots[slot], 0, sizeof w->slots[slot]);
    memset(&w->characters[slot], 0, sizeof w->characters[slot]);
    while (w->header.slot_count > 0 && !w->slots[w->header.slot_count - 1].in_use)
        w->header.slot_count--;
    w->slots_changed = true;
}

static void set_parked(world *w, uint16_t slot, bool parked)
{
    w->slots[slot].teleports += w->slots[slot].parked && !parked;
    w->slots[slot].parked = parked;
    w->slots_changed = true;
}

static bool at_bowl(const world *w, uint16_t slot)
{
    return view_at_bowl(&w->header.bowl, world_bowl_reach_m(w),
                        character_feet(&w->characters[slot]));
}

static refusal sit(world *w, uint16_t slot)
{
    if (!at_bowl(w, slot))
        return REFUSAL_TOO_FAR;
    return game_sit(&w->game, &w->slots[slot].identity, slot, &w->events);
}

/* On their turn a player throws from anywhere, so that a stroll does not hold up the game. */
static refusal throw_dice(world *w, const command *order)
{
    uint16_t slot = order->slot;
    if (!game_in_progress(&w->game) && !at_bowl(w, slot))
        return REFUSAL_TOO_FAR;
    refusal refused = game_begin_throw(&w->game, &w->slots[slot].identity, slot, &w->events);
    if (refused)
        return refused;
    dice_throw(w->solver, &w->dice, MIN(order->throw.strength, STRENGTH_FULL), order->throw.seed);
    w->header.throws++;
    w->dice_changed = true;
    return REFUSAL_NONE;
}

static void carry_into_level(world *w, uint16_t slot, bool bowl_moved)
{
    const character_config *body = &w->config.character;
    const character_state *character = &w->characters[slot];
    level_spawn where = {.facing = character_facing(character)};
    float reach_m = character_grounded(character) ? 0.5f : 4.0f;
    w->slots[slot].has_home = false;
    w->slots[slot].home = (v3){0};
    if (character_find_footing(body, &w->scene, character_feet(character), reach_m, &where.feet))
        place(w, slot, where);
    else
        world_respawn(w, slot);

    uint8_t seat = game_seat_at(&w->game, slot);
    if (bowl_moved && seat != SEAT_NONE && !at_bowl(w, slot) &&
        spawn_at_bowl(&w->header.bowl, world_bowl_reach_m(w), &w->scene, body, seat, &where))
        place(w, slot, where);
}

static void change_level(world *w, loaded_level *loaded)
{
    if (w->game.rolling)
        world_finish_throw(w, &(dice_report){.outcome = THROW_VOID});
    memset(&w->dice, 0, sizeof w->dice);
    w->dice_changed = true;

    v3 old_bowl = w->header.bowl.origin;
    w->level = loaded;
    w->header.epoch++;
    w->header.bowl = bowl_place(loaded, w->table, &w->config);
    world_attach_scene(w);
    bool bowl_moved = v3_distance(old_bowl, w->header.bowl.origin) > 0.5f;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->slots[slot].in_use)
            carry_into_level(w, (uint16_t)slot, bowl_moved);
    event_log_add(&w->events, EVENT_LEVEL_CHANGED, SLOT_NONE, NULL);
    if (w->header.bowl.kind == BOWL_NONE)
        game_pause(&w->game, SLOT_NONE, &w->events);
}

/* For a player in the room, or an administrator as SLOT_NONE. */
static refusal run_game_command(world *w, const command *order)
{
    bool has_bowl = w->header.bowl.kind != BOWL_NONE;
    switch (order->kind) {
    case COMMAND_GAME_START:
        return has_bowl ? game_start(&w->game, &w->config.game, order->slot, &w->events)
                        : REFUSAL_NO_BOWL;
    case COMMAND_GAME_RESUME:
        return has_bowl ? game_resume(&w->game, order->slot, &w->events) : REFUSAL_NO_BOWL;
    case COMMAND_GAME_PAUSE:
        return game_pause(&w->game, order->slot, &w->events);
    case COMMAND_GAME_STOP:
        return game_stop(&w->game, order->slot, &w->events);
    default:
        return REFUSAL_NONE;
    }
}

static refusal run_player_command(world *w, const command *order)
{
    bool has_bowl = w->header.bowl.kind != BOWL_NONE;
    switch (order->kind) {
    case COMMAND_LEAVE:
        leave(w, order->slot);
        return REFUSAL_NONE;
    case COMMAND_PARK:
    case COMMAND_UNPARK:
        set_parked(w, order->slot, order->kind == COMMAND_PARK);
        return REFUSAL_NONE;
    case COMMAND_RESPAWN:
        world_respawn(w, order->slot);
        return REFUSAL_NONE;
    case COMMAND_SIT:
        return has_bowl ? sit(w, order->slot) : REFUSAL_NO_BOWL;
    case COMMAND_STAND:
        return game_stand(&w->game, order->slot, &w->events);
    case COMMAND_THROW:
        return has_bowl ? throw_dice(w, order) : REFUSAL_NO_BOWL;
    default:
        return run_game_command(w, order);
    }
}

void world_apply_command(world *w, const command *order)
{
    refusal refused = REFUSAL_NONE;
    if (order->kind == COMMAND_LEVEL) {
        if (order->level)
            change_level(w, order->level);
    } else if (order->slot == SLOT_NONE) {
        refused = run_game_command(w, order);
    } else if (order->slot >= w->config.players_max) {
        return;
    } else if (w->slots[order->slot].in_use) {
        refused = run_player_command(w, order);
    } else if (order->kind == COMMAND_JOIN) {
        join(w, order);
    }
    if (refused)
        event_log_add(&w->events, EVENT_REFUSED, order->slot, NULL)->refusal = refused;
}
