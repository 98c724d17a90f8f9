/* Checks each command of a frame, and hands it to the part of the world that carries it out. */
#include "server/sim/world_state.h"

#include "server/bobing/final.h"

static bool has_bowl(const world *w, uint32_t table)
{
    return w->layout.bowls[table].kind != BOWL_NONE;
}

static refusal sit_at_bowl(world *w, uint16_t slot)
{
    uint32_t table = world_nearest_table(w, slot);
    if (!has_bowl(w, table))
        return REFUSAL_NO_BOWL;
    return world_at_table(w, slot, table) ? world_sit(w, slot, table) : REFUSAL_TOO_FAR;
}

/* On their turn a player throws from anywhere, so that a stroll does not hold up the game. */
static refusal throw_dice(world *w, const command *order)
{
    uint16_t slot = order->slot;
    uint32_t index = world_table_for(w, slot);
    game_table *table = &w->tables[index];
    if (!has_bowl(w, index))
        return REFUSAL_NO_BOWL;
    if (!game_in_progress(&table->game) && !world_at_table(w, slot, index))
        return REFUSAL_TOO_FAR;
    if (order->kind == COMMAND_ASK_THROW)
        return game_table_ask_throw(table, slot, order->throw.strength);
    const table_context context = world_context_at(w, index);
    return game_table_throw(table, slot, order->throw.strength, order->throw.seed, &context);
}

static refusal start_game(world *w, uint32_t table, uint16_t by)
{
    game_state *game = &w->tables[table].game;
    bool is_new = !game_in_progress(game);
    if (is_new && w->extended)
        final_remember_finalist(game);
    refusal refused = game_start(game, &w->config.evening.rules, by, world_log_at(w, table));
    if (is_new && !refused) {
        game->stand_in = false;
        world_call_off_final(w);
    }
    return refused;
}

static refusal run_at_table(world *w, command_kind kind, uint32_t table, uint16_t by)
{
    game_state *game = &w->tables[table].game;
    if (kind == COMMAND_GAME_PAUSE)
        return game_pause(game, by, world_log_at(w, table));
    if (kind == COMMAND_GAME_STOP)
        return game_stop(game, by, world_log_at(w, table));
    if (!has_bowl(w, table))
        return REFUSAL_NO_BOWL;
    if (kind == COMMAND_GAME_RESUME)
        return game_resume(game, by, world_log_at(w, table));
    if (table != 0 && world_final_holds_tables(w))
        return REFUSAL_FINAL_ON;
    return start_game(w, table, by);
}

/* It succeeds if it does anywhere. Otherwise a table with players gives the reason. */
static refusal run_at_every_table(world *w, command_kind kind)
{
    refusal answer = REFUSAL_COUNT;
    for (uint32_t table = 0; table < w->layout.count; table++) {
        bool has_players = w->tables[table].game.seat_count > 0;
        refusal refused = run_at_table(w, kind, table, SLOT_NONE);
        if (answer == REFUSAL_COUNT || !refused || (answer && has_players))
            answer = refused;
    }
    return answer;
}

static refusal run_game_command(world *w, const command *order)
{
    bool by_player = order->slot != SLOT_NONE;
    if (by_player && w->config.evening.host_runs_games)
        return REFUSAL_HOST_ONLY;
    if (!by_player && order->table != TABLE_ALL && order->table >= w->layout.count)
        return REFUSAL_NO_SUCH_TABLE;
    if (order->kind == COMMAND_GAME_START) {
        refusal waiting = world_resume_evening(w, by_player);
        if (waiting)
            return waiting;
    }
    if (by_player)
        return run_at_table(w, order->kind, world_table_for(w, order->slot), order->slot);
    return order->table == TABLE_ALL ? run_at_every_table(w, order->kind)
                                     : run_at_table(w, order->kind, order->table, SLOT_NONE);
}

static void cheer(world *w, const command *order)
{
    uint32_t table =
        order->table < w->layout.count ? order->table : world_table_for(w, order->slot);
    if (order->cheer < CHEER_COUNT)
        event_log_add(world_log_at(w, table), EVENT_CHEER, order->slot,
                      w->slots[order->slot].identity.name)
            ->cheer = order->cheer;
}

static refusal run_player_command(world *w, const command *order)
{
    uint16_t slot = order->slot;
    switch (order->kind) {
    case COMMAND_LEAVE:
        world_leave(w, slot);
        return REFUSAL_NONE;
    case COMMAND_PARK:
    case COMMAND_UNPARK:
        world_set_parked(w, slot, order->kind == COMMAND_PARK);
        return REFUSAL_NONE;
    case COMMAND_RESPAWN:
        world_respawn(w, slot);
        return REFUSAL_NONE;
    case COMMAND_LOOK:
        world_set_look(w, slot, order->look);
        return REFUSAL_NONE;
    case COMMAND_CHEER:
        cheer(w, order);
        return REFUSAL_NONE;
    case COMMAND_SIT:
        return sit_at_bowl(w, slot);
    case COMMAND_SEAT:
        return world_seat(w, slot, order->table);
    case COMMAND_STAND:
        return world_stand(w, slot);
    case COMMAND_THROW:
    case COMMAND_ASK_THROW:
        return throw_dice(w, order);
    case COMMAND_TAKE_OVER:
        return world_take_over(w, slot, &order->seat_key);
    case COMMAND_STAND_IN:
        return world_name_stand_in(w, slot, order->table);
    default:
        return REFUSAL_NONE;
    }
}

static void release(world *w, const command *order)
{
    if (order->table >= w->layout.count)
        return;
    const table_context context = world_context_at(w, order->table);
    game_table_release(&w->tables[order->table], order->proof, &context);
}

static refusal run_command(world *w, const command *order)
{
    bool has_slot = order->slot < w->config.players_max;
    bool in_room = has_slot && w->slots[order->slot].in_use;
    switch (order->kind) {
    case COMMAND_JOIN:
        if (has_slot && !in_room)
            world_join(w, order);
        return REFUSAL_NONE;
    case COMMAND_LEVEL:
        if (order->level)
            world_change_level(w, order->level, order->to_spawns);
        return REFUSAL_NONE;
    case COMMAND_RELEASE:
        release(w, order);
        return REFUSAL_NONE;
    case COMMAND_FINAL:
        return world_call_final(w);
    case COMMAND_CONFIGURE:
        return world_configure(w, order->settings);
    case COMMAND_GAME_START:
    case COMMAND_GAME_PAUSE:
    case COMMAND_GAME_RESUME:
    case COMMAND_GAME_STOP:
        return in_room || order->slot == SLOT_NONE ? run_game_command(w, order) : REFUSAL_NONE;
    default:
        return in_room ? run_player_command(w, order) : REFUSAL_NONE;
    }
}

void world_apply_command(world *w, const command *order)
{
    if (!w->extended && order->kind > COMMAND_LEVEL && order->kind < COMMAND_KIND_COUNT)
        w->extended = w->slots_changed = true;
    refusal refused = run_command(w, order);
    if (refused) {
        uint16_t slot = order->slot < w->config.players_max ? order->slot : SLOT_NONE;
        event_log_add(&w->events, EVENT_REFUSED, slot, NULL)->refusal = refused;
    }
}
