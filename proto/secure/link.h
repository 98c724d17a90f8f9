/* Encrypted, authenticated connections over a transport; docs/transport.md gives the bytes.
 *
 * Each tick: link_poll until it returns false, link_send, and then link_flush. A peer exists for
 * the caller from LINK_OPENED (or link_connect) until LINK_CLOSED (or its own link_close). */
#pragma once

#include "proto/secure/keys.h"
#include "proto/transport/transport.h"

enum {
    PROTOCOL_VERSION = 2, /* of everything on the wire, the room's messages included */
    PROTOCOL_VERSION_OLDEST = 1,
    LINK_SEAL_BYTES = 18, /* added to each message */
    LINK_STATE_BYTES_MAX = TRANSPORT_STATE_BYTES_MAX - LINK_SEAL_BYTES,
    LINK_STATE_OVERHEAD_BYTES = 28 + 10 + LINK_SEAL_BYTES, /* IP and UDP, ENet, the seal */
    LINK_MESSAGE_BYTES_MAX = 32 << 10,                     /* control and bulk */
    LINK_REQUEST_BYTES_MAX = 2048,                         /* control, from a client to a room */
    LINK_TEXT_BYTES = 512,
    LINK_SPARE_PEERS = 32, /* give a room's transport this many more than it will admit */
};

/* These numbers are on the wire, so the list only grows. */
typedef enum {
    CLOSE_LOST,        /* the other end fell silent */
    CLOSE_UNREACHABLE, /* it never answered */
    CLOSE_LEFT,
    CLOSE_VERSION,
    CLOSE_FULL,
    CLOSE_CROWDED_ADDRESS,
    CLOSE_SLOW_HANDSHAKE,
    CLOSE_WRONG_KEY,
    CLOSE_PROTOCOL, /* a malformed or forged message */
    CLOSE_FLOOD,
    CLOSE_STALLED, /* too much reliable data is waiting for the peer */
    CLOSE_WRONG_PASSWORD,
    CLOSE_WRONG_TOKEN,
    CLOSE_TOO_MANY_GUESSES,
    CLOSE_LOCKED,
    CLOSE_KICKED,
    CLOSE_BANNED,
    CLOSE_REPLACED, /* the same key joined again */
    CLOSE_SHUTDOWN,
    CLOSE_OTHER, /* see the text; reasons from a later release arrive as this */
    CLOSE_REASON_COUNT,
} close_reason;

typedef enum { LINK_OPENED, LINK_MESSAGE, LINK_CLOSED } link_event_kind;

/* Pointers are valid until the next link_poll. */
typedef struct {
    link_event_kind kind;
    peer_id peer;
    player_key key;   /* the peer's, proven: for LINK_OPENED and CLOSE_WRONG_KEY */
    uint32_t version; /* LINK_OPENED: the newest protocol that both ends speak */
    channel channel;
    const uint8_t *data;
    size_t size;
    close_reason reason;
    bool unknown_host; /* CLOSE_UNREACHABLE: the name was not found */
    const char *text;  /* LINK_CLOSED: why, in plain words; clean and never empty */
} link_event;

typedef struct {
    transport *transport; /* borrowed: destroy it after the link */
    key_pair keys;
    bool listens;               /* a room: it accepts connections, and limits what each may send */
    uint32_t peers_per_address; /* 0 for no limit, since a whole venue may share one address */
    uint32_t peers_max;         /* spare ones included; 0 selects the transport's capacity */
    uint32_t version;           /* the newest protocol to speak; 0 selects PROTOCOL_VERSION */
} link_config;

typedef struct {
    uint64_t handshakes, refused_connections;
    uint64_t dropped_packets; /* forged, replayed or over a limit */
    uint32_t websocket_peers; /* open now */
} link_counters;

typedef struct link_hub link_hub;

link_hub *link_create(const link_config *config);
void link_destroy(link_hub *hub); /* accepts NULL; tells the peers that are left, unreliably */

/* With `expected`, a room that proves another key is left, with CLOSE_WRONG_KEY, before it learns
 * ours. A room of an older release is dialled again in its own protocol. A client has one peer at
 * a time, so one that is still closing is dropped. LINK_OPENED or LINK_CLOSED follows. Send nothing
 * on CHANNEL_BULK until the room has sent a message. */
peer_id link_connect(link_hub *hub, net_address to, const player_key *expected, uint64_t now_ns);

/* The work between two flushes is bounded, so a flood cannot hold up a tick. State messages arrive
 * at most once, in any order. */
bool link_poll(link_hub *hub, uint64_t now_ns, link_event *event);
/* `size` is from 1 to the channel's limit. Does nothing for a peer that is not open. */
void link_send(link_hub *hub, peer_id peer, channel on, const void *data, size_t size);
void link_flush(link_hub *hub);

/* The peer gets the control messages that are queued and then the reason; `text` may be NULL for
 * the usual words. No event follows here. Keep polling while link_closing, to see it delivered. */
void link_close(link_hub *hub, peer_id peer, close_reason reason, const char *text);
bool link_closing(const link_hub *hub);

/* Lifts the limit on a peer's bulk rate, for an upload. */
void link_allow_bulk(link_hub *hub, peer_id peer, bool allowed);

uint32_t link_capacity(const link_hub *hub); /* every peer_id is below it */
peer_stats link_peer_stats(const link_hub *hub, peer_id peer);
transport_traffic link_traffic(const link_hub *hub);
link_counters link_count(const link_hub *hub);

const char *close_reason_text(close_reason reason);
/* Whether trying again by itself makes sense for a client. */
bool close_reason_is_passing(close_reason reason);
