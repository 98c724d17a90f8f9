#include "client/present/state/prize_ticks.h"

#include "common/base/memory.h"

#include <cjson/cJSON.h>
#include <sodium.h>
#include <stdlib.h>

enum { CRASH_LOSS_TICKS = 60 * TICK_HZ }; /* a room that resumes may go back by less than this */

/* By name, which stays with a seat that moves to another device. */
int32_t prize_id(const prize_award *award, const player_key *room)
{
    struct {
        uint32_t table, game, tier, count;
        char name[NAME_BYTES];
    } facts = {award->game->table, award->game->number, award->tier, award->count};
    memcpy(facts.name, award->winner->player.name, NAME_BYTES);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&facts, sizeof facts, room->bytes);
    return (int32_t)(load_u32(hash) >> 1);
}

static size_t index_of(const prize_ticks *ticks, int32_t id)
{
    size_t at = 0;
    while (at < ticks->count && ticks->ids[at] != id)
        at++;
    return at;
}

bool prize_ticks_has(const prize_ticks *ticks, int32_t id)
{
    return index_of(ticks, id) < ticks->count;
}

void prize_ticks_set(prize_ticks *ticks, int32_t id, bool ticked, const player_key *room,
                     uint32_t room_tick)
{
    if (!player_key_equal(room, &ticks->room))
        ticks->count = 0;
    ticks->room = *room;
    size_t at = index_of(ticks, id);
    ticks->room_tick = room_tick;
    if (!ticked && at < ticks->count) {
        ticks->ids[at] = ticks->ids[--ticks->count];
    } else if (ticked && at == ticks->count && at < PRIZE_TICKS_MAX) {
        ticks->ids = memory_reserve(ticks->ids, &ticks->capacity, at + 1, sizeof id);
        ticks->ids[ticks->count++] = id;
    }
}

bool prize_ticks_are_stale(const prize_ticks *ticks, const player_key *room,
                           const room_picture *picture)
{
    bool any_game = false;
    for (uint32_t table = 0; table < picture->layout->count; table++)
        any_game = any_game || picture->summaries[table].number > 0;
    return ticks->count > 0 && player_key_equal(room, &ticks->room) &&
           (!any_game || picture->poses->tick + CRASH_LOSS_TICKS < ticks->room_tick);
}

void prize_ticks_free(prize_ticks *ticks)
{
    free(ticks->ids);
    *ticks = (prize_ticks){0};
}

void prize_ticks_write(const prize_ticks *ticks, byte_buffer *out)
{
    char room[2 * PLAYER_KEY_BYTES + 1];
    bytes_to_hex(room, ticks->room.bytes, PLAYER_KEY_BYTES);
    bytes_printf(out, "{\"room\":\"%s\",\"tick\":%u,\"handed_over\":[", room, ticks->room_tick);
    for (size_t i = 0; i < ticks->count; i++)
        bytes_printf(out, "%s%d", i > 0 ? "," : "", (int)ticks->ids[i]);
    bytes_printf(out, "]}");
}

void prize_ticks_read(prize_ticks *ticks, const char *text)
{
    cJSON *root = cJSON_Parse(text);
    const cJSON *tick = cJSON_GetObjectItem(root, "tick"), *id;
    const char *hex = cJSON_GetStringValue(cJSON_GetObjectItem(root, "room"));
    player_key room;
    if (tick && hex && bytes_from_hex(room.bytes, PLAYER_KEY_BYTES, hex))
        cJSON_ArrayForEach (id, cJSON_GetObjectItem(root, "handed_over"))
            prize_ticks_set(ticks, id->valueint, true, &room, (uint32_t)MAX(tick->valueint, 0));
    cJSON_Delete(root);
}
