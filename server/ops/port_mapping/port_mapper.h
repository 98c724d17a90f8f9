/* Keeps the room's ports forwarded by the router, from a thread of its own. */
#pragma once

#include "common/base/error.h"
#include "proto/transport/address.h"

typedef enum {
    MAPPING_ASKING,
    MAPPING_OPEN,
    MAPPING_NO_ROUTER,
    MAPPING_REFUSED,
    MAPPING_SHARED, /* the router's own address is not a public one */
} mapping_state;

extern const char *const mapping_state_ids[];

typedef struct {
    mapping_state state;
    net_host host; /* these three are the public ones, when it is open */
    uint16_t udp_port, tcp_port;
    error_info problem; /* otherwise: what is wrong, and what else works */
} mapping_status;

typedef struct port_mapper port_mapper;

/* `local` is the address that the room bound. A `tcp_port` of 0 is left out. */
port_mapper *port_mapper_start(net_host local, uint16_t udp_port, uint16_t tcp_port,
                               error_info *error);
void port_mapper_wait(port_mapper *self); /* for the first answer, a few seconds at most */
/* True, with `out` filled, when the status has changed since the last call. */
bool port_mapper_poll(port_mapper *self, mapping_status *out);
/* Removes the mappings, unless the router takes more than a few seconds. Accepts NULL. */
void port_mapper_stop(port_mapper *self);
