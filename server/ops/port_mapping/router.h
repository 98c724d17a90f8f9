/* A home router, spoken to in one of two protocols. Every call blocks, for a few seconds at most.
 */
#pragma once

#include "common/base/error.h"
#include "proto/transport/address.h"

typedef struct {
    bool tcp;
    uint16_t private_port, public_port;
    uint32_t lease_s; /* 0 when the router grants only mappings that never end */
} port_mapping;

typedef struct router router;

struct router {
    bool (*public_host)(router *self, net_host *out, error_info *error);
    /* Asks for `mapping`, or renews it, and leaves in it what was granted. */
    bool (*map)(router *self, port_mapping *mapping, error_info *error);
    void (*unmap)(router *self, const port_mapping *mapping);
    void (*destroy)(router *self);
};

/* NULL when none answers. `local` is the address to forward to, or zero for any. */
router *router_find_natpmp(void);
router *router_find_upnp(net_host local);
