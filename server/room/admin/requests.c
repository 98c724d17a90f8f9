#include "server/room/admin/requests.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/room/admin/person_list.h"
#include "server/room/roster/names.h"

#include <stdlib.h>

/* Without the token, in the whole room. */
#define LISTINGS_PER_S 20
#define LISTINGS_BURST 20

struct requests {
    requests_config uses;
    rate_limit listings;
    save_queue *saves;
    reply unsaved[SAVE_QUEUE_MAX]; /* a ring, in step with `saves` */
    uint32_t saves_begun, saves_ended;
    requests_outcome outcome;
};

typedef struct {
    const member *asker;
    const request_message *request;
    uint64_t now_ns;
    reply reply;
    bool handed_on; /* another part will send the reply */
} request_call;

/* Sets the call's reply, and returns whether that is a success. */
typedef bool request_handler(requests *self, request_call *call);

requests *requests_create(const requests_config *config)
{
    requests *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    self->saves = save_queue_create(config->data_dir, config->synchronous);
    return self;
}

void requests_destroy(requests *self)
{
    save_queue_destroy(self->saves);
    free(self);
}

static bool list_members(requests *self, request_call *call)
{
    const requests_config *uses = &self->uses;
    if (!call->asker->admin &&
        !rate_limit_take(&self->listings, LISTINGS_PER_S, LISTINGS_BURST, call->now_ns))
        return reply_set(&call->reply, ANSWER_TOO_SOON,
                         "the room is being asked too often: try again in a moment");
    person_list list = {0};
    person_list_add_present(&list, uses->roster);
    if (call->asker->admin)
        person_list_add_listed(&list, uses->roster, moderation_list(uses->moderation, LIST_BANS));
    for (size_t i = 0; i < list.count; i++) {
        member_info info = person_describe(&list.items[i], uses->world, uses->link,
                                           moderation_list(uses->moderation, LIST_MUTES));
        broadcast_to_peer(uses->broadcast, call->asker->peer,
                          &(room_message){TELLS_MEMBER, .member = info});
    }
    size_t count = list.count;
    person_list_free(&list);
    return reply_set(&call->reply, ANSWER_DONE, "%zu listed", count);
}

static bool find_person(requests *self, request_call *call, const char *text, bool or_absent,
                        person *found)
{
    person_list list = {0};
    person_list_add_present(&list, self->uses.roster);
    if (or_absent)
        person_list_add_absent(&list, self->uses.world, self->uses.roster);
    bool ok = person_list_pick(&list, text, "in the room", found, &call->reply);
    person_list_free(&list);
    return ok;
}

static bool find_player(requests *self, request_call *call, person *found)
{
    if (!find_person(self, call, call->request->text, false, found))
        return false;
    return found->info.slot != SLOT_NONE ||
           reply_set(&call->reply, ANSWER_NOBODY, "%s is only watching", found->info.player.name);
}

/* A player may name only their own guests. */
static bool find_own_guest(requests *self, request_call *call, person *found)
{
    if (!find_player(self, call, found))
        return false;
    bool is_own = roster_device_of(self->uses.roster, found->info.slot) == call->asker->slot;
    return (found->info.guest && is_own) ||
           reply_set(&call->reply, ANSWER_NOBODY, "%s is not your guest", found->info.player.name);
}

static bool kick(requests *self, request_call *call)
{
    person target;
    if (!find_person(self, call, call->request->text, false, &target))
        return false;
    roster_expel(self->uses.roster, &target.info.player.key, CLOSE_KICKED);
    return reply_set(&call->reply, ANSWER_DONE, "%s is kicked", target.info.player.name);
}

/* A new key costs nothing, so a ban covers the address too. But behind a venue's router, a tunnel
 * or a container's network, that would ban everyone. */
static bool ban(requests *self, request_call *call)
{
    person target;
    if (!find_person(self, call, call->request->text, false, &target))
        return false;
    ban_entry entry = {target.info.player};
    const char *extent = "";
    if (!host_is_zero(target.host) && !host_is_loopback(target.host)) {
        bool spared = !call->request->ban_shared_address &&
                      !roster_host_is_exclusive(self->uses.roster, target.host, &entry.player.key);
        entry.host = spared ? (net_host){0} : target.host;
        extent = spared ? ", by key only: others may share the address" : ", by key and by address";
    }
    if (!moderation_set_listed(self->uses.moderation, LIST_BANS, &entry, true, self->saves))
        return reply_fail(&call->reply, ANSWER_LIST_FULL);
    roster_expel(self->uses.roster, &entry.player.key, CLOSE_BANNED);
    return reply_set(&call->reply, ANSWER_DONE, "%s is banned%s", entry.player.name, extent);
}

static bool mute(requests *self, request_call *call)
{
    person target;
    if (!find_person(self, call, call->request->text, false, &target))
        return false;
    ban_entry entry = {target.info.player};
    if (!moderation_set_listed(self->uses.moderation, LIST_MUTES, &entry, true, self->saves))
        return reply_fail(&call->reply, ANSWER_LIST_FULL);
    return reply_set(&call->reply, ANSWER_DONE, "%s is muted", entry.player.name);
}

static bool unlist(requests *self, request_call *call)
{
    bool is_ban = call->request->kind == REQUEST_UNBAN;
    moderation_list_kind kind = is_ban ? LIST_BANS : LIST_MUTES;
    person_list list = {0};
    person_list_add_listed(&list, self->uses.roster, moderation_list(self->uses.moderation, kind));
    person target;
    bool found = person_list_pick(&list, call->request->text,
                                  is_ban ? "who is banned" : "who is muted", &target, &call->reply);
    person_list_free(&list);
    if (!found)
        return false;
    moderation_set_listed(self->uses.moderation, kind, &(ban_entry){target.info.player}, false,
                          self->saves);
    return reply_set(&call->reply, ANSWER_DONE, "%s is no longer %s", target.info.player.name,
                     is_ban ? "banned" : "muted");
}

static bool set_lock(requests *self, request_call *call)
{
    bool locked = call->request->kind == REQUEST_LOCK;
    moderation_set_locked(self->uses.moderation, locked, self->saves);
    broadcast_to_all(self->uses.broadcast, &(room_message){TELLS_LOCK, .locked = locked});
    return reply_set(&call->reply, ANSWER_DONE, "the room is %s", locked ? "locked" : "unlocked");
}

static bool say(requests *self, request_call *call)
{
    if (names_alike(call->request->text, ""))
        return reply_set(&call->reply, ANSWER_FAILED, "there is nothing to say");
    announcer_say(self->uses.announcer, NULL, SLOT_NONE, call->request->text);
    return reply_set(&call->reply, ANSWER_DONE, "said");
}

static bool set_password(requests *self, request_call *call)
{
    const char *password = call->request->text;
    error_info error;
    if (!auth_set_password(self->uses.auth, password, &error))
        return reply_set(&call->reply, ANSWER_FAILED, "%s", error.message);
    self->outcome.password_changes++;
    room_facts_set_has_password(self->uses.facts, password[0]);
    return reply_set(&call->reply, ANSWER_DONE, "the room has %s password",
                     password[0] ? "a new" : "no");
}

static bool close_room(requests *self, request_call *call)
{
    self->outcome.close_wanted = true;
    return reply_set(&call->reply, ANSWER_DONE, "the room is closing");
}

/* The reply has been set to what it will be unless the world refuses. */
static bool hand_to_world(requests *self, request_call *call, command order)
{
    orders_add(self->uses.orders, order, &call->reply);
    call->handed_on = true;
    return true;
}

static bool order_room(requests *self, request_call *call)
{
    static const struct {
        command_kind kind;
        const char *outcome;
    } orders_by_request[] = {
        [REQUEST_GAME_START] = {COMMAND_GAME_START, "the game is on"},
        [REQUEST_GAME_PAUSE] = {COMMAND_GAME_PAUSE, "the game is paused"},
        [REQUEST_GAME_RESUME] = {COMMAND_GAME_RESUME, "the game is on"},
        [REQUEST_GAME_STOP] = {COMMAND_GAME_STOP, "the game is stopped"},
        [REQUEST_FINAL] = {COMMAND_FINAL, "the final is called"},
        [REQUEST_CONFIGURE] = {COMMAND_CONFIGURE, "the settings are changed"},
    };
    const request_message *request = call->request;
    reply_set(&call->reply, ANSWER_DONE, "%s", orders_by_request[request->kind].outcome);
    return hand_to_world(self, call,
                         (command){(uint8_t)orders_by_request[request->kind].kind, SLOT_NONE,
                                   request->table, .settings = &request->settings});
}

static bool order_player(requests *self, request_call *call)
{
    static const struct {
        command_kind kind;
        const char *outcome;
    } orders_by_request[] = {
        [REQUEST_MOVE] = {COMMAND_SEAT, "is seated"},
        [REQUEST_UNSEAT] = {COMMAND_STAND, "has left the table"},
        [REQUEST_STAND_IN] = {COMMAND_STAND_IN, "goes to the final"},
    };
    const request_message *request = call->request;
    person target;
    if (!find_player(self, call, &target))
        return false;
    reply_set(&call->reply, ANSWER_DONE, "%s %s", target.info.player.name,
              orders_by_request[request->kind].outcome);
    return hand_to_world(self, call,
                         (command){(uint8_t)orders_by_request[request->kind].kind, target.info.slot,
                                   request->table});
}

static void take_over(requests *self, uint16_t slot, const player_key *holder, reply *out)
{
    const roster_entry *taker = &roster_avatar(self->uses.roster, slot)->entry;
    uint16_t guests[GUESTS_PER_DEVICE_MAX];
    if (player_key_equal(&taker->player.key, holder)) {
        reply_set(out, ANSWER_DONE, "that is their seat already");
    } else if (taker->guest) {
        reply_set(out, ANSWER_FAILED, "%s has no device", taker->player.name);
    } else if (roster_guests_of(self->uses.roster, &taker->player.key, guests) +
                   roster_guests_of(self->uses.roster, holder, guests) >
               GUESTS_PER_DEVICE_MAX) {
        reply_fail(out, ANSWER_TOO_MANY_GUESTS);
    } else {
        reply_set(out, ANSWER_DONE, "the seat has moved");
        orders_add(self->uses.orders, (command){COMMAND_TAKE_OVER, slot, .seat_key = *holder}, out);
        return;
    }
    reply_send(out, self->uses.roster);
}

static bool give_seat(requests *self, request_call *call)
{
    person taker, holder;
    if (!find_player(self, call, &taker) ||
        !find_person(self, call, call->request->seat_holder, true, &holder))
        return false;
    take_over(self, taker.info.slot, &holder.info.player.key, &call->reply);
    call->handed_on = true;
    return true;
}

void requests_claim_seat(requests *self, const member *asker, answer_code verdict,
                         const player_key *holder, reply out)
{
    if (verdict == ANSWER_DONE) {
        take_over(self, asker->slot, holder, &out);
        return;
    }
    reply_fail(&out, verdict);
    reply_send(&out, self->uses.roster);
}

static bool claim_seat(requests *self, request_call *call)
{
    player_key holder;
    answer_code verdict = seats_find_code(self->uses.seats, call->request->text, call->asker->host,
                                          call->now_ns, &holder);
    requests_claim_seat(self, call->asker, verdict, &holder, call->reply);
    call->handed_on = true;
    return true;
}

static bool tell_seat_code(requests *self, request_call *call)
{
    person holder = {.info.player = call->asker->identity};
    if (call->request->text[0] && !find_own_guest(self, call, &holder))
        return false;
    char code[SEAT_CODE_BYTES];
    seats_code_of(self->uses.seats, &holder.info.player.key, code);
    return reply_set(&call->reply, ANSWER_DONE, "%s", code);
}

static bool add_guest(requests *self, request_call *call)
{
    const moderation *rules = self->uses.moderation;
    if (moderation_is_locked(rules) && !call->asker->admin)
        return reply_fail(&call->reply, ANSWER_ROOM_LOCKED);
    if (ban_list_has_key(moderation_list(rules, LIST_MUTES), &call->asker->identity.key))
        return reply_refuse(&call->reply, REFUSAL_MUTED);
    uint16_t slot;
    answer_code code = seats_add_guest(self->uses.seats, call->asker->slot, call->request->text,
                                       call->request->look, &slot);
    if (code != ANSWER_DONE)
        return reply_fail(&call->reply, code);
    return reply_set(&call->reply, ANSWER_DONE, "%s is your guest",
                     roster_avatar(self->uses.roster, slot)->entry.player.name);
}

static bool remove_guest(requests *self, request_call *call)
{
    person guest;
    if (!find_own_guest(self, call, &guest))
        return false;
    roster_expel(self->uses.roster, &guest.info.player.key, CLOSE_LEFT);
    return reply_set(&call->reply, ANSWER_DONE, "%s has left", guest.info.player.name);
}

static bool attach(requests *self, request_call *call)
{
    export_kind kind = call->request->with_throws ? EXPORT_RESULTS : EXPORT_STANDINGS;
    if (call->request->kind == REQUEST_RECORDING)
        kind = EXPORT_RECORDING;
    if (kind == EXPORT_RECORDING && !call->asker->admin &&
        !world_settings(self->uses.world)->evening.recording_shared)
        return reply_fail(&call->reply, ANSWER_NOT_SHARED);
    exports_request(self->uses.exports, kind, call->reply);
    call->handed_on = true;
    return true;
}

typedef enum { FOR_ADMINS, FOR_PLAYERS, FOR_ANYONE } audience;
enum { LOGGED = 1, SAVED = 2 /* a success adds one change to the save queue */ };

static const struct {
    request_handler *handle;
    audience allowed;
    unsigned flags;
} kinds[REQUEST_COUNT] = {
    [REQUEST_MEMBERS] = {list_members, FOR_ANYONE},
    [REQUEST_KICK] = {kick, FOR_ADMINS, LOGGED},
    [REQUEST_BAN] = {ban, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_UNBAN] = {unlist, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_MUTE] = {mute, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_UNMUTE] = {unlist, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_LOCK] = {set_lock, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_UNLOCK] = {set_lock, FOR_ADMINS, LOGGED | SAVED},
    [REQUEST_SAY] = {say, FOR_ADMINS},
    [REQUEST_GAME_START] = {order_room, FOR_ADMINS},
    [REQUEST_GAME_PAUSE] = {order_room, FOR_ADMINS},
    [REQUEST_GAME_RESUME] = {order_room, FOR_ADMINS},
    [REQUEST_GAME_STOP] = {order_room, FOR_ADMINS},
    [REQUEST_FINAL] = {order_room, FOR_ADMINS},
    [REQUEST_MOVE] = {order_player, FOR_ADMINS},
    [REQUEST_UNSEAT] = {order_player, FOR_ADMINS},
    [REQUEST_STAND_IN] = {order_player, FOR_ADMINS},
    [REQUEST_GIVE_SEAT] = {give_seat, FOR_ADMINS},
    [REQUEST_CONFIGURE] = {order_room, FOR_ADMINS},
    [REQUEST_PASSWORD] = {set_password, FOR_ADMINS, LOGGED},
    [REQUEST_CLOSE] = {close_room, FOR_ADMINS, LOGGED},
    [REQUEST_RESULTS] = {attach, FOR_ANYONE},
    [REQUEST_RECORDING] = {attach, FOR_ANYONE},
    [REQUEST_ADD_GUEST] = {add_guest, FOR_PLAYERS},
    [REQUEST_REMOVE_GUEST] = {remove_guest, FOR_PLAYERS, LOGGED},
    [REQUEST_SEAT_CODE] = {tell_seat_code, FOR_PLAYERS},
    [REQUEST_CLAIM_SEAT] = {claim_seat, FOR_PLAYERS},
};

static bool may_proceed(const requests *self, request_call *call)
{
    uint8_t kind = call->request->kind;
    bool known = kind < REQUEST_COUNT && kinds[kind].handle;
    if (!call->asker->admin && (!known || kinds[kind].allowed == FOR_ADMINS))
        return reply_fail(&call->reply, ANSWER_NOT_ADMIN);
    if (!known)
        return reply_set(&call->reply, ANSWER_FAILED, "this room does not know that request");
    if (kinds[kind].allowed == FOR_PLAYERS && call->asker->role != ROLE_PLAYER)
        return reply_set(&call->reply, ANSWER_FAILED, "only a player may do that");
    if ((kinds[kind].flags & SAVED) && save_queue_is_full(self->saves))
        return reply_set(&call->reply, ANSWER_TOO_SOON,
                         "the room's disk is slow: try again in a moment");
    return true;
}

void requests_handle(requests *self, const member *asker, const request_message *request,
                     uint64_t now_ns)
{
    request_call call = {asker, request, now_ns, reply_to(asker, request->number)};
    bool done = may_proceed(self, &call) && kinds[request->kind].handle(self, &call);
    unsigned flags = done ? kinds[request->kind].flags : 0;
    if (flags & LOGGED)
        log_info("%s", call.reply.answer.text);
    if (flags & SAVED)
        self->unsaved[self->saves_begun++ % SAVE_QUEUE_MAX] = call.reply;
    else if (!call.handed_on)
        reply_send(&call.reply, self->uses.roster);
}

void requests_step(requests *self)
{
    for (bool saved; save_queue_collect(self->saves, &saved);) {
        assert(self->saves_ended != self->saves_begun);
        reply *done = &self->unsaved[self->saves_ended++ % SAVE_QUEUE_MAX];
        if (!saved)
            reply_set(done, ANSWER_NOT_SAVED,
                      "%s, but only until a restart: that could not be saved", done->answer.text);
        reply_send(done, self->uses.roster);
    }
}

requests_outcome requests_get_outcome(const requests *self)
{
    return self->outcome;
}
