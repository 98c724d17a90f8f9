/* The addresses that people have joined from, to tell whether banning one would hit others. */
#pragma once

#include "common/model/player.h"
#include "proto/transport/address.h"

enum { ADDRESSES_KEPT = 2 * PLAYERS_MAX };

typedef struct {
    net_host host;
    player_key first_key;
    bool shared;
} seen_address;

/* Zero is empty. */
typedef struct {
    seen_address ring[ADDRESSES_KEPT];
    uint64_t total;
} address_history;

void address_history_note(address_history *self, net_host host, const player_key *key);
/* True if only that key has come from the address, and someone has come from another. Until then
 * the room may be behind a proxy or a container's network, where everyone has one address. */
bool address_history_is_exclusive(const address_history *self, net_host host,
                                  const player_key *key);
