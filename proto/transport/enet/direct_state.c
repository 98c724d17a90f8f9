#include "proto/transport/enet/direct_state.h"

#include "common/base/memory.h"
#include "proto/transport/enet/datagram_batch.h"

#include <stdlib.h>
#include <string.h>

static const ENetVersion tested_versions[] = {ENET_VERSION_CREATE(1, 3, 17),
                                              ENET_VERSION_CREATE(1, 3, 18)};

struct direct_state {
    ENetHost *host;
    datagram_batch *outgoing;
    uint32_t count, taken;
    struct {
        uint16_t peer, size;
        uint8_t bytes[DIRECT_INBOX_PACKET_BYTES];
    } packets[DIRECT_INBOX_PACKETS];
};

typedef struct __attribute__((packed)) {
    enet_uint16 address;
    ENetProtocolSendUnsequenced command;
} state_header;

direct_state *direct_state_create(ENetHost *host)
{
    bool tested = false;
    for (size_t i = 0; i < COUNT_OF(tested_versions); i++)
        tested |= tested_versions[i] == ENET_VERSION;
    if (!tested || enet_linked_version() != ENET_VERSION)
        return NULL;
    direct_state *self = memory_zeroed(1, sizeof *self);
    self->host = host;
    self->outgoing = datagram_batch_create(host->socket, (uint32_t)host->peerCount);
    return self;
}

void direct_state_destroy(direct_state *self)
{
    if (self)
        datagram_batch_destroy(self->outgoing);
    free(self);
}

/* Writes the header of a datagram with nothing reliable in it. Returns where its commands go. */
static uint8_t *add_datagram(direct_state *self, const ENetPeer *peer, ENetAddress to, size_t size)
{
    uint32_t session = (uint32_t)peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    enet_uint16 header = ENET_HOST_TO_NET_16((enet_uint16)(peer->outgoingPeerID | session));
    uint8_t *datagram = datagram_batch_add(self->outgoing, to, sizeof header + size);
    memcpy(datagram, &header, sizeof header);
    self->host->totalSentPackets++;
    self->host->totalSentData += (enet_uint32)(sizeof header + size);
    return datagram + sizeof header;
}

void direct_state_send(direct_state *self, ENetPeer *peer, const uint8_t *data, size_t size)
{
    if (peer->state != ENET_PEER_STATE_CONNECTED)
        return;
    enet_uint16 group = ++peer->outgoingUnsequencedGroup;
    ENetProtocolSendUnsequenced command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   CHANNEL_STATE},
        .unsequencedGroup = ENET_HOST_TO_NET_16(group),
        .dataLength = ENET_HOST_TO_NET_16((enet_uint16)size),
    };
    uint8_t *body = add_datagram(self, peer, peer->address, sizeof command + size);
    memcpy(body, &command, sizeof command);
    memcpy(body + sizeof command, data, size);
}

void direct_state_send_disconnect(direct_state *self, const ENetPeer *peer, ENetAddress to,
                                  uint32_t code)
{
    ENetProtocolDisconnect command = {
        {ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED, UINT8_MAX},
        ENET_HOST_TO_NET_32(code)};
    memcpy(add_datagram(self, peer, to, sizeof command), &command, sizeof command);
}

void direct_state_flush(direct_state *self)
{
    datagram_batch_send(self->outgoing);
}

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

bool direct_state_offer(direct_state *self, ENetPeer *peer, const uint8_t *datagram, size_t size)
{
    state_header header;
    if (size < sizeof header || size > sizeof header + DIRECT_INBOX_PACKET_BYTES ||
        self->count == DIRECT_INBOX_PACKETS || peer->state != ENET_PEER_STATE_CONNECTED)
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

bool direct_state_has_packets(const direct_state *self)
{
    return self->count > 0;
}

bool direct_state_take(direct_state *self, transport_event *event)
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
