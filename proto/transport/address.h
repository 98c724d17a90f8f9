/* IP addresses as plain values. proto/transport/socket/address_text.h reads and writes them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An IPv6 address in network order, with IPv4 as ::ffff:a.b.c.d. Zero is no address; to a listener
 * it means every interface. */
typedef struct {
    uint8_t bytes[16];
} net_host;

typedef struct {
    net_host host;
    uint16_t port;
} net_address;

#define IPV4_LOOPBACK UINT32_C(0x7f000001)

/* IPv4 addresses are in host byte order here, and 0 stands for the zero net_host. */
net_host host_from_ipv4(uint32_t ipv4);
uint32_t host_to_ipv4(net_host host); /* 0 for IPv6 */
net_address address_ipv4(uint32_t ipv4, uint16_t port);

bool host_is_zero(net_host host);
bool host_is_ipv6(net_host host);
bool host_is_loopback(net_host host);
bool host_equal(net_host a, net_host b);
/* What bans and limits compare: an IPv4 address as it is, and the first 64 bits of an IPv6 one,
 * because a device may change the rest at will. */
net_host host_subscriber(net_host host);
/* Whether the first `bits` of the 128 are the same. */
bool host_in_network(net_host host, net_host network, uint32_t bits);
