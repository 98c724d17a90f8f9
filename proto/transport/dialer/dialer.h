/* A native client's way to one room: it looks the host up on another thread, tries ENet, and turns
 * to WebSocket when UDP gets no answer, the address is IPv6 or the link is https. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/transport.h"

typedef enum { DIAL_ANY, DIAL_ENET, DIAL_WEBSOCKET } dial_mode;

/* Never blocks and never fails: why a connection could not be made arrives as an event. The
 * transport has one peer, and ignores the address given to connect. */
transport *dialer_create(const invite *room, dial_mode mode);
