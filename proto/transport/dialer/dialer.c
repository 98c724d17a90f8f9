#include "proto/transport/dialer/dialer.h"

#include "common/base/memory.h"
#include "proto/transport/dialer/background_lookup.h"
#include "proto/transport/dialer/upgrade_stream.h"
#include "proto/transport/enet/transport_enet.h"

#include <stdlib.h>

/* How long ENet has to itself. Both then go on, and the first to connect is kept. */
#define ENET_ALONE_NS SECOND_NS

enum { BY_ENET, BY_WEBSOCKET, ROUTE_COUNT };

typedef enum { ROUTE_IDLE, ROUTE_PLANNED, ROUTE_ACTIVE } route_phase;

typedef struct {
    transport *transport; /* NULL before its first attempt */
    route_phase phase;
    uint64_t start_ns;
} route;

typedef struct {
    transport base;
    invite room;
    dial_mode mode;
    background_lookup *lookup; /* until its result has been used */
    host_list hosts;
    route routes[ROUTE_COUNT];
    const route *chosen; /* the last one to connect */
    bool dialing;
    uint32_t code;
    transport_traffic past_traffic; /* of earlier attempts */
    error_info failure;
} dialer;

static websocket *open_websocket(void *context, net_address to)
{
    (void)to;
    const dialer *self = context;
    return websocket_over_stream(upgrade_stream_open(&self->room, &self->hosts), WEBSOCKET_CLIENT);
}

static peer_id connect_to(transport *base, net_address to, uint32_t code)
{
    (void)to;
    dialer *self = (dialer *)base;
    self->dialing = true;
    self->code = code;
    if (!self->lookup)
        self->lookup = background_lookup_start(self->room.host);
    return 0;
}

static bool is_under_way(const dialer *self)
{
    return self->routes[BY_ENET].phase != ROUTE_IDLE ||
           self->routes[BY_WEBSOCKET].phase != ROUTE_IDLE;
}

static void plan_routes(dialer *self, uint64_t now_ns)
{
    /* The system reads "any address" as this machine, which then answers from another address. */
    if (host_is_zero(self->hosts.hosts[0]))
        self->hosts.hosts[0] = host_from_ipv4(IPV4_LOOPBACK);
    /* A link on the web's own ports leads to a proxy, which passes no UDP on. */
    bool proxied = self->room.scheme == SCHEME_HTTPS ||
                   (self->room.scheme == SCHEME_HTTP && !self->room.has_port) || self->room.path[0];
    bool by_enet = !host_is_ipv6(self->hosts.hosts[0]) &&
                   (self->mode == DIAL_ENET || (self->mode == DIAL_ANY && !proxied));
    route *enet = &self->routes[BY_ENET], *web = &self->routes[BY_WEBSOCKET];
    if (by_enet)
        *enet = (route){enet->transport, ROUTE_PLANNED, now_ns};
    if (self->mode != DIAL_ENET)
        *web = (route){web->transport, ROUTE_PLANNED,
                       now_ns + (by_enet && self->chosen != web ? ENET_ALONE_NS : 0)};
    if (!is_under_way(self))
        error_format(&self->failure, "%s is an IPv6 address, which ENet cannot reach",
                     self->room.host);
}

/* Each attempt has a new socket. While ENet connects it takes any disconnection for its own, even
 * one that the room repeats for the connection before. */
static void start_route(dialer *self, route *one)
{
    transport *before = one->transport;
    one->transport = one == &self->routes[BY_ENET]
                         ? transport_enet_dial(&self->failure)
                         : websocket_transport_create((websocket_source){self, open_websocket}, 1);
    if (before)
        transport_traffic_add(&self->past_traffic, before->traffic);
    transport_destroy(before);
    one->phase = one->transport ? ROUTE_ACTIVE : ROUTE_IDLE;
    if (one->transport)
        one->transport->calls->connect(
            one->transport, (net_address){self->hosts.hosts[0], self->room.port}, self->code);
}

static void drop_routes(dialer *self, const route *kept, uint32_t code)
{
    self->dialing = false;
    for (route *one = self->routes; one < self->routes + ROUTE_COUNT; one++) {
        if (one == kept)
            continue;
        if (one->phase == ROUTE_ACTIVE)
            one->transport->calls->drop(one->transport, 0, code);
        one->phase = ROUTE_IDLE;
    }
}

static bool poll_route(dialer *self, route *one, uint64_t now_ns, transport_event *event)
{
    if (one->phase == ROUTE_PLANNED && now_ns >= one->start_ns)
        start_route(self, one);
    if (one->phase != ROUTE_ACTIVE || !one->transport->calls->poll(one->transport, now_ns, event))
        return false;
    if (event->kind == TRANSPORT_ENDED) {
        one->phase = ROUTE_IDLE;
        if (event->code == 0 && is_under_way(self))
            return false;
        drop_routes(self, NULL, 0);
    } else if (event->kind == TRANSPORT_CONNECTED) {
        self->chosen = one;
        drop_routes(self, one, 0);
    }
    return true;
}

static bool poll_event(transport *base, uint64_t now_ns, transport_event *event)
{
    dialer *self = (dialer *)base;
    lookup_result result = LOOKUP_FOUND;
    if (self->dialing && self->lookup) {
        result = background_lookup_poll(self->lookup, &self->hosts, &self->failure);
        if (result == LOOKUP_PENDING)
            return false;
        background_lookup_release(self->lookup);
        self->lookup = NULL;
        if (result == LOOKUP_FOUND)
            plan_routes(self, now_ns);
    }
    for (route *one = self->routes; one < self->routes + ROUTE_COUNT; one++) {
        if (poll_route(self, one, now_ns, event))
            return true;
    }
    if (!self->dialing || is_under_way(self))
        return false;
    self->dialing = false;
    *event = (transport_event){.kind = TRANSPORT_ENDED,
                               .failure = self->failure.message,
                               .unknown_host = result == LOOKUP_FAILED};
    return true;
}

static transport *connected_transport(const transport *base)
{
    const dialer *self = (const dialer *)base;
    bool connected = !self->dialing && self->chosen && self->chosen->phase == ROUTE_ACTIVE;
    return connected ? self->chosen->transport : NULL;
}

static void send_packet(transport *base, peer_id peer, channel on, const uint8_t *data, size_t size)
{
    transport *connected = connected_transport(base);
    if (connected)
        connected->calls->send(connected, peer, on, data, size);
}

static void flush(transport *base)
{
    dialer *self = (dialer *)base;
    base->traffic = self->past_traffic;
    for (route *one = self->routes; one < self->routes + ROUTE_COUNT; one++) {
        if (!one->transport)
            continue;
        one->transport->calls->flush(one->transport);
        transport_traffic_add(&base->traffic, one->transport->traffic);
    }
}

static void disconnect(transport *base, peer_id peer, uint32_t code)
{
    transport *connected = connected_transport(base);
    if (connected)
        connected->calls->disconnect(connected, peer, code);
}

static void drop(transport *base, peer_id peer, uint32_t code)
{
    (void)peer;
    drop_routes((dialer *)base, NULL, code);
}

static peer_stats stats(const transport *base, peer_id peer)
{
    const transport *connected = connected_transport(base);
    return connected ? connected->calls->stats(connected, peer) : (peer_stats){.round_trip_ms = 0};
}

static void destroy(transport *base)
{
    dialer *self = (dialer *)base;
    background_lookup_release(self->lookup);
    for (route *one = self->routes; one < self->routes + ROUTE_COUNT; one++)
        transport_destroy(one->transport);
    free(self);
}

transport *dialer_create(const invite *room, dial_mode mode)
{
    static const transport_calls calls = {connect_to, send_packet, poll_event, flush,
                                          disconnect, drop,        stats,      destroy};
    dialer *self = memory_zeroed(1, sizeof *self);
    self->base = (transport){.calls = &calls, .capacity = 1};
    self->room = *room;
    self->mode = mode;
    return &self->base;
}
