/* Finding rooms on the local network: a seeker broadcasts a question, and each room answers. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/transport.h"

enum { DISCOVERY_PORT = 7814, DISCOVERY_DATAGRAM_BYTES = 192, DISCOVERY_ROOMS_MAX = 256 };

typedef struct {
    net_address address; /* what the room bound; a seeker fills in a host of 0 */
    player_key key;
    uint16_t protocol; /* PROTOCOL_VERSION */
    uint16_t players, players_max;
    bool password, locked;
    char name[NAME_BYTES]; /* clean text; may be empty */
} room_listing;

/* The address at which others on the local network reach this machine, or else 127.0.0.1. */
uint32_t discovery_local_host(void);

/* A beacon only ever answers, and only on the network that `bound_host` (0 for all) is on. Rooms on
 * one machine share its port. A room can run without one, so failure deserves only a warning. */
typedef struct beacon beacon;
beacon *beacon_create(uint32_t bound_host, error_info *error);
/* Answers what has come in. Call it a few times a second or more. Both accept NULL. */
void beacon_answer(beacon *self, const room_listing *listing, uint64_t now_ns);
void beacon_destroy(beacon *self);

typedef struct seeker seeker;
seeker *seeker_create(error_info *error);
void seeker_ask(seeker *self); /* broadcasts once on each network; repeat it, against loss */
/* Every room that has answered so far, once each. Never blocks. */
const room_listing *seeker_rooms(seeker *self, uint32_t *count);
void seeker_destroy(seeker *self); /* accepts NULL */

invite listing_invite(const room_listing *listing);

/* The two datagrams. An answer is never longer than a question. */
void discovery_write_question(uint8_t out[DISCOVERY_DATAGRAM_BYTES]);
bool discovery_is_question(const uint8_t *data, size_t size);
size_t discovery_write_answer(uint8_t out[DISCOVERY_DATAGRAM_BYTES], const room_listing *listing);
bool discovery_read_answer(const uint8_t *data, size_t size, room_listing *out);
