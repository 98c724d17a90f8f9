/* The coded form of a list of results. docs/recording-format.md specifies it. */
#include "common/results/results_state.h"

#include "common/base/memory.h"

#include <assert.h>

enum {
    RESULTS_VERSION = 1,
    /* Upper bounds of the coded forms. */
    FIXED_BYTES = 32,
    GAME_BYTES = 576,
    STANDING_BYTES = 160,
    THROW_BYTES = 256,
};

static void roll_serialize(wire *w, results_roll *roll)
{
    bool thrown = roll->faces[0] != 0;
    wire_bool(w, &thrown);
    if (!thrown)
        return;
    for (int die = 0; die < DICE_COUNT; die++)
        wire_u8(w, &roll->faces[die], 1, 6);
    wire_u8(w, &roll->rank, 0, RANK_NONE);
}

static void prizes_serialize(wire *w, uint16_t prizes[TIER_COUNT])
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        wire_u16(w, &prizes[tier], 0, 2 * PRIZES_PER_TIER_MAX);
}

static void standing_serialize(wire *w, results_standing *row)
{
    player_identity_serialize(w, &row->player);
    wire_u8(w, &row->place, 1, SEATS_MAX);
    wire_bool(w, &row->champion);
    wire_u8(w, &row->table, 0, TABLES_MAX - 1);
    wire_varuint(w, &row->throws, 4);
    prizes_serialize(w, row->prizes);
    roll_serialize(w, &row->claim);
    roll_serialize(w, &row->best);
}

static void tally_serialize(wire *w, results_tally *tally)
{
    wire_bytes(w, &tally->code, sizeof tally->code);
    wire_varuint(w, &tally->throws, 6);
    wire_varuint(w, &tally->witnessed, 6);
    wire_varuint(w, &tally->passed_over, 0);
    wire_varuint(w, &tally->voided, 0);
}

static void game_serialize(wire *w, results_game *game)
{
    wire_u8(w, &game->table, 0, TABLES_MAX - 1);
    wire_varuint(w, &game->number, 2);
    wire_bool(w, &game->final);
    wire_u8(w, &game->phase, GAME_PLAYING, GAME_OVER);
    wire_bits(w, &game->changed_tick, 32);
    game_rules_serialize(w, &game->rules);
    prizes_serialize(w, game->prizes_left);
    wire_varuint(w, &game->turns, 6);
    tally_serialize(w, &game->tally);
    wire_u8(w, &game->standing_count, 0, SEATS_MAX);
    if (wire_reading(w))
        game->standings = memory_zeroed(game->standing_count, sizeof *game->standings);
    for (uint8_t i = 0; i < game->standing_count; i++)
        standing_serialize(w, &game->standings[i]);
    wire_require(w, game->number > 0);
}

static void throw_serialize(wire *w, results_throw *throw)
{
    throw_result_serialize(w, &throw->result);
    bool handed_over = !player_key_equal(&throw->holder, &throw->result.player.key);
    wire_bool(w, &handed_over);
    if (handed_over)
        wire_bytes(w, throw->holder.bytes, PLAYER_KEY_BYTES);
    else if (wire_reading(w))
        throw->holder = throw->result.player.key;
    wire_bits(w, &throw->tick, 32);
    wire_u8(w, &throw->ranks, RANKS_XIAMEN, RANKS_SIMPLE);
    wire_bool(w, &throw->carried);
}

static bool results_serialize(wire *w, results *list, uint32_t throw_count)
{
    uint32_t version = RESULTS_VERSION, game_count = (uint32_t)list->game_count;
    bool reading = wire_reading(w);
    wire_bits(w, &version, 8);
    wire_require(w, version == RESULTS_VERSION);
    wire_bits(w, &list->first_tick, 32);
    wire_varuint(w, &list->left_out, 0);
    wire_uint(w, &game_count, 0, RESULTS_GAMES_MAX);
    for (uint32_t i = 0; wire_ok(w) && i < game_count; i++)
        game_serialize(w, reading ? results_add_game(list) : &list->games[i]);
    wire_uint(w, &throw_count, 0, RESULTS_THROWS_MAX);
    for (uint32_t i = 0; wire_ok(w) && i < throw_count; i++)
        throw_serialize(w, reading ? results_add_throw(list) : &list->throws[i]);
    return wire_finish(w);
}

void results_encode(const results *list, bool with_throws, byte_buffer *out)
{
    size_t throw_count = with_throws ? list->throw_count : 0, start = out->size;
    size_t capacity = FIXED_BYTES + list->game_count * GAME_BYTES + throw_count * THROW_BYTES;
    for (size_t i = 0; i < list->game_count; i++)
        capacity += (size_t)list->games[i].standing_count * STANDING_BYTES;
    wire w = wire_writer(bytes_extend(out, capacity), capacity);
    bool written = results_serialize(&w, (results *)list, (uint32_t)throw_count);
    assert(written); /* everything in the list came through a wire, or from the world */
    bytes_truncate(out, start + (written ? wire_size(&w) : 0));
}

results *results_decode(const uint8_t *bytes, size_t size)
{
    results *list = results_create(0);
    wire w = wire_reader(bytes, size);
    if (results_serialize(&w, list, 0))
        return list;
    results_destroy(list);
    return NULL;
}
