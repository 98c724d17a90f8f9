/* The transport over ENet, which is UDP over IPv4. */
#pragma once

#include "proto/transport/transport.h"

/* On failure these return NULL and one line, such as "UDP port 7815 is already in use ...". */
transport *transport_enet_listen(net_address local, uint32_t capacity, error_info *error);
transport *transport_enet_dial(error_info *error); /* for one outgoing connection at a time */

/* How many clients can send at once before the system's receive buffer overflows. */
uint32_t transport_enet_clients_buffered(const transport *self);
