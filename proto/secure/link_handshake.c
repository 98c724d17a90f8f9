#include "proto/secure/link_peer.h"

#include <stdio.h>

enum {
    /* Each costs the room about 0.2 ms. */
    HANDSHAKES_PER_S = 360,
    HANDSHAKES_PER_TICK = 6,
    HANDSHAKES_PER_ADDRESS = 16,
    PEERS_KEPT_FOR_REFUSING = 8,
};

static bool is_shaking_hands(const link_peer *peer)
{
    return peer->phase != PEER_FREE && peer->phase < PEER_OPEN;
}

static bool has_space_for(const link_hub *hub, net_address address, close_reason *reason)
{
    uint32_t capacity = hub->transport->capacity;
    uint32_t in_use = 0, from_address = 0, unfinished = 0;
    for (const link_peer *peer = hub->peers; peer < hub->peers + capacity; peer++) {
        if (peer->phase == PEER_FREE || peer->phase == PEER_CLOSING)
            continue;
        in_use++;
        if (peer->address.host == address.host) {
            from_address++;
            unfinished += is_shaking_hands(peer);
        }
    }
    *reason = CLOSE_FULL;
    if (capacity > LINK_SPARE_PEERS && in_use >= capacity - PEERS_KEPT_FOR_REFUSING)
        return false;
    *reason = CLOSE_CROWDED_ADDRESS;
    return address_is_loopback(address) ||
           (from_address < hub->config.peers_per_address && unfinished < HANDSHAKES_PER_ADDRESS);
}

static void start_noise(link_peer *peer)
{
    char prologue[32];
    int size = snprintf(prologue, sizeof prologue, "Moonroom %d", PROTOCOL_VERSION);
    noise_start(&peer->handshake, prologue, (size_t)size);
}

static void accept_or_refuse(link_hub *hub, peer_id id, uint32_t word)
{
    net_address address = link_peer_stats(hub, id).address;
    close_reason reason = CLOSE_VERSION;
    bool accepted =
        hub->config.listens && word == link_connect_word() && has_space_for(hub, address, &reason);
    hub->peers[id].address = address;
    link_peer_enter(hub, id, PEER_AWAITS_FIRST);
    if (!accepted) {
        hub->counters.refused_connections++;
        link_close(hub, id, reason, NULL);
    }
}

static void send_plain(link_hub *hub, peer_id id, size_t size)
{
    hub->transport->calls->send(hub->transport, id, CHANNEL_CONTROL, hub->frame, size);
}

void link_handshake_connected(link_hub *hub, peer_id id, uint32_t word)
{
    link_peer *peer = &hub->peers[id];
    if (peer->phase != PEER_DIALING) {
        link_peer_enter(hub, id, PEER_FREE);
        accept_or_refuse(hub, id, word);
        return;
    }
    start_noise(peer);
    noise_write_first(&peer->handshake, hub->frame);
    send_plain(hub, id, NOISE_FIRST_BYTES);
    link_peer_enter(hub, id, PEER_AWAITS_SECOND);
}

static bool open_peer(link_hub *hub, peer_id id, link_event *event)
{
    link_peer *peer = &hub->peers[id];
    *event = (link_event){.kind = LINK_OPENED, .peer = id, .key = peer->handshake.remote_static};
    if (hub->config.listens)
        noise_split(&peer->handshake, &peer->seal.receiving, &peer->seal.sending);
    else
        noise_split(&peer->handshake, &peer->seal.sending, &peer->seal.receiving);
    link_peer_enter(hub, id, PEER_OPEN);
    hub->counters.handshakes++;
    return true;
}

static bool take_second(link_hub *hub, peer_id id, const uint8_t *message, link_event *event)
{
    link_peer *peer = &hub->peers[id];
    if (!noise_read_second(&peer->handshake, message))
        return link_peer_fail(hub, id, CLOSE_PROTOCOL, event);

    player_key offered = peer->handshake.remote_static;
    if (peer->has_expected_key && !player_key_equal(&offered, &peer->expected_key)) {
        link_peer_fail(hub, id, CLOSE_WRONG_KEY, event);
        event->key = offered;
        return true;
    }
    if (!noise_write_third(&peer->handshake, &hub->config.keys, hub->frame))
        return link_peer_fail(hub, id, CLOSE_PROTOCOL, event);
    send_plain(hub, id, NOISE_THIRD_BYTES);
    return open_peer(hub, id, event);
}

bool link_handshake_packet(link_hub *hub, const transport_event *packet, link_event *event)
{
    peer_id id = packet->peer;
    link_peer *peer = &hub->peers[id];
    /* A client's first state packet can overtake the end of its handshake. */
    if (packet->channel == CHANNEL_STATE)
        return false;

    size_t size = packet->channel == CHANNEL_CONTROL ? packet->size : 0;
    if (peer->phase == PEER_AWAITS_FIRST && size == NOISE_FIRST_BYTES) {
        start_noise(peer);
        noise_read_first(&peer->handshake, packet->data);
        link_peer_enter(hub, id, PEER_QUEUED);
        return false;
    }
    if (peer->phase == PEER_AWAITS_SECOND && size == NOISE_SECOND_BYTES)
        return take_second(hub, id, packet->data, event);
    if (peer->phase == PEER_AWAITS_THIRD && size == NOISE_THIRD_BYTES &&
        noise_read_third(&peer->handshake, packet->data))
        return open_peer(hub, id, event);
    return link_peer_fail(hub, id, CLOSE_PROTOCOL, event);
}

static peer_id longest_queued(const link_hub *hub)
{
    peer_id longest = 0;
    uint64_t earliest_ns = UINT64_MAX;
    for (peer_id id = 0; id < hub->transport->capacity; id++) {
        if (hub->peers[id].phase == PEER_QUEUED && hub->peers[id].deadline_ns < earliest_ns) {
            earliest_ns = hub->peers[id].deadline_ns;
            longest = id;
        }
    }
    return longest;
}

void link_handshake_answer_queued(link_hub *hub)
{
    while (hub->queued_handshakes > 0 && rate_limit_take(&hub->handshake_budget, HANDSHAKES_PER_S,
                                                         HANDSHAKES_PER_TICK, hub->now_ns)) {
        peer_id id = longest_queued(hub);
        if (noise_write_second(&hub->peers[id].handshake, &hub->config.keys, hub->frame)) {
            send_plain(hub, id, NOISE_SECOND_BYTES);
            link_peer_enter(hub, id, PEER_AWAITS_THIRD);
        } else {
            link_close(hub, id, CLOSE_PROTOCOL, NULL);
        }
    }
}
