#include "common/base/text.h"
#include "proto/transport/discovery/discovery.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

static void fuzz_make_seeds(void)
{
    uint8_t datagram[DISCOVERY_DATAGRAM_BYTES];
    room_listing listing = {address_ipv4(0x0a000002, DEFAULT_PORT), .players_max = 64,
                            .name = "月下"};
    fuzz_add_seed(datagram, discovery_write_answer(datagram, &listing));
    discovery_write_question(datagram);
    fuzz_add_seed(datagram, sizeof datagram);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool question = discovery_is_question(data, size);
    room_listing listing;
    if (!discovery_read_answer(data, size, &listing))
        return 0;
    uint8_t again[DISCOVERY_DATAGRAM_BYTES];
    size_t size_again = discovery_write_answer(again, &listing);
    assert(!question && size_again > 0 && size_again <= size);
    assert(text_is_clean(listing.name, strlen(listing.name)));
    return 0;
}
