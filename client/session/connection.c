#include "client/session/connection.h"

#include "client/storage/known_rooms.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/messages/codec.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

enum { FIRST_ATTEMPTS_MAX = 3, QUICK_ATTEMPTS = 120 };

#define GREETING_NS (20 * SECOND_NS)
#define REDIAL_NS (250 * MILLISECOND_NS)
#define SLOW_REDIAL_NS (3 * SECOND_NS)
/* How long to keep dialling after a drop. A person can give up sooner, and a script cannot. */
#define PERSON_PATIENCE_NS (4 * 3600 * SECOND_NS)
#define BOT_PATIENCE_NS (180 * SECOND_NS)
#define CONSOLE_PATIENCE_NS (15 * SECOND_NS)

struct connection {
    invite named; /* as the user gave it */
    invite room;  /* with the key that is expected, once there is one */
    net_address address;
    storage *storage;
    hello_message hello;
    player_key own_key;
    uint64_t patience_ns;
    bool outlasts_closing;

    link_hub *link; /* NULL if it failed before dialling */
    peer_id peer;
    uint32_t protocol;
    connection_phase phase;
    uint64_t now_ns;
    uint64_t phase_ns; /* when it began */
    uint64_t lost_ns;  /* when the outage began; 0 while there is none */
    uint32_t attempts; /* since then, or since the start */
    uint32_t reconnections;
    session_failure failure;
    error_info error;

    uint64_t metered_ns;
    transport_traffic metered;
    float down_bit_s, up_bit_s;
};

static void enter(connection *self, connection_phase phase)
{
    self->phase = phase;
    self->phase_ns = self->now_ns;
}

static void dial(connection *self)
{
    self->attempts++;
    self->peer = link_connect(self->link, self->address,
                              self->room.has_key ? &self->room.key : NULL, self->now_ns);
    enter(self, CONNECTION_DIALING);
}

static bool copy_secret(char out[SECRET_BYTES], const char *secret, const char *what,
                        error_info *error)
{
    size_t length = secret ? strlen(secret) : 0;
    if (length >= SECRET_BYTES)
        return error_set(error, "wrong %s: none is longer than %d bytes", what, SECRET_BYTES - 1);
    if (secret)
        memcpy(out, secret, length + 1);
    return true;
}

static session_failure prepare_hello(connection *self, const session_config *config)
{
    invite_options options;
    if (!invite_parse_options(config->address, &self->named, &options, &self->error))
        return FAILURE_BAD_ADDRESS;
    self->room = self->named;
    if (!known_rooms_recall(self->storage, &self->room, &self->error))
        return FAILURE_BAD_ADDRESS;

    hello_message *hello = &self->hello;
    hello->role = (uint8_t)config->role;
    if (config->name)
        text_clean(hello->name, NAME_BYTES, config->name, strlen(config->name));
    hello->look = config->look;
    if (config->seat_code)
        text_clean(hello->seat_code, SEAT_CODE_BYTES, config->seat_code, strlen(config->seat_code));
    if (!copy_secret(hello->password, config->password, "password", &self->error))
        return FAILURE_WRONG_PASSWORD;
    const char *token = options.admin_token[0] ? options.admin_token : config->admin_token;
    if (!copy_secret(hello->admin_token, token, "administrator token", &self->error))
        return FAILURE_WRONG_TOKEN;
    return FAILURE_NONE;
}

static session_failure open_link(connection *self, const session_config *config)
{
    assert(config->transport);
    link_config link = {.transport = config->transport, .version = config->protocol};
    if (config->identity)
        link.keys = *config->identity;
    else if (config->role == ROLE_CONSOLE || !self->storage)
        link.keys = key_pair_generate();
    else if (!self->storage->calls->claim_key(self->storage, &link.keys, &self->error))
        return FAILURE_LOCAL;
    self->own_key = link.keys.public_key;
    self->link = link_create(&link);
    sodium_memzero(&link.keys, sizeof link.keys);
    randombytes_buf(&self->hello.visit, sizeof self->hello.visit);
    return FAILURE_NONE;
}

connection *connection_create(const session_config *config, uint64_t now_ns)
{
    connection *self = memory_zeroed(1, sizeof *self);
    self->now_ns = self->metered_ns = now_ns;
    self->address = config->room_address;
    self->storage = config->storage;
    self->peer = PEER_NONE;
    self->outlasts_closing = config->outlasts_closing;
    bool is_script = config->role == ROLE_CONSOLE && !config->outlasts_closing;
    self->patience_ns = is_script       ? CONSOLE_PATIENCE_NS
                        : config->light ? BOT_PATIENCE_NS
                                        : PERSON_PATIENCE_NS;
    self->failure = prepare_hello(self, config);
    if (!self->failure)
        self->failure = open_link(self, config);
    if (self->failure)
        enter(self, CONNECTION_FAILED);
    else
        dial(self);
    return self;
}

void connection_destroy(connection *self)
{
    link_destroy(self->link);
    sodium_memzero(self, sizeof *self);
    free(self);
}

void connection_fail(connection *self, session_failure failure, const error_info *why)
{
    link_close(self->link, self->peer, CLOSE_LEFT, NULL);
    self->failure = failure;
    self->error = *why;
    enter(self, CONNECTION_FAILED);
}

static session_failure failure_of(const connection *self, const link_event *closing)
{
    static const session_failure failures[CLOSE_REASON_COUNT] = {
        [CLOSE_VERSION] = FAILURE_VERSION,
        [CLOSE_FULL] = FAILURE_FULL,
        [CLOSE_CROWDED_ADDRESS] = FAILURE_FULL,
        [CLOSE_PROTOCOL] = FAILURE_PROTOCOL,
        [CLOSE_FLOOD] = FAILURE_PROTOCOL,
        [CLOSE_WRONG_TOKEN] = FAILURE_WRONG_TOKEN,
        [CLOSE_TOO_MANY_GUESSES] = FAILURE_TOO_MANY_GUESSES,
        [CLOSE_LOCKED] = FAILURE_LOCKED,
        [CLOSE_KICKED] = FAILURE_KICKED,
        [CLOSE_BANNED] = FAILURE_BANNED,
        [CLOSE_REPLACED] = FAILURE_REPLACED,
        [CLOSE_SHUTDOWN] = FAILURE_CLOSED,
    };
    if (closing->reason == CLOSE_WRONG_KEY)
        return self->named.has_key ? FAILURE_WRONG_KEY : FAILURE_KEY_CHANGED;
    if (closing->reason == CLOSE_WRONG_PASSWORD)
        return self->hello.password[0] ? FAILURE_WRONG_PASSWORD : FAILURE_PASSWORD_NEEDED;
    if (failures[closing->reason])
        return failures[closing->reason];
    if (self->hello.returning)
        return FAILURE_LOST;
    return closing->unknown_host ? FAILURE_BAD_ADDRESS : FAILURE_UNREACHABLE;
}

static void explain(connection *self, const link_event *closing)
{
    char place[INVITE_TEXT_BYTES];
    invite_format_place(place, &self->named);
    self->failure = failure_of(self, closing);
    if (closing->reason == CLOSE_WRONG_KEY)
        known_rooms_explain(&self->named, &closing->key, &self->error);
    else if (self->failure == FAILURE_PASSWORD_NEEDED)
        error_format(&self->error, "%s: the room needs a password: set MOONROOM_PASSWORD", place);
    else
        error_format(&self->error, "%s: %s%s", place,
                     self->failure == FAILURE_LOST ? "could not get back into the room: " : "",
                     closing->text);
}

static bool worth_another_try(const connection *self, close_reason reason)
{
    if (!close_reason_is_passing(reason))
        return false;
    /* Whatever could not be understood would only be sent again. */
    if (!self->hello.returning || reason == CLOSE_PROTOCOL)
        return reason != CLOSE_UNREACHABLE && self->attempts < FIRST_ATTEMPTS_MAX;
    return self->now_ns - self->lost_ns < self->patience_ns;
}

/* Time spent admitted, as in fetching a level, does not count as time spent trying to get back. */
static void note_outage(connection *self)
{
    if (!self->lost_ns)
        self->attempts = 0;
    if (!self->lost_ns || self->phase == CONNECTION_ADMITTED)
        self->lost_ns = self->now_ns;
}

static void take_closing(connection *self, const link_event *closing)
{
    if (self->hello.returning)
        note_outage(self);
    if (worth_another_try(self, closing->reason)) {
        enter(self, CONNECTION_WAITING);
        return;
    }
    explain(self, closing);
    bool may_reopen =
        self->outlasts_closing && self->hello.returning && closing->reason == CLOSE_SHUTDOWN;
    enter(self, may_reopen ? CONNECTION_WAITING : CONNECTION_FAILED);
}

void connection_hang_up(connection *self, close_reason reason)
{
    link_close(self->link, self->peer, reason, NULL);
    take_closing(self, &(link_event){.reason = reason, .text = close_reason_text(reason)});
}

static void take_opening(connection *self, const link_event *opening)
{
    self->room.has_key = true;
    self->room.key = opening->key;
    known_rooms_remember(self->storage, &self->room);
    self->protocol = opening->version;
    enter(self, CONNECTION_GREETING);
    connection_say(self, &(client_message){.kind = SAYS_HELLO, .hello = self->hello});
}

/* The first try is at once, since a change of address needs no more than that. */
static uint64_t redial_wait_ns(const connection *self)
{
    if (self->attempts >= QUICK_ATTEMPTS || self->failure == FAILURE_CLOSED)
        return SLOW_REDIAL_NS;
    return REDIAL_NS * MIN(self->attempts, 4);
}

void connection_hurry(connection *self, uint64_t now_ns)
{
    self->now_ns = now_ns;
    if (self->phase == CONNECTION_WAITING)
        dial(self);
}

bool connection_poll(connection *self, uint64_t now_ns, link_event *message)
{
    self->now_ns = now_ns;
    if (self->phase == CONNECTION_WAITING && now_ns - self->phase_ns >= redial_wait_ns(self))
        dial(self);
    while (self->link && link_poll(self->link, now_ns, message)) {
        if (message->kind == LINK_MESSAGE)
            return true;
        if (message->kind == LINK_OPENED)
            take_opening(self, message);
        else
            take_closing(self, message);
    }
    if (self->phase == CONNECTION_GREETING && now_ns - self->phase_ns > GREETING_NS)
        connection_hang_up(self, CLOSE_SLOW_HANDSHAKE);
    return false;
}

bool connection_say(connection *self, const client_message *message)
{
    uint8_t packet[CLIENT_MESSAGE_BYTES_MAX];
    size_t size = protocol_codec_for(self->protocol)->client_message_write(message, packet);
    if (size > 0)
        link_send(self->link, self->peer, CHANNEL_CONTROL, packet, size);
    return size > 0;
}

void connection_send_state(connection *self, const uint8_t *data, size_t size)
{
    link_send(self->link, self->peer, CHANNEL_STATE, data, size);
}

static void meter_traffic(connection *self)
{
    uint64_t elapsed_ns = self->now_ns - self->metered_ns;
    if (elapsed_ns < SECOND_NS)
        return;
    transport_traffic total = link_traffic(self->link);
    float bits_per_byte_s = 8 * (float)SECOND_NS / (float)elapsed_ns;
    self->down_bit_s =
        (float)(total.bytes_received - self->metered.bytes_received) * bits_per_byte_s;
    self->up_bit_s = (float)(total.bytes_sent - self->metered.bytes_sent) * bits_per_byte_s;
    self->metered = total;
    self->metered_ns = self->now_ns;
}

void connection_flush(connection *self)
{
    if (!self->link)
        return;
    link_flush(self->link);
    meter_traffic(self);
}

void connection_admit(connection *self)
{
    assert(self->phase == CONNECTION_GREETING);
    self->hello.returning = true;
    self->hello.seat_code[0] = '\0';
    self->failure = FAILURE_NONE;
    enter(self, CONNECTION_ADMITTED);
}

void connection_recover(connection *self)
{
    self->reconnections += self->lost_ns != 0;
    self->lost_ns = 0;
}

connection_phase connection_get_phase(const connection *self)
{
    return self->phase;
}

bool connection_in_outage(const connection *self)
{
    return self->lost_ns != 0;
}

session_failure connection_failure(const connection *self, error_info *why)
{
    if (self->failure)
        *why = self->error;
    return self->failure;
}

const player_key *connection_own_key(const connection *self)
{
    return &self->own_key;
}

const player_key *connection_room_key(const connection *self)
{
    return &self->room.key;
}

uint32_t connection_protocol(const connection *self)
{
    return self->protocol;
}

transfer_route connection_route(const connection *self)
{
    return (transfer_route){self->link, self->peer};
}

peer_stats connection_path(const connection *self)
{
    return self->phase == CONNECTION_ADMITTED ? link_peer_stats(self->link, self->peer)
                                              : (peer_stats){0};
}

void connection_statistics(const connection *self, session_stats *stats)
{
    transport_traffic total = self->link ? link_traffic(self->link) : (transport_traffic){0};
    stats->bytes_received = total.bytes_received;
    stats->bytes_sent = total.bytes_sent;
    stats->down_bit_s = self->down_bit_s;
    stats->up_bit_s = self->up_bit_s;
    stats->reconnections = self->reconnections;
    stats->websocket = connection_path(self).websocket;
}
