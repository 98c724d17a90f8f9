#include "server/sim/world_state.h"

#include "common/base/memory.h"
#include "server/sim/spawn.h"

#define MOVED_M 0.5f /* a bowl that moves further takes its players along */

void world_attach_scene(world *w)
{
    table_set_place(w->props, w->layout.bowls, w->layout.count, w->level->solid);
    crowd_clear_caches(w->crowd);
    for (uint32_t table = 0; table < w->layout.count; table++) {
        const bowl_site *bowl = &w->layout.bowls[table];
        dice_solver_set_bowl(w->solvers[table], bowl, w->level->solid,
                             table_set_prop(w->props, bowl->kind));
    }
}

void world_make_tables(world *w, uint32_t count)
{
    for (; w->evening.tables_made < count; w->evening.tables_made++) {
        game_table *table = &w->tables[w->evening.tables_made];
        memset(table, 0, sizeof *table);
        game_init(&table->game, &w->config.evening.rules);
        table->game.table = (uint8_t)w->evening.tables_made;
        table->solver = w->solvers[w->evening.tables_made];
        table->dice_changed = true;
        w->table_hashes[w->evening.tables_made].game_revision = UINT64_MAX;
    }
}

void world_lay_out(world *w)
{
    table_placer_place(w->placer, w->level, w->props, &w->config, &w->layout);
    world_make_tables(w, w->layout.count);
    for (uint32_t table = 0; table < w->evening.tables_made; table++)
        w->tables[table].header.bowl = w->layout.bowls[table];
    world_attach_scene(w);
}

static void keep_footing(world *w, uint16_t slot)
{
    const character_state *character = &w->characters[slot];
    level_spawn where = {.facing = character_facing(character)};
    float reach_m = character_grounded(character) ? 0.5f : 4.0f;
    if (character_find_footing(&w->config.character, table_set_scene(w->props),
                               character_feet(character), reach_m, &where.feet))
        world_place(w, slot, where);
    else
        world_respawn(w, slot);
}

static void follow_table(world *w, uint16_t slot, uint32_t table)
{
    const bowl_site *bowl = &w->layout.bowls[table];
    level_spawn where;
    if (w->extended) {
        world_place_at_table(w, slot, table);
    } else if (!world_at_table(w, slot, table) &&
               spawn_at_bowl(bowl, table_set_reach_m(w->props, bowl), table_set_scene(w->props),
                             &w->config.character, game_seat_at(&w->tables[table].game, slot),
                             &where)) {
        world_place(w, slot, where);
    }
}

static void carry_players(world *w, const table_layout *before, bool to_spawns)
{
    for (uint32_t i = 0; i < w->header.slot_count; i++) {
        uint16_t slot = (uint16_t)i;
        if (!w->slots[slot].in_use)
            continue;
        w->slots[slot].has_home = false;
        w->slots[slot].home = (v3){0};
        if (to_spawns)
            world_place_at_spawn(w, slot);
        else
            keep_footing(w, slot);
        uint8_t table = w->roster[slot].table;
        if (table != TABLE_NONE && w->layout.bowls[table].kind != BOWL_NONE &&
            (to_spawns ||
             v3_distance(before->bowls[table].origin, w->layout.bowls[table].origin) > MOVED_M))
            follow_table(w, slot, table);
    }
}

static void clear_dice(world *w, uint32_t table)
{
    const table_context context = world_context_at(w, table);
    game_table_clear_dice(&w->tables[table], &context);
}

static void pause_tables_with_no_bowl(world *w)
{
    for (uint32_t table = 0; table < w->layout.count; table++)
        if (w->layout.bowls[table].kind == BOWL_NONE)
            game_pause(&w->tables[table].game, SLOT_NONE, world_log_at(w, table));
}

void world_change_level(world *w, loaded_level *loaded, bool to_spawns)
{
    for (uint32_t table = 0; table < w->layout.count; table++)
        clear_dice(w, table);
    const table_layout before = w->layout;
    w->level = loaded;
    w->header.epoch++;
    world_lay_out(w);
    carry_players(w, &before, to_spawns);
    event_log_add(&w->events, EVENT_LEVEL_CHANGED, SLOT_NONE, NULL);
    pause_tables_with_no_bowl(w);
}

static void change_table_count(world *w)
{
    const table_layout before = w->layout;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->roster[slot].in_use && w->roster[slot].table != TABLE_NONE &&
            w->roster[slot].table >= w->config.evening.tables)
            world_stand(w, (uint16_t)slot);
    w->header.epoch++;
    world_lay_out(w);
    /* A throw goes on in a bowl that stayed where it was. */
    for (uint32_t table = 0; table < before.count; table++) {
        const bowl_site *was = &before.bowls[table], *is = &w->layout.bowls[table];
        if (was->kind != is->kind || v3_distance(was->origin, is->origin) > 0)
            clear_dice(w, table);
    }
    carry_players(w, &before, false);
    pause_tables_with_no_bowl(w);
}

/* Through their coded form, which checks every range and zeroes what is unused. */
static bool copy_if_valid(const evening_settings *settings, evening_settings *copy)
{
    uint8_t bytes[EVENING_SETTINGS_BYTES_MAX];
    wire out = wire_writer(bytes, sizeof bytes);
    if (!evening_settings_serialize(&out, (evening_settings *)settings))
        return false;
    wire in = wire_reader(bytes, wire_size(&out));
    memset(copy, 0, sizeof *copy);
    return evening_settings_serialize(&in, copy);
}

refusal world_configure(world *w, const evening_settings *settings)
{
    evening_settings wanted;
    if (!settings || !copy_if_valid(settings, &wanted))
        return REFUSAL_NONE;
    for (uint32_t table = wanted.tables; table < w->layout.count; table++)
        if (game_in_progress(&w->tables[table].game))
            return REFUSAL_TABLE_IN_USE;
    w->config.evening = wanted;
    w->settings_changed = true;
    if (wanted.tables != w->layout.count)
        change_table_count(w);
    for (uint32_t table = 0; table < w->layout.count; table++)
        game_preview_rules(&w->tables[table].game, &wanted.rules);
    event_log_add(&w->events, EVENT_SETTINGS_CHANGED, SLOT_NONE, NULL);
    return REFUSAL_NONE;
}
