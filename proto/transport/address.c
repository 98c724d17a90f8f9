#include "proto/transport/transport.h"

#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

void transport_destroy(transport *self)
{
    if (self)
        self->calls->destroy(self);
}

bool address_resolve(const char *host, uint16_t port, net_address *out, error_info *error)
{
    if (strchr(host, ':'))
        return error_set(error, "%s: expected an IPv4 address or a host name, with no port", host);
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    int failure = getaddrinfo(host, NULL, &wanted, &found);
    if (failure)
        return error_set(error, "cannot find the host %s: %s", host, gai_strerror(failure));

    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *out = (net_address){ntohl(first.sin_addr.s_addr), port};
    return true;
}

void address_format_host(char out[ADDRESS_TEXT_BYTES], uint32_t host)
{
    snprintf(out, ADDRESS_TEXT_BYTES, "%u.%u.%u.%u", host >> 24, host >> 16 & 255, host >> 8 & 255,
             host & 255);
}

void address_format(char out[ADDRESS_TEXT_BYTES], net_address address)
{
    address_format_host(out, address.host);
    size_t size = strlen(out);
    snprintf(out + size, ADDRESS_TEXT_BYTES - size, ":%u", address.port);
}
