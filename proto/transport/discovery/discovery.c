#include "proto/transport/discovery/discovery.h"

#include "common/base/memory.h"
#include "common/base/wire.h"
#include "proto/transport/rate_limit.h"
#include "proto/transport/socket/adapters.h"
#include "proto/transport/socket/address_text.h"
#include "proto/transport/socket/socket.h"

#include <enet/enet.h>
#include <stdlib.h>

#define QUESTION "Moonroom1?"
#define ANSWER "Moonroom1!"

enum {
    HEADING_BYTES = sizeof QUESTION - 1,
    DATAGRAMS_PER_CALL = 32,
    ANSWERS_PER_S = 20,
    ANSWERS_BURST = 40,
};

struct discovery_responder {
    ENetSocket socket;
    rate_limit answers;
};

struct discovery_search {
    ENetSocket socket;
    room_listing rooms[DISCOVERY_ROOMS_MAX];
    uint32_t count;
};

void discovery_write_question(uint8_t out[DISCOVERY_DATAGRAM_BYTES])
{
    memset(out, 0, DISCOVERY_DATAGRAM_BYTES);
    memcpy(out, QUESTION, sizeof QUESTION);
}

bool discovery_is_question(const uint8_t *data, size_t size)
{
    return size >= DISCOVERY_DATAGRAM_BYTES && memcmp(data, QUESTION, HEADING_BYTES) == 0;
}

static bool answer_serialize(wire *w, room_listing *listing)
{
    char heading[] = ANSWER;
    uint32_t spare = 0, ipv4 = host_to_ipv4(listing->address.host);
    wire_bytes(w, heading, HEADING_BYTES);
    wire_require(w, strcmp(heading, ANSWER) == 0);
    wire_u16(w, &listing->protocol, 0, UINT16_MAX);
    wire_uint(w, &ipv4, 0, UINT32_MAX);
    listing->address.host = host_from_ipv4(ipv4);
    wire_u16(w, &listing->address.port, 0, UINT16_MAX);
    wire_bytes(w, listing->key.bytes, sizeof listing->key.bytes);
    wire_u16(w, &listing->players, 0, UINT16_MAX);
    wire_u16(w, &listing->players_max, 0, UINT16_MAX);
    wire_bool(w, &listing->password);
    wire_bool(w, &listing->locked);
    wire_bits(w, &spare, 7);
    wire_text(w, listing->name, sizeof listing->name);
    return wire_require(w, listing->address.port != 0);
}

size_t discovery_write_answer(uint8_t out[DISCOVERY_DATAGRAM_BYTES], const room_listing *listing)
{
    room_listing copy = *listing;
    wire w = wire_writer(out, DISCOVERY_DATAGRAM_BYTES);
    return answer_serialize(&w, &copy) ? wire_size(&w) : 0;
}

bool discovery_read_answer(const uint8_t *data, size_t size, room_listing *out)
{
    /* Later releases may add to the end. */
    *out = (room_listing){0};
    wire w = wire_reader(data, size);
    return answer_serialize(&w, out);
}

invite listing_invite(const room_listing *listing)
{
    invite result = {
        .port = listing->address.port, .has_port = true, .has_key = true, .key = listing->key};
    host_format(result.host, listing->address.host);
    return result;
}

static net_host broadcast_host(const adapter *on)
{
    uint64_t all_hosts = (UINT64_C(1) << (128 - on->prefix_bits)) - 1;
    return host_from_ipv4(host_to_ipv4(on->host) | (uint32_t)all_hosts);
}

static ENetSocket open_socket(net_address local, error_info *error)
{
    ENetAddress address = {htonl(host_to_ipv4(local.host)), local.port};
    sockets_start();
    ENetSocket opened = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (opened != ENET_SOCKET_NULL) {
        socket_prepare_udp(opened);
        enet_socket_set_option(opened, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(opened, local.port ? ENET_SOCKOPT_REUSEADDR : ENET_SOCKOPT_BROADCAST,
                               1);
        if (enet_socket_bind(opened, &address) == 0)
            return opened;
    }
    error_format(error, "cannot open UDP port %u for discovery: %s", local.port,
                 uv_strerror(socket_last_error()));
    enet_socket_destroy(opened);
    return ENET_SOCKET_NULL;
}

static void send_datagram(ENetSocket from, net_address to, uint8_t *data, size_t size)
{
    ENetAddress address = {htonl(host_to_ipv4(to.host)), to.port};
    enet_socket_send(from, &address, &(ENetBuffer){.data = data, .dataLength = size}, 1);
}

/* The size; 0 when nothing waits, and negative for a datagram that is too long. */
static int receive_datagram(ENetSocket on, uint8_t data[DISCOVERY_DATAGRAM_BYTES],
                            net_address *from)
{
    ENetAddress address = {0};
    ENetBuffer buffer = {.data = data, .dataLength = DISCOVERY_DATAGRAM_BYTES};
    int size = enet_socket_receive(on, &address, &buffer, 1);
    *from = address_ipv4(ntohl(address.host), address.port);
    return size;
}

discovery_responder *discovery_responder_create(net_host bound_host, error_info *error)
{
    /* A socket on a network's broadcast address hears that network alone. */
    adapter_list list = adapters_list();
    const adapter *on = adapters_find_network(&list, bound_host);
    net_host host = on && host_to_ipv4(bound_host) ? broadcast_host(on) : bound_host;
    ENetSocket opened = open_socket((net_address){host, DISCOVERY_PORT}, error);
    if (opened == ENET_SOCKET_NULL)
        return NULL;
    discovery_responder *self = memory_zeroed(1, sizeof *self);
    self->socket = opened;
    return self;
}

void discovery_responder_answer(discovery_responder *self, const room_listing *listing,
                                uint64_t now_ns)
{
    for (uint32_t i = 0; self && i < DATAGRAMS_PER_CALL; i++) {
        uint8_t data[DISCOVERY_DATAGRAM_BYTES];
        net_address from;
        int size = receive_datagram(self->socket, data, &from);
        if (size == 0)
            return;
        if (size < 0 || !discovery_is_question(data, (size_t)size) ||
            !rate_limit_take(&self->answers, ANSWERS_PER_S, ANSWERS_BURST, now_ns))
            continue;
        adapter_list list = adapters_list();
        if (adapters_find_network(&list, from.host))
            send_datagram(self->socket, from, data, discovery_write_answer(data, listing));
    }
}

void discovery_responder_destroy(discovery_responder *self)
{
    if (self)
        enet_socket_destroy(self->socket);
    free(self);
}

discovery_search *discovery_search_create(error_info *error)
{
    ENetSocket opened = open_socket((net_address){0}, error);
    if (opened == ENET_SOCKET_NULL)
        return NULL;
    discovery_search *self = memory_zeroed(1, sizeof *self);
    self->socket = opened;
    return self;
}

void discovery_search_ask(discovery_search *self)
{
    uint8_t question[DISCOVERY_DATAGRAM_BYTES];
    discovery_write_question(question);
    adapter_list list = adapters_list();
    for (uint32_t i = 0; i < list.count; i++) {
        if (host_is_ipv6(list.at[i].host))
            continue;
        net_address everyone = {broadcast_host(&list.at[i]), DISCOVERY_PORT};
        send_datagram(self->socket, everyone, question, sizeof question);
    }
}

/* A room on this machine answers on every network; its loopback address is the least use. */
static void note_room(discovery_search *self, room_listing listing)
{
    for (room_listing *known = self->rooms; known < self->rooms + self->count; known++) {
        if (known->address.port == listing.address.port &&
            player_key_equal(&known->key, &listing.key)) {
            if (!host_is_loopback(known->address.host))
                listing.address = known->address;
            *known = listing;
            return;
        }
    }
    if (self->count < DISCOVERY_ROOMS_MAX)
        self->rooms[self->count++] = listing;
}

const room_listing *discovery_search_rooms(discovery_search *self, uint32_t *count)
{
    for (uint32_t i = 0; i < DISCOVERY_ROOMS_MAX; i++) {
        uint8_t data[DISCOVERY_DATAGRAM_BYTES];
        net_address from;
        room_listing listing;
        int size = receive_datagram(self->socket, data, &from);
        if (size == 0)
            break;
        if (size < 0 || !discovery_read_answer(data, (size_t)size, &listing))
            continue;
        if (host_is_zero(listing.address.host))
            listing.address.host = from.host;
        note_room(self, listing);
    }
    *count = self->count;
    return self->rooms;
}

void discovery_search_destroy(discovery_search *self)
{
    if (self)
        enet_socket_destroy(self->socket);
    free(self);
}
