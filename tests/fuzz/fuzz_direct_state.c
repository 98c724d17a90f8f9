#include "proto/transport/enet/direct_state.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

enum { PEER = 5, HEADER_BYTES = 10 };

static void fuzz_make_seeds(void)
{
    const uint8_t datagram[] = {0, PEER, 0x49, CHANNEL_STATE, 0, 0, 0, 7, 0, 3, 't', 'e', 'a'};
    fuzz_add_seed(datagram, sizeof datagram);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    direct_state *direct = direct_state_create(&(ENetHost){.peerCount = 1});
    if (!direct)
        return 0;
    ENetPeer peer = {.incomingPeerID = PEER, .state = ENET_PEER_STATE_CONNECTED};
    transport_event event;
    if (direct_state_offer(direct, &peer, data, size)) {
        bool taken = direct_state_take(direct, &event);
        assert(taken && event.peer == PEER && event.size == size - HEADER_BYTES);
        assert(memcmp(event.data, data + HEADER_BYTES, event.size) == 0);
    }
    bool twice = direct_state_offer(direct, &peer, data, size) || direct_state_take(direct, &event);
    assert(!twice);
    direct_state_destroy(direct);
    return 0;
}
