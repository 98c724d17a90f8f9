#include "server/room/roster/address_history.h"

#include "common/base/memory.h"

/* ADDRESSES_KEPT if it is not there. */
static uint32_t index_of(const address_history *self, net_host host)
{
    for (uint32_t i = 0; i < MIN(self->total, ADDRESSES_KEPT); i++)
        if (host_equal(self->ring[i].host, host))
            return i;
    return ADDRESSES_KEPT;
}

void address_history_note(address_history *self, net_host host, const player_key *key)
{
    if (host_is_loopback(host))
        return;
    uint32_t index = index_of(self, host);
    if (index == ADDRESSES_KEPT)
        self->ring[self->total++ % ADDRESSES_KEPT] = (seen_address){host, *key};
    else
        self->ring[index].shared |= !player_key_equal(&self->ring[index].first_key, key);
}

bool address_history_is_exclusive(const address_history *self, net_host host, const player_key *key)
{
    uint32_t index = index_of(self, host);
    return self->total > 1 && index != ADDRESSES_KEPT && !self->ring[index].shared &&
           player_key_equal(&self->ring[index].first_key, key);
}
