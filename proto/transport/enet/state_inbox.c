#include "proto/transport/enet/state_inbox.h"

#include <string.h>

typedef struct __attribute__((packed)) {
    enet_uint16 address;
    ENetProtocolSendUnsequenced command;
} state_header;

static bool heads_lone_state_packet(state_header header, const ENetPeer *peer, size_t packet_size)
{
    uint32_t session = (uint32_t)peer->incomingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    return ENET_NET_TO_HOST_16(header.address) == (peer->incomingPeerID | session) &&
           header.command.header.command ==
               (ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED) &&
           header.command.header.channelID == CHANNEL_STATE &&
           ENET_NET_TO_HOST_16(header.command.dataLength) == packet_size;
}

/* In ENet's own record of duplicates. A number beyond that is left to ENet, which moves it on. */
static bool mark_as_seen(ENetPeer *peer, uint16_t number)
{
    uint16_t place = (uint16_t)(number - peer->incomingUnsequencedGroup);
    if (place >= ENET_PEER_UNSEQUENCED_WINDOW_SIZE ||
        peer->unsequencedWindow[place / 32] >> place % 32 & 1)
        return false;
    peer->unsequencedWindow[place / 32] |= 1u << place % 32;
    return true;
}

bool state_inbox_offer(state_inbox *self, ENetPeer *peer, const uint8_t *datagram, size_t size)
{
    state_header header;
    if (size < sizeof header || size > sizeof header + STATE_INBOX_PACKET_BYTES ||
        self->count == STATE_INBOX_PACKETS || peer->state != ENET_PEER_STATE_CONNECTED)
        return false;
    memcpy(&header, datagram, sizeof header);
    size -= sizeof header;
    if (!heads_lone_state_packet(header, peer, size) ||
        !mark_as_seen(peer, ENET_NET_TO_HOST_16(header.command.unsequencedGroup)))
        return false;

    self->packets[self->count].peer = peer->incomingPeerID;
    self->packets[self->count].size = (uint16_t)size;
    memcpy(self->packets[self->count++].bytes, datagram + sizeof header, size);
    return true;
}

bool state_inbox_take(state_inbox *self, transport_event *event)
{
    if (self->count == 0)
        return false;
    *event = (transport_event){.kind = TRANSPORT_PACKET,
                               .peer = self->packets[self->taken].peer,
                               .channel = CHANNEL_STATE,
                               .data = self->packets[self->taken].bytes,
                               .size = self->packets[self->taken].size};
    if (++self->taken == self->count)
        self->count = self->taken = 0;
    return true;
}
