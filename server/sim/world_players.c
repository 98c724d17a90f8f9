#include "server/sim/world_state.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/sim/spawn.h"

static float reach_of(const world *w, uint32_t table)
{
    return table_set_reach_m(w->props, &w->layout.bowls[table]);
}

bool world_at_table(const world *w, uint16_t slot, uint32_t table)
{
    return view_at_bowl(&w->layout.bowls[table], reach_of(w, table),
                        character_feet(&w->characters[slot]));
}

void world_place(world *w, uint16_t slot, level_spawn where)
{
    const character_config *body = &w->config.character;
    int table = table_set_enclosing(w->props, where.feet, body->height_m);
    if (table >= 0)
        spawn_at_bowl(&w->layout.bowls[table], reach_of(w, (uint32_t)table),
                      table_set_scene(w->props), body, slot, &where);
    w->characters[slot] = character_at(where.feet, (uint16_t)where.facing);
    w->slots[slot].teleports++;
    w->slots_changed = true;
}

void world_place_at_spawn(world *w, uint16_t slot)
{
    const world_slot *player = &w->slots[slot];
    world_place(w, slot,
                player->has_home ? (level_spawn){.feet = player->home}
                                 : spawn_choose(w->level, table_set_scene(w->props),
                                                &w->config.character, slot));
}

void world_respawn(world *w, uint16_t slot)
{
    w->slots[slot].respawns++;
    world_place_at_spawn(w, slot);
}

typedef struct {
    const world *w;
    uint16_t slot;
} newcomer;

static bool someone_stands_at(void *context, v3 feet)
{
    const newcomer *seeker = context;
    const world *w = seeker->w;
    const character_config *body = &w->config.character;
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++) {
        v3 gap = v3_sub(character_feet(&w->characters[slot]), feet);
        if (w->slots[slot].in_use && slot != seeker->slot && abs_f(gap.y) < body->height_m &&
            gap.x * gap.x + gap.z * gap.z < 4 * body->radius_m * body->radius_m)
            return true;
    }
    return table_set_enclosing(w->props, feet, body->height_m) >= 0;
}

void world_place_at_table(world *w, uint16_t slot, uint32_t table)
{
    const bowl_site *bowl = &w->layout.bowls[table];
    const collide_scene *scene = table_set_scene(w->props);
    const character_config *body = &w->config.character;
    level_spawn where;
    if (spawn_in_ring(bowl, table_set_radius_m(w->props, bowl), reach_of(w, table), scene, body,
                      someone_stands_at, &(newcomer){w, slot}, &where) ||
        spawn_at_bowl(bowl, reach_of(w, table), scene, body, slot, &where))
        world_place(w, slot, where);
}

uint16_t world_slot_of(const world *w, const player_key *key)
{
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        if (w->slots[slot].in_use && player_key_equal(&w->slots[slot].identity.key, key))
            return (uint16_t)slot;
    return SLOT_NONE;
}

static void list_player(world *w, uint32_t slot, uint8_t table)
{
    const world_slot_extra *extra = &w->extras[slot];
    roster_entry *entry = &w->roster[slot];
    memset(entry, 0, sizeof *entry);
    entry->in_use = w->slots[slot].in_use;
    entry->player = w->slots[slot].identity;
    entry->look = extra->look;
    entry->table = table;
    entry->guest = extra->guest;
    entry->owner = extra->owner;
}

void world_list_roster(world *w)
{
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++)
        list_player(w, slot, TABLE_NONE);
    world_list_seats(w);
}

void world_set_look(world *w, uint16_t slot, player_look look)
{
    if (look.figure >= FIGURE_COUNT || look.colour > COLOURS)
        return;
    if (look.colour == COLOUR_FROM_KEY)
        look.colour = w->extras[slot].look.colour;
    w->extras[slot].look = w->roster[slot].look = look;
    w->slots_changed = true;
}

/* The colour that the fewest wear, and the figure that the fewest in that colour have. */
static player_look rarest_look(const world *w)
{
    uint32_t colours[COLOURS + 1] = {0}, figures[COLOURS + 1][FIGURE_COUNT] = {0};
    for (uint32_t slot = 0; slot < w->header.slot_count; slot++) {
        player_look look = w->extras[slot].look;
        colours[look.colour]++;
        figures[look.colour][look.figure]++;
    }
    player_look look = {.colour = 1};
    for (int colour = 2; colour <= COLOURS; colour++)
        if (colours[colour] < colours[look.colour])
            look.colour = (uint8_t)colour;
    uint8_t first = look.figure = (look.colour - 1) % FIGURE_COUNT;
    for (int i = 1; i < FIGURE_COUNT; i++)
        if (figures[look.colour][(first + i) % FIGURE_COUNT] < figures[look.colour][look.figure])
            look.figure = (first + i) % FIGURE_COUNT;
    return look;
}

static void take_seat_back(world *w, uint16_t slot)
{
    for (uint32_t table = 0; table < w->layout.count; table++) {
        game_state *game = &w->tables[table].game;
        game_player_joined(game, &w->slots[slot].identity, slot, world_log_at(w, table));
        if (game_seat_at(game, slot) != SEAT_NONE) {
            w->roster[slot].table = (uint8_t)table;
            if (w->extended && w->layout.bowls[table].kind != BOWL_NONE)
                world_place_at_table(w, slot, table);
            return;
        }
    }
}

void world_join(world *w, const command *order)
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
    w->extended |= w->config.evening.pace || order->join.guest;
    if (w->extended)
        w->extras[slot].look = rarest_look(w);
    if (order->join.guest) {
        w->extras[slot].guest = true;
        w->extras[slot].owner = order->join.owner;
    }
    w->header.slot_count = MAX(w->header.slot_count, slot + 1u);
    list_player(w, slot, TABLE_NONE);
    world_place_at_spawn(w, slot);
    event_log_add(&w->events, EVENT_JOINED, slot, player->identity.name);
    take_seat_back(w, slot);
}

void world_leave(world *w, uint16_t slot)
{
    event_log_add(&w->events, EVENT_LEFT, slot, w->slots[slot].identity.name);
    for (uint32_t table = 0; table < w->layout.count; table++)
        game_table_forget_request(&w->tables[table], slot);
    uint8_t own = w->roster[slot].table;
    if (own != TABLE_NONE)
        game_player_left(&w->tables[own].game, slot, world_log_at(w, own));
    memset(&w->slots[slot], 0, sizeof w->slots[slot]);
    memset(&w->extras[slot], 0, sizeof w->extras[slot]);
    memset(&w->characters[slot], 0, sizeof w->characters[slot]);
    list_player(w, slot, TABLE_NONE);
    while (w->header.slot_count > 0 && !w->slots[w->header.slot_count - 1].in_use)
        w->header.slot_count--;
    w->slots_changed = true;
}

void world_set_parked(world *w, uint16_t slot, bool parked)
{
    w->slots[slot].teleports += w->slots[slot].parked && !parked;
    w->slots[slot].parked = parked;
    w->slots_changed = true;
}
