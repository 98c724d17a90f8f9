/* The pacing of a download to a browser, which answers only between its frames. */
#include "common/base/memory.h"
#include "proto/transfer/transfer_sender.h"
#include "tests/support/fake_stream.h"
#include "tests/support/test.h"

enum { FILE_BYTES = 2 << 20, TICKS_A_SECOND = 60, TICKS_MAX = 120 * TICKS_A_SECOND };

typedef struct {
    uint32_t ticks;
    size_t most_queued;
} download_figures;

static void drain(link_hub *link, uint64_t now_ns, peer_id *opened)
{
    for (link_event event; link_poll(link, now_ns, &event);) {
        assert_int_not_equal(event.kind, LINK_CLOSED);
        *opened = event.peer;
    }
}

/* Ten of the browser's frames take a tick each, the next ten take `frame_ticks_max`, and so on. */
static download_figures download(uint32_t frame_ticks_max, size_t line_bytes_a_tick)
{
    fake_listener listener = {0};
    transport *ends[] = {fake_listener_room(&listener, 1), fake_listener_client(&listener)};
    link_hub *room = link_create(&(link_config){ends[0], key_pair_generate(), .listens = true});
    link_hub *browser = link_create(&(link_config){ends[1], key_pair_generate()});
    peer_id to_room = link_connect(browser, address_ipv4(0, 0), NULL, SECOND_NS);
    transfer_route route = {room, PEER_NONE};
    byte_buffer file = {0};
    memset(bytes_extend(&file, FILE_BYTES), 0, FILE_BYTES);
    transfer_sender sender;
    assert_true(transfer_sender_start(&sender, &file, &(transfer_message){0}, FILE_BYTES));

    download_figures figures = {0};
    for (uint32_t frames = 0, frame_tick = 0;
         transfer_sender_busy(&sender) && figures.ticks < TICKS_MAX; figures.ticks++) {
        uint64_t now_ns = SECOND_NS + figures.ticks * SECOND_NS / TICKS_A_SECOND;
        if (figures.ticks == frame_tick) {
            frame_tick += frames++ / 10 % 2 ? frame_ticks_max : 1;
            drain(browser, now_ns, &to_room);
            link_flush(browser);
        }
        drain(room, now_ns, &route.peer);
        if (route.peer != PEER_NONE) {
            listener.connections[0].to_client.allowance = line_bytes_a_tick;
            transfer_sender_step(&sender, route, FILE_BYTES, now_ns);
            size_t queued = link_peer_stats(room, route.peer).queued_bytes;
            figures.most_queued = MAX(figures.most_queued, queued);
        }
        link_flush(room);
    }
    link_destroy(room);
    link_destroy(browser);
    transport_destroy(ends[0]);
    transport_destroy(ends[1]);
    fake_listener_free(&listener);
    bytes_free(&file);
    return figures;
}

TEST(slow_frames_are_not_taken_for_a_full_line)
{
    enum { FRAME_TICKS_MAX = 6 };
    /* The connection holds one buffer, which a frame empties. */
    double at_best = (double)FILE_BYTES / FAKE_BUFFER_BYTES * (1 + FRAME_TICKS_MAX) / 2;
    assert_in_range(download(FRAME_TICKS_MAX, SIZE_MAX).ticks, 1, 2 * at_best);
}

TEST(a_slow_line_is_filled_but_holds_under_half_a_second)
{
    enum { BYTES_A_TICK = 1000000 / 8 / TICKS_A_SECOND };
    download_figures figures = download(1, BYTES_A_TICK);
    assert_in_range(figures.ticks, 1, 1.15 * FILE_BYTES / BYTES_A_TICK);
    assert_in_range(figures.most_queued, 1, BYTES_A_TICK * TICKS_A_SECOND / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_frames_are_not_taken_for_a_full_line),
        cmocka_unit_test(a_slow_line_is_filled_but_holds_under_half_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
