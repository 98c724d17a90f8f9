#include "server/sim/world_state.h"

#include <assert.h>
#include <xxhash.h>

_Static_assert(sizeof(world_slot) == sizeof(player_identity) + 32, "world_slot has padding");
_Static_assert(sizeof(world_slot_extra) == PLAYER_KEY_BYTES + 4, "world_slot_extra has padding");
_Static_assert(sizeof(saved_header) == 16 + sizeof(bowl_site), "saved_header has padding");
_Static_assert(sizeof(table_header) == 24 + sizeof(bowl_site), "table_header has padding");

static uint64_t coded_hash(const wire *out)
{
    assert(wire_ok(out));
    return XXH3_64bits(out->out, wire_size(out));
}

static void rehash_table(game_table *table, table_hashes *hashes, bool everything)
{
    if (everything || table->dice_changed)
        hashes->dice = XXH3_64bits(&table->dice, sizeof table->dice);
    if (everything || hashes->game_revision != table->game.revision) {
        uint8_t bytes[GAME_STATE_BYTES_MAX];
        wire out = wire_writer(bytes, sizeof bytes);
        game_state_serialize(&out, &table->game);
        hashes->game = coded_hash(&out);
    }
    hashes->game_revision = table->game.revision;
    table->dice_changed = false;
}

static uint64_t combine(uint64_t hash, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, hash);
}

static void add_extension(world *w, bool everything)
{
    uint64_t *parts = w->part_hashes;
    if (everything || w->slots_changed)
        w->extras_hash = XXH3_64bits(w->extras, w->header.slot_count * sizeof *w->extras);
    uint64_t room =
        combine(parts[WORLD_PART_ROOM] ^ w->extras_hash, &w->evening, sizeof w->evening);
    room = combine(room, &w->settings_hash, sizeof w->settings_hash);
    for (uint32_t table = 0; table < w->evening.tables_made; table++) {
        const table_hashes *hashes = &w->table_hashes[table];
        room = combine(room, &w->tables[table].header, sizeof(table_header));
        parts[WORLD_PART_DICE] = combine(parts[WORLD_PART_DICE], &hashes->dice, sizeof(uint64_t));
        parts[WORLD_PART_GAME] = combine(parts[WORLD_PART_GAME], &hashes->game, sizeof(uint64_t));
    }
    parts[WORLD_PART_ROOM] = room;
}

/* Only characters change on most ticks, so the other parts keep their hashes until they do. */
void world_rehash(world *w, bool everything)
{
    uint64_t *parts = w->part_hashes;
    size_t count = w->header.slot_count;
    if (everything || w->slots_changed || w->mover_count > 0)
        parts[WORLD_PART_CHARACTERS] = XXH3_64bits(w->characters, count * sizeof *w->characters);
    if (everything || w->slots_changed)
        w->slots_hash = XXH3_64bits(w->slots, count * sizeof *w->slots);
    if (everything || w->settings_changed) {
        uint8_t bytes[EVENING_SETTINGS_BYTES_MAX];
        wire out = wire_writer(bytes, sizeof bytes);
        evening_settings_serialize(&out, &w->config.evening);
        w->settings_hash = coded_hash(&out);
    }
    for (uint32_t table = 0; table < w->evening.tables_made; table++)
        rehash_table(&w->tables[table], &w->table_hashes[table], everything);

    const saved_header header = world_saved_header(w);
    parts[WORLD_PART_ROOM] = combine(w->slots_hash, &header, sizeof header);
    parts[WORLD_PART_DICE] = w->table_hashes[0].dice;
    parts[WORLD_PART_GAME] = w->table_hashes[0].game;
    if (w->extended)
        add_extension(w, everything);
    w->hash = XXH3_64bits(parts, sizeof w->part_hashes);
    w->slots_changed = w->settings_changed = false;
}
