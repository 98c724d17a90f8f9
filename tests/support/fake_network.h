/* A seeded network on a fake clock, whose transports behave as ENet's do: reliable packets are
 * resent until they arrive, in order, and a silent peer times out. */
#pragma once

#include "proto/transport/transport.h"

/* Of one endpoint's line, in each direction. A packet crosses the lines at both its ends, so leave
 * the room's perfect: then a client's round trip is twice its delay. */
typedef struct {
    uint32_t delay_ms;
    uint32_t jitter_ms; /* up to this much more, evenly; it reorders packets */
    float loss, duplication;
    uint32_t bytes_per_s; /* 0 for no limit; beyond it packets queue */
    uint32_t queue_ms;    /* the longest that they queue before being lost; 0 selects 1,000 */
    bool cut;             /* a partition */
} fake_line;

typedef struct fake_network fake_network;

fake_network *fake_network_create(uint64_t seed);
void fake_network_destroy(fake_network *network); /* after its transports */

/* The clock starts above zero. A packet with no delay can be polled at once. */
void fake_network_advance(fake_network *network, uint64_t elapsed_ns);
uint64_t fake_network_now_ns(const fake_network *network);

/* An endpoint with a perfect line; free it with transport_destroy. Port 0 picks a free one. */
transport *fake_network_join(fake_network *network, net_address address, uint32_t capacity);
void fake_network_set_line(transport *at, fake_line line);
/* As when a laptop changes networks: its connections end, and new ones work. */
void fake_network_move(transport *at, net_address address);

/* Sees, and may alter, each packet as `from` sends it. */
typedef void fake_tap(void *context, transport *from, channel on, uint8_t *data, size_t size);
void fake_network_tap(fake_network *network, fake_tap *tap, void *context);
