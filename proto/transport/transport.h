/* Packets between peers, in the clear: ENet in the programs, and a fake network in tests. */
#pragma once

#include "common/base/duration.h"
#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TRANSPORT_PEERS_MAX = 4095,
    TRANSPORT_STATE_BYTES_MAX = 1188, /* with ENet's header, a datagram of 1,200 bytes */
    TRANSPORT_PACKET_BYTES_MAX = 33 << 10,
    TRANSPORT_TIMEOUT_MS = 8000,
    TRANSPORT_CONNECT_TIMEOUT_MS = 4000,
    ADDRESS_TEXT_BYTES = 22,
};

typedef enum {
    CHANNEL_CONTROL, /* reliable and in order */
    CHANNEL_STATE,   /* may be lost or reordered; never split, and never waits for the others */
    CHANNEL_BULK,    /* reliable and in order */
    CHANNEL_COUNT,
} channel;

/* IPv4, in host byte order. A host of 0 is every interface. */
typedef struct {
    uint32_t host;
    uint16_t port;
} net_address;

/* Below the transport's capacity, and used again once a connection has ended. */
typedef uint32_t peer_id;
#define PEER_NONE UINT32_MAX

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_PACKET, TRANSPORT_ENDED } transport_event_kind;

typedef struct {
    transport_event_kind kind;
    peer_id peer;
    uint32_t word; /* what the other end gave to connect or disconnect; 0 after a timeout */
    channel channel;
    uint8_t *data; /* the caller may overwrite it; valid until the next poll */
    size_t size;
} transport_event;

typedef struct {
    net_address address;
    uint32_t round_trip_ms; /* smoothed; too coarse to set a clock by */
    float loss;             /* 0 to 1, of reliable packets, slow to change */
    uint64_t resends;       /* datagrams that were sent again; now and then it restarts from 0 */
    size_t queued_bytes;    /* reliable and not yet acknowledged */
} peer_stats;

/* Totals since creation. Bytes include IP and UDP headers. */
typedef struct {
    uint64_t bytes_sent, bytes_received;
    uint64_t datagrams_sent, datagrams_received;
} transport_traffic;

typedef struct transport transport;

typedef struct {
    /* PEER_NONE when no peer is free. TRANSPORT_CONNECTED or TRANSPORT_ENDED follows. */
    peer_id (*connect)(transport *self, net_address to, uint32_t word);
    void (*send)(transport *self, peer_id peer, channel on, const uint8_t *data, size_t size);
    bool (*poll)(transport *self, transport_event *event); /* never blocks */
    void (*flush)(transport *self);
    /* Delivers the reliable data that is queued and then `word`. TRANSPORT_ENDED follows. */
    void (*disconnect)(transport *self, peer_id peer, uint32_t word);
    /* Frees the peer at once, telling it without waiting to be heard. No event follows. */
    void (*drop)(transport *self, peer_id peer, uint32_t word);
    peer_stats (*stats)(const transport *self, peer_id peer);
    void (*destroy)(transport *self);
} transport_calls;

struct transport {
    const transport_calls *calls;
    uint32_t capacity; /* of peers */
    net_address local; /* with the port that was really bound */
    int descriptor;    /* of the socket, to wait on; -1 when there is none */
    transport_traffic traffic;
};

/* On failure these return NULL and one line, such as "UDP port 7815 is in use ...". */
transport *transport_listen(net_address local, uint32_t capacity, error_info *error);
transport *transport_dial(error_info *error); /* for one outgoing connection at a time */
void transport_destroy(transport *self);      /* accepts NULL */

/* A dotted address or a host name. Blocks while a name is looked up. */
bool address_resolve(const char *host, uint16_t port, net_address *out, error_info *error);
void address_format(char out[ADDRESS_TEXT_BYTES], net_address address); /* "10.0.0.2:7815" */
void address_format_host(char out[ADDRESS_TEXT_BYTES], uint32_t host);

static inline bool address_is_loopback(net_address address)
{
    return address.host >> 24 == 127;
}
