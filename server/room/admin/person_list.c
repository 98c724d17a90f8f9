#include "server/room/admin/person_list.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/roster/names.h"

#include <stdlib.h>

enum { KEY_DIGITS_LEAST = 8 };

void person_list_free(person_list *list)
{
    free(list->items);
    *list = (person_list){0};
}

static person *add(person_list *list, const player_identity *player, uint16_t slot,
                   member_standing standing)
{
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(person));
    list->items[list->count] =
        (person){.info = {*player, slot, (uint8_t)standing, .table = TABLE_NONE}};
    return &list->items[list->count++];
}

static member_standing standing_of(const avatar *a)
{
    if (!a->member && !a->entry.guest)
        return MEMBER_AWAY;
    return a->parked ? MEMBER_LOADING : MEMBER_PLAYING;
}

void person_list_add_present(person_list *list, const roster *people)
{
    for (uint16_t slot = 0; slot < roster_slots_max(people); slot++) {
        const avatar *a = roster_avatar(people, slot);
        if (!a)
            continue;
        person *added = add(list, &a->entry.player, slot, standing_of(a));
        added->info.table = a->entry.table;
        added->info.guest = a->entry.guest;
        added->host = a->host;
        added->member = a->member;
    }
    const member *m;
    for (peer_id at = 0; (m = roster_next(people, &at));) {
        if (m->role != ROLE_SPECTATOR)
            continue;
        person *added = add(list, &m->identity, SLOT_NONE, MEMBER_SPECTATING);
        added->host = m->host;
        added->member = m;
    }
}

void person_list_add_listed(person_list *list, const roster *people, const ban_list *listed)
{
    for (size_t i = 0; i < listed->count; i++) {
        const player_identity *player = &listed->items[i].player;
        add(list, player, roster_slot_of(people, &player->key), MEMBER_BANNED);
    }
}

void person_list_add_absent(person_list *list, const world *w, const roster *people)
{
    for (uint32_t table = 0; table < world_layout(w)->count; table++) {
        const game_state *game = world_game(w, table);
        for (const game_seat *seat = game->seats; seat < game->seats + game->seat_count; seat++)
            if (seat->slot == SLOT_NONE && roster_slot_of(people, &seat->player.key) == SLOT_NONE)
                add(list, &seat->player, SLOT_NONE, MEMBER_AWAY);
    }
}

typedef bool person_test(const member_info *info, const char *text);

static bool has_slot(const member_info *info, const char *text)
{
    uint64_t slot;
    return text[0] == '#' && text_to_u64(text + 1, &slot) && slot == info->slot &&
           slot != SLOT_NONE;
}

static bool has_key(const member_info *info, const char *text)
{
    char key[2 * PLAYER_KEY_BYTES + 1];
    size_t digits = strlen(text);
    if (digits < KEY_DIGITS_LEAST || digits >= sizeof key)
        return false;
    bytes_to_hex(key, info->player.key.bytes, PLAYER_KEY_BYTES);
    key[digits] = '\0';
    return text_equal_nocase(key, text);
}

static bool has_name(const member_info *info, const char *text)
{
    return names_alike(info->player.name, text);
}

/* Slots and keys come first, so that nobody can shelter behind a name that looks like another's. */
bool person_list_pick(const person_list *list, const char *text, const char *among, person *picked,
                      reply *out)
{
    static person_test *const tests[] = {has_slot, has_key, has_name};
    for (size_t test = 0; test < COUNT_OF(tests); test++) {
        const person *found = NULL;
        for (size_t i = 0; i < list->count; i++) {
            const person *next = &list->items[i];
            if (!tests[test](&next->info, text))
                continue;
            if (found && !player_key_equal(&found->info.player.key, &next->info.player.key)) {
                reply_set(out, ANSWER_AMBIGUOUS, "\"%s\" fits more than one person: give their key",
                          text);
                return false;
            }
            found = found ? found : next;
        }
        if (found) {
            *picked = *found;
            return true;
        }
    }
    reply_set(out, ANSWER_NOBODY, "nobody %s is \"%s\": give a name, #SLOT, or %d digits of a key",
              among, text, KEY_DIGITS_LEAST);
    return false;
}

member_info person_describe(const person *who, const world *w, const link_hub *link,
                            const ban_list *mutes)
{
    member_info info = who->info;
    info.muted = ban_list_has_key(mutes, &info.player.key);
    if (who->member) {
        info.admin = who->member->admin;
        info.round_trip_ms =
            (uint16_t)MIN(link_peer_stats(link, who->member->peer).round_trip_ms, UINT16_MAX);
    }
    world_player player;
    if (info.slot != SLOT_NONE && world_get_player(w, info.slot, &player))
        info.feet = character_feet(player.character);
    return info;
}
