/* Packets between peers, in the clear. ENet and WebSocket implement this in the programs, and a
 * fake network does in tests. Nothing here blocks. */
#pragma once

#include "common/base/duration.h"
#include "common/base/error.h"
#include "proto/transport/address.h"

#include <stddef.h>

enum {
    TRANSPORT_PEERS_MAX = 4095,
    TRANSPORT_STATE_BYTES_MAX = 1188, /* with ENet's header, a datagram of 1,200 bytes */
    TRANSPORT_PACKET_BYTES_MAX = 33 << 10,
    TRANSPORT_TIMEOUT_MS = 8000,
    TRANSPORT_CONNECT_TIMEOUT_MS = 4000,
};

typedef enum {
    CHANNEL_CONTROL, /* reliable and in order */
    CHANNEL_STATE,   /* may be lost or reordered; never split, and never waits for bulk data */
    CHANNEL_BULK,    /* reliable and in order */
    CHANNEL_COUNT,
} channel;

/* Below the transport's capacity, and used again once a connection has ended. */
typedef uint32_t peer_id;
#define PEER_NONE UINT32_MAX

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_PACKET, TRANSPORT_ENDED } transport_event_kind;

/* Pointers are valid until the next poll. */
typedef struct {
    transport_event_kind kind;
    peer_id peer;
    uint32_t code;       /* what the other end gave to connect or disconnect; 0 after a timeout */
    const char *failure; /* why an attempt to connect ended, when the transport knows; or NULL */
    bool unknown_host;   /* that failure was the lookup of a name */
    channel channel;
    uint8_t *data; /* the caller may overwrite it */
    size_t size;
} transport_event;

typedef struct {
    net_address address;
    uint32_t round_trip_ms; /* smoothed; too coarse to set a clock by */
    float loss;             /* 0 to 1, of reliable packets, slow to change */
    uint64_t resends;       /* datagrams that were sent again; now and then it restarts from 0 */
    size_t queued_bytes;    /* reliable and not yet acknowledged */
    bool websocket;
} peer_stats;

/* Totals since creation. Bytes include the headers of IP, and of UDP or TCP. */
typedef struct {
    uint64_t bytes_sent, bytes_received;
    uint64_t datagrams_sent, datagrams_received;
} transport_traffic;

typedef struct transport transport;

typedef struct {
    /* PEER_NONE when no peer is free. TRANSPORT_CONNECTED or TRANSPORT_ENDED follows. A transport
     * that was made for one room ignores `to`. NULL in a transport that only listens. */
    peer_id (*connect)(transport *self, net_address to, uint32_t code);
    void (*send)(transport *self, peer_id peer, channel on, const uint8_t *data, size_t size);
    /* `now_ns` is monotonic. The work between two flushes is bounded. */
    bool (*poll)(transport *self, uint64_t now_ns, transport_event *event);
    void (*flush)(transport *self);
    /* Delivers the reliable data that is queued and then `code`. TRANSPORT_ENDED follows. */
    void (*disconnect)(transport *self, peer_id peer, uint32_t code);
    /* Frees the peer at once, telling it without waiting to be heard. No event follows. */
    void (*drop)(transport *self, peer_id peer, uint32_t code);
    peer_stats (*stats)(const transport *self, peer_id peer);
    void (*destroy)(transport *self);
} transport_calls;

struct transport {
    const transport_calls *calls;
    uint32_t capacity; /* of peers */
    net_address local; /* with the port that was really bound */
    transport_traffic traffic;
};

void transport_destroy(transport *self); /* accepts NULL */
void transport_traffic_add(transport_traffic *sum, transport_traffic more);

/* Two listening transports as one, with the peers of `second` numbered after those of `first`. It
 * borrows both, and has the local address of the first. */
transport *transport_pair_create(transport *first, transport *second);
