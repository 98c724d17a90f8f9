#include "server/room/room_internal.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/members/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { KEY_DIGITS_LEAST = 8 };

#define REQUEST_PER_S 10
#define REQUEST_BURST 50
#define GUEST_LISTING_PER_S 20
#define GUEST_LISTING_BURST 20

/* A request's outcome is kept in an error_info, which makes its words safe to send. */
#define succeed(words, ...) (error_format(words, __VA_ARGS__), true)

typedef struct {
    member_info info;
    net_host host;
} person;

typedef struct {
    person *items;
    size_t count, capacity;
} people;

static void add_person(const room *r, people *list, member_info info, const member *m,
                       net_host host)
{
    info.muted = sanctions_has_key(&r->mutes, &info.player.key);
    if (m) {
        info.admin = m->admin;
        info.round_trip_ms =
            (uint16_t)MIN(link_peer_stats(r->link, m->peer).round_trip_ms, UINT16_MAX);
    }
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(person));
    list->items[list->count++] = (person){info, host};
}

static void add_those_here(const room *r, people *list)
{
    for (uint16_t slot = 0; slot < r->players_max; slot++) {
        const avatar *a = &r->avatars[slot];
        if (!a->in_use)
            continue;
        member_info info = {.player = a->identity, .slot = slot};
        info.standing = !a->member ? MEMBER_AWAY : a->parked ? MEMBER_LOADING : MEMBER_PLAYING;
        world_player player;
        if (world_get_player(r->world, slot, &player))
            info.feet = character_feet(player.character);
        add_person(r, list, info, a->member, a->host);
    }
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        const member *m = r->members[peer];
        if (m && m->role == ROLE_SPECTATOR)
            add_person(r, list, (member_info){m->identity, SLOT_NONE, MEMBER_SPECTATING}, m,
                       m->host);
    }
}

static void add_sanctioned(const room *r, const sanctions *sanctioned, people *list)
{
    for (size_t i = 0; i < sanctioned->count; i++) {
        const player_identity *player = &sanctioned->items[i].player;
        member_info info = {*player, roster_slot_of(r, &player->key), MEMBER_BANNED};
        add_person(r, list, info, NULL, (net_host){0});
    }
}

static bool list_members(room *r, member *asker, error_info *words)
{
    if (!asker->admin &&
        !rate_limit_take(&r->listings, GUEST_LISTING_PER_S, GUEST_LISTING_BURST, r->now_ns))
        return error_set(words, "the room is being asked too often: try again in a moment");
    people list = {0};
    add_those_here(r, &list);
    if (asker->admin)
        add_sanctioned(r, &r->bans, &list);
    for (size_t i = 0; i < list.count; i++)
        news_tell(r, asker, &(room_message){.kind = TELLS_MEMBER, .member = list.items[i].info});
    free(list.items);
    return succeed(words, "%zu listed", list.count);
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
    bytes_to_hex(key, info->player.key.bytes, PLAYER_KEY_BYTES);
    return strlen(text) >= KEY_DIGITS_LEAST && strncasecmp(key, text, strlen(text)) == 0;
}

static bool has_name(const member_info *info, const char *text)
{
    return names_alike(info->player.name, text);
}

/* Slots and keys come first, so that nobody can shelter behind a name that looks like another's. */
static bool pick(const people *list, const char *text, const char *among, person *picked,
                 error_info *words)
{
    static person_test *const tests[] = {has_slot, has_key, has_name};
    for (size_t test = 0; test < COUNT_OF(tests); test++) {
        const person *found = NULL;
        for (size_t i = 0; i < list->count; i++) {
            const person *next = &list->items[i];
            if (!tests[test](&next->info, text))
                continue;
            if (found && !player_key_equal(&found->info.player.key, &next->info.player.key))
                return error_set(words, "\"%s\" fits more than one person: give their key", text);
            found = next;
        }
        if (found) {
            *picked = *found;
            return true;
        }
    }
    return error_set(words, "nobody %s is \"%s\": give a name, #SLOT, or %d digits of a key", among,
                     text, KEY_DIGITS_LEAST);
}

static bool find_target(const room *r, const request_message *request, person *target,
                        error_info *words)
{
    people list = {0};
    const char *among = "in the room";
    if (request->kind == REQUEST_UNBAN || request->kind == REQUEST_UNMUTE) {
        add_sanctioned(r, request->kind == REQUEST_UNBAN ? &r->bans : &r->mutes, &list);
        among = request->kind == REQUEST_UNBAN ? "who is banned" : "who is muted";
    } else {
        add_those_here(r, &list);
    }
    bool found = pick(&list, request->text, among, target, words);
    free(list.items);
    return found;
}

static bool set_lock(room *r, bool locked, error_info *words)
{
    r->door.locked = locked;
    news_tell_all(r, &(room_message){.kind = TELLS_LOCK, .locked = locked});
    return succeed(words, "the room is %s", locked ? "locked" : "unlocked");
}

/* A new key costs nothing, so a ban covers the address too, unless that is the room's own. */
static bool ban(room *r, const person *target, error_info *words)
{
    const player_identity *player = &target->info.player;
    net_host host = host_is_loopback(target->host) ? (net_host){0} : target->host;
    if (!sanctions_add(&r->bans, &(sanction){*player, host}))
        return error_set(words, "the ban list is full, at %d", SANCTIONS_MAX);
    roster_expel(r, &player->key, CLOSE_BANNED);
    return succeed(words, "%s is banned%s", player->name,
                   !host_is_zero(host) ? ", by key and by address" : "");
}

static bool discipline(room *r, const request_message *request, error_info *words)
{
    person target;
    if (!find_target(r, request, &target, words))
        return false;
    const player_identity *player = &target.info.player;
    switch (request->kind) {
    case REQUEST_KICK:
        roster_expel(r, &player->key, CLOSE_KICKED);
        return succeed(words, "%s is kicked", player->name);
    case REQUEST_BAN:
        return ban(r, &target, words);
    case REQUEST_UNBAN:
        sanctions_remove(&r->bans, &player->key);
        return succeed(words, "%s is no longer banned", player->name);
    case REQUEST_MUTE:
        return sanctions_add(&r->mutes, &(sanction){*player})
                   ? succeed(words, "%s is muted", player->name)
                   : error_set(words, "the mute list is full, at %d", SANCTIONS_MAX);
    default:
        sanctions_remove(&r->mutes, &player->key);
        return succeed(words, "%s is no longer muted", player->name);
    }
}

static bool carry_out(room *r, member *asker, const request_message *request, error_info *words)
{
    switch (request->kind) {
    case REQUEST_MEMBERS:
        return list_members(r, asker, words);
    case REQUEST_KICK:
    case REQUEST_BAN:
    case REQUEST_UNBAN:
    case REQUEST_MUTE:
    case REQUEST_UNMUTE:
        return discipline(r, request, words);
    case REQUEST_LOCK:
    case REQUEST_UNLOCK:
        return set_lock(r, request->kind == REQUEST_LOCK, words);
    case REQUEST_SAY:
        if (names_alike(request->text, ""))
            return error_set(words, "there is nothing to say");
        news_speak(r, EVENT_NOTICE, NULL, request->text);
        return succeed(words, "said");
    default:
        return error_set(words, "this room does not know that request");
    }
}

static const sanctions *list_changed_by(const room *r, request_kind kind)
{
    if (kind == REQUEST_BAN || kind == REQUEST_UNBAN)
        return &r->bans;
    return kind == REQUEST_MUTE || kind == REQUEST_UNMUTE ? &r->mutes : NULL;
}

static void carry_out_and_answer(room *r, member *asker, const request_message *request)
{
    decision made = {.request = request->number, .list = list_changed_by(r, request->kind)};
    bool lasting = made.list || request->kind == REQUEST_LOCK || request->kind == REQUEST_UNLOCK;
    peer_id peer = asker->peer;
    bool ok = lasting && r->decisions.count == DECISIONS_MAX
                  ? error_set(&made.words, "the room's disk is slow: try again in a moment")
                  : carry_out(r, asker, request, &made.words);
    if (ok && request->kind != REQUEST_MEMBERS && request->kind != REQUEST_SAY)
        log_info("%s", made.words.message);

    made.asker = r->members[peer]; /* administrators can kick themselves */
    if (ok && lasting)
        decisions_keep(r, &made);
    else if (made.asker)
        news_answer(r, made.asker, made.request, ok, made.words.message);
}

static void queue_order(room *r, member *asker, const request_message *request)
{
    static const command_kind commands[] = {COMMAND_GAME_START, COMMAND_GAME_PAUSE,
                                            COMMAND_GAME_RESUME, COMMAND_GAME_STOP};
    if (r->order_count == GAME_ORDERS_MAX)
        news_answer(r, asker, request->number, false, refusal_text(REFUSAL_TOO_SOON));
    else
        r->orders[r->order_count++] =
            (game_order){asker, request->number, commands[request->kind - REQUEST_GAME_START]};
}

void requests_handle(room *r, member *m, const request_message *request)
{
    if (!rate_limit_take(&m->requests, REQUEST_PER_S, REQUEST_BURST, r->now_ns)) {
        r->totals.messages_dropped++;
        news_answer(r, m, request->number, false, refusal_text(REFUSAL_TOO_SOON));
    } else if (!m->admin && request->kind != REQUEST_MEMBERS) {
        news_answer(r, m, request->number, false,
                    "only an administrator may do that: set MOONROOM_ADMIN_TOKEN");
    } else if (request->kind >= REQUEST_GAME_START && request->kind <= REQUEST_GAME_STOP) {
        queue_order(r, m, request);
    } else {
        carry_out_and_answer(r, m, request);
    }
}

void requests_issue_order(room *r)
{
    if (r->order_count > 0)
        room_command(r, (command){.kind = (uint8_t)r->orders[0].kind, .slot = SLOT_NONE});
}

void requests_answer_order(room *r, world_events events)
{
    static const char *const outcomes[] = {[COMMAND_GAME_START] = "the game is on",
                                           [COMMAND_GAME_PAUSE] = "the game is paused",
                                           [COMMAND_GAME_RESUME] = "the game is on",
                                           [COMMAND_GAME_STOP] = "the game is stopped"};
    if (r->order_count == 0)
        return;
    game_order order = r->orders[0];
    memmove(r->orders, r->orders + 1, --r->order_count * sizeof order);

    refusal reason = REFUSAL_NONE;
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == EVENT_REFUSED && events.items[i].slot == SLOT_NONE)
            reason = events.items[i].refusal;
    if (order.asker)
        news_answer(r, order.asker, order.request, reason == REFUSAL_NONE,
                    reason == REFUSAL_NONE ? outcomes[order.kind] : refusal_text(reason));
}
