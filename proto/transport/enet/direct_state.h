/* State packets written and read without ENet's queues, which cost three allocations and a system
 * call each. The bytes on the wire are ENet's own. This relies on ENet's internals, so it is used
 * only with the versions that it is tested on. */
#pragma once

#include "proto/transport/transport.h"

#include <enet/enet.h>

enum { DIRECT_INBOX_PACKETS = 256, DIRECT_INBOX_PACKET_BYTES = 124 };
enum { DIRECT_DISCONNECT_BYTES = sizeof(enet_uint16) + sizeof(ENetProtocolDisconnect) };

typedef struct direct_state direct_state;

/* NULL for an untested version of ENet. The datagrams that it sends are counted in `host`. */
direct_state *direct_state_create(ENetHost *host);
void direct_state_destroy(direct_state *self); /* accepts NULL */

void direct_state_send(direct_state *self, ENetPeer *peer, const uint8_t *data, size_t size);
/* Queues the datagram that enet_peer_disconnect_now would send. */
void direct_state_send_disconnect(direct_state *self, const ENetPeer *peer, ENetAddress to,
                                  uint32_t code);
void direct_state_flush(direct_state *self);

/* Keeps a datagram from `peer`'s address if it is one new, small state packet and nothing else.
 * Whatever this declines, ENet handles as usual. */
bool direct_state_offer(direct_state *self, ENetPeer *peer, const uint8_t *datagram, size_t size);
bool direct_state_has_packets(const direct_state *self);
/* The event's data is valid until the next offer. */
bool direct_state_take(direct_state *self, transport_event *event);
