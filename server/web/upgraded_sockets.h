/* Connections that have become WebSockets, on their way from the server's thread to the room's. */
#pragma once

#include "proto/transport/websocket/websocket_stream.h"

struct MHD_UpgradeResponseHandle;

enum { UPGRADED_WAITING_MAX = 128 };

typedef struct upgraded_sockets upgraded_sockets;

upgraded_sockets *upgraded_sockets_create(void);
void upgraded_sockets_destroy(upgraded_sockets *self); /* closes those that still wait */

/* On the server's thread. `early` is what was read along with the request. */
bool upgraded_sockets_full(upgraded_sockets *self);
void upgraded_sockets_add(upgraded_sockets *self, struct MHD_UpgradeResponseHandle *handle,
                          socket_handle socket, net_address from, const char *early, size_t size);

/* For the room's thread. */
websocket_source upgraded_sockets_source(upgraded_sockets *self);
