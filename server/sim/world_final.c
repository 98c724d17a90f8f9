/* Brings the tables' champions together, and sends everyone back afterwards. */
#include "server/sim/world_state.h"

#include "server/bobing/final.h"

enum {
    CALLED_WAIT_TICKS = TICK_HZ, /* so that the first table's last standings are seen and kept */
    AUTOMATIC_WAIT_TICKS = 30 * TICK_HZ,
};

static bool final_on(const world *w)
{
    return w->tables[0].game.final && game_in_progress(&w->tables[0].game);
}

static uint32_t count_finalists(const world *w)
{
    uint32_t count = 0;
    for (uint32_t table = 0; table < w->layout.count; table++)
        count += game_finalist(&w->tables[table].game) != NULL;
    return count;
}

/* A wait of 0 calls it off. */
static void schedule(world *w, uint32_t wait_ticks, bool called)
{
    w->evening.final_tick = wait_ticks ? w->header.tick + wait_ticks : 0;
    w->evening.final_called = called;
    event_log_add(&w->events, EVENT_FINAL_SOON, SLOT_NONE, NULL)->final_tick =
        w->evening.final_tick;
}

refusal world_call_final(world *w)
{
    const game_state *first = &w->tables[0].game;
    bool won = first->final && first->champion != SEAT_NONE;
    if (world_final_holds_tables(w) || won)
        return REFUSAL_NONE;
    if (w->layout.bowls[0].kind == BOWL_NONE)
        return REFUSAL_NO_BOWL;
    if (count_finalists(w) == 0)
        return REFUSAL_NO_CHAMPIONS;
    for (uint32_t table = 0; table < w->layout.count; table++)
        game_stop(&w->tables[table].game, SLOT_NONE, world_log_at(w, table));
    schedule(w, CALLED_WAIT_TICKS, true);
    return REFUSAL_NONE;
}

/* Frees a player for the final, or the first table of a player. */
static void take_from_seat(world *w, uint16_t slot)
{
    uint8_t own = w->roster[slot].table;
    if (own == TABLE_NONE)
        return;
    if (!w->extras[slot].table_before_final)
        w->extras[slot].table_before_final = own + 1;
    w->slots_changed = true;
    world_stand(w, slot);
}

static void start_final(world *w)
{
    game_state *final = &w->tables[0].game;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++) {
        if (w->roster[slot].in_use && w->roster[slot].table == 0) {
            take_from_seat(w, (uint16_t)slot);
            /* The places nearest the bowl are for the finalists. */
            if (w->layout.count > 1)
                world_place_at_spawn(w, (uint16_t)slot);
        }
    }
    final_prepare(final);
    for (uint32_t table = 0; table < w->layout.count; table++) {
        game_state *game = &w->tables[table].game;
        final_remember_finalist(game);
        if (!game->has_finalist || game_seat_of(final, &game->finalist.key) != SEAT_NONE)
            continue;
        uint16_t slot = world_slot_of(w, &game->finalist.key);
        if (slot != SLOT_NONE) {
            take_from_seat(w, slot);
            world_place_at_table(w, slot, 0);
        }
        final_add_finalist(final, &game->finalist, slot, (uint8_t)table);
    }
    world_list_seats(w);
    final_start(final, &w->config.evening.rules, world_log_at(w, 0));
}

static bool every_table_finished(const world *w)
{
    for (uint32_t table = 0; table < w->layout.count; table++) {
        const game_state *game = &w->tables[table].game;
        if (game->final || game_in_progress(game) ||
            (game->phase == GAME_IDLE && game->seat_count > 0))
            return false;
    }
    return true;
}

void world_step_final(world *w, bool game_ended)
{
    if (w->evening.final_tick && w->header.tick >= w->evening.final_tick) {
        w->evening.final_tick = w->evening.final_called = 0;
        if (count_finalists(w) > 0 && w->layout.bowls[0].kind != BOWL_NONE)
            start_final(w);
        else
            schedule(w, 0, false);
    } else if (game_ended && !w->config.evening.host_runs_games && count_finalists(w) >= 2 &&
               every_table_finished(w)) {
        schedule(w, AUTOMATIC_WAIT_TICKS, false);
    }
}

refusal world_name_stand_in(world *w, uint16_t slot, uint8_t table)
{
    const player_identity *player = &w->slots[slot].identity;
    game_state *final = &w->tables[0].game;
    if (table >= w->layout.count)
        return REFUSAL_NO_SUCH_TABLE;
    for (uint32_t other = 0; other < w->layout.count; other++) {
        const player_identity *finalist = game_finalist(&w->tables[other].game);
        if (finalist && player_key_equal(&finalist->key, &player->key))
            return other == table ? REFUSAL_NONE : REFUSAL_SEAT_CLASH;
    }
    if (final_on(w)) {
        uint8_t seat = final_seat_for(final, table);
        if (seat == SEAT_NONE || game_seat_of(final, &player->key) != SEAT_NONE)
            return REFUSAL_FINAL_ON;
        const player_key absent = final->seats[seat].player.key;
        refusal refused = game_check_take_over(final, &absent, &player->key);
        if (refused)
            return refused;
        take_from_seat(w, slot);
        game_take_over(final, &absent, player, slot, world_log_at(w, 0));
        world_list_seats(w);
        world_place_at_table(w, slot, 0);
    }
    final_name_stand_in(&w->tables[table].game, player);
    event_log_add(world_log_at(w, table), EVENT_STAND_IN, slot, player->name);
    return REFUSAL_NONE;
}

static void send_everyone_back(world *w)
{
    /* A final that ended with no winner can be called again, so the champions keep their places. */
    bool won = w->tables[0].game.champion != SEAT_NONE;
    for (uint32_t table = 0; won && table < w->layout.count; table++)
        final_forget_finalist(&w->tables[table].game);
    final_clear(&w->tables[0].game, &w->config.evening.rules);
    world_list_seats(w);
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++) {
        uint8_t table = w->extras[slot].table_before_final;
        w->extras[slot].table_before_final = 0;
        if (table)
            world_seat(w, (uint16_t)slot, table - 1);
    }
    w->slots_changed = true;
}

bool world_final_holds_tables(const world *w)
{
    return w->evening.final_called || final_on(w);
}

void world_call_off_final(world *w)
{
    if (w->evening.final_tick)
        schedule(w, 0, false);
}

refusal world_resume_evening(world *w, bool by_player)
{
    const game_state *first = &w->tables[0].game;
    bool over = first->final && !game_in_progress(first);
    if (w->evening.final_called || (over && by_player && w->header.tick < first->hold_ends_tick))
        return REFUSAL_FINAL_ON;
    if (over)
        send_everyone_back(w);
    return REFUSAL_NONE;
}
