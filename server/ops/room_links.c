#include "server/ops/room_links.h"

#include "common/platform/system.h"
#include "common/qr/qr.h"
#include "proto/transport/socket/adapters.h"
#include "proto/transport/socket/address_text.h"

static invite invite_at(const room_links *self, invite_scheme scheme, net_host host, uint16_t port)
{
    invite result = {
        .port = port, .has_port = true, .has_key = true, .key = self->key, .scheme = scheme};
    host_format(result.host, host);
    return result;
}

/* With no UDP, or over IPv6, the native client comes by the page's port. */
static invite local_invite(const room_links *self, invite_scheme scheme, net_host host)
{
    bool by_tcp = self->web_port && (scheme == SCHEME_HTTP || host_is_ipv6(host));
    return invite_at(self, scheme, host, by_tcp ? self->web_port : self->udp_port);
}

static invite best_invite(const room_links *self, invite_scheme scheme)
{
    const mapping_status *mapping = &self->mapping;
    invite result =
        local_invite(self, scheme, host_is_zero(self->bound) ? adapters_best_host() : self->bound);
    if (mapping->state == MAPPING_OPEN)
        result = invite_at(self, scheme, mapping->host,
                           scheme == SCHEME_HTTP ? mapping->tcp_port : mapping->udp_port);
    if (self->public_address.host[0])
        memcpy(result.host, self->public_address.host, sizeof result.host);
    /* Two ports that have one number here are taken to have one number outside. */
    if (self->public_address.has_port &&
        (scheme != SCHEME_HTTP || self->web_port == self->udp_port || !self->udp_port))
        result.port = self->public_address.port;
    return result;
}

void room_links_invite(const room_links *self, char out[INVITE_TEXT_BYTES])
{
    invite native = best_invite(self, SCHEME_MOONROOM);
    invite_format(out, &native);
}

void room_links_web(const room_links *self, char out[INVITE_TEXT_BYTES])
{
    invite link = self->public_url.host[0] ? self->public_url : best_invite(self, SCHEME_HTTP);
    link.has_key = true;
    link.key = self->key;
    out[0] = '\0';
    if (self->has_page)
        invite_format(out, &link);
}

/* The addresses on which the room listens and guests might reach it, best first. */
static adapter_list offered_adapters(const room_links *self)
{
    adapter_list all = adapters_list(), offered = {0};
    for (const adapter *one = all.at; one < all.at + all.count; one++) {
        bool listens = host_is_zero(self->bound) ? self->web_port || !host_is_ipv6(one->host)
                                                 : host_equal(one->host, self->bound);
        if (listens && one->reach > REACH_VIRTUAL)
            offered.at[offered.count++] = *one;
    }
    return offered;
}

static void format_local(const room_links *self, invite_scheme scheme, net_host host,
                         char out[INVITE_TEXT_BYTES])
{
    invite local = local_invite(self, scheme, host);
    invite_format(out, &local);
}

static void add_web_link(const room_links *self, cJSON *object, const char *link)
{
    if (self->has_page)
        cJSON_AddStringToObject(object, "web", link);
    else
        cJSON_AddNullToObject(object, "web");
}

static cJSON *describe_adapter(const room_links *self, const adapter *one)
{
    char text[INVITE_TEXT_BYTES];
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "adapter", one->name);
    host_format(text, one->host);
    cJSON_AddStringToObject(entry, "address", text);
    format_local(self, SCHEME_MOONROOM, one->host, text);
    cJSON_AddStringToObject(entry, "invite", text);
    format_local(self, SCHEME_HTTP, one->host, text);
    add_web_link(self, entry, text);
    return entry;
}

void room_links_describe(const room_links *self, cJSON *line)
{
    char text[INVITE_TEXT_BYTES];
    cJSON_AddNumberToObject(line, "port", self->udp_port ? self->udp_port : self->web_port);
    room_links_invite(self, text);
    cJSON_AddStringToObject(line, "invite", text);
    room_links_web(self, text);
    add_web_link(self, line, text);
    if (self->web_port)
        cJSON_AddNumberToObject(line, "web_port", self->web_port);

    adapter_list offered = offered_adapters(self);
    cJSON *addresses = cJSON_AddArrayToObject(line, "addresses");
    for (uint32_t i = 0; i < offered.count; i++)
        cJSON_AddItemToArray(addresses, describe_adapter(self, &offered.at[i]));
    if (self->open_port)
        cJSON_AddStringToObject(line, "open_port", mapping_state_ids[self->mapping.state]);
}

static void print_qr_code(const char *link, FILE *out)
{
    qr_code code;
    byte_buffer picture = {0};
    if (!qr_encode(link, &code))
        return;
    qr_write_text(&code, system_is_terminal(out), &picture);
    fputs((const char *)picture.data, out);
    bytes_free(&picture);
}

static void print_other_addresses(const room_links *self, const char *shown, FILE *out)
{
    adapter_list offered = offered_adapters(self);
    const char *heading =
        "This machine's own addresses (choose one with --bind or --public-address):\n";
    for (const adapter *one = offered.at; one < offered.at + offered.count; one++) {
        char link[INVITE_TEXT_BYTES];
        format_local(self, self->has_page ? SCHEME_HTTP : SCHEME_MOONROOM, one->host, link);
        if (strcmp(link, shown) == 0)
            continue;
        fprintf(out, "%s  %s: %s\n", heading, one->name, link);
        heading = "";
    }
}

void room_links_print(const room_links *self, FILE *out)
{
    char native[INVITE_TEXT_BYTES], web[INVITE_TEXT_BYTES];
    room_links_invite(self, native);
    room_links_web(self, web);
    fprintf(out, "Invite: %s\n", native);
    if (self->has_page) {
        fprintf(out, "In a browser: %s\n", web);
        print_qr_code(web, out);
    }
    print_other_addresses(self, self->has_page ? web : native, out);
}
