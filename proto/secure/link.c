#include "proto/secure/link.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/secure/handshake.h"
#include "proto/secure/inbound_limits.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CONNECT_MAGIC = 0x4d52,
    HANDSHAKE_MS = 10000,
    CLOSING_MS = 3000,
    SWEEP_MS = 250,
    QUEUED_BYTES_MAX = 3 << 20,
    EVENTS_PER_FLUSH = 1024,
    EVENTS_PER_FLUSH_PER_PEER = 8,
    /* Each costs the room about 0.2 ms. */
    HANDSHAKES_PER_S = 360,
    HANDSHAKES_PER_TICK = 6,
    HANDSHAKES_PER_ADDRESS_MIN = 16,
    PEERS_KEPT_FOR_REFUSING = 8,
};

typedef enum { PEER_FREE, PEER_DIALING, PEER_HANDSHAKING, PEER_OPEN, PEER_CLOSING } peer_phase;

typedef struct {
    peer_phase phase;
    uint32_t version;
    inbound_limits limits;
    link_seal seal;

    uint64_t deadline_ns; /* of every phase but PEER_OPEN */
    close_reason closed_for;
    net_address address;
    handshake handshake;
} link_peer;

struct link_hub {
    link_config config;
    transport *transport;
    link_peer *peers;
    link_counters counters;
    uint64_t now_ns;

    bool has_expected_key; /* a client's */
    player_key expected_key;

    uint32_t events_since_flush;
    uint64_t next_sweep_ns;
    peer_id sweep_at; /* the capacity between sweeps */
    bool may_owe_answers;
    rate_limit handshake_budget;

    char text[LINK_TEXT_BYTES];
    uint8_t frame[LINK_MESSAGE_BYTES_MAX + LINK_SEAL_BYTES];
};

/* Functions here that take `event` return whether they filled it. */

link_hub *link_create(const link_config *config)
{
    assert(config->version <= PROTOCOL_VERSION);
    link_hub *hub = memory_zeroed(1, sizeof *hub);
    hub->config = *config;
    hub->transport = config->transport;
    if (config->version == 0)
        hub->config.version = PROTOCOL_VERSION;
    if (config->peers_max == 0)
        hub->config.peers_max = link_capacity(hub);
    if (config->peers_per_address == 0)
        hub->config.peers_per_address = hub->config.peers_max;
    hub->peers = memory_zeroed(link_capacity(hub), sizeof *hub->peers);
    return hub;
}

static void enter_phase(link_hub *hub, peer_id id, peer_phase phase)
{
    static const uint32_t limit_ms[] = {[PEER_DIALING] = TRANSPORT_CONNECT_TIMEOUT_MS,
                                        [PEER_HANDSHAKING] = HANDSHAKE_MS,
                                        [PEER_CLOSING] = CLOSING_MS};
    link_peer *peer = &hub->peers[id];
    if (phase == PEER_FREE)
        sodium_memzero(peer, sizeof *peer);
    peer->phase = phase;
    peer->deadline_ns = hub->now_ns + limit_ms[phase] * MILLISECOND_NS;
}

static uint32_t disconnect_code(const link_hub *hub, peer_id id, close_reason reason)
{
    return (reason == CLOSE_VERSION ? hub->config.version : hub->peers[id].version) << 16 | reason;
}

static void drop_peer(link_hub *hub, peer_id id, close_reason reason)
{
    hub->transport->calls->drop(hub->transport, id, disconnect_code(hub, id, reason));
    enter_phase(hub, id, PEER_FREE);
}

void link_destroy(link_hub *hub)
{
    if (!hub)
        return;
    link_flush(hub);
    for (peer_id id = 0; id < link_capacity(hub); id++) {
        if (hub->peers[id].phase == PEER_CLOSING)
            drop_peer(hub, id, hub->peers[id].closed_for);
        else if (hub->peers[id].phase != PEER_FREE)
            drop_peer(hub, id, hub->config.listens ? CLOSE_SHUTDOWN : CLOSE_LEFT);
    }
    sodium_memzero(&hub->config.keys, sizeof hub->config.keys);
    free(hub->peers);
    free(hub);
}

static peer_id dial(link_hub *hub, net_address to, uint32_t version)
{
    peer_id id = hub->transport->calls->connect(hub->transport, to, CONNECT_MAGIC << 16 | version);
    assert(id != PEER_NONE);
    hub->peers[id].address = to;
    hub->peers[id].version = version;
    enter_phase(hub, id, PEER_DIALING);
    return id;
}

peer_id link_connect(link_hub *hub, net_address to, const player_key *expected, uint64_t now_ns)
{
    assert(!hub->config.listens && link_capacity(hub) == 1);
    hub->now_ns = now_ns;
    if (hub->peers[0].phase == PEER_CLOSING)
        drop_peer(hub, 0, hub->peers[0].closed_for);
    hub->has_expected_key = expected != NULL;
    if (expected)
        hub->expected_key = *expected;
    return dial(hub, to, hub->config.version);
}

static void send_sealed(link_hub *hub, peer_id id, uint32_t lane, const void *data, size_t size)
{
    size = link_seal_wrap(&hub->peers[id].seal, lane, data, size, hub->frame);
    channel on = lane == LANE_CLOSE ? CHANNEL_CONTROL : (channel)lane;
    hub->transport->calls->send(hub->transport, id, on, hub->frame, size);
}

void link_send(link_hub *hub, peer_id peer, channel on, const void *data, size_t size)
{
    assert(size > 0);
    assert(size <= (on == CHANNEL_STATE ? LINK_STATE_BYTES_MAX : LINK_MESSAGE_BYTES_MAX));
    if (peer < link_capacity(hub) && hub->peers[peer].phase == PEER_OPEN)
        send_sealed(hub, peer, on, data, size);
}

void link_flush(link_hub *hub)
{
    hub->transport->calls->flush(hub->transport);
    hub->events_since_flush = 0;
}

void link_close(link_hub *hub, peer_id peer, close_reason reason, const char *text)
{
    peer_phase phase = peer < link_capacity(hub) ? hub->peers[peer].phase : PEER_FREE;
    if (phase == PEER_FREE || phase == PEER_CLOSING)
        return;
    if (phase == PEER_DIALING || reason == CLOSE_FLOOD || reason == CLOSE_STALLED) {
        drop_peer(hub, peer, reason);
        return;
    }
    if (phase == PEER_OPEN) {
        char message[1 + LINK_TEXT_BYTES] = {(char)reason};
        size_t size = text ? text_clean(message + 1, LINK_TEXT_BYTES, text, strlen(text)) : 0;
        send_sealed(hub, peer, LANE_CLOSE, message, 1 + size);
    }
    hub->transport->calls->disconnect(hub->transport, peer, disconnect_code(hub, peer, reason));
    hub->peers[peer].closed_for = reason;
    enter_phase(hub, peer, PEER_CLOSING);
}

static bool caller_knows(const link_hub *hub, peer_id id)
{
    peer_phase phase = hub->peers[id].phase;
    return hub->config.listens ? phase == PEER_OPEN : phase != PEER_FREE && phase != PEER_CLOSING;
}

static link_event closed_event(peer_id id, close_reason reason)
{
    return (link_event){
        .kind = LINK_CLOSED, .peer = id, .reason = reason, .text = close_reason_text(reason)};
}

/* Only our own check of the key may say that it is wrong. */
static close_reason reason_from_peer(uint32_t number)
{
    return number == CLOSE_WRONG_KEY || number > CLOSE_OTHER ? CLOSE_OTHER : (close_reason)number;
}

static bool fail_peer(link_hub *hub, peer_id id, close_reason reason, link_event *event)
{
    bool known = caller_knows(hub, id);
    link_close(hub, id, reason, NULL);
    *event = closed_event(id, reason);
    return known;
}

static bool has_space_for(const link_hub *hub, net_host host, close_reason *reason)
{
    const link_config *config = &hub->config;
    net_host subscriber = host_subscriber(host);
    uint32_t in_use = 0, from_address = 0, handshaking = 0;
    for (const link_peer *peer = hub->peers; peer < hub->peers + link_capacity(hub); peer++) {
        if (peer->phase == PEER_FREE || peer->phase == PEER_CLOSING)
            continue;
        in_use++;
        if (host_equal(peer->address.host, subscriber)) {
            from_address++;
            handshaking += peer->phase == PEER_HANDSHAKING;
        }
    }
    *reason = CLOSE_FULL;
    if (config->peers_max > LINK_SPARE_PEERS &&
        in_use >= config->peers_max - PEERS_KEPT_FOR_REFUSING)
        return false;
    *reason = CLOSE_CROWDED_ADDRESS;
    return host_is_loopback(host) ||
           (from_address < config->peers_per_address &&
            handshaking < MAX(config->peers_max / 2, HANDSHAKES_PER_ADDRESS_MIN));
}

static void accept_or_refuse(link_hub *hub, peer_id id, uint32_t code)
{
    enter_phase(hub, id, PEER_FREE);
    link_peer *peer = &hub->peers[id];
    net_host host = link_peer_stats(hub, id).address.host;
    close_reason reason = CLOSE_VERSION;
    peer->version = code & 0xffff;
    bool accepted = hub->config.listens && code >> 16 == CONNECT_MAGIC &&
                    peer->version >= PROTOCOL_VERSION_OLDEST &&
                    peer->version <= hub->config.version && has_space_for(hub, host, &reason);
    peer->address.host = host_subscriber(host);
    enter_phase(hub, id, PEER_HANDSHAKING);
    handshake_accept(&peer->handshake, peer->version);
    if (!accepted) {
        hub->counters.refused_connections++;
        link_close(hub, id, reason, NULL);
    }
}

/* Sends what the handshake wrote, and acts on the step that it has reached. */
static bool follow_handshake(link_hub *hub, peer_id id, handshake_message reply, link_event *event)
{
    link_peer *peer = &hub->peers[id];
    handshake_step step = peer->handshake.step;
    player_key key = handshake_remote_key(&peer->handshake);
    if (reply.size > 0)
        hub->transport->calls->send(hub->transport, id, CHANNEL_CONTROL, reply.bytes, reply.size);
    hub->may_owe_answers |= step == HANDSHAKE_OWES_SECOND;
    if (step == HANDSHAKE_FORGED)
        return fail_peer(hub, id, CLOSE_PROTOCOL, event);
    if (step == HANDSHAKE_WRONG_KEY) {
        fail_peer(hub, id, CLOSE_WRONG_KEY, event);
        event->key = key;
        return true;
    }
    if (step != HANDSHAKE_DONE)
        return false;
    handshake_finish(&peer->handshake, &peer->seal);
    enter_phase(hub, id, PEER_OPEN);
    hub->counters.handshakes++;
    *event = (link_event){.kind = LINK_OPENED, .peer = id, .key = key, .version = peer->version};
    return true;
}

static bool take_connection(link_hub *hub, const transport_event *incoming, link_event *event)
{
    link_peer *peer = &hub->peers[incoming->peer];
    if (peer->phase != PEER_DIALING) {
        accept_or_refuse(hub, incoming->peer, incoming->code);
        return false;
    }
    enter_phase(hub, incoming->peer, PEER_HANDSHAKING);
    handshake_message first = handshake_initiate(&peer->handshake, peer->version);
    return follow_handshake(hub, incoming->peer, first, event);
}

static bool take_handshake_packet(link_hub *hub, const transport_event *packet, link_event *event)
{
    /* A client's first state packet can overtake the end of its handshake. */
    if (packet->channel == CHANNEL_STATE)
        return false;
    if (packet->channel != CHANNEL_CONTROL)
        return fail_peer(hub, packet->peer, CLOSE_PROTOCOL, event);
    handshake_message reply = handshake_receive(
        &hub->peers[packet->peer].handshake, &hub->config.keys,
        hub->has_expected_key ? &hub->expected_key : NULL, packet->data, packet->size);
    return follow_handshake(hub, packet->peer, reply, event);
}

static peer_id longest_unanswered(const link_hub *hub)
{
    peer_id longest = PEER_NONE;
    for (peer_id id = 0; id < link_capacity(hub); id++) {
        const link_peer *peer = &hub->peers[id];
        if (peer->phase == PEER_HANDSHAKING && peer->handshake.step == HANDSHAKE_OWES_SECOND &&
            (longest == PEER_NONE || peer->deadline_ns < hub->peers[longest].deadline_ns))
            longest = id;
    }
    return longest;
}

static void answer_handshakes(link_hub *hub)
{
    while (hub->may_owe_answers) {
        peer_id id = longest_unanswered(hub);
        hub->may_owe_answers = id != PEER_NONE;
        if (id == PEER_NONE || !rate_limit_take(&hub->handshake_budget, HANDSHAKES_PER_S,
                                                HANDSHAKES_PER_TICK, hub->now_ns))
            return;
        link_event unreported;
        handshake_message second = handshake_answer(&hub->peers[id].handshake, &hub->config.keys);
        follow_handshake(hub, id, second, &unreported);
    }
}

static bool take_ending(link_hub *hub, const transport_event *ending, link_event *event)
{
    const link_peer *peer = &hub->peers[ending->peer];
    bool known = caller_knows(hub, ending->peer);
    bool unanswered = ending->code == 0 && peer->phase == PEER_DIALING;
    close_reason reason = unanswered ? CLOSE_UNREACHABLE : reason_from_peer(ending->code & 0xffff);
    uint32_t theirs = ending->code >> 16;
    bool falls_back = known && reason == CLOSE_VERSION && peer->phase != PEER_OPEN &&
                      theirs >= PROTOCOL_VERSION_OLDEST && theirs < peer->version;
    net_address address = peer->address;
    enter_phase(hub, ending->peer, PEER_FREE);
    if (falls_back) {
        dial(hub, address, theirs);
        return false;
    }

    *event = closed_event(ending->peer, reason);
    event->unknown_host = ending->unknown_host;
    if (reason == CLOSE_VERSION) {
        snprintf(hub->text, sizeof hub->text,
                 "version mismatch: the room speaks protocol version %u and this program speaks "
                 "%u, so %s must be updated",
                 theirs, hub->config.version,
                 theirs > hub->config.version ? "this one" : "the room");
        event->text = hub->text;
    } else if (ending->failure) {
        text_clean(hub->text, sizeof hub->text, ending->failure, strlen(ending->failure));
        event->text = hub->text;
    }
    return known;
}

static void take_close_message(link_hub *hub, peer_id id, const uint8_t *message, size_t size,
                               link_event *event)
{
    *event = closed_event(id, reason_from_peer(message[0]));
    if (text_clean(hub->text, sizeof hub->text, (const char *)message + 1, size - 1) > 0)
        event->text = hub->text;
    drop_peer(hub, id, event->reason);
}

/* State packets come to no harm by being dropped, up to a point. Reliable ones end the link. */
static bool reject(link_hub *hub, const transport_event *packet, close_reason reason,
                   link_event *event)
{
    hub->counters.dropped_packets++;
    if (packet->channel != CHANNEL_STATE)
        return fail_peer(hub, packet->peer, reason, event);
    return !inbound_limits_tolerate_drop(&hub->peers[packet->peer].limits, hub->now_ns) &&
           fail_peer(hub, packet->peer, CLOSE_FLOOD, event);
}

static bool take_frame(link_hub *hub, const transport_event *packet, link_event *event)
{
    link_peer *peer = &hub->peers[packet->peer];
    channel on = packet->channel;
    inbound_verdict verdict =
        hub->config.listens ? inbound_limits_check(&peer->limits, on, packet->size, hub->now_ns)
                            : INBOUND_ALLOWED;
    if (verdict == INBOUND_TOO_FAST)
        return reject(hub, packet, CLOSE_FLOOD, event);

    uint32_t lane;
    if (verdict == INBOUND_TOO_LARGE || packet->size > sizeof hub->frame ||
        !link_seal_unwrap(&peer->seal, on, packet->data, packet->size, &lane))
        return reject(hub, packet, CLOSE_PROTOCOL, event);
    *event = (link_event){.kind = LINK_MESSAGE,
                          .peer = packet->peer,
                          .channel = on,
                          .data = packet->data + SEAL_HEADER_BYTES,
                          .size = packet->size - LINK_SEAL_BYTES};
    if (lane == LANE_CLOSE)
        take_close_message(hub, packet->peer, event->data, event->size, event);
    return true;
}

static bool take(link_hub *hub, const transport_event *incoming, link_event *event)
{
    assert(incoming->peer < link_capacity(hub));
    if (incoming->kind == TRANSPORT_CONNECTED)
        return take_connection(hub, incoming, event);
    if (incoming->kind == TRANSPORT_ENDED)
        return take_ending(hub, incoming, event);
    peer_phase phase = hub->peers[incoming->peer].phase;
    if (phase == PEER_OPEN)
        return take_frame(hub, incoming, event);
    return phase == PEER_HANDSHAKING && take_handshake_packet(hub, incoming, event);
}

static bool check_peer(link_hub *hub, peer_id id, link_event *event)
{
    const link_peer *peer = &hub->peers[id];
    if (peer->phase == PEER_OPEN) {
        return link_peer_stats(hub, id).queued_bytes > QUEUED_BYTES_MAX &&
               fail_peer(hub, id, CLOSE_STALLED, event);
    }
    if (peer->phase == PEER_FREE || hub->now_ns < peer->deadline_ns)
        return false;
    if (peer->phase == PEER_CLOSING) {
        drop_peer(hub, id, peer->closed_for);
        return false;
    }
    close_reason reason = peer->phase == PEER_DIALING ? CLOSE_UNREACHABLE : CLOSE_SLOW_HANDSHAKE;
    return fail_peer(hub, id, reason, event);
}

/* Looks for missed deadlines and stalled peers, stopping at each one that it must report. */
static bool sweep(link_hub *hub, link_event *event)
{
    if (hub->now_ns >= hub->next_sweep_ns) {
        hub->next_sweep_ns = hub->now_ns + SWEEP_MS * MILLISECOND_NS;
        hub->sweep_at = 0;
    }
    while (hub->sweep_at < link_capacity(hub)) {
        if (check_peer(hub, hub->sweep_at++, event))
            return true;
    }
    return false;
}

bool link_poll(link_hub *hub, uint64_t now_ns, link_event *event)
{
    hub->now_ns = now_ns;
    uint32_t events_max = EVENTS_PER_FLUSH + EVENTS_PER_FLUSH_PER_PEER * link_capacity(hub);
    transport_event incoming;
    while (hub->events_since_flush < events_max &&
           hub->transport->calls->poll(hub->transport, now_ns, &incoming)) {
        hub->events_since_flush++;
        if (take(hub, &incoming, event))
            return true;
    }
    answer_handshakes(hub);
    return sweep(hub, event);
}

bool link_closing(const link_hub *hub)
{
    for (peer_id id = 0; id < link_capacity(hub); id++) {
        if (hub->peers[id].phase == PEER_CLOSING)
            return true;
    }
    return false;
}

void link_allow_bulk(link_hub *hub, peer_id peer, bool allowed)
{
    hub->peers[peer].limits.uploading = allowed && hub->peers[peer].phase == PEER_OPEN;
}

uint32_t link_capacity(const link_hub *hub)
{
    return hub->transport->capacity;
}

peer_stats link_peer_stats(const link_hub *hub, peer_id peer)
{
    return hub->transport->calls->stats(hub->transport, peer);
}

transport_traffic link_traffic(const link_hub *hub)
{
    return hub->transport->traffic;
}

link_counters link_count(const link_hub *hub)
{
    link_counters counters = hub->counters;
    for (peer_id id = 0; id < link_capacity(hub); id++)
        counters.websocket_peers +=
            hub->peers[id].phase == PEER_OPEN && link_peer_stats(hub, id).websocket;
    return counters;
}
