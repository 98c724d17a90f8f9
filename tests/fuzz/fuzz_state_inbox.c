#include "proto/transport/enet/state_inbox.h"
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
    static state_inbox inbox;
    ENetPeer peer = {.incomingPeerID = PEER, .state = ENET_PEER_STATE_CONNECTED};
    transport_event event;
    if (state_inbox_offer(&inbox, &peer, data, size)) {
        bool taken = state_inbox_take(&inbox, &event);
        assert(taken && event.peer == PEER && event.size == size - HEADER_BYTES);
        assert(memcmp(event.data, data + HEADER_BYTES, event.size) == 0);
    }
    bool twice = state_inbox_offer(&inbox, &peer, data, size) || state_inbox_take(&inbox, &event);
    assert(!twice);
    return 0;
}
