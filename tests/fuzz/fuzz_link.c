/* The input is a script of packets that either end puts on the wire, unsealed, at any point of a
 * real handshake or after it. Each step is a byte of flags, a length, and that many bytes. */
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/link_rig.h"

#include <assert.h>

enum { CHANNEL_BITS = 3, FROM_ROOM = 4, TICKS_SHIFT = 3, STEPS_MAX = 32 };

static void fuzz_make_seeds(void)
{
    static const uint8_t sizes[] = {32, 96, 64, 19};
    for (uint32_t ticks = 0; ticks < 6; ticks++) {
        for (uint32_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
            uint8_t script[2 + 96] = {ticks << TICKS_SHIFT | i % 2 * FROM_ROOM, sizes[i / 2], 9};
            fuzz_add_seed(script, 2u + script[1]);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    link_rig *rig = link_rig_create(1, 2);
    rig_client *client = link_rig_add(rig, 0x0a000002, (fake_line){0});
    link_rig_connect(rig, client, &rig->keys.public_key);
    for (size_t at = 0, steps = 0; at + 2 <= size && steps < STEPS_MAX; steps++) {
        uint8_t flags = data[at];
        size_t length = MIN(data[at + 1], size - at - 2);
        link_rig_run(rig, flags >> TICKS_SHIFT);
        transport *from = flags & FROM_ROOM ? rig->transport : client->transport;
        if ((flags & CHANNEL_BITS) < CHANNEL_COUNT)
            from->calls->send(from, 0, (channel)(flags & CHANNEL_BITS), data + at + 2, length);
        else
            from->calls->disconnect(from, 0, length >= 4 ? load_u32(data + at + 2) : 0);
        at += 2 + length;
    }
    link_rig_run(rig, 8);
    for (channel on = 0; on < CHANNEL_COUNT; on++)
        assert(client->seen.messages[on] == 0 && rig->peers[0].messages[on] == 0);
    link_rig_destroy(rig);
    return 0;
}
