#include "proto/transport/socket/address_text.h"

#include "proto/transport/socket/socket.h"

#include <stdio.h>
#include <string.h>

bool host_parse(const char *text, net_host *out)
{
    uint32_t ipv4;
    if (uv_inet_pton(AF_INET, text, &ipv4) != 0)
        return uv_inet_pton(AF_INET6, text, out->bytes) == 0;
    *out = host_from_ipv4(ntohl(ipv4));
    return true;
}

void host_format(char out[ADDRESS_TEXT_BYTES], net_host host)
{
    uint32_t ipv4 = htonl(host_to_ipv4(host));
    if (host_is_ipv6(host))
        uv_inet_ntop(AF_INET6, host.bytes, out, ADDRESS_TEXT_BYTES);
    else
        uv_inet_ntop(AF_INET, &ipv4, out, ADDRESS_TEXT_BYTES);
}

void address_format(char out[ADDRESS_TEXT_BYTES], net_address address)
{
    char host[ADDRESS_TEXT_BYTES];
    host_format(host, address.host);
    snprintf(out, ADDRESS_TEXT_BYTES, host_is_ipv6(address.host) ? "[%.45s]:%u" : "%.45s:%u", host,
             address.port);
}

static void add_hosts(host_list *list, const struct addrinfo *found, int family, uint32_t count_max)
{
    for (; found && list->count < count_max; found = found->ai_next) {
        if (found->ai_family == family)
            list->hosts[list->count++] = address_from_system(found->ai_addr).host;
    }
}

bool host_lookup(const char *name, host_list *out, error_info *error)
{
    *out = (host_list){.count = 1};
    if (host_parse(name, &out->hosts[0]))
        return true;
    if (strchr(name, ':'))
        return error_set(error, "%s: expected an IP address or a host name, with no port", name);
    sockets_start();
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM}, *found;
    int failure = getaddrinfo(name, NULL, &wanted, &found);
    if (failure)
        return error_set(error, "cannot find the host %s: %s", name, gai_strerror(failure));
    out->count = 0;
    add_hosts(out, found, AF_INET, LOOKUP_HOSTS_MAX / 2);
    add_hosts(out, found, AF_INET6, LOOKUP_HOSTS_MAX);
    freeaddrinfo(found);
    return out->count > 0 || error_set(error, "cannot find the host %s: it has no address", name);
}

bool address_resolve(const char *name, uint16_t port, net_address *out, error_info *error)
{
    host_list found;
    if (!host_lookup(name, &found, error))
        return false;
    *out = (net_address){found.hosts[0], port};
    return true;
}
