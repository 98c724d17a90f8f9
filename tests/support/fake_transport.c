/* Connections are a small reliable protocol of their own over lossy datagrams: each channel numbers
 * its messages, and the request and the disconnection are messages of a fourth stream. */
#include "common/base/memory.h"
#include "tests/support/fake_endpoint.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    STREAM_SIGNAL = CHANNEL_COUNT,
    STREAM_COUNT,
    FRAGMENT_BYTES = 1204,
    RESEND_MARGIN_MS = 40,
    PING_MS = 1000,
};

typedef enum { UNUSED, CONNECTING, CONNECTED, DRAINING, LEAVING } fake_phase;

struct fake_peer {
    fake_phase phase;
    uint32_t connection, leaving_code;
    peer_stats stats;
    bool timed; /* the round trip has been measured */
    uint64_t heard_ns, pinged_ns;
    uint32_t sent[STREAM_COUNT], delivered[STREAM_COUNT];
    datagram *unacknowledged, *last_unacknowledged;
    datagram *early[STREAM_COUNT]; /* in order of sequence */
    uint8_t *partial[CHANNEL_COUNT];
    size_t partial_size[CHANNEL_COUNT];
};

static void transmit_reliably(endpoint *from, fake_peer *peer, datagram *waiting)
{
    uint64_t wait_ms = (uint64_t)peer->stats.round_trip_ms * 5 / 4 + RESEND_MARGIN_MS;
    bool heard_lately = from->network->now_ns - peer->heard_ns < wait_ms * MILLISECOND_NS;
    uint32_t doublings =
        heard_lately && waiting->stream == CHANNEL_BULK ? 0 : MIN(waiting->attempts, 3u);
    waiting->sent_ns = from->network->now_ns;
    waiting->due_ns = waiting->sent_ns + (wait_ms << doublings) * MILLISECOND_NS;
    peer->stats.resends += waiting->attempts++ > 0;
    fake_network_carry(from, waiting);
}

static void post(endpoint *from, fake_peer *peer, datagram header, const uint8_t *data)
{
    datagram *made = memory_zeroed(1, sizeof *made + header.size);
    *made = header;
    if (data)
        memcpy(made->data, data, header.size);
    made->to = peer->stats.address;
    made->connection = peer->connection;
    if (!made->reliable) {
        fake_network_carry(from, made);
        free(made);
        return;
    }
    made->sequence = peer->sent[made->stream]++;
    *(peer->unacknowledged ? &peer->last_unacknowledged->next : &peer->unacknowledged) = made;
    peer->last_unacknowledged = made;
    peer->stats.queued_bytes += made->size;
    transmit_reliably(from, peer, made);
}

static void post_signal(endpoint *from, fake_peer *peer, datagram_kind kind, uint32_t code)
{
    post(from, peer,
         (datagram){.kind = kind, .code = code, .stream = STREAM_SIGNAL, .reliable = true}, NULL);
}

static void reset_peer(fake_peer *peer)
{
    free_datagrams(peer->unacknowledged);
    for (uint32_t stream = 0; stream < STREAM_COUNT; stream++)
        free_datagrams(peer->early[stream]);
    for (uint32_t on = 0; on < CHANNEL_COUNT; on++)
        free(peer->partial[on]);
    *peer = (fake_peer){0};
}

static fake_peer *take_peer(endpoint *self, net_address address, uint32_t connection)
{
    for (fake_peer *peer = self->peers; peer < self->peers + self->base.capacity; peer++) {
        if (peer->phase == UNUSED) {
            *peer = (fake_peer){.phase = CONNECTING,
                                .connection = connection,
                                .stats = {.address = address, .round_trip_ms = 160},
                                .heard_ns = self->network->now_ns,
                                .pinged_ns = self->network->now_ns};
            return peer;
        }
    }
    return NULL;
}

static peer_id connect_to(transport *base, net_address to, uint32_t code)
{
    endpoint *self = (endpoint *)base;
    fake_peer *peer = take_peer(self, to, ++self->network->connections);
    if (!peer)
        return PEER_NONE;
    post_signal(self, peer, REQUEST, code);
    return (peer_id)(peer - self->peers);
}

static void send_packet(transport *base, peer_id id, channel on, const uint8_t *data, size_t size)
{
    endpoint *self = (endpoint *)base;
    assert(size <= (on == CHANNEL_STATE ? TRANSPORT_STATE_BYTES_MAX : TRANSPORT_PACKET_BYTES_MAX));
    if (self->peers[id].phase != CONNECTED || size == 0)
        return;
    uint8_t *copy = memory_copy(data, size);
    if (self->network->tap)
        self->network->tap(self->network->tap_context, base, on, copy, size);
    for (size_t at = 0; at < size; at += FRAGMENT_BYTES) {
        datagram header = {.kind = DATA,
                           .stream = on,
                           .reliable = on != CHANNEL_STATE,
                           .ends_packet = size - at <= FRAGMENT_BYTES,
                           .size = MIN(size - at, (size_t)FRAGMENT_BYTES)};
        post(self, &self->peers[id], header, copy + at);
    }
    free(copy);
}

static void take_acknowledgement(endpoint *self, fake_peer *peer, const datagram *answer)
{
    datagram *before = NULL, *found = peer->unacknowledged;
    while (found && (found->stream != answer->stream || found->sequence != answer->sequence)) {
        before = found;
        found = found->next;
    }
    if (!found)
        return;
    *(before ? &before->next : &peer->unacknowledged) = found->next;
    if (!found->next)
        peer->last_unacknowledged = before;

    peer_stats *stats = &peer->stats;
    uint32_t sample_ms = (uint32_t)((self->network->now_ns - answer->sent_ns) / MILLISECOND_NS);
    stats->round_trip_ms = peer->timed ? (7 * stats->round_trip_ms + sample_ms + 4) / 8 : sample_ms;
    peer->timed = true;
    stats->loss += ((float)(found->attempts > 1) - stats->loss) / 32;
    stats->queued_bytes -= found->size;
    free(found);
}

/* Acknowledges a reliable datagram, and keeps it for its turn unless it is a repeat. */
static void hold(endpoint *self, fake_peer *peer, datagram *arrived)
{
    post(self, peer,
         (datagram){.kind = ACKNOWLEDGEMENT,
                    .stream = arrived->stream,
                    .sequence = arrived->sequence,
                    .sent_ns = arrived->sent_ns},
         NULL);
    datagram **place = &peer->early[arrived->stream];
    while (*place && (*place)->sequence < arrived->sequence)
        place = &(*place)->next;
    if (arrived->sequence < peer->delivered[arrived->stream] ||
        (*place && (*place)->sequence == arrived->sequence)) {
        free(arrived);
        return;
    }
    arrived->next = *place;
    *place = arrived;
    self->releasing = (peer_id)(peer - self->peers);
}

static bool end_peer(endpoint *self, fake_peer *peer, uint32_t code, transport_event *event)
{
    *event = (transport_event){
        .kind = TRANSPORT_ENDED, .peer = (peer_id)(peer - self->peers), .code = code};
    reset_peer(peer);
    return true;
}

static bool reassemble(endpoint *self, fake_peer *peer, const datagram *part,
                       transport_event *event)
{
    size_t *size = &peer->partial_size[part->stream];
    uint8_t *whole = memory_resize(peer->partial[part->stream], *size + part->size, 1);
    peer->partial[part->stream] = whole;
    memcpy(whole + *size, part->data, part->size);
    *size += part->size;
    if (!part->ends_packet)
        return false;
    memcpy(self->lent, whole, *size);
    event->kind = TRANSPORT_PACKET;
    event->channel = (channel)part->stream;
    event->data = self->lent;
    event->size = *size;
    *size = 0;
    return peer->phase == CONNECTED;
}

/* Acts on a datagram whose turn has come, and frees it. */
static bool deliver(endpoint *self, fake_peer *peer, datagram *next, transport_event *event)
{
    *event = (transport_event){.peer = (peer_id)(peer - self->peers), .code = next->code};
    bool reported = false;
    if (next->kind == DATA) {
        reported = reassemble(self, peer, next, event);
    } else if (next->kind == GOODBYE) {
        reported = end_peer(self, peer, next->code, event);
    } else if (next->kind != PING && peer->phase == CONNECTING) {
        if (next->kind == REQUEST)
            post_signal(self, peer, ACCEPT, 0);
        peer->phase = CONNECTED;
        event->kind = TRANSPORT_CONNECTED;
        reported = true;
    }
    free(next);
    return reported;
}

static bool release_early(endpoint *self, transport_event *event)
{
    fake_peer *peer = &self->peers[self->releasing];
    for (uint32_t stream = STREAM_COUNT; stream-- > 0;) {
        datagram *next;
        while ((next = peer->early[stream]) && next->sequence == peer->delivered[stream] &&
               (stream == STREAM_SIGNAL || peer->phase != CONNECTING)) {
            peer->early[stream] = next->next;
            peer->delivered[stream]++;
            if (deliver(self, peer, next, event))
                return true;
        }
    }
    return false;
}

/* As transport_enet.c does, it tells a peer that speaks from a new address to connect again. */
static fake_peer *check_address(endpoint *self, fake_peer *peer, const datagram *arrived)
{
    if (same_address(peer->stats.address, arrived->from))
        return peer;
    fake_peer moved = {.connection = peer->connection, .stats.address = arrived->from};
    post(self, &moved, (datagram){.kind = GOODBYE}, NULL);
    return NULL;
}

static fake_peer *peer_for(endpoint *self, const datagram *arrived)
{
    peer_id *hint = &self->last_found[arrived->connection % self->base.capacity];
    for (uint32_t i = 0; i < self->base.capacity; i++) {
        fake_peer *peer = &self->peers[(*hint + i) % self->base.capacity];
        if (peer->connection == arrived->connection) {
            *hint = (peer_id)(peer - self->peers);
            return check_address(self, peer, arrived);
        }
    }
    return arrived->kind == REQUEST ? take_peer(self, arrived->from, arrived->connection) : NULL;
}

static bool receive(endpoint *self, datagram *arrived, transport_event *event)
{
    self->base.traffic.bytes_received += HEADER_BYTES + arrived->size;
    self->base.traffic.datagrams_received++;
    fake_peer *peer = peer_for(self, arrived);
    if (!peer) {
        free(arrived);
        return false;
    }
    peer->heard_ns = self->network->now_ns;
    if (arrived->kind == ACKNOWLEDGEMENT) {
        take_acknowledgement(self, peer, arrived);
        free(arrived);
        return false;
    }
    if (!arrived->reliable)
        return deliver(self, peer, arrived, event);
    hold(self, peer, arrived);
    return release_early(self, event);
}

static bool service_peer(endpoint *self, fake_peer *peer, transport_event *event)
{
    uint64_t now_ns = self->network->now_ns;
    if (now_ns - peer->heard_ns >= TRANSPORT_TIMEOUT_MS * MILLISECOND_NS ||
        (peer->phase == LEAVING && !peer->unacknowledged))
        return end_peer(self, peer, 0, event);
    if (peer->phase == DRAINING && !peer->unacknowledged) {
        peer->phase = LEAVING;
        post_signal(self, peer, GOODBYE, peer->leaving_code);
    }
    if (peer->phase == CONNECTED && now_ns - peer->pinged_ns >= PING_MS * MILLISECOND_NS) {
        peer->pinged_ns = now_ns;
        post_signal(self, peer, PING, 0);
    }
    for (datagram *waiting = peer->unacknowledged; waiting; waiting = waiting->next) {
        if (waiting->due_ns <= now_ns)
            transmit_reliably(self, peer, waiting);
    }
    return false;
}

static bool poll_event(transport *base, uint64_t now_ns, transport_event *event)
{
    (void)now_ns; /* the network has the clock */
    endpoint *self = (endpoint *)base;
    if (release_early(self, event))
        return true;
    while (self->inbox && self->inbox->due_ns <= self->network->now_ns) {
        datagram *arrived = self->inbox;
        self->inbox = arrived->next;
        if (receive(self, arrived, event))
            return true;
    }
    for (fake_peer *peer = self->peers; peer < self->peers + base->capacity; peer++) {
        if (peer->phase != UNUSED && service_peer(self, peer, event))
            return true;
    }
    return false;
}

static void flush(transport *base)
{
    (void)base;
}

static void disconnect(transport *base, peer_id id, uint32_t code)
{
    fake_peer *peer = &((endpoint *)base)->peers[id];
    if (peer->phase == CONNECTING || peer->phase == CONNECTED) {
        peer->phase = DRAINING;
        peer->leaving_code = code;
    }
}

static void drop(transport *base, peer_id id, uint32_t code)
{
    endpoint *self = (endpoint *)base;
    if (self->peers[id].phase != UNUSED)
        post(self, &self->peers[id], (datagram){.kind = GOODBYE, .code = code}, NULL);
    reset_peer(&self->peers[id]);
}

static peer_stats stats(const transport *base, peer_id id)
{
    return ((const endpoint *)base)->peers[id].stats;
}

static void destroy(transport *base)
{
    endpoint *self = (endpoint *)base;
    fake_network_detach(self);
    for (peer_id id = 0; id < base->capacity; id++)
        reset_peer(&self->peers[id]);
    free(self->peers);
    free(self->last_found);
    free(self);
}

static const transport_calls calls = {connect_to, send_packet, poll_event, flush,
                                      disconnect, drop,        stats,      destroy};

transport *fake_network_join(fake_network *network, net_address address, uint32_t capacity)
{
    endpoint *self = memory_zeroed(1, sizeof *self);
    self->base = (transport){.calls = &calls, .capacity = capacity};
    self->peers = memory_zeroed(capacity, sizeof *self->peers);
    self->last_found = memory_zeroed(capacity, sizeof *self->last_found);
    fake_network_attach(network, self, address);
    return &self->base;
}
