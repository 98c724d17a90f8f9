#include "server/sim/world_state.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

#define FALL_OUT_M 30.0f /* below the level's lowest point */

/* A command for one table logs at most four events, besides lost turns. Commands for all tables
 * can log more: once a frame has logged this many, the rest of its commands are dropped. */
enum { COMMAND_EVENTS_MAX = 4 * FRAME_COMMANDS_MAX + 2 * TABLE_SEATS_MAX };

/* The most that one command, or the step of every table, can log. */
static uint32_t burst_events_max(const world_config *config)
{
    return (DICE_IMPACTS_MAX + 12) * TABLES_MAX + 6 * config->players_max;
}

world *world_create(const world_config *config, loaded_level *loaded)
{
    world *w = memory_zeroed(1, sizeof *w);
    w->config = *config;
    w->level = loaded;
    w->extended = config->evening.tables > 1;
    w->slots = memory_zeroed(config->players_max, sizeof *w->slots);
    w->extras = memory_zeroed(config->players_max, sizeof *w->extras);
    w->characters = memory_zeroed(config->players_max, sizeof *w->characters);
    w->roster = memory_zeroed(config->players_max, sizeof *w->roster);
    for (uint32_t slot = 0; slot < config->players_max; slot++)
        w->roster[slot].table = TABLE_NONE;
    w->movers = memory_zeroed(config->players_max, sizeof *w->movers);
    w->inputs = memory_zeroed(config->players_max, sizeof *w->inputs);
    w->crowd = crowd_create(&config->character, config->players_max);
    w->props = table_set_create(config->dice.size_m);
    w->placer = table_placer_create();
    w->solvers[0] = dice_solver_create(&config->dice);
    for (int table = 1; table < TABLES_MAX; table++)
        w->solvers[table] = dice_solver_share(w->solvers[0]);
    /* These two are not zeroed, so that only the pages in use are ever resident. */
    w->tables = memory_resize(NULL, TABLES_MAX, sizeof *w->tables);
    w->events.capacity = COMMAND_EVENTS_MAX + 2 * burst_events_max(config);
    w->events.items = memory_resize(NULL, w->events.capacity, sizeof(room_event));

    world_lay_out(w);
    world_rehash(w, true);
    return w;
}

void world_destroy(world *w)
{
    if (!w)
        return;
    free(w->events.items);
    free(w->tables);
    for (int table = TABLES_MAX - 1; table >= 0; table--)
        dice_solver_destroy(w->solvers[table]);
    table_placer_destroy(w->placer);
    table_set_destroy(w->props);
    crowd_destroy(w->crowd);
    free(w->inputs);
    free(w->movers);
    free(w->roster);
    free(w->characters);
    free(w->extras);
    free(w->slots);
    free(w);
}

event_log *world_log_at(world *w, uint32_t table)
{
    assert(table < w->evening.tables_made);
    w->events.table = (uint8_t)table;
    return &w->events;
}

table_context world_context_at(world *w, uint32_t table)
{
    return (table_context){world_log_at(w, table), w->roster, w->header.slot_count,
                           w->config.evening.pace};
}

void world_list_movers(world *w)
{
    w->mover_count = 0;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->slots[slot].in_use && !w->slots[slot].parked)
            w->movers[w->mover_count++] = (uint16_t)slot;
}

static bool fell_out(const world *w, uint16_t slot)
{
    const world_slot *player = &w->slots[slot];
    float lowest = w->level->extent.min.y;
    if (player->has_home)
        lowest = min_f(lowest, player->home.y);
    v3 feet = character_feet(&w->characters[slot]);
    return feet.y < lowest - FALL_OUT_M || !v3_within(feet, LEVEL_REACH_M + 2 * FALL_OUT_M);
}

static void move_players(world *w, const frame *input)
{
    const character_input *inputs = input->inputs;
    if (input->input_count < w->header.slot_count) {
        for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
            w->inputs[slot] =
                slot < input->input_count
                    ? inputs[slot]
                    : (character_input){.facing = character_facing(&w->characters[slot])};
        inputs = w->inputs;
    }
    crowd_step(w->crowd, table_set_scene(w->props), w->movers, w->mover_count, w->characters,
               inputs);
    for (uint32_t i = 0; i < w->mover_count; i++)
        if (fell_out(w, w->movers[i]))
            world_respawn(w, w->movers[i]);
}

static void step_tables(world *w)
{
    bool game_ended = false;
    for (uint32_t i = 0; i < w->layout.count; i++) {
        game_table *table = &w->tables[i];
        const table_context context = world_context_at(w, i);
        bool was_on = game_in_progress(&table->game);
        game_table_step(table, &context);
        game_ended |= was_on && !game_in_progress(&table->game);
    }
    world_step_final(w, game_ended);
}

world_events world_step(world *w, const frame *input)
{
    w->events.tick = ++w->header.tick;
    w->events.count = 0;
    uint32_t command_count = MIN(input->command_count, FRAME_COMMANDS_MAX);
    for (uint32_t i = 0; i < command_count && w->events.count <= COMMAND_EVENTS_MAX; i++)
        world_apply_command(w, &input->commands[i]);
    if (w->slots_changed)
        world_list_movers(w);
    if (w->mover_count > 0)
        move_players(w, input);
    step_tables(w);
    world_rehash(w, false);
    return (world_events){w->events.items, w->events.count};
}
