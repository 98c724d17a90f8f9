/* The input is what a client writes after the upgrade. Its first byte sets the size of each read.
 */
#include "tests/fuzz/fuzz.h"
#include "tests/support/fake_stream.h"

#include <assert.h>

enum { TICKS = 24 };

static void fuzz_make_seeds(void)
{
    /* clang-format off */
    const uint8_t script[] = {0,
        0x82, 0x85, 0, 0, 0, 0,  3, 2, 0, 0x52, 0x4d,
        0x02, 0x82, 0, 0, 0, 0,  0, 't',
        0x80, 0x82, 0, 0, 0, 0,  'e', 'a',
        0x82, 0x89, 0, 0, 0, 0,  5, 1, 0, 0, 0, 0, 0, 0, 0,
        0x82, 0x89, 0, 0, 0, 0,  6, 1, 0, 0, 0, 0, 0, 0, 0,
        0x82, 0x85, 0, 0, 0, 0,  4, 2, 0, 2, 0};
    /* clang-format on */
    fuzz_add_seed(script, sizeof script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    fake_listener listener = {0};
    transport *room = fake_listener_room(&listener, 1);
    fake_pipe *in = &fake_listener_connect(&listener)->to_room;
    bytes_append(&in->waiting, data + 1, size - 1);
    in->read_max = data[0];
    bool connected = false, ended = false;
    for (uint64_t tick = 0; tick < TICKS; tick++) {
        for (transport_event event; room->calls->poll(room, tick * SECOND_NS / 2, &event);) {
            assert(!ended && event.peer == 0);
            if (event.kind == TRANSPORT_PACKET) {
                assert(connected && event.channel < CHANNEL_COUNT);
                assert(event.size > 0 && event.size <= TRANSPORT_PACKET_BYTES_MAX);
                room->calls->send(room, 0, event.channel, event.data, event.size);
            }
            assert(!connected || event.kind != TRANSPORT_CONNECTED);
            connected |= event.kind == TRANSPORT_CONNECTED;
            ended |= event.kind == TRANSPORT_ENDED;
        }
        room->calls->flush(room);
        assert(room->calls->stats(room, 0).queued_bytes <= 2 * size);
    }
    transport_destroy(room);
    fake_listener_free(&listener);
    return 0;
}
