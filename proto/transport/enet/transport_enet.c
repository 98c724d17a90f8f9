/* Where this writes to ENet's structures, the reason is given; nothing here
 * changes ENet's wire format, so any ENet program can be the other end. */
#include "proto/transport/enet/transport_enet.h"

#include "common/base/memory.h"
#include "proto/transport/enet/direct_state.h"
#include "proto/transport/socket/address_text.h"
#include "proto/transport/socket/socket.h"

#include <enet/time.h>
#include <stdlib.h>

enum {
    IP_UDP_HEADER_BYTES = 28,
    DATAGRAM_BYTES = 1232, /* fits every tunnel that can carry IPv6 */
    DATAGRAMS_PER_SERVICE = 256,
    DATAGRAMS_PER_SCAN = 32, /* what a service call costs besides its reading */
    DATAGRAMS_PER_FLUSH = 2048,
    DATAGRAMS_PER_FLUSH_PER_PEER = 2,
    SOCKET_BUFFER_BYTES = 4 << 20,
    BUFFER_BYTES_PER_DATAGRAM = 832, /* what Linux charges for a small one */
    DATAGRAMS_PER_CLIENT = 2,        /* between two ticks, when one is late */
    /* Reliable data that waits behind a lost packet. It must exceed what a transfer has in flight,
     * or the packet that would release it is refused too. */
    ROOM_WAITING_BYTES = 640 << 10,
    CLIENT_WAITING_BYTES = 4 << 20,
    WINDOW_BYTES = 2 << 20,
    FIRST_RESEND_MS = 200,
    QUIET_RESEND_MS = 500,
    DISCONNECT_REPEATS = 2,
    VARIANCE_MIN_MS = 10,
    PING_MS = 1000,
    STREAMING_PING_MS = 4000,
    UNACKNOWLEDGED_MS = 30000,
    HALF_OPEN_MS = 3000,
    HALF_OPEN_PER_ADDRESS_MIN = 8,
    SWEEP_MS = 250,
    MOVED_MARGIN_MS = 200,
};

typedef struct {
    size_t queued_bytes;
    uint64_t heard_ms, sent_state_ms;
    bool control_waits; /* for the next flush */
    uint64_t told_moved_ms;
} peer_notes;

typedef struct {
    transport base;
    ENetHost *host;
    peer_notes *notes;
    direct_state *direct; /* may be NULL */
    ENetPacket *lent;     /* the caller has its data until the next poll */
    bool listens;
    bool socket_drained;
    uint32_t datagrams_since_flush;
    uint64_t now_ms, next_sweep_ms;
    peer_id sweep_at;
} enet_transport;

static ENetAddress to_enet(net_address address)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(host_to_ipv4(address.host)), address.port};
}

static net_address from_enet(ENetAddress address)
{
    return address_ipv4(ENET_NET_TO_HOST_32(address.host), address.port);
}

static ENetPeer *peer_at(const transport *base, peer_id id)
{
    return &((const enet_transport *)base)->host->peers[id];
}

/* ENet's own counters have 32 bits. */
static void collect_traffic(enet_transport *self)
{
    ENetHost *host = self->host;
    transport_traffic *traffic = &self->base.traffic;
    traffic->datagrams_sent += host->totalSentPackets;
    traffic->bytes_sent += host->totalSentData + IP_UDP_HEADER_BYTES * host->totalSentPackets;
    traffic->datagrams_received += host->totalReceivedPackets;
    traffic->bytes_received +=
        host->totalReceivedData + IP_UDP_HEADER_BYTES * host->totalReceivedPackets;
    host->totalSentPackets = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalReceivedData = 0;
}

/* A connection request takes a peer before it has shown that it can receive. */
static bool has_too_many_half_open(const ENetHost *host)
{
    if (host_is_loopback(from_enet(host->receivedAddress).host))
        return false;
    uint32_t count = 0;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        count += peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
                 peer->address.host == host->receivedAddress.host;
    }
    return count >= MAX(host->peerCount / 8, HALF_OPEN_PER_ADDRESS_MIN);
}

/* A client whose address has changed would otherwise wait out a timeout. Only the new address is
 * told, with no more bytes than it sent, and the connection itself is untouched: so a forged
 * datagram gains nothing. What is still on its way from before must not end the next connection,
 * hence the pause of a round trip. */
static void tell_moved_client(enet_transport *self, const ENetPeer *peer)
{
    peer_notes *notes = &self->notes[peer->incomingPeerID];
    uint32_t pause_ms = peer->roundTripTime + 4 * peer->roundTripTimeVariance + MOVED_MARGIN_MS;
    if (!self->listens || !self->direct || self->now_ms < notes->told_moved_ms + pause_ms ||
        self->host->receivedDataLength < DIRECT_DISCONNECT_BYTES)
        return;
    notes->told_moved_ms = self->now_ms;
    direct_state_send_disconnect(self->direct, peer, self->host->receivedAddress, 0);
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int ENET_CALLBACK screen_datagram(ENetHost *host, ENetEvent *unused)
{
    (void)unused;
    enet_transport *self = host->peers[0].data;
    if (host->receivedDataLength < 2)
        return 1;
    peer_id id =
        (host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (id == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return !self->listens || has_too_many_half_open(host);
    if (id >= host->peerCount)
        return 1;

    ENetPeer *peer = &host->peers[id];
    if (peer->state < ENET_PEER_STATE_CONNECTED)
        return 0;
    if (peer->address.host != host->receivedAddress.host ||
        peer->address.port != host->receivedAddress.port) {
        tell_moved_client(self, peer);
        return 1;
    }
    self->notes[id].heard_ms = self->now_ms;
    /* Not in a client, which needs a control message before the snapshot that follows it. */
    return self->direct && self->listens &&
           direct_state_offer(self->direct, peer, host->receivedData, host->receivedDataLength);
}

static void configure_peer(enet_transport *self, ENetPeer *peer)
{
    self->notes[peer->incomingPeerID].heard_ms = self->now_ms;
    enet_peer_timeout(peer, 0, UNACKNOWLEDGED_MS, UNACKNOWLEDGED_MS);
    enet_peer_ping_interval(peer, PING_MS);
    /* Transfers pace themselves. ENet's own window, of 64 KiB less
     * its throttle, would hold a transfer to 0.5 MB/s at a round trip of 100 ms. */
    peer->packetThrottleDeceleration = 0;
    peer->windowSize = WINDOW_BYTES;
}

static peer_id connect_to(transport *base, net_address to, uint32_t code)
{
    enet_transport *self = (enet_transport *)base;
    ENetAddress address = to_enet(to);
    ENetPeer *peer = enet_host_connect(self->host, &address, CHANNEL_COUNT, code);
    if (!peer)
        return PEER_NONE;
    peer->roundTripTime = FIRST_RESEND_MS;
    return peer->incomingPeerID;
}

static void ENET_CALLBACK count_as_delivered(ENetPacket *packet)
{
    peer_notes *notes = packet->userData;
    notes->queued_bytes -= packet->dataLength;
}

/* In ENet's queue it can share a control message's datagram, which saves more than the queue costs.
 */
static void send_state(enet_transport *self, ENetPeer *peer, const uint8_t *data, size_t size)
{
    peer_notes *notes = &self->notes[peer->incomingPeerID];
    notes->sent_state_ms = self->now_ms;
    if (self->direct && !notes->control_waits) {
        direct_state_send(self->direct, peer, data, size);
        return;
    }
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, CHANNEL_STATE, packet) != 0)
        enet_packet_destroy(packet);
}

static void send_packet(transport *base, peer_id id, channel on, const uint8_t *data, size_t size)
{
    enet_transport *self = (enet_transport *)base;
    ENetPeer *peer = peer_at(base, id);
    if (on == CHANNEL_STATE) {
        send_state(self, peer, data, size);
        return;
    }
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet)
        return;
    packet->userData = &self->notes[id];
    packet->freeCallback = count_as_delivered;
    /* Not behind a transfer, which would hold it up. */
    self->notes[id].control_waits =
        self->listens && on == CHANNEL_CONTROL && self->notes[id].queued_bytes < DATAGRAM_BYTES;
    self->notes[id].queued_bytes += size;
    /* Both ends answer once a tick, so an acknowledgement is often a tick or two later than usual.
     * Without this margin ENet takes that for loss. */
    peer->roundTripTimeVariance = MAX(peer->roundTripTimeVariance, VARIANCE_MIN_MS);
    if (enet_peer_send(peer, (enet_uint8)on, packet) != 0)
        enet_packet_destroy(packet);
}

static bool has_states_waiting(const enet_transport *self)
{
    return self->direct && direct_state_has_packets(self->direct);
}

/* Every service call visits every peer twice, so it is made only while datagrams may be waiting. */
static bool next_enet_event(enet_transport *self, ENetEvent *event)
{
    if (enet_host_check_events(self->host, event) > 0)
        return true;
    uint32_t datagrams_max =
        DATAGRAMS_PER_FLUSH + DATAGRAMS_PER_FLUSH_PER_PEER * self->base.capacity;
    while (!has_states_waiting(self)) {
        if (self->socket_drained || self->datagrams_since_flush >= datagrams_max) {
            self->socket_drained = false;
            break;
        }
        /* Or else each join and leave sends every peer a notice that resets its window. */
        self->host->recalculateBandwidthLimits = 0;
        /* A negative result is an oversized datagram or a failed send, and neither is fatal. */
        int result = enet_host_service(self->host, event, 0);
        bool stopped_early = result < 0 || (result > 0 && event->type != ENET_EVENT_TYPE_RECEIVE);
        self->socket_drained =
            !stopped_early && self->host->totalReceivedPackets < DATAGRAMS_PER_SERVICE;
        self->datagrams_since_flush += self->host->totalReceivedPackets + DATAGRAMS_PER_SCAN;
        collect_traffic(self);
        if (result > 0)
            return true;
    }
    return false;
}

static void translate(enet_transport *self, const ENetEvent *from, transport_event *event)
{
    ENetPeer *peer = from->peer;
    *event = (transport_event){.peer = peer->incomingPeerID, .code = from->data};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        self->lent = from->packet;
        event->kind = TRANSPORT_PACKET;
        event->channel = (channel)from->channelID;
        event->data = from->packet->data;
        event->size = from->packet->dataLength;
    } else if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        event->kind = TRANSPORT_ENDED;
    } else if (peer->mtu < DATAGRAM_BYTES || peer->channelCount != CHANNEL_COUNT) {
        /* The client chooses both, and with a smaller MTU ENet would split state packets. */
        enet_peer_disconnect_now(peer, 0);
        event->kind = TRANSPORT_ENDED;
        event->code = 0;
    } else {
        configure_peer(self, peer);
        event->kind = TRANSPORT_CONNECTED;
    }
}

/* ENet doubles its wait after each loss, and sends no ping meanwhile, so a few losses in a row
 * would pass for silence. Only the oldest datagram is hurried, so that a transfer is not sent
 * again. */
static void hurry_resend(ENetPeer *peer)
{
    if (enet_list_empty(&peer->sentReliableCommands))
        return;
    ENetOutgoingCommand *oldest = enet_list_front(&peer->sentReliableCommands);
    oldest->roundTripTimeout = MIN(oldest->roundTripTimeout, QUIET_RESEND_MS);
    peer->nextTimeout = oldest->sentTime + oldest->roundTripTimeout;
}

/* ENet notices silence only when a resend falls due, which can be half a minute late. */
static bool end_silent_peer(enet_transport *self, transport_event *event)
{
    if (self->now_ms >= self->next_sweep_ms) {
        self->next_sweep_ms = self->now_ms + SWEEP_MS;
        self->sweep_at = 0;
    }
    while (self->sweep_at < self->base.capacity) {
        peer_id id = self->sweep_at++;
        ENetPeer *peer = &self->host->peers[id];
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            enet_peer_timeout(peer, 0, HALF_OPEN_MS, HALF_OPEN_MS);
        uint64_t quiet_ms = self->now_ms - MIN(self->notes[id].heard_ms, self->now_ms);
        /* While state goes both ways, a ping is needed only to measure the round trip. */
        bool streaming =
            quiet_ms < SWEEP_MS && self->now_ms < self->notes[id].sent_state_ms + SWEEP_MS;
        enet_peer_ping_interval(peer, streaming ? STREAMING_PING_MS : PING_MS);
        if (peer->state != ENET_PEER_STATE_DISCONNECTED && quiet_ms >= QUIET_RESEND_MS)
            hurry_resend(peer);
        if (peer->state == ENET_PEER_STATE_CONNECTED && quiet_ms >= TRANSPORT_TIMEOUT_MS) {
            enet_peer_disconnect_now(peer, 0);
            *event = (transport_event){.kind = TRANSPORT_ENDED, .peer = id};
            return true;
        }
    }
    return false;
}

static bool poll_event(transport *base, uint64_t now_ns, transport_event *event)
{
    enet_transport *self = (enet_transport *)base;
    self->now_ms = now_ns / MILLISECOND_NS;
    enet_packet_destroy(self->lent);
    self->lent = NULL;
    ENetEvent from;
    while (!next_enet_event(self, &from)) {
        if (!self->direct || !direct_state_take(self->direct, event))
            return end_silent_peer(self, event);
        if (peer_at(base, event->peer)->state == ENET_PEER_STATE_CONNECTED)
            return true;
    }
    translate(self, &from, event);
    return true;
}

/* ENet doubles a datagram's wait each time that it is lost, and all that follow it wait too. While
 * the peer is heard, a transfer's pacing answers congestion, so its datagrams keep the first wait.
 */
static void undo_bulk_backoff(enet_transport *self, ENetPeer *peer)
{
    enet_uint32 wait_ms =
        peer->roundTripTime + 4 * MAX(peer->roundTripTimeVariance, VARIANCE_MIN_MS);
    ENetList *sent = &peer->sentReliableCommands;
    if (self->now_ms > self->notes[peer->incomingPeerID].heard_ms + wait_ms)
        return;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->command.header.channelID != CHANNEL_BULK || command->sendAttempts < 2)
            continue;
        command->roundTripTimeout = wait_ms;
        if (ENET_TIME_LESS(command->sentTime + wait_ms, peer->nextTimeout))
            peer->nextTimeout = command->sentTime + wait_ms;
    }
}

static void flush(transport *base)
{
    enet_transport *self = (enet_transport *)base;
    self->datagrams_since_flush = 0;
    if (self->direct)
        direct_state_flush(self->direct);
    enet_host_flush(self->host);
    for (peer_id id = 0; id < base->capacity; id++) {
        self->notes[id].control_waits = false;
        if (self->notes[id].queued_bytes >= TRANSPORT_STATE_BYTES_MAX)
            undo_bulk_backoff(self, peer_at(base, id));
    }
    collect_traffic(self);
}

static void disconnect(transport *base, peer_id id, uint32_t code)
{
    enet_peer_disconnect_later(peer_at(base, id), code);
}

/* A client says it more than once: a room that misses it keeps the avatar waiting for minutes. */
static void drop(transport *base, peer_id id, uint32_t code)
{
    enet_transport *self = (enet_transport *)base;
    ENetPeer *peer = peer_at(base, id);
    if (self->direct && !self->listens && peer->state >= ENET_PEER_STATE_CONNECTED) {
        for (int i = 0; i < DISCONNECT_REPEATS; i++)
            direct_state_send_disconnect(self->direct, peer, peer->address, code);
        direct_state_flush(self->direct);
    }
    enet_peer_disconnect_now(peer, code);
}

static peer_stats stats(const transport *base, peer_id id)
{
    const ENetPeer *peer = peer_at(base, id);
    return (peer_stats){
        .address = from_enet(peer->address),
        .round_trip_ms = peer->roundTripTime,
        .loss = MIN((float)peer->packetLoss / ENET_PEER_PACKET_LOSS_SCALE, 1.0f),
        .resends = peer->packetsLost,
        .queued_bytes = ((const enet_transport *)base)->notes[id].queued_bytes,
    };
}

static void destroy(transport *base)
{
    enet_transport *self = (enet_transport *)base;
    enet_packet_destroy(self->lent);
    enet_host_destroy(self->host);
    enet_deinitialize();
    direct_state_destroy(self->direct);
    free(self->notes);
    free(self);
}

static const transport_calls calls = {connect_to, send_packet, poll_event, flush,
                                      disconnect, drop,        stats,      destroy};

static void explain_bind_failure(net_address local, int cause, error_info *error)
{
    char host[ADDRESS_TEXT_BYTES];
    host_format(host, local.host);
    if (cause == UV_EADDRINUSE)
        error_format(error,
                     "UDP port %u is already in use: stop the other program, or choose "
                     "another port with --port",
                     local.port);
    else if (cause == UV_EADDRNOTAVAIL)
        error_format(error, "cannot listen on %s: it is not an address of this machine", host);
    else
        error_format(error, "cannot listen on %s, UDP port %u: %s", host, local.port,
                     uv_strerror(cause));
}

static enet_transport *create(uint32_t capacity, error_info *error)
{
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(NULL, capacity, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        error_format(error, "cannot open a UDP socket: %s", uv_strerror(socket_last_error()));
        return NULL;
    }
    enet_transport *self = memory_zeroed(1, sizeof *self);
    self->base = (transport){.calls = &calls, .capacity = capacity};
    self->host = host;
    self->notes = memory_zeroed(capacity, sizeof *self->notes);
    self->direct = direct_state_create(host);

    host->mtu = DATAGRAM_BYTES;
    for (peer_id id = 0; id < capacity; id++)
        host->peers[id].mtu = DATAGRAM_BYTES;
    host->maximumPacketSize = TRANSPORT_PACKET_BYTES_MAX;
    host->maximumWaitingData = CLIENT_WAITING_BYTES;
    host->intercept = screen_datagram;
    host->peers[0].data = self; /* the callback has no context of its own */
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    socket_prepare_udp(host->socket);
    return self;
}

transport *transport_enet_listen(net_address local, uint32_t capacity, error_info *error)
{
    enet_transport *self = create(MIN(capacity, (uint32_t)TRANSPORT_PEERS_MAX), error);
    if (!self)
        return NULL;
    ENetAddress address = to_enet(local);
    if (enet_socket_bind(self->host->socket, &address) != 0 ||
        enet_socket_get_address(self->host->socket, &address) != 0) {
        explain_bind_failure(local, socket_last_error(), error);
        destroy(&self->base);
        return NULL;
    }
    self->listens = true;
    self->base.local = from_enet(address);
    self->host->maximumWaitingData = ROOM_WAITING_BYTES;
    return &self->base;
}

transport *transport_enet_dial(error_info *error)
{
    enet_transport *self = create(1, error);
    return self ? &self->base : NULL;
}

uint32_t transport_enet_clients_buffered(const transport *self)
{
    size_t bytes = socket_receive_buffer_bytes(((const enet_transport *)self)->host->socket);
    return (uint32_t)(bytes / BUFFER_BYTES_PER_DATAGRAM / DATAGRAMS_PER_CLIENT);
}
