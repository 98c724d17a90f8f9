#include "proto/transport/discovery/discovery.h"

#include "common/base/memory.h"
#include "common/base/wire.h"
#include "proto/transport/rate_limit.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <uv.h>

#define QUESTION "Moonroom1?"
#define ANSWER "Moonroom1!"
#define LOOPBACK_HOST UINT32_C(0x7f000001)

enum {
    HEADING_BYTES = sizeof QUESTION - 1,
    NETWORKS_MAX = 64,
    DATAGRAMS_PER_CALL = 32,
    ANSWERS_PER_S = 20,
    ANSWERS_BURST = 40,
};

typedef struct {
    uint32_t host, mask;
    bool is_virtual; /* a bridge for containers or virtual machines */
} local_network;

typedef struct {
    local_network at[NETWORKS_MAX];
    uint32_t count;
} network_list;

struct beacon {
    ENetSocket socket;
    rate_limit answers;
};

struct seeker {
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
    uint32_t spare = 0;
    wire_bytes(w, heading, HEADING_BYTES);
    wire_require(w, strcmp(heading, ANSWER) == 0);
    wire_u16(w, &listing->protocol, 0, UINT16_MAX);
    wire_uint(w, &listing->address.host, 0, UINT32_MAX);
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
    address_format_host(result.host, listing->address.host);
    return result;
}

static bool is_virtual_interface(const char *name)
{
    static const char *const prefixes[] = {"docker", "br-", "veth", "virbr", "cni", "podman", "lx"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    }
    return false;
}

static network_list list_networks(void)
{
    network_list list = {0};
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return list;
    for (int i = 0; i < count && list.count < NETWORKS_MAX; i++) {
        if (interfaces[i].address.address4.sin_family != AF_INET)
            continue;
        list.at[list.count++] = (local_network){
            .host = ntohl(interfaces[i].address.address4.sin_addr.s_addr),
            .mask = ntohl(interfaces[i].netmask.netmask4.sin_addr.s_addr),
            .is_virtual = is_virtual_interface(interfaces[i].name),
        };
    }
    uv_free_interface_addresses(interfaces, count);
    return list;
}

static const local_network *network_of(const network_list *list, uint32_t host)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (((list->at[i].host ^ host) & list->at[i].mask) == 0)
            return &list->at[i];
    }
    return NULL;
}

/* Higher for a network that friends in the same house are likelier to be on. */
static int neighbourliness(const local_network *network)
{
    uint32_t host = network->host;
    if (host >> 24 == 127)
        return 0;
    if (network->is_virtual || host >> 16 == 0xa9fe)
        return 1;
    if (network->mask == UINT32_MAX) /* a tunnel */
        return 2;
    if (host >> 16 == 0xc0a8)
        return 5;
    return host >> 24 == 10 || host >> 20 == 0xac1 ? 4 : 3;
}

uint32_t discovery_local_host(void)
{
    network_list list = list_networks();
    local_network best = {.host = LOOPBACK_HOST};
    for (uint32_t i = 0; i < list.count; i++) {
        if (neighbourliness(&list.at[i]) > neighbourliness(&best))
            best = list.at[i];
    }
    return best.host;
}

static ENetSocket open_socket(net_address local, error_info *error)
{
    ENetAddress address = {htonl(local.host), local.port};
    ENetSocket opened = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (opened != ENET_SOCKET_NULL) {
        fcntl(opened, F_SETFD, FD_CLOEXEC);
        enet_socket_set_option(opened, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(opened, local.port ? ENET_SOCKOPT_REUSEADDR : ENET_SOCKOPT_BROADCAST,
                               1);
        if (enet_socket_bind(opened, &address) == 0)
            return opened;
    }
    error_format(error, "cannot open UDP port %u for discovery: %s", local.port, strerror(errno));
    enet_socket_destroy(opened);
    return ENET_SOCKET_NULL;
}

static void send_datagram(ENetSocket from, net_address to, uint8_t *data, size_t size)
{
    ENetAddress address = {htonl(to.host), to.port};
    enet_socket_send(from, &address, &(ENetBuffer){.data = data, .dataLength = size}, 1);
}

/* The size; 0 when nothing waits, and negative for a datagram that is too long. */
static int receive_datagram(ENetSocket on, uint8_t data[DISCOVERY_DATAGRAM_BYTES],
                            net_address *from)
{
    ENetAddress address = {0};
    ENetBuffer buffer = {.data = data, .dataLength = DISCOVERY_DATAGRAM_BYTES};
    int size = enet_socket_receive(on, &address, &buffer, 1);
    *from = (net_address){ntohl(address.host), address.port};
    return size;
}

beacon *beacon_create(uint32_t bound_host, error_info *error)
{
    /* A socket on a network's broadcast address hears that network alone. */
    network_list list = list_networks();
    const local_network *network = bound_host ? network_of(&list, bound_host) : NULL;
    uint32_t host = network ? bound_host | ~network->mask : bound_host;
    ENetSocket opened = open_socket((net_address){host, DISCOVERY_PORT}, error);
    if (opened == ENET_SOCKET_NULL)
        return NULL;
    beacon *self = memory_zeroed(1, sizeof *self);
    self->socket = opened;
    return self;
}

void beacon_answer(beacon *self, const room_listing *listing, uint64_t now_ns)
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
        network_list list = list_networks();
        if (network_of(&list, from.host))
            send_datagram(self->socket, from, data, discovery_write_answer(data, listing));
    }
}

void beacon_destroy(beacon *self)
{
    if (self)
        enet_socket_destroy(self->socket);
    free(self);
}

seeker *seeker_create(error_info *error)
{
    ENetSocket opened = open_socket((net_address){0}, error);
    if (opened == ENET_SOCKET_NULL)
        return NULL;
    seeker *self = memory_zeroed(1, sizeof *self);
    self->socket = opened;
    return self;
}

void seeker_ask(seeker *self)
{
    uint8_t question[DISCOVERY_DATAGRAM_BYTES];
    discovery_write_question(question);
    network_list list = list_networks();
    for (uint32_t i = 0; i < list.count; i++) {
        net_address everyone = {list.at[i].host | ~list.at[i].mask, DISCOVERY_PORT};
        send_datagram(self->socket, everyone, question, sizeof question);
    }
}

/* A room on this machine answers on every network; its loopback address is the least use. */
static void note_room(seeker *self, room_listing listing)
{
    for (room_listing *known = self->rooms; known < self->rooms + self->count; known++) {
        if (known->address.port == listing.address.port &&
            player_key_equal(&known->key, &listing.key)) {
            if (!address_is_loopback(known->address))
                listing.address = known->address;
            *known = listing;
            return;
        }
    }
    if (self->count < DISCOVERY_ROOMS_MAX)
        self->rooms[self->count++] = listing;
}

const room_listing *seeker_rooms(seeker *self, uint32_t *count)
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
        if (listing.address.host == 0)
            listing.address.host = from.host;
        note_room(self, listing);
    }
    *count = self->count;
    return self->rooms;
}

void seeker_destroy(seeker *self)
{
    if (self)
        enet_socket_destroy(self->socket);
    free(self);
}
