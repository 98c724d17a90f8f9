#include "server/ops/room_network.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "proto/secure/link.h"
#include "proto/transport/enet/transport_enet.h"
#include "proto/transport/socket/adapters.h"
#include "proto/transport/socket/address_text.h"
#include "server/web/web_server.h"

#include <stdlib.h>

/* A UDP port that the system picks may be taken on TCP. */
enum { FREE_PORT_TRIES = 8 };

struct room_network {
    room_links links;
    page *page;
    transport *udp, *both; /* each may be NULL */
    web_server *web;
    discovery_responder *responder;
    port_mapper *mapper;
};

static bool find_bound_host(const char *bind, net_host *out, error_info *error)
{
    adapter_list adapters = adapters_list();
    for (const adapter *one = adapters.at; one < adapters.at + adapters.count; one++) {
        if (strcmp(one->name, bind) == 0) {
            *out = one->host;
            return true;
        }
    }
    net_address found = address_ipv4(0, 0);
    if (bind[0] && !address_resolve(bind, 0, &found, error))
        return error_prefix(error, "--bind");
    *out = found.host;
    return true;
}

static bool read_config(room_links *links, const room_network_config *config, proxy_list *proxies,
                        error_info *error)
{
    if (config->public_address[0] &&
        !invite_parse(config->public_address, &links->public_address, error))
        return error_prefix(error, "--public-address");
    if (config->public_url[0] && (!invite_parse(config->public_url, &links->public_url, error) ||
                                  links->public_url.scheme == SCHEME_MOONROOM))
        return error_set(error, "--public-url: expected a link such as https://rooms.example.org/");
    if (!proxy_list_parse(config->trusted_proxies, proxies, error))
        return error_prefix(error, "--trusted-proxy");
    if (!find_bound_host(config->bind, &links->bound, error))
        return false;
    if (host_is_ipv6(links->bound) && config->no_web)
        return error_set(error, "--bind: IPv6 needs the WebSocket, which --no-web turns off");
    if (config->open_port && (host_is_loopback(links->bound) || host_is_ipv6(links->bound)))
        return error_set(error, "--open-port: a router cannot forward ports to %s", config->bind);
    return true;
}

static bool open_udp(room_network *self, const room_network_config *config, error_info *error)
{
    transport_destroy(self->udp);
    self->udp = transport_enet_listen((net_address){self->links.bound, config->port},
                                      config->peers_max, error);
    self->links.udp_port = self->udp ? self->udp->local.port : 0;
    return self->udp != NULL;
}

/* Sets links.web_port, or leaves it 0. Only the lack of any port at all is a failure. */
static bool open_ports(room_network *self, const room_network_config *config, socket_handle *tcp,
                       error_info *error)
{
    bool has_udp = !host_is_ipv6(self->links.bound);
    bool any_port = config->port == 0 && !config->has_web_port;
    bool dual_stack = !config->bind[0] || strchr(config->bind, ':');
    net_address web = {self->links.bound};
    int status = UV_EADDRINUSE;
    for (int tries = any_port ? FREE_PORT_TRIES : 1; tries > 0 && status == UV_EADDRINUSE;
         tries--) {
        if (has_udp && !open_udp(self, config, error))
            return false;
        if (config->no_web)
            return true;
        web.port = config->has_web_port ? config->web_port
                   : has_udp            ? self->links.udp_port
                                        : config->port;
        status = socket_listen(&web, dual_stack, tcp);
    }
    if (status == 0) {
        self->links.web_port = web.port;
        return true;
    }
    error_format(error,
                 "browsers cannot join, because TCP port %u %s%s: choose another with --web-port",
                 web.port, status == UV_EADDRINUSE ? "is already in use" : "cannot be opened, for ",
                 status == UV_EADDRINUSE ? "" : uv_strerror(status));
    if (has_udp)
        log_warning("%s", error->message);
    return has_udp;
}

static bool start_web(room_network *self, web_server_config *web, error_info *error)
{
    const char *folder = getenv("MOONROOM_PAGE_DIR");
    self->page = page_load(folder && *folder ? folder : NULL, error);
    if (!self->page) {
        socket_close(web->listener);
        return error_prefix(error, "MOONROOM_PAGE_DIR");
    }
    self->links.has_page = page_exists(self->page);
    web->page = self->page;
    web->public_link = self->links.public_url.host[0] ? &self->links.public_url : NULL;
    self->web = web_server_start(web, error);
    if (self->web && self->udp)
        self->both = transport_pair_create(self->udp, web_server_transport(self->web));
    return self->web != NULL;
}

static void start_discovery(room_network *self)
{
    error_info error;
    self->responder = discovery_responder_create(self->links.bound, &error);
    if (!self->responder)
        log_warning("searches of the local network will not find this room: %s", error.message);
}

static void check_receive_buffer(const transport *udp)
{
    uint32_t buffered = transport_enet_clients_buffered(udp);
    if (udp->capacity > buffered + LINK_SPARE_PEERS)
        log_warning("the system's UDP buffer holds the inputs of about %u clients, so a full room "
                    "will lose some: run sysctl -w net.core.rmem_max=4194304",
                    buffered);
}

static bool open_all(room_network *self, const room_network_config *config, error_info *error)
{
    room_links *links = &self->links;
    web_server_config web = {.peers_max = config->peers_max};
    if (!read_config(links, config, &web.proxies, error) ||
        !open_ports(self, config, &web.listener, error) ||
        (links->web_port && !start_web(self, &web, error)))
        return false;
    if (self->udp) {
        check_receive_buffer(self->udp);
        start_discovery(self);
    }
    if (config->open_port)
        self->mapper = port_mapper_start(links->bound, links->udp_port, links->web_port, error);
    return !config->open_port || self->mapper;
}

room_network *room_network_open(const room_network_config *config, error_info *error)
{
    room_network *self = memory_zeroed(1, sizeof *self);
    self->links.key = config->key;
    self->links.open_port = config->open_port;
    if (open_all(self, config, error))
        return self;
    room_network_close(self);
    return NULL;
}

void room_network_close(room_network *self)
{
    if (!self)
        return;
    discovery_responder_destroy(self->responder);
    transport_destroy(self->both);
    web_server_stop(self->web);
    page_destroy(self->page);
    transport_destroy(self->udp);
    port_mapper_stop(self->mapper);
    free(self);
}

transport *room_network_transport(room_network *self)
{
    return self->both ? self->both : self->udp ? self->udp : web_server_transport(self->web);
}

const room_links *room_network_links(const room_network *self)
{
    return &self->links;
}

static bool follow_router(room_network *self)
{
    const mapping_status *mapping = &self->links.mapping;
    if (!self->mapper || !port_mapper_poll(self->mapper, &self->links.mapping))
        return false;
    char outside[ADDRESS_TEXT_BYTES];
    address_format(outside, (net_address){mapping->host, mapping->udp_port});
    if (mapping->state == MAPPING_OPEN)
        log_info("the router forwards %s to this room", outside);
    else
        log_warning("--open-port: %s", mapping->problem.message);
    return true;
}

void room_network_settle(room_network *self)
{
    const room_links *links = &self->links;
    char local[ADDRESS_TEXT_BYTES];
    address_format(local, (net_address){links->bound, links->udp_port});
    if (self->udp)
        log_info("listening on UDP %s", local);
    address_format(local, (net_address){links->bound, links->web_port});
    if (self->web)
        log_info("listening on TCP %s, for %s", local,
                 links->has_page ? "the page and its socket" : "WebSocket clients");
    if (self->web && !links->has_page)
        log_warning("this server was built without its page, so browsers cannot join: install "
                    "Emscripten and Node.js, as ./dev build does, and build again");
    if (self->mapper)
        port_mapper_wait(self->mapper);
    follow_router(self);
}

bool room_network_update(room_network *self, room_listing listing, uint64_t now_ns)
{
    listing.address = (net_address){self->links.bound, self->links.udp_port};
    listing.key = self->links.key;
    discovery_responder_answer(self->responder, &listing, now_ns);
    return follow_router(self);
}
