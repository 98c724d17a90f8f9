#include "server/web/headers.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transport/socket/address_text.h"

enum { ITEM_BYTES = 128 };

/* Copies the next item of a list between commas, trimmed, and moves past it. One that is too long
 * for any use is cut. */
static bool next_item(const char **list, char item[ITEM_BYTES])
{
    if (!*list)
        return false;
    size_t size = strcspn(*list, ",");
    text_clean(item, ITEM_BYTES, *list, size);
    text_trim(item);
    *list = (*list)[size] ? *list + size + 1 : NULL;
    return true;
}

bool proxy_list_parse(const char *text, proxy_list *out, error_info *error)
{
    *out = (proxy_list){0};
    for (char item[ITEM_BYTES]; next_item(&text, item);) {
        if (!item[0])
            continue;
        if (out->count == PROXIES_MAX)
            return error_set(error, "at most %d proxies can be named", PROXIES_MAX);
        uint64_t width = strchr(item, ':') ? 128 : 32, bits = width;
        char *slash = strchr(item, '/');
        if (slash)
            *slash = '\0';
        net_host network;
        if (!host_parse(item, &network) || host_is_zero(network) ||
            (slash && (!text_to_u64(slash + 1, &bits) || bits > width)))
            return error_set(error,
                             "%s: expected an address such as 127.0.0.1, or a network such "
                             "as 10.0.0.0/8",
                             item);
        out->at[out->count].network = network;
        out->at[out->count++].bits = (uint32_t)(128 - width + bits);
    }
    return true;
}

static bool is_proxy(const proxy_list *proxies, net_host host)
{
    for (uint32_t i = 0; i < proxies->count; i++) {
        if (host_in_network(host, proxies->at[i].network, proxies->at[i].bits))
            return true;
    }
    return false;
}

/* Some proxies add the port, and with it brackets. */
static bool read_forwarded_host(const char *item, net_host *out)
{
    invite place;
    error_info ignored;
    return host_parse(item, out) ||
           (invite_parse(item, &place, &ignored) && host_parse(place.host, out));
}

/* Each proxy appends whom it heard from, so all before the last stranger may be invented. */
net_host header_forwarded_client(const char *forwarded_for, net_host peer,
                                 const proxy_list *proxies)
{
    net_host client = peer;
    if (!is_proxy(proxies, peer))
        return peer;
    for (char item[ITEM_BYTES]; next_item(&forwarded_for, item);) {
        net_host host;
        if (!read_forwarded_host(item, &host))
            client = peer;
        else if (!is_proxy(proxies, host))
            client = host;
    }
    return client;
}

bool header_has_token(const char *list, const char *token)
{
    for (char item[ITEM_BYTES]; next_item(&list, item);) {
        char *weight = strchr(item, '=');
        double value = 1;
        if (weight)
            text_to_number(weight + 1, &value);
        item[strcspn(item, "; ")] = '\0';
        if (text_equal_nocase(item, token))
            return value > 0;
    }
    return false;
}

bool header_origin_allowed(const char *origin, const char *host, const invite *public_link)
{
    if (!origin)
        return true;
    const char *authority = strstr(origin, "://");
    invite from;
    error_info ignored;
    if (!authority || !invite_parse(origin, &from, &ignored))
        return false;
    return (host && text_equal_nocase(authority + strlen("://"), host)) ||
           (public_link && from.scheme == public_link->scheme && from.port == public_link->port &&
            strcmp(from.host, public_link->host) == 0);
}

/* Safari before 16 compiles WebAssembly only with 'unsafe-eval', and before 15.4 does not take
 * 'self' to cover sockets. A policy cannot name an IPv6 address. */
void header_write_policy(const char *host, byte_buffer *out)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:";
    bytes_printf(out, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'unsafe-eval'; "
                      "style-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
                      "worker-src 'self'; manifest-src 'self'; base-uri 'none'; "
                      "form-action 'none'; frame-ancestors 'none'; connect-src 'self'");
    if (host && host[0] && !host[strspn(host, plain)] && strlen(host) < INVITE_TEXT_BYTES)
        bytes_printf(out, " ws://%s wss://%s", host, host);
}
