/* This machine's network adapters, and which of them guests are likeliest to reach. */
#pragma once

#include "proto/transport/address.h"

enum { ADAPTERS_MAX = 64, ADAPTER_NAME_BYTES = 64 };

typedef enum {
    REACH_LOOPBACK,
    REACH_VIRTUAL, /* a bridge for containers or virtual machines, or a self-assigned address */
    REACH_TUNNEL,
    REACH_IPV6,
    REACH_PUBLIC,
    REACH_OFFICE, /* 10/8 and 172.16/12 */
    REACH_HOME,   /* 192.168/16 */
} adapter_reach;

/* One address of one adapter. */
typedef struct {
    char name[ADAPTER_NAME_BYTES];
    net_host host;
    uint32_t prefix_bits; /* of the 128 in a net_host */
    adapter_reach reach;
} adapter;

typedef struct {
    adapter at[ADAPTERS_MAX];
    uint32_t count;
} adapter_list;

/* Those that are up, best first. IPv6 addresses that a link cannot name are left out. */
adapter_list adapters_list(void);
/* The first one's address, or else 127.0.0.1. */
net_host adapters_best_host(void);
/* The adapter on whose network `host` is, or NULL. */
const adapter *adapters_find_network(const adapter_list *list, net_host host);

adapter_reach adapter_judge(const char *name, const uint8_t mac[6], net_host host,
                            uint32_t prefix_bits);
