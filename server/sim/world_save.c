#include "server/sim/world_state.h"

#include "common/base/text.h"

#include <assert.h>
#include <xxhash.h>

const char *const world_part_names[] = {"room", "characters", "dice", "game", NULL};

void world_part_hashes(const world *w, uint64_t hashes[WORLD_PART_COUNT])
{
    memcpy(hashes, w->part_hashes, sizeof w->part_hashes);
}

static void append_coded(byte_buffer *out, const wire *coded)
{
    assert(wire_ok(coded));
    bytes_append(out, coded->out, wire_size(coded));
}

static void save_table(const game_table *table, byte_buffer *out)
{
    uint8_t bytes[GAME_STATE_BYTES_MAX];
    wire game = wire_writer(bytes, sizeof bytes);
    game_state_serialize(&game, (game_state *)&table->game);
    bytes_append(out, &table->dice, sizeof table->dice);
    append_coded(out, &game);
}

static void save_extension(const world *w, byte_buffer *out)
{
    uint8_t bytes[EVENING_SETTINGS_BYTES_MAX];
    wire settings = wire_writer(bytes, sizeof bytes);
    evening_settings_serialize(&settings, (evening_settings *)&w->config.evening);
    append_coded(out, &settings);
    bytes_append(out, &w->evening, sizeof w->evening);
    bytes_append(out, w->extras, w->header.slot_count * sizeof *w->extras);
    for (uint32_t table = 0; table < w->evening.tables_made; table++) {
        bytes_append(out, &w->tables[table].header, sizeof(table_header));
        if (table > 0)
            save_table(&w->tables[table], out);
    }
}

void world_save(const world *w, byte_buffer *out)
{
    const saved_header header = world_saved_header(w);
    bytes_append(out, &header, sizeof header);
    bytes_append(out, w->slots, w->header.slot_count * sizeof *w->slots);
    bytes_append(out, w->characters, w->header.slot_count * sizeof *w->characters);
    save_table(&w->tables[0], out);
    if (w->extended)
        save_extension(w, out);
}

static bool slot_sound(const world_slot *slot, const character_state *character)
{
    static const world_slot free_slot;
    if (!slot->in_use)
        return memcmp(&slot->identity, &free_slot.identity, sizeof slot->identity) == 0 &&
               !slot->parked && !slot->has_home;
    size_t length = strnlen(slot->identity.name, NAME_BYTES);
    return length < NAME_BYTES && text_is_clean(slot->identity.name, length) &&
           v3_within(slot->home, LEVEL_REACH_M) && character_state_valid(character);
}

static bool extra_sound(const world_slot_extra *extra, bool in_use)
{
    static const world_slot_extra unused;
    return in_use ? extra->look.figure < FIGURE_COUNT && extra->look.colour <= COLOURS &&
                        extra->guest <= 1 && extra->table_before_final <= TABLES_MAX
                  : memcmp(extra, &unused, sizeof unused) == 0;
}

static bool in_room(const world *w, uint32_t slot)
{
    return slot < w->header.slot_count && w->slots[slot].in_use;
}

/* Each names players who are in the room, and nobody sits twice. */
static bool tables_sound(world *w)
{
    bool seated[PLAYERS_MAX] = {0};
    for (uint32_t table = 0; table < w->evening.tables_made; table++) {
        const game_state *game = &w->tables[table].game;
        bool removed = table >= w->layout.count;
        if (!game_table_restore(&w->tables[table]) || game->table != table ||
            (game->throw_waiting && !in_room(w, w->tables[table].header.slot)) ||
            (game_in_progress(game) && (removed || w->evening.final_tick)))
            return false;
        for (uint8_t seat = 0; seat < game->seat_count; seat++) {
            uint16_t slot = game->seats[seat].slot;
            if (slot == SLOT_NONE)
                continue;
            if (removed || !in_room(w, slot) || seated[slot])
                return false;
            seated[slot] = true;
        }
    }
    return true;
}

/* Each coded part was padded with zeros to a whole byte. */
static bool skip_padding(wire *in)
{
    uint32_t padding = 0;
    wire_bits(in, &padding, (uint32_t)(-in->bit & 7));
    return wire_require(in, padding == 0);
}

static bool read_table(game_table *table, wire *in)
{
    wire_bytes(in, &table->dice, sizeof table->dice);
    memset(&table->game, 0, sizeof table->game);
    return game_state_serialize(in, &table->game) && skip_padding(in);
}

static bool read_extension(world *w, wire *in)
{
    world_evening evening;
    memset(&w->config.evening, 0, sizeof w->config.evening);
    evening_settings_serialize(in, &w->config.evening);
    skip_padding(in);
    wire_bytes(in, &evening, sizeof evening);
    if (!wire_ok(in) || evening.tables_made < w->config.evening.tables ||
        evening.tables_made > TABLES_MAX)
        return false;
    world_make_tables(w, evening.tables_made);
    w->evening = evening;
    wire_bytes(in, w->extras, w->header.slot_count * sizeof *w->extras);
    for (uint32_t table = 0; wire_ok(in) && table < evening.tables_made; table++) {
        wire_bytes(in, &w->tables[table].header, sizeof(table_header));
        if (table > 0)
            read_table(&w->tables[table], in);
    }
    return wire_ok(in);
}

static bool read_state(world *w, wire *in)
{
    saved_header header;
    wire_bytes(in, &header, sizeof header);
    size_t count = header.world.slot_count;
    if (!wire_ok(in) || count > w->config.players_max)
        return false;
    w->header = header.world;
    w->tables[0].header = (table_header){.bowl = header.bowl, .throws = header.throws};
    wire_bytes(in, w->slots, count * sizeof *w->slots);
    wire_bytes(in, w->characters, count * sizeof *w->characters);
    if (!read_table(&w->tables[0], in))
        return false;
    w->extended = in->bit < in->bit_limit;
    if (!(w->extended ? read_extension(w, in) : w->layout.count == 1) || !wire_finish(in))
        return false;

    w->layout.count = w->config.evening.tables;
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        w->layout.bowls[table] =
            table < w->layout.count ? w->tables[table].header.bowl : (bowl_site){0};
    for (size_t slot = 0; slot < count; slot++)
        if (!slot_sound(&w->slots[slot], &w->characters[slot]) ||
            !extra_sound(&w->extras[slot], w->slots[slot].in_use))
            return false;
    return tables_sound(w);
}

world *world_load(const world_config *config, loaded_level *loaded, const uint8_t *bytes,
                  size_t size, error_info *error)
{
    world *w = world_create(config, loaded);
    wire in = wire_reader(bytes, size);
    if (!read_state(w, &in)) {
        error_format(error, "the saved state of the world is not sound");
        world_destroy(w);
        return NULL;
    }
    world_attach_scene(w);
    world_list_roster(w);
    world_list_movers(w);
    world_rehash(w, true);
    return w;
}

void world_adopt_game(world *w, uint32_t tick, const game_state *game)
{
    w->header.tick = tick;
    if (game_sound(game) && game->table < w->layout.count) {
        game_table *table = &w->tables[game->table];
        table->game = *game;
        table->game.rolling = table->game.throw_waiting = false;
        table->game.turn_ends_tick = 0;
        table->game.revision++;
        for (uint8_t seat = 0; seat < game->seat_count; seat++)
            table->game.seats[seat].slot = SLOT_NONE;
        table->header.serial = game->throw.origin.serial;
        w->extended |= table->header.serial != 0;
    }
    world_rehash(w, true);
}

static bool describe_player(const world *recorded, const world *simulated, uint32_t slot,
                            error_info *text)
{
    const character_state *a = &recorded->characters[slot], *b = &simulated->characters[slot];
    if (XXH3_64bits(a, sizeof *a) == XXH3_64bits(b, sizeof *b))
        return false;
    v3 was = character_feet(a), is = character_feet(b);
    const char *name = recorded->slots[slot].identity.name;
    if (was.x == is.x && was.y == is.y && was.z == is.z)
        error_format(text, "player %u (%s) is in the same place, but moves differently", slot,
                     name);
    else
        error_format(text,
                     "player %u (%s) was recorded at (%.9g, %.9g, %.9g) but is at (%.9g, "
                     "%.9g, %.9g)",
                     slot, name, was.x, was.y, was.z, is.x, is.y, is.z);
    return true;
}

bool world_describe_difference(const world *recorded, const world *simulated, error_info *text)
{
    static const char *const descriptions[WORLD_PART_COUNT] = {
        [WORLD_PART_ROOM] = "the list of players, the level or the place of the bowl differs",
        [WORLD_PART_CHARACTERS] = "the number of players differs",
        [WORLD_PART_DICE] = "the dice lie or move differently",
        [WORLD_PART_GAME] = "the game's seats, turn or prizes differ",
    };
    for (uint32_t slot = 0;
         slot < recorded->header.slot_count && slot < simulated->header.slot_count; slot++)
        if (describe_player(recorded, simulated, slot, text))
            return true;
    for (int part = 0; part < WORLD_PART_COUNT; part++) {
        if (recorded->part_hashes[part] != simulated->part_hashes[part]) {
            error_format(text, "%s", descriptions[part]);
            return true;
        }
    }
    return false;
}
