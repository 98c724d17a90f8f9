/* What link.c and link_handshake.c share. Nothing else includes this. */
#pragma once

#include "proto/secure/link.h"
#include "proto/secure/link_seal.h"
#include "proto/transport/rate_limit.h"

typedef enum {
    PEER_FREE,
    PEER_DIALING,
    PEER_AWAITS_FIRST,
    PEER_QUEUED, /* for the room's handshake budget */
    PEER_AWAITS_SECOND,
    PEER_AWAITS_THIRD,
    PEER_OPEN,
    PEER_CLOSING,
} peer_phase;

typedef struct {
    peer_phase phase;
    bool bulk_allowed;
    rate_limit limits[CHANNEL_COUNT];
    rate_limit excess; /* of state packets that were dropped */
    link_seal seal;

    uint64_t deadline_ns; /* of every phase but PEER_OPEN */
    close_reason closed_for;
    net_address address;
    bool has_expected_key;
    player_key expected_key;
    noise_handshake handshake;
} link_peer;

struct link_hub {
    link_config config;
    transport *transport;
    link_peer *peers;
    link_counters counters;
    uint64_t now_ns;

    uint32_t events_since_flush;
    uint64_t next_sweep_ns;
    peer_id sweep_at; /* the capacity between sweeps */
    uint32_t queued_handshakes;
    rate_limit handshake_budget;

    char text[LINK_TEXT_BYTES];
    uint8_t frame[LINK_MESSAGE_BYTES_MAX + LINK_SEAL_BYTES];
};

/* Those that return bool say whether they filled `event`. */

void link_peer_enter(link_hub *hub, peer_id id, peer_phase phase);
/* Closes the peer, and reports it if the caller of link_poll knows of it. */
bool link_peer_fail(link_hub *hub, peer_id id, close_reason reason, link_event *event);

void link_handshake_connected(link_hub *hub, peer_id id, uint32_t word);
bool link_handshake_packet(link_hub *hub, const transport_event *packet, link_event *event);
void link_handshake_answer_queued(link_hub *hub);

/* The word of a connection request, and of a disconnection. These never change. */
enum { CONNECT_WORD_MAGIC = 0x4d52 };

static inline uint32_t link_connect_word(void)
{
    return (uint32_t)CONNECT_WORD_MAGIC << 16 | PROTOCOL_VERSION;
}

static inline uint32_t link_disconnect_word(close_reason reason)
{
    return (uint32_t)PROTOCOL_VERSION << 16 | reason;
}
