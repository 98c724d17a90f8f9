/* TCP never drops a packet: it delays all that follow. So when a peer falls behind, only its newest
 * state packet is kept, and bulk data waits here, where a state packet can pass it. */
#include "proto/transport/framing/websocket_transport.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* The first byte of a message. The channels' numbers come before these. */
enum { KIND_CONNECT = CHANNEL_COUNT, KIND_DISCONNECT, KIND_PING, KIND_PONG };

enum {
    CODE_BYTES = 1 + 4,
    PING_BYTES = 1 + 4 + 4, /* the sender's clock, and how much reliable data it has sent */
    PING_MS = 250,
    BEHIND_MS = 1000, /* without an answer, beyond the round trip */
    FIRST_ROUND_TRIP_MS = 100,
    /* What is read between two flushes. A room lets its peers go beyond their own share only
     * until the common one is spent. */
    ACCEPTS_PER_FLUSH = 32,
    MESSAGES_PER_FLUSH = 256,
    OWN_BYTES_PER_FLUSH = 1 << 10,
    COMMON_BYTES_PER_FLUSH = 1 << 20,
    HEADER_BYTES = 4, /* of a WebSocket frame, about */
    IP_TCP_HEADER_BYTES = 52,
};

typedef enum { PEER_FREE, PEER_CONNECTING, PEER_CONNECTED, PEER_CLOSING } peer_phase;

typedef struct {
    peer_phase phase;
    websocket *socket;
    uint32_t messages_since_flush, bytes_since_flush;
    uint32_t heard_ms, pinged_ms, answered_ms;
    uint32_t round_trip_ms; /* 0 until it is measured */
    /* Bytes of reliable packets, modulo 2^32. */
    uint32_t sent, sent_at_ping, acknowledged;
    bool wrote;      /* since the last flush */
    bool backlogged; /* the last flush left bytes unsent */
    bool owes_pong;
    uint8_t pong[PING_BYTES];
    byte_buffer held_state; /* a whole message, or empty */
    byte_buffer bulk;       /* messages, each after its size */
    size_t bulk_at;
} websocket_peer;

typedef struct {
    transport base;
    websocket_source source;
    websocket_peer *peers;
    peer_id peers_end; /* none from here on is in use */
    peer_id poll_at;
    size_t bytes_since_flush;
    uint32_t accepted_since_flush;
    uint32_t now_ms;
    error_info failure;
    uint8_t message[WEBSOCKET_MESSAGE_BYTES_MAX];
} websocket_transport;

static void write_message(websocket_transport *self, websocket_peer *peer, const uint8_t *message,
                          size_t size)
{
    peer->socket->calls->send(peer->socket, message, size);
    peer->wrote = true;
    if (message[0] == CHANNEL_CONTROL || message[0] == CHANNEL_BULK)
        peer->sent += (uint32_t)size - 1;
    self->base.traffic.bytes_sent += HEADER_BYTES + size;
}

static void write_code(websocket_transport *self, websocket_peer *peer, uint8_t kind, uint32_t code)
{
    uint8_t message[CODE_BYTES] = {kind};
    store_u32(message + 1, code);
    write_message(self, peer, message, sizeof message);
}

static peer_id find_free_peer(const websocket_transport *self)
{
    for (peer_id id = 0; id < self->base.capacity; id++) {
        if (self->peers[id].phase == PEER_FREE)
            return id;
    }
    return PEER_NONE;
}

static void open_peer(websocket_transport *self, peer_id id, websocket *socket)
{
    self->peers[id] = (websocket_peer){.phase = PEER_CONNECTING,
                                       .socket = socket,
                                       .heard_ms = self->now_ms,
                                       .answered_ms = self->now_ms};
    self->peers_end = MAX(self->peers_end, id + 1);
}

static void free_peer(websocket_peer *peer)
{
    if (peer->socket)
        peer->socket->calls->destroy(peer->socket);
    bytes_free(&peer->held_state);
    bytes_free(&peer->bulk);
    *peer = (websocket_peer){0};
}

static peer_id connect_to(transport *base, net_address to, uint32_t code)
{
    websocket_transport *self = (websocket_transport *)base;
    assert(self->source.open);
    peer_id id = find_free_peer(self);
    if (id != PEER_NONE) {
        open_peer(self, id, self->source.open(self->source.context, to));
        write_code(self, &self->peers[id], KIND_CONNECT, code);
    }
    return id;
}

/* A proxy or the system may take bytes that the peer is not getting, so its answers count too. */
static bool is_behind(const websocket_transport *self, const websocket_peer *peer)
{
    return peer->backlogged || self->now_ms - peer->answered_ms > BEHIND_MS + peer->round_trip_ms;
}

static void send_packet(transport *base, peer_id id, channel on, const uint8_t *data, size_t size)
{
    websocket_transport *self = (websocket_transport *)base;
    websocket_peer *peer = &self->peers[id];
    assert(size <= TRANSPORT_PACKET_BYTES_MAX);
    if (peer->phase != PEER_CONNECTED)
        return;
    self->message[0] = (uint8_t)on;
    memcpy(self->message + 1, data, size++);
    if (on == CHANNEL_STATE && peer->held_state.size > 0)
        bytes_truncate(&peer->held_state, 0);
    if (on == CHANNEL_BULK) {
        bytes_append_u32(&peer->bulk, (uint32_t)size);
        bytes_append(&peer->bulk, self->message, size);
    } else if (on == CHANNEL_STATE && is_behind(self, peer)) {
        bytes_append(&peer->held_state, self->message, size);
    } else {
        write_message(self, peer, self->message, size);
    }
}

static void write_next_bulk(websocket_transport *self, websocket_peer *peer)
{
    const uint8_t *next = peer->bulk.data + peer->bulk_at;
    write_message(self, peer, next + 4, load_u32(next));
    peer->bulk_at += 4 + load_u32(next);
    size_t rest = peer->bulk.size - peer->bulk_at;
    if (rest > peer->bulk_at)
        return;
    memmove(peer->bulk.data, peer->bulk.data + peer->bulk_at, rest);
    bytes_truncate(&peer->bulk, rest);
    peer->bulk_at = 0;
    if (rest == 0)
        bytes_free(&peer->bulk);
}

/* A ping also asks how much has arrived, so one follows any reliable data. */
static void write_ping_if_due(websocket_transport *self, websocket_peer *peer)
{
    if (self->now_ms - peer->pinged_ms < PING_MS && peer->sent == peer->sent_at_ping)
        return;
    uint8_t ping[PING_BYTES] = {KIND_PING};
    store_u32(ping + 1, peer->pinged_ms = self->now_ms);
    store_u32(ping + 5, peer->sent_at_ping = peer->sent);
    write_message(self, peer, ping, sizeof ping);
}

static void flush_socket(websocket_transport *self, websocket_peer *peer)
{
    if (!peer->wrote && !peer->backlogged)
        return;
    self->base.traffic.datagrams_sent += peer->wrote;
    self->base.traffic.bytes_sent += peer->wrote ? IP_TCP_HEADER_BYTES : 0;
    peer->wrote = false;
    peer->backlogged = peer->socket->calls->flush(peer->socket) > 0;
}

static void flush_connected_peer(websocket_transport *self, websocket_peer *peer)
{
    if (peer->backlogged)
        flush_socket(self, peer);
    if (peer->backlogged)
        return;
    if (peer->owes_pong)
        write_message(self, peer, peer->pong, sizeof peer->pong);
    peer->owes_pong = false;
    if (peer->held_state.size > 0 && !is_behind(self, peer)) {
        write_message(self, peer, peer->held_state.data, peer->held_state.size);
        bytes_truncate(&peer->held_state, 0);
    }
    do {
        if (peer->bulk.size > 0)
            write_next_bulk(self, peer);
        write_ping_if_due(self, peer);
        flush_socket(self, peer);
    } while (peer->bulk.size > 0 && !peer->backlogged);
}

static void flush(transport *base)
{
    websocket_transport *self = (websocket_transport *)base;
    for (websocket_peer *peer = self->peers; peer < self->peers + self->peers_end; peer++) {
        if (peer->phase == PEER_CONNECTED)
            flush_connected_peer(self, peer);
        else if (peer->phase != PEER_FREE)
            flush_socket(self, peer);
        peer->messages_since_flush = peer->bytes_since_flush = 0;
    }
    self->bytes_since_flush = self->accepted_since_flush = 0;
    self->poll_at = 0;
}

static bool end_peer(websocket_transport *self, peer_id id, uint32_t code, transport_event *event)
{
    websocket_peer *peer = &self->peers[id];
    *event = (transport_event){.kind = TRANSPORT_ENDED, .peer = id, .code = code};
    if (peer->socket->failure) {
        error_format(&self->failure, "%s", peer->socket->failure);
        event->failure = self->failure.message;
    }
    free_peer(peer);
    return true;
}

/* False for an answer to a ping that was never sent. */
static bool take_pong(const websocket_transport *self, websocket_peer *peer, const uint8_t *pong)
{
    uint32_t sample_ms = MAX(self->now_ms - load_u32(pong + 1), 1), arrived = load_u32(pong + 5);
    if (arrived - peer->acknowledged > peer->sent - peer->acknowledged)
        return false;
    sample_ms = MIN(sample_ms, TRANSPORT_TIMEOUT_MS);
    peer->round_trip_ms =
        peer->round_trip_ms ? (3 * peer->round_trip_ms + sample_ms + 2) / 4 : sample_ms;
    peer->acknowledged = arrived;
    peer->answered_ms = self->now_ms;
    return true;
}

/* Returns whether it filled `event`. Anything malformed ends the connection. */
static bool take_message(websocket_transport *self, peer_id id, uint8_t *message, size_t size,
                         transport_event *event)
{
    websocket_peer *peer = &self->peers[id];
    int kind = size > 1 && size <= WEBSOCKET_MESSAGE_BYTES_MAX ? message[0] : -1;
    bool connected = peer->phase == PEER_CONNECTED;
    if (kind == KIND_DISCONNECT && size == CODE_BYTES)
        return end_peer(self, id, load_u32(message + 1), event);
    if (peer->phase == PEER_CLOSING)
        return false;
    peer->heard_ms = self->now_ms;
    if (kind == KIND_CONNECT && size == CODE_BYTES && !connected) {
        *event = (transport_event){TRANSPORT_CONNECTED, id, load_u32(message + 1)};
        if (self->source.accept)
            write_code(self, peer, KIND_CONNECT, 0);
        peer->phase = PEER_CONNECTED;
        peer->answered_ms = self->now_ms;
        return true;
    }
    if (connected && kind >= 0 && kind < CHANNEL_COUNT) {
        *event = (transport_event){TRANSPORT_PACKET, id, .channel = (channel)kind,
                                   .data = message + 1, .size = size - 1};
        return true;
    }
    if (connected && kind == KIND_PING && size == PING_BYTES) {
        memcpy(peer->pong, message, size);
        peer->pong[0] = KIND_PONG;
        peer->owes_pong = true;
        return false;
    }
    if (connected && kind == KIND_PONG && size == PING_BYTES && take_pong(self, peer, message))
        return false;
    return end_peer(self, id, 0, event);
}

static bool may_read(const websocket_transport *self, const websocket_peer *peer)
{
    return peer->messages_since_flush < MESSAGES_PER_FLUSH &&
           (peer->bytes_since_flush < OWN_BYTES_PER_FLUSH ||
            self->bytes_since_flush < COMMON_BYTES_PER_FLUSH || self->source.open);
}

static bool poll_peer(websocket_transport *self, peer_id id, transport_event *event)
{
    websocket_peer *peer = &self->peers[id];
    while (may_read(self, peer)) {
        uint8_t *message;
        size_t size;
        websocket_result result = peer->socket->calls->receive(peer->socket, &message, &size);
        if (result == WEBSOCKET_CLOSED)
            return end_peer(self, id, 0, event);
        if (result == WEBSOCKET_NOTHING)
            break;
        peer->bytes_since_flush += (uint32_t)size;
        self->bytes_since_flush += size;
        bool first = peer->messages_since_flush++ == 0;
        self->base.traffic.datagrams_received += first;
        self->base.traffic.bytes_received +=
            HEADER_BYTES + size + (first ? IP_TCP_HEADER_BYTES : 0);
        if (take_message(self, id, message, size, event))
            return true;
    }
    /* A client's wait for its first answer is timed by its caller. */
    if (peer->phase == PEER_CONNECTING && self->source.open)
        return false;
    uint32_t limit_ms =
        peer->phase == PEER_CONNECTING ? TRANSPORT_CONNECT_TIMEOUT_MS : TRANSPORT_TIMEOUT_MS;
    return self->now_ms - peer->heard_ms >= limit_ms && end_peer(self, id, 0, event);
}

static peer_id longest_unconnected(const websocket_transport *self)
{
    peer_id longest = PEER_NONE;
    uint32_t longest_ms = 0;
    for (peer_id id = 0; id < self->base.capacity; id++) {
        uint32_t waited_ms = self->now_ms - self->peers[id].heard_ms;
        if (self->peers[id].phase != PEER_CONNECTED && waited_ms > longest_ms) {
            longest = id;
            longest_ms = waited_ms;
        }
    }
    return longest;
}

/* Sockets that say nothing must not keep a guest out, so the oldest of them gives way. Returns
 * whether it filled `event`. */
static bool accept_sockets(websocket_transport *self, transport_event *event)
{
    for (websocket *socket; self->accepted_since_flush < ACCEPTS_PER_FLUSH &&
                            (socket = self->source.accept(self->source.context));) {
        self->accepted_since_flush++;
        peer_id id = find_free_peer(self);
        bool replaces = id == PEER_NONE && (id = longest_unconnected(self)) != PEER_NONE;
        if (replaces)
            end_peer(self, id, 0, event);
        if (id == PEER_NONE)
            socket->calls->destroy(socket);
        else
            open_peer(self, id, socket);
        if (replaces)
            return true;
    }
    return false;
}

static bool poll_event(transport *base, uint64_t now_ns, transport_event *event)
{
    websocket_transport *self = (websocket_transport *)base;
    self->now_ms = (uint32_t)(now_ns / MILLISECOND_NS);
    if (self->source.accept && self->poll_at == 0 && accept_sockets(self, event))
        return true;
    for (; self->poll_at < self->peers_end; self->poll_at++) {
        if (self->peers[self->poll_at].phase != PEER_FREE && poll_peer(self, self->poll_at, event))
            return true;
    }
    self->poll_at = 0;
    return false;
}

/* The other end closes the socket. Closing it here could reset it before the last is read. */
static void disconnect(transport *base, peer_id id, uint32_t code)
{
    websocket_transport *self = (websocket_transport *)base;
    websocket_peer *peer = &self->peers[id];
    if (peer->phase == PEER_FREE || peer->phase == PEER_CLOSING)
        return;
    while (peer->bulk.size > 0)
        write_next_bulk(self, peer);
    write_code(self, peer, KIND_DISCONNECT, code);
    peer->phase = PEER_CLOSING;
}

static void drop(transport *base, peer_id id, uint32_t code)
{
    websocket_transport *self = (websocket_transport *)base;
    websocket_peer *peer = &self->peers[id];
    if (peer->phase == PEER_CONNECTED)
        write_code(self, peer, KIND_DISCONNECT, code);
    flush_socket(self, peer);
    free_peer(peer);
}

static peer_stats stats(const transport *base, peer_id id)
{
    const websocket_peer *peer = &((const websocket_transport *)base)->peers[id];
    if (!peer->socket)
        return (peer_stats){.websocket = true};
    return (peer_stats){
        .address = peer->socket->address,
        .round_trip_ms = peer->round_trip_ms ? peer->round_trip_ms : FIRST_ROUND_TRIP_MS,
        .queued_bytes = peer->sent - peer->acknowledged + peer->bulk.size - peer->bulk_at,
        .websocket = true,
    };
}

static void destroy(transport *base)
{
    websocket_transport *self = (websocket_transport *)base;
    for (peer_id id = 0; id < self->peers_end; id++)
        free_peer(&self->peers[id]);
    free(self->peers);
    free(self);
}

transport *websocket_transport_create(websocket_source source, uint32_t capacity)
{
    static const transport_calls calls = {connect_to, send_packet, poll_event, flush,
                                          disconnect, drop,        stats,      destroy};
    assert(!source.open != !source.accept);
    websocket_transport *self = memory_zeroed(1, sizeof *self);
    self->base = (transport){.calls = &calls, .capacity = capacity};
    self->source = source;
    self->peers = memory_zeroed(capacity, sizeof *self->peers);
    return &self->base;
}
