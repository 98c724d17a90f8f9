/* What fake_network.c, which carries datagrams, shares with fake_transport.c, which makes
 * connections of them. */
#pragma once

#include "common/math/random.h"
#include "tests/support/fake_network.h"

enum { HEADER_BYTES = 38, ADDRESS_HINTS = 8191 };

typedef enum { DATA, REQUEST, ACCEPT, PING, GOODBYE, ACKNOWLEDGEMENT } datagram_kind;

typedef struct datagram {
    struct datagram *next;
    datagram_kind kind;
    net_address from, to;
    uint32_t connection, code;
    uint32_t stream, sequence;
    bool reliable, ends_packet;
    uint32_t attempts;
    uint64_t sent_ns, due_ns; /* due to arrive, or to be sent again */
    size_t size;
    uint8_t data[];
} datagram;

typedef struct fake_peer fake_peer;

typedef struct {
    transport base;
    fake_network *network;
    fake_line line;
    uint64_t busy_until_ns[2]; /* leaving and arriving */
    uint64_t batch_ns[2];      /* of the latest acknowledgements */
    bool batch_lost[2];
    datagram *inbox, *inbox_last; /* in order of arrival, some of it still to come */

    fake_peer *peers;
    peer_id *last_found; /* by a hash of the connection */
    peer_id releasing;   /* whose early datagrams may be next in line */
    uint8_t lent[TRANSPORT_PACKET_BYTES_MAX];
} endpoint;

struct fake_network {
    random_state random;
    uint64_t now_ns;
    uint32_t connections;
    uint16_t last_port;
    endpoint **endpoints;
    size_t count, capacity;
    size_t last_found[ADDRESS_HINTS]; /* in `endpoints`, by a hash of the address */
    fake_tap *tap;
    void *tap_context;
};

void fake_network_attach(fake_network *network, endpoint *self, net_address address);
void fake_network_detach(endpoint *self);
void fake_network_carry(endpoint *from, const datagram *original);
void free_datagrams(datagram *list);

static inline bool same_address(net_address a, net_address b)
{
    return host_equal(a.host, b.host) && a.port == b.port;
}
