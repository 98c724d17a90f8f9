#include "server/sim/world_state.h"

#include "common/base/text.h"

#include <assert.h>
#include <xxhash.h>

_Static_assert(sizeof(world_slot) == sizeof(player_identity) + 32, "world_slot has padding");
_Static_assert(sizeof(world_header) == 16 + sizeof(bowl_site), "world_header has padding");

const char *const world_part_names[] = {"room", "characters", "dice", "game", NULL};

static size_t game_bytes(const game_state *game, uint8_t out[GAME_STATE_BYTES_MAX])
{
    wire w = wire_writer(out, GAME_STATE_BYTES_MAX);
    bool written = game_state_serialize(&w, (game_state *)game);
    assert(written);
    return wire_size(&w);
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
    if (everything || w->dice_changed)
        parts[WORLD_PART_DICE] = XXH3_64bits(&w->dice, sizeof w->dice);
    if (everything || w->hashed_game_revision != w->game.revision) {
        uint8_t bytes[GAME_STATE_BYTES_MAX];
        parts[WORLD_PART_GAME] = XXH3_64bits(bytes, game_bytes(&w->game, bytes));
    }
    parts[WORLD_PART_ROOM] = XXH3_64bits_withSeed(&w->header, sizeof w->header, w->slots_hash);
    w->hash = XXH3_64bits(parts, sizeof w->part_hashes);
    w->slots_changed = w->dice_changed = false;
    w->hashed_game_revision = w->game.revision;
}

void world_part_hashes(const world *w, uint64_t hashes[WORLD_PART_COUNT])
{
    memcpy(hashes, w->part_hashes, sizeof w->part_hashes);
}

void world_save(const world *w, byte_buffer *out)
{
    uint8_t game[GAME_STATE_BYTES_MAX];
    bytes_append(out, &w->header, sizeof w->header);
    bytes_append(out, w->slots, w->header.slot_count * sizeof *w->slots);
    bytes_append(out, w->characters, w->header.slot_count * sizeof *w->characters);
    bytes_append(out, &w->dice, sizeof w->dice);
    bytes_append(out, game, game_bytes(&w->game, game));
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

static bool seats_name_players(const world *w)
{
    for (uint8_t seat = 0; seat < w->game.seat_count; seat++) {
        uint16_t slot = w->game.seats[seat].slot;
        if (slot != SLOT_NONE && (slot >= w->header.slot_count || !w->slots[slot].in_use))
            return false;
    }
    return true;
}

static bool read_state(world *w, wire *in)
{
    wire_bytes(in, &w->header, sizeof w->header);
    size_t count = w->header.slot_count;
    if (count > w->config.players_max || !bowl_site_valid(&w->header.bowl))
        return false;
    wire_bytes(in, w->slots, count * sizeof *w->slots);
    wire_bytes(in, w->characters, count * sizeof *w->characters);
    wire_bytes(in, &w->dice, sizeof w->dice);
    memset(&w->game, 0, sizeof w->game);
    if (!game_state_serialize(in, &w->game) || !wire_finish(in))
        return false;
    for (size_t slot = 0; slot < count; slot++)
        if (!slot_sound(&w->slots[slot], &w->characters[slot]))
            return false;
    return dice_state_valid(&w->dice) && game_sound(&w->game) && seats_name_players(w) &&
           w->game.rolling == dice_rolling(&w->dice) &&
           (!w->game.rolling || w->header.bowl.kind != BOWL_NONE);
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
    world_list_movers(w);
    world_rehash(w, true);
    return w;
}

void world_adopt_game(world *w, uint32_t tick, const game_state *game)
{
    w->header.tick = tick;
    if (game_sound(game)) {
        w->game = *game;
        w->game.rolling = false;
        w->game.turn_ends_tick = 0;
        w->game.revision++;
        for (uint8_t seat = 0; seat < w->game.seat_count; seat++)
            w->game.seats[seat].slot = SLOT_NONE;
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
