#include "server/sim/world_state.h"

#include "common/base/memory.h"
#include "server/sim/bowl_place.h"

#include <stdlib.h>

#define FALL_OUT_M 30.0f   /* below the level's lowest point */
#define ARMS_LENGTH_M 3.0f /* from the edge of the table or the bowl */

/* A command logs at most four events, and a seat loses at most one turn in a tick. */
enum { EVENTS_MAX = 4 * FRAME_COMMANDS_MAX + 2 * GAME_EVENTS_MAX + DICE_IMPACTS_MAX };

void world_attach_scene(world *w)
{
    w->scene = table_character_scene(w->table, &w->header.bowl, w->level->solid);
    crowd_clear_caches(w->crowd);
    dice_solver_set_bowl(w->solver, &w->header.bowl, w->level->solid, w->table);
}

world *world_create(const world_config *config, loaded_level *loaded)
{
    world *w = memory_zeroed(1, sizeof *w);
    w->config = *config;
    w->level = loaded;
    w->table = table_create(config->dice.size_m);
    w->slots = memory_zeroed(config->players_max, sizeof *w->slots);
    w->characters = memory_zeroed(config->players_max, sizeof *w->characters);
    w->movers = memory_zeroed(config->players_max, sizeof *w->movers);
    w->inputs = memory_zeroed(config->players_max, sizeof *w->inputs);
    w->crowd = crowd_create(&config->character, config->players_max);
    w->solver = dice_solver_create(&config->dice);
    w->events.items = memory_resize(NULL, EVENTS_MAX, sizeof(room_event));
    w->events.capacity = EVENTS_MAX;

    w->header.bowl = bowl_place(loaded, w->table, config);
    game_init(&w->game, &config->game);
    world_attach_scene(w);
    world_rehash(w, true);
    return w;
}

void world_destroy(world *w)
{
    if (!w)
        return;
    free(w->events.items);
    dice_solver_destroy(w->solver);
    crowd_destroy(w->crowd);
    free(w->inputs);
    free(w->movers);
    free(w->characters);
    free(w->slots);
    table_destroy(w->table);
    free(w);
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
    crowd_step(w->crowd, &w->scene, w->movers, w->mover_count, w->characters, inputs);
    for (uint32_t i = 0; i < w->mover_count; i++)
        if (fell_out(w, w->movers[i]))
            world_respawn(w, w->movers[i]);
}

void world_finish_throw(world *w, const dice_report *report)
{
    uint16_t thrower = SLOT_NONE;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->slots[slot].in_use &&
            player_key_equal(&w->slots[slot].identity.key, &w->game.throw.player.key))
            thrower = (uint16_t)slot;
    game_finish_throw(&w->game, report->outcome, report->faces, report->taps, thrower, &w->events);
}

static void roll_dice(world *w)
{
    dice_report report = {0};
    dice_step(w->solver, &w->dice, &report);
    w->dice_changed = true;
    for (uint32_t i = 0; i < report.impact_count; i++)
        event_log_add(&w->events, EVENT_IMPACT, SLOT_NONE, NULL)->impact = report.impacts[i];
    if (report.tapped)
        event_log_add(&w->events, EVENT_TAP, SLOT_NONE, NULL);
    if (report.finished)
        world_finish_throw(w, &report);
}

world_events world_step(world *w, const frame *input)
{
    w->events.tick = ++w->header.tick;
    w->events.count = 0;
    for (uint32_t i = 0; i < MIN(input->command_count, FRAME_COMMANDS_MAX); i++)
        world_apply_command(w, &input->commands[i]);
    if (w->slots_changed)
        world_list_movers(w);
    if (w->mover_count > 0)
        move_players(w, input);
    if (dice_rolling(&w->dice))
        roll_dice(w);
    game_tick(&w->game, &w->events);
    world_rehash(w, false);
    return (world_events){w->events.items, w->events.count};
}

float world_bowl_reach_m(const world *w)
{
    const bowl_site *bowl = &w->header.bowl;
    return (bowl->kind == BOWL_TABLE ? w->table->radius_m : bowl->radius_m) + ARMS_LENGTH_M;
}
