/* The values of the request headers that the server acts on. A header that is absent is NULL. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/address.h"

enum { PROXIES_MAX = 16 };

/* The networks whose word on a client's address is believed. */
typedef struct {
    struct {
        net_host network;
        uint32_t bits;
    } at[PROXIES_MAX];
    uint32_t count;
} proxy_list;

/* Addresses or networks between commas, such as "127.0.0.1, 10.0.0.0/8". */
bool proxy_list_parse(const char *text, proxy_list *out, error_info *error);
/* Who a request from `peer` comes from: the last in X-Forwarded-For that is not a listed proxy. */
net_host header_forwarded_client(const char *forwarded_for, net_host peer,
                                 const proxy_list *proxies);

/* Whether a list between commas has the token, in any case, and not with a weight of zero. */
bool header_has_token(const char *list, const char *token);
/* Whether a page at `origin` may open the socket: it came from `host`, or from the room's public
 * link, which may be NULL. A program other than a browser names no origin, and may. */
bool header_origin_allowed(const char *origin, const char *host, const invite *public_link);
/* Appends the Content-Security-Policy for a page that was fetched from `host`. */
void header_write_policy(const char *host, byte_buffer *out);
