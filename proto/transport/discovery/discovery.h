/* Finding rooms on the local network: a search broadcasts a question, and each room answers. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/transport.h"

enum { DISCOVERY_PORT = 7814, DISCOVERY_DATAGRAM_BYTES = 192, DISCOVERY_ROOMS_MAX = 256 };

typedef struct {
    net_address address; /* what the room bound; a search fills in a zero host */
    player_key key;
    uint16_t protocol; /* the oldest that it admits */
    uint16_t players, players_max;
    bool password, locked;
    char name[NAME_BYTES]; /* clean text; may be empty */
} room_listing;

/* A responder only ever answers, and only on the network that `bound_host` (zero for all) is on.
 * Rooms on one machine share its port. A room can run without one, so failure deserves only a
 * warning. */
typedef struct discovery_responder discovery_responder;
discovery_responder *discovery_responder_create(net_host bound_host, error_info *error);
/* Answers what has come in. Call it a few times a second or more. Both accept NULL. */
void discovery_responder_answer(discovery_responder *self, const room_listing *listing,
                                uint64_t now_ns);
void discovery_responder_destroy(discovery_responder *self);

typedef struct discovery_search discovery_search;
discovery_search *discovery_search_create(error_info *error);
void discovery_search_ask(
    discovery_search *self); /* broadcasts once on each network; repeat it, against loss */
/* Every room that has answered so far, once each. Never blocks. */
const room_listing *discovery_search_rooms(discovery_search *self, uint32_t *count);
void discovery_search_destroy(discovery_search *self); /* accepts NULL */

invite listing_invite(const room_listing *listing);

/* The two datagrams. An answer is never longer than a question. */
void discovery_write_question(uint8_t out[DISCOVERY_DATAGRAM_BYTES]);
bool discovery_is_question(const uint8_t *data, size_t size);
size_t discovery_write_answer(uint8_t out[DISCOVERY_DATAGRAM_BYTES], const room_listing *listing);
bool discovery_read_answer(const uint8_t *data, size_t size, room_listing *out);
