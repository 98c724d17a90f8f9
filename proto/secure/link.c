#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/secure/link_peer.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PEERS_PER_ADDRESS_DEFAULT = 64,
    HANDSHAKE_MS = 10000,
    CLOSING_MS = 3000,
    SWEEP_MS = 250,
    QUEUED_BYTES_MAX = 3 << 20,
    EVENTS_PER_FLUSH = 1024,
    EVENTS_PER_FLUSH_PER_PEER = 8,
    EXCESS_PER_S = 240,
    EXCESS_BURST = 1000,
};

/* What a room takes from each client. */
static const struct {
    uint32_t bytes_max, per_s, burst;
} limits[CHANNEL_COUNT] = {
    [CHANNEL_CONTROL] = {LINK_REQUEST_BYTES_MAX, 60, 240},
    [CHANNEL_STATE] = {LINK_STATE_BYTES_MAX, 120, 120},
    [CHANNEL_BULK] = {64, 240, 1000},
};

link_hub *link_create(const link_config *config)
{
    link_hub *hub = memory_zeroed(1, sizeof *hub);
    hub->config = *config;
    if (config->peers_per_address == 0)
        hub->config.peers_per_address = PEERS_PER_ADDRESS_DEFAULT;
    hub->transport = config->transport;
    hub->peers = memory_zeroed(link_capacity(hub), sizeof *hub->peers);
    return hub;
}

void link_peer_enter(link_hub *hub, peer_id id, peer_phase phase)
{
    link_peer *peer = &hub->peers[id];
    hub->queued_handshakes += (phase == PEER_QUEUED) - (peer->phase == PEER_QUEUED);
    if (phase == PEER_FREE)
        sodium_memzero(peer, sizeof *peer);
    else if (phase == PEER_DIALING)
        peer->deadline_ns = hub->now_ns + TRANSPORT_CONNECT_TIMEOUT_MS * MILLISECOND_NS;
    else if (phase == PEER_AWAITS_FIRST || phase == PEER_AWAITS_SECOND)
        peer->deadline_ns = hub->now_ns + HANDSHAKE_MS * MILLISECOND_NS;
    else if (phase == PEER_CLOSING)
        peer->deadline_ns = hub->now_ns + CLOSING_MS * MILLISECOND_NS;
    peer->phase = phase;
}

static void drop_peer(link_hub *hub, peer_id id, close_reason reason)
{
    hub->transport->calls->drop(hub->transport, id, link_disconnect_word(reason));
    link_peer_enter(hub, id, PEER_FREE);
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

peer_id link_connect(link_hub *hub, net_address to, const player_key *expected, uint64_t now_ns)
{
    assert(!hub->config.listens);
    hub->now_ns = now_ns;
    for (peer_id id = 0; id < link_capacity(hub); id++) {
        if (hub->peers[id].phase == PEER_CLOSING)
            drop_peer(hub, id, hub->peers[id].closed_for);
    }
    peer_id id = hub->transport->calls->connect(hub->transport, to, link_connect_word());
    assert(id != PEER_NONE);

    link_peer *peer = &hub->peers[id];
    peer->address = to;
    peer->has_expected_key = expected != NULL;
    if (expected)
        peer->expected_key = *expected;
    link_peer_enter(hub, id, PEER_DIALING);
    return id;
}

static void send_sealed(link_hub *hub, peer_id id, uint32_t lane, const void *data, size_t size)
{
    size = link_seal_wrap(&hub->peers[id].seal, lane, data, size, hub->frame);
    channel on = lane == LANE_FAREWELL ? CHANNEL_CONTROL : (channel)lane;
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
        char farewell[1 + LINK_TEXT_BYTES] = {(char)reason};
        size_t size = text ? text_clean(farewell + 1, LINK_TEXT_BYTES, text, strlen(text)) : 0;
        send_sealed(hub, peer, LANE_FAREWELL, farewell, 1 + size);
    }
    hub->transport->calls->disconnect(hub->transport, peer, link_disconnect_word(reason));
    hub->peers[peer].closed_for = reason;
    link_peer_enter(hub, peer, PEER_CLOSING);
}

static bool caller_knows(const link_hub *hub, peer_id id)
{
    peer_phase phase = hub->peers[id].phase;
    return hub->config.listens ? phase == PEER_OPEN : phase != PEER_FREE && phase != PEER_CLOSING;
}

static link_event closed_event(peer_id id, uint32_t reason_number)
{
    close_reason reason = (close_reason)MIN(reason_number, (uint32_t)CLOSE_OTHER);
    return (link_event){
        .kind = LINK_CLOSED, .peer = id, .reason = reason, .text = close_reason_text(reason)};
}

bool link_peer_fail(link_hub *hub, peer_id id, close_reason reason, link_event *event)
{
    bool known = caller_knows(hub, id);
    link_close(hub, id, reason, NULL);
    *event = closed_event(id, reason);
    return known;
}

static bool take_ending(link_hub *hub, peer_id id, uint32_t word, link_event *event)
{
    bool known = caller_knows(hub, id);
    bool unanswered = word == 0 && hub->peers[id].phase == PEER_DIALING;
    uint32_t reason = unanswered ? CLOSE_UNREACHABLE : word & 0xffff, version = word >> 16;
    /* Only our own check of the key may say this. */
    *event = closed_event(id, reason == CLOSE_WRONG_KEY ? CLOSE_OTHER : reason);
    if (reason == CLOSE_VERSION) {
        snprintf(hub->text, sizeof hub->text,
                 "version mismatch: the room speaks protocol version %u and this program speaks "
                 "%d, so %s must be updated",
                 version, PROTOCOL_VERSION, version > PROTOCOL_VERSION ? "this one" : "the room");
        event->text = hub->text;
    }
    link_peer_enter(hub, id, PEER_FREE);
    return known;
}

static void take_farewell(link_hub *hub, peer_id id, const uint8_t *farewell, size_t size,
                          link_event *event)
{
    *event = closed_event(id, farewell[0] == CLOSE_WRONG_KEY ? CLOSE_OTHER : farewell[0]);
    if (text_clean(hub->text, sizeof hub->text, (const char *)farewell + 1, size - 1) > 0)
        event->text = hub->text;
    drop_peer(hub, id, event->reason);
}

/* State packets come to no harm by being dropped, up to a point. Reliable ones end the link. */
static bool reject(link_hub *hub, const transport_event *packet, close_reason reason,
                   link_event *event)
{
    hub->counters.dropped_packets++;
    if (packet->channel != CHANNEL_STATE)
        return link_peer_fail(hub, packet->peer, reason, event);
    if (rate_limit_take(&hub->peers[packet->peer].excess, EXCESS_PER_S, EXCESS_BURST, hub->now_ns))
        return false;
    return link_peer_fail(hub, packet->peer, CLOSE_FLOOD, event);
}

static bool take_frame(link_hub *hub, const transport_event *packet, link_event *event)
{
    link_peer *peer = &hub->peers[packet->peer];
    channel on = packet->channel;
    bool limited = hub->config.listens && !(on == CHANNEL_BULK && peer->bulk_allowed);
    if (packet->size > (limited ? limits[on].bytes_max : LINK_MESSAGE_BYTES_MAX) + LINK_SEAL_BYTES)
        return reject(hub, packet, CLOSE_PROTOCOL, event);
    if (limited &&
        !rate_limit_take(&peer->limits[on], limits[on].per_s, limits[on].burst, hub->now_ns))
        return reject(hub, packet, CLOSE_FLOOD, event);

    uint32_t lane;
    if (!link_seal_unwrap(&peer->seal, on, packet->data, packet->size, &lane))
        return reject(hub, packet, CLOSE_PROTOCOL, event);
    *event = (link_event){.kind = LINK_MESSAGE,
                          .peer = packet->peer,
                          .channel = on,
                          .data = packet->data + SEAL_HEADER_BYTES,
                          .size = packet->size - LINK_SEAL_BYTES};
    if (lane == LANE_FAREWELL)
        take_farewell(hub, packet->peer, event->data, event->size, event);
    return true;
}

static bool take(link_hub *hub, const transport_event *incoming, link_event *event)
{
    if (incoming->kind == TRANSPORT_CONNECTED) {
        link_handshake_connected(hub, incoming->peer, incoming->word);
        return false;
    }
    if (incoming->kind == TRANSPORT_ENDED)
        return take_ending(hub, incoming->peer, incoming->word, event);

    peer_phase phase = hub->peers[incoming->peer].phase;
    if (phase == PEER_OPEN)
        return take_frame(hub, incoming, event);
    if (phase == PEER_FREE || phase == PEER_CLOSING)
        return false;
    return link_handshake_packet(hub, incoming, event);
}

static bool check_peer(link_hub *hub, peer_id id, link_event *event)
{
    const link_peer *peer = &hub->peers[id];
    if (peer->phase == PEER_OPEN) {
        return link_peer_stats(hub, id).queued_bytes > QUEUED_BYTES_MAX &&
               link_peer_fail(hub, id, CLOSE_STALLED, event);
    }
    if (peer->phase == PEER_FREE || hub->now_ns < peer->deadline_ns)
        return false;
    if (peer->phase == PEER_CLOSING) {
        drop_peer(hub, id, peer->closed_for);
        return false;
    }
    close_reason reason = peer->phase == PEER_DIALING ? CLOSE_UNREACHABLE : CLOSE_SLOW_HANDSHAKE;
    return link_peer_fail(hub, id, reason, event);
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
           hub->transport->calls->poll(hub->transport, &incoming)) {
        hub->events_since_flush++;
        if (take(hub, &incoming, event))
            return true;
    }
    link_handshake_answer_queued(hub);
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
    hub->peers[peer].bulk_allowed = allowed && hub->peers[peer].phase == PEER_OPEN;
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
    return hub->counters;
}
