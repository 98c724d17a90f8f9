/* Every way into a room: ENet on UDP, the page and its socket on TCP, discovery, and the router's
 * forwarding. */
#pragma once

#include "proto/transport/discovery/discovery.h"
#include "server/ops/room_links.h"

/* Strings may be empty, and not NULL. Errors name the flags of `host`. */
typedef struct {
    const char *bind; /* an address, a name or an adapter; empty for every interface */
    const char *public_address, *public_url, *trusted_proxies;
    uint16_t port, web_port;
    bool has_web_port; /* otherwise the page has the number of the UDP port */
    bool no_web, open_port;
    player_key key;
    uint32_t peers_max; /* on each transport */
} room_network_config;

typedef struct room_network room_network;

/* A room that cannot have its TCP port still opens, with a warning. */
room_network *room_network_open(const room_network_config *config, error_info *error);
void room_network_close(room_network *self); /* accepts NULL; destroy the link first */

transport *room_network_transport(room_network *self);
const room_links *room_network_links(const room_network *self);

/* Waits a few seconds at most for the router, and logs where the room listens. */
void room_network_settle(room_network *self);
/* Call it a few times a second. It answers searches with `listing`, to which it adds the address
 * and the key. True when the links have changed. */
bool room_network_update(room_network *self, room_listing listing, uint64_t now_ns);
