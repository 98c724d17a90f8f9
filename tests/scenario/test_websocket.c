/* The transport over WebSocket, from wslay up, on connections in memory. */
#include "common/base/memory.h"
#include "tests/support/fake_stream.h"
#include "tests/support/test.h"

enum { CLIENTS = 2, CHUNK_BYTES = 16 << 10, STATE_BYTES = 200 };

/* What one end has seen of one connection. A packet starts with its number. */
typedef struct {
    bool connected, ended;
    uint32_t code, count[CHANNEL_COUNT], last[CHANNEL_COUNT];
} seen;

/* Each client has a listener of its own, and the room is the pair of them. */
typedef struct {
    fake_listener listeners[CLIENTS];
    transport *halves[CLIENTS], *room, *clients[CLIENTS];
    seen at_room[CLIENTS], at_client[CLIENTS];
    bool frozen; /* the first client */
    uint64_t now_ns;
} rig;

static void step_end(transport *end, uint64_t now_ns, seen *peers)
{
    for (transport_event event; end->calls->poll(end, now_ns, &event);) {
        seen *peer = &peers[event.peer];
        peer->connected |= event.kind == TRANSPORT_CONNECTED;
        peer->ended |= event.kind == TRANSPORT_ENDED;
        if (event.kind != TRANSPORT_PACKET) {
            peer->code = event.code;
            continue;
        }
        uint32_t number = load_u32(event.data), last = peer->last[event.channel];
        assert_true(event.channel == CHANNEL_STATE ? number > last : number == last + 1);
        peer->last[event.channel] = number;
        peer->count[event.channel]++;
    }
    end->calls->flush(end);
}

static void run(rig *r, uint32_t ticks)
{
    for (; ticks > 0; ticks--) {
        r->now_ns += SECOND_NS / 60;
        step_end(r->room, r->now_ns, r->at_room);
        for (uint32_t i = r->frozen; i < CLIENTS; i++)
            step_end(r->clients[i], r->now_ns, &r->at_client[i]);
    }
}

static rig *start(void)
{
    rig *r = memory_zeroed(1, sizeof *r);
    /* The transport's clock of 32 bits wraps during each test. */
    r->now_ns = (UINT32_MAX - 500) * MILLISECOND_NS;
    for (uint32_t i = 0; i < CLIENTS; i++) {
        r->halves[i] = fake_listener_room(&r->listeners[i], 1);
        r->clients[i] = fake_listener_client(&r->listeners[i]);
        r->clients[i]->calls->connect(r->clients[i], address_ipv4(0, 0), 40 + i);
    }
    r->room = transport_pair_create(r->halves[0], r->halves[1]);
    run(r, 3);
    for (uint32_t i = 0; i < CLIENTS; i++)
        assert_true(r->at_client[i].connected && r->at_room[i].code == 40 + i);
    return r;
}

static void finish(rig *r)
{
    transport_destroy(r->room);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        transport_destroy(r->halves[i]);
        transport_destroy(r->clients[i]);
        fake_listener_free(&r->listeners[i]);
    }
    free(r);
}

static void send_number(transport *from, peer_id to, channel on, uint32_t number, size_t size)
{
    static uint8_t bytes[TRANSPORT_PACKET_BYTES_MAX];
    store_u32(bytes, number);
    from->calls->send(from, to, on, bytes, size);
}

static fake_pipe *pipe_to_first_client(rig *r)
{
    return &r->listeners[0].connections[0].to_client;
}

TEST(packets_of_every_size_arrive_in_order_and_are_acknowledged)
{
    static const size_t sizes[] = {4, 124, 125, 126, 4091, 4092, 4096, TRANSPORT_PACKET_BYTES_MAX};
    rig *r = start();
    pipe_to_first_client(r)->read_max = 1001;
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        for (channel on = CHANNEL_CONTROL; on <= CHANNEL_BULK; on += CHANNEL_BULK) {
            send_number(r->room, 0, on, i + 1, sizes[i]);
            send_number(r->clients[1], 0, on, i + 1, sizes[i]);
        }
    }
    assert_true(r->room->calls->stats(r->room, 0).queued_bytes > TRANSPORT_PACKET_BYTES_MAX);
    run(r, 15 * 60);
    for (channel on = CHANNEL_CONTROL; on <= CHANNEL_BULK; on += CHANNEL_BULK) {
        assert_int_equal(r->at_client[0].count[on], COUNT_OF(sizes));
        assert_int_equal(r->at_room[1].count[on], COUNT_OF(sizes));
    }
    peer_stats stats = r->room->calls->stats(r->room, 0);
    assert_true(stats.queued_bytes == 0 && stats.websocket && !r->at_room[0].ended);
    assert_in_range(stats.round_trip_ms, 10, 40);
    finish(r);
}

TEST(a_stalled_client_is_kept_only_the_newest_snapshot)
{
    rig *r = start();
    r->frozen = true;
    for (uint32_t tick = 1; tick <= 6 * 60; tick++) {
        send_number(r->room, 0, CHANNEL_STATE, tick, STATE_BYTES);
        send_number(r->room, 1, CHANNEL_STATE, tick, STATE_BYTES);
        run(r, 1);
        assert_int_equal(r->at_client[1].last[CHANNEL_STATE], tick);
    }
    r->frozen = false;
    run(r, 4);
    assert_int_equal(r->at_client[0].last[CHANNEL_STATE], 6 * 60);
    assert_in_range(r->at_client[0].count[CHANNEL_STATE], 2, 70);

    r->frozen = true;
    run(r, 9 * 60);
    assert_true(r->at_room[0].ended && r->at_room[0].code == 0 && !r->at_room[1].ended);
    finish(r);
}

TEST(snapshots_pass_a_download_on_a_slow_line)
{
    enum { CHUNKS = 60, BYTES_PER_TICK = 4000 };
    rig *r = start();
    for (uint32_t i = 1; i <= CHUNKS; i++)
        send_number(r->room, 0, CHANNEL_BULK, i, CHUNK_BYTES);
    uint32_t tick = 1;
    for (; r->at_client[0].count[CHANNEL_BULK] < CHUNKS; tick++) {
        pipe_to_first_client(r)->allowance = BYTES_PER_TICK;
        send_number(r->room, 0, CHANNEL_STATE, tick, STATE_BYTES);
        run(r, 1);
        /* One buffer and two chunks can be ahead of a snapshot. */
        assert_in_range(tick - r->at_client[0].last[CHANNEL_STATE], 0, 13);
    }
    assert_in_range(tick, 0, 1.1 * CHUNKS * CHUNK_BYTES / BYTES_PER_TICK);
    finish(r);
}

TEST(a_reason_follows_the_last_packet)
{
    rig *r = start();
    for (uint32_t i = 1; i <= 5; i++)
        send_number(r->room, 0, CHANNEL_BULK, i, CHUNK_BYTES);
    r->room->calls->disconnect(r->room, 0, 7);
    r->clients[1]->calls->drop(r->clients[1], 0, 9);
    run(r, 20);
    assert_true(r->at_client[0].ended && r->at_client[0].code == 7 && r->at_room[0].ended);
    assert_int_equal(r->at_client[0].count[CHANNEL_BULK], 5);
    assert_true(r->at_room[1].ended && r->at_room[1].code == 9 && !r->at_client[1].ended);
    finish(r);
}

TEST(a_flood_is_read_a_little_at_a_time)
{
    static const uint8_t ping[] = {0x89, 0x80, 0, 0, 0, 0};
    rig *r = start();
    byte_buffer *flood = &r->listeners[1].connections[0].to_room.waiting;
    for (uint32_t i = 0; i < 10000; i++)
        bytes_append(flood, ping, sizeof ping);
    for (uint32_t i = 1; i <= 1000; i++)
        send_number(r->clients[0], 0, CHANNEL_STATE, i, 4);
    r->clients[0]->calls->flush(r->clients[0]);
    run(r, 1);
    assert_in_range(r->at_room[0].count[CHANNEL_STATE], 200, 256);
    assert_in_range(flood->size, 9000 * sizeof ping, 9900 * sizeof ping);
    finish(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_of_every_size_arrive_in_order_and_are_acknowledged),
        cmocka_unit_test(a_stalled_client_is_kept_only_the_newest_snapshot),
        cmocka_unit_test(snapshots_pass_a_download_on_a_slow_line),
        cmocka_unit_test(a_reason_follows_the_last_packet),
        cmocka_unit_test(a_flood_is_read_a_little_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
