/* Serves the page and /ws. HTTP has a thread of its own, so no request can delay a tick. A socket
 * that has been upgraded belongs to the transport, on the room's thread. */
#pragma once

#include "proto/transport/socket/socket.h"
#include "proto/transport/transport.h"
#include "server/web/headers.h"
#include "server/web/page.h"

typedef struct {
    socket_handle listener; /* taken */
    page *page;             /* borrowed, and used by no one else until the server stops */
    uint32_t peers_max;
    proxy_list proxies;
    const invite *public_link; /* borrowed; NULL when the host named none */
} web_server_config;

typedef struct web_server web_server;

web_server *web_server_start(const web_server_config *config, error_info *error);
transport *web_server_transport(web_server *self); /* it ends with the server */
void web_server_stop(web_server *self);            /* accepts NULL */
