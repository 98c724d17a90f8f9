#include "server/room/inbox.h"

#include "common/base/memory.h"
#include "server/room/roster/names.h"

#include <stdlib.h>

typedef enum {
    LIMIT_CHAT,
    LIMIT_ACTION,
    LIMIT_RESPAWN,
    LIMIT_CHEER,
    LIMIT_SEAT, /* everyone is told of a change of seat or look */
    LIMIT_REQUEST,
    LIMIT_WATCH,
    LIMIT_COUNT,
} limit_kind;

typedef struct {
    double per_s;
    uint32_t burst;
} rate;

static const rate client_rates[LIMIT_COUNT] = {
    [LIMIT_CHAT] = {1, 6},  [LIMIT_ACTION] = {5, 10}, [LIMIT_RESPAWN] = {1.0 / 3, 1},
    [LIMIT_CHEER] = {1, 4}, [LIMIT_SEAT] = {2, 10},   [LIMIT_REQUEST] = {10, 50},
    [LIMIT_WATCH] = {4, 20}};
static const rate room_chat_rate = {10, 40}, room_cheer_rate = {40, 200};

typedef struct {
    rate_limit limits[LIMIT_COUNT];
    bool watch_waits; /* it was over its limit, and only the latest matters */
    watch_message watch;
} sender;

struct inbox {
    inbox_config uses;
    uint64_t now_ns;
    sender *senders; /* by peer */
    bool any_watch_waits;
    rate_limit room_chats, room_cheers;
    uint64_t dropped_count;
};

inbox *inbox_create(const inbox_config *config)
{
    inbox *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    self->senders = memory_zeroed(link_capacity(config->link), sizeof *self->senders);
    return self;
}

void inbox_destroy(inbox *self)
{
    free(self->senders);
    free(self);
}

static bool take(inbox *self, rate_limit *limit, rate allowed)
{
    bool taken = rate_limit_take(limit, allowed.per_s, allowed.burst, self->now_ns);
    self->dropped_count += !taken;
    return taken;
}

static bool take_own(inbox *self, const member *m, limit_kind kind)
{
    return take(self, &self->senders[m->peer].limits[kind], client_rates[kind]);
}

static void refuse(inbox *self, const member *m, refusal reason)
{
    room_event refused = {.tick = world_tick(self->uses.world),
                          .kind = EVENT_REFUSED,
                          .slot = m->slot,
                          .refusal = (uint8_t)reason};
    roster_tell(self->uses.roster, member_ref_of(m),
                &(room_message){TELLS_EVENT, .event = refused});
}

void inbox_report_refusal(inbox *self, const room_event *refused)
{
    const roster *people = self->uses.roster;
    const avatar *device = roster_avatar(people, roster_device_of(people, refused->slot));
    if (device && device->member)
        roster_tell(people, member_ref_of(device->member),
                    &(room_message){TELLS_EVENT, .event = *refused});
}

static bool is_muted(const inbox *self, const member *m)
{
    return ban_list_has_key(moderation_list(self->uses.moderation, LIST_MUTES), &m->identity.key);
}

static void take_hello(inbox *self, const member *m, const hello_message *hello)
{
    bool claims = hello->seat_code[0] && hello->role == ROLE_PLAYER && !hello->returning;
    player_key holder;
    answer_code verdict =
        claims ? seats_find_code(self->uses.seats, hello->seat_code, m->host, self->now_ns, &holder)
               : ANSWER_WRONG_CODE;
    if (!admission_consider(self->uses.admission, m, hello, verdict == ANSWER_DONE, self->now_ns))
        return;
    room_facts_greet(self->uses.facts, m, moderation_is_locked(self->uses.moderation));
    if (m->role == ROLE_PLAYER)
        seats_restore_guests(self->uses.seats, m->slot);
    if (claims)
        requests_claim_seat(self->uses.requests, m, verdict, &holder, reply_to(m, 0));
}

static void take_ready(inbox *self, const member *m, uint32_t epoch)
{
    const view_setup *setup = room_facts_setup(self->uses.facts);
    if (m->role != ROLE_CONSOLE && epoch == setup->epoch &&
        !send_schedule_has_snapshots(self->uses.schedule, m->peer))
        roster_enter_world(self->uses.roster, m, setup->bowl.origin);
}

static void take_chat(inbox *self, const member *m, const char *text)
{
    if (m->role == ROLE_CONSOLE || names_alike(text, ""))
        return;
    if (is_muted(self, m))
        refuse(self, m, REFUSAL_MUTED);
    else if (!take_own(self, m, LIMIT_CHAT) || !take(self, &self->room_chats, room_chat_rate))
        refuse(self, m, REFUSAL_TOO_SOON);
    else
        announcer_say(self->uses.announcer, &m->identity, m->slot, text);
}

static bool is_within_limits(inbox *self, const member *m, action_kind kind)
{
    if (kind == ACTION_CHEER)
        return take_own(self, m, LIMIT_CHEER) && take(self, &self->room_cheers, room_cheer_rate);
    if (kind == ACTION_SEAT || kind == ACTION_LOOK)
        return take_own(self, m, LIMIT_SEAT);
    return take_own(self, m, LIMIT_ACTION) &&
           (kind != ACTION_RESPAWN || take_own(self, m, LIMIT_RESPAWN));
}

static command command_for(const action_message *action, uint16_t slot)
{
    static const command_kind kinds[ACTION_COUNT] = {
        [ACTION_SIT] = COMMAND_SIT,
        [ACTION_STAND] = COMMAND_STAND,
        [ACTION_THROW] = COMMAND_ASK_THROW,
        [ACTION_RESPAWN] = COMMAND_RESPAWN,
        [ACTION_GAME_START] = COMMAND_GAME_START,
        [ACTION_GAME_PAUSE] = COMMAND_GAME_PAUSE,
        [ACTION_GAME_RESUME] = COMMAND_GAME_RESUME,
        [ACTION_GAME_STOP] = COMMAND_GAME_STOP,
        [ACTION_SEAT] = COMMAND_SEAT,
        [ACTION_LOOK] = COMMAND_LOOK,
        [ACTION_CHEER] = COMMAND_CHEER,
    };
    command made = {(uint8_t)kinds[action->kind], slot, action->table};
    if (action->kind == ACTION_THROW)
        made.throw.strength = action->strength;
    else if (action->kind == ACTION_LOOK)
        made.look = action->look;
    else if (action->kind == ACTION_CHEER)
        made.cheer = action->cheer;
    return made;
}

static void take_action(inbox *self, const member *m, const action_message *action)
{
    if (m->role != ROLE_PLAYER)
        return;
    uint16_t slot = action->for_guest ? action->guest_slot : m->slot;
    if (!is_within_limits(self, m, action->kind))
        refuse(self, m, REFUSAL_TOO_SOON);
    else if (roster_device_of(self->uses.roster, slot) != m->slot)
        refuse(self, m, REFUSAL_NOT_SEATED);
    else if (action->kind == ACTION_CHEER && is_muted(self, m))
        refuse(self, m, REFUSAL_MUTED);
    else
        command_queue_add(self->uses.commands, command_for(action, slot));
}

static void take_request(inbox *self, const member *m, const request_message *request)
{
    if (take_own(self, m, LIMIT_REQUEST)) {
        requests_handle(self->uses.requests, m, request, self->now_ns);
        return;
    }
    reply refused = reply_to(m, request->number);
    reply_fail(&refused, ANSWER_TOO_SOON);
    reply_send(&refused, self->uses.roster);
}

/* Each change can cost the room a whole game of every table. */
static void apply_watch(inbox *self, const member *m)
{
    sender *from = &self->senders[m->peer];
    rate allowed = client_rates[LIMIT_WATCH];
    from->watch_waits =
        !rate_limit_take(&from->limits[LIMIT_WATCH], allowed.per_s, allowed.burst, self->now_ns);
    self->any_watch_waits |= from->watch_waits;
    if (!from->watch_waits)
        roster_set_watch(self->uses.roster, m, from->watch);
}

static void apply_waiting_watches(inbox *self)
{
    const member *m;
    self->any_watch_waits = false;
    for (peer_id at = 0; (m = roster_next(self->uses.roster, &at));)
        if (self->senders[m->peer].watch_waits)
            apply_watch(self, m);
}

static bool take_control(inbox *self, const member *m, const link_event *event)
{
    client_message message;
    if (!protocol_codec_for(m->version)->client_message_read(event->data, event->size, &message) ||
        (message.kind == SAYS_HELLO) == m->admitted)
        return false;
    switch ((client_message_kind)message.kind) {
    case SAYS_HELLO:
        take_hello(self, m, &message.hello);
        break;
    case SAYS_READY:
        take_ready(self, m, message.epoch);
        break;
    case SAYS_CHAT:
        take_chat(self, m, message.chat);
        break;
    case SAYS_ACTION:
        take_action(self, m, &message.action);
        break;
    case SAYS_REQUEST:
        take_request(self, m, &message.request);
        break;
    case SAYS_WATCH:
        self->senders[m->peer].watch = message.watch;
        apply_watch(self, m);
        break;
    case SAYS_COMMIT:
        if (m->role == ROLE_PLAYER)
            witness_rounds_commit(self->uses.witnessing, m, &message.commitment);
        break;
    case SAYS_REVEAL:
        if (m->role == ROLE_PLAYER)
            witness_rounds_reveal(self->uses.witnessing, m, &message.reveal);
        break;
    case SAYS_KIND_COUNT:
        return false;
    }
    return true;
}

static bool take_inputs(inbox *self, const link_event *event)
{
    input_packet packet = {0};
    wire w = wire_reader(event->data, event->size);
    if (!input_packet_serialize(&w, &packet))
        return false;
    if (send_schedule_has_snapshots(self->uses.schedule, event->peer) &&
        packet.epoch == (uint8_t)room_facts_setup(self->uses.facts)->epoch) {
        send_schedule_acknowledge(self->uses.schedule, event->peer, &packet);
        input_table_receive(self->uses.inputs, event->peer, &packet);
    }
    return true;
}

static bool take_message(inbox *self, const member *m, const link_event *event)
{
    if (event->channel == CHANNEL_CONTROL)
        return take_control(self, m, event);
    if (event->channel == CHANNEL_STATE)
        return take_inputs(self, event);
    return m->admitted && level_server_receive(self->uses.level_server, m->peer, m->admin,
                                               event->data, event->size, self->now_ns);
}

void inbox_receive(inbox *self, uint64_t now_ns)
{
    roster *people = self->uses.roster;
    self->now_ns = now_ns;
    link_event event;
    while (command_queue_takes_messages(self->uses.commands) &&
           link_poll(self->uses.link, now_ns, &event)) {
        const member *m = roster_member(people, event.peer);
        if (event.kind == LINK_OPENED) {
            self->senders[event.peer] = (sender){0};
            roster_open(people, &event);
        } else if (m && event.kind == LINK_CLOSED) {
            roster_closed(people, m, event.reason);
        } else if (m && !take_message(self, m, &event)) {
            roster_dismiss(people, m, CLOSE_PROTOCOL, NULL);
        }
    }
    if (self->any_watch_waits)
        apply_waiting_watches(self);
}

uint64_t inbox_dropped_count(const inbox *self)
{
    return self->dropped_count;
}
