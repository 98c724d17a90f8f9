/* Small state packets on their way round ENet's queue, which would allocate three times for
 * each. Whatever this declines, ENet handles as usual. */
#pragma once

#include "proto/transport/transport.h"

#include <enet/enet.h>

enum { STATE_INBOX_PACKETS = 256, STATE_INBOX_PACKET_BYTES = 124 };

typedef struct {
    uint32_t count, taken;
    struct {
        uint16_t peer, size;
        uint8_t bytes[STATE_INBOX_PACKET_BYTES];
    } packets[STATE_INBOX_PACKETS];
} state_inbox;

/* Keeps a datagram from `peer`'s address if it is one new state packet and nothing else. */
bool state_inbox_offer(state_inbox *self, ENetPeer *peer, const uint8_t *datagram, size_t size);
/* The event's data is valid until the next offer. */
bool state_inbox_take(state_inbox *self, transport_event *event);
