#include "proto/transport/address.h"

#include <assert.h>
#include <string.h>

enum { IPV4_AT = 12, SUBSCRIBER_BYTES = 8 };

static const net_host ipv4_prefix = {{[10] = 0xff, 0xff}}, ipv6_loopback = {{[15] = 1}};

net_host host_from_ipv4(uint32_t ipv4)
{
    net_host host = ipv4 ? ipv4_prefix : (net_host){0};
    for (int i = 0; i < 4; i++)
        host.bytes[IPV4_AT + i] = (uint8_t)(ipv4 >> (24 - 8 * i));
    return host;
}

uint32_t host_to_ipv4(net_host host)
{
    const uint8_t *b = host.bytes + IPV4_AT;
    return host_is_ipv6(host) ? 0 : (uint32_t)b[0] << 24 | b[1] << 16 | b[2] << 8 | b[3];
}

net_address address_ipv4(uint32_t ipv4, uint16_t port)
{
    return (net_address){host_from_ipv4(ipv4), port};
}

bool host_is_zero(net_host host)
{
    return host_equal(host, (net_host){0});
}

bool host_is_ipv6(net_host host)
{
    return memcmp(host.bytes, ipv4_prefix.bytes, IPV4_AT) != 0 && !host_is_zero(host);
}

bool host_is_loopback(net_host host)
{
    return host_to_ipv4(host) >> 24 == 127 || host_equal(host, ipv6_loopback);
}

bool host_equal(net_host a, net_host b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

net_host host_subscriber(net_host host)
{
    if (host_is_ipv6(host) && !host_is_loopback(host))
        memset(host.bytes + SUBSCRIBER_BYTES, 0, sizeof host.bytes - SUBSCRIBER_BYTES);
    return host;
}

bool host_in_network(net_host host, net_host network, uint32_t bits)
{
    assert(bits <= 8 * sizeof host.bytes);
    uint32_t whole = bits / 8, rest = bits % 8;
    return memcmp(host.bytes, network.bytes, whole) == 0 &&
           (rest == 0 || (host.bytes[whole] ^ network.bytes[whole]) >> (8 - rest) == 0);
}
