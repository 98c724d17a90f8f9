/* The addresses by which a room is reached, and how the host is shown them. */
#pragma once

#include "common/base/json.h"
#include "proto/secure/invite.h"
#include "server/ops/port_mapping/port_mapper.h"

#include <stdio.h>

typedef struct {
    player_key key;
    net_host bound;
    uint16_t udp_port, web_port; /* 0 for one that is not open */
    bool has_page;
    invite public_address, public_url; /* as the host named them; the host is empty otherwise */
    bool open_port;
    mapping_status mapping;
} room_links;

/* They name the public address, else the router's, else the bound one, else the best adapter's. */
void room_links_invite(const room_links *self, char out[INVITE_TEXT_BYTES]);
void room_links_web(const room_links *self, char out[INVITE_TEXT_BYTES]); /* empty with no page */

/* Adds "port", "invite", "web", "web_port", "addresses" and, when it was asked for, "open_port". */
void room_links_describe(const room_links *self, cJSON *line);
/* For people: the links, the QR code and the machine's other addresses. */
void room_links_print(const room_links *self, FILE *out);
