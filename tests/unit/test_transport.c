/* The ENet transport, with plain ENet at the other end. */
#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "proto/transport/dialer/dialer.h"
#include "proto/transport/enet/direct_state.h"
#include "proto/transport/enet/transport_enet.h"
#include "tests/support/test.h"

#include <enet/enet.h>
#include <limits.h>
#include <uv.h>

enum { LOOPBACK = 0x7f000001, TRIES = 60000 };

static bool enet_is_unknown;
static int buffer_bytes_max = INT_MAX; /* as net.core.rmem_max */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these their names. */
ENetVersion __real_enet_linked_version(void), __wrap_enet_linked_version(void);

ENetVersion __wrap_enet_linked_version(void)
{
    return __real_enet_linked_version() + enet_is_unknown;
}

int __real_enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value);
int __wrap_enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value);

int __wrap_enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value)
{
    return __real_enet_socket_set_option(socket, option, MIN(value, buffer_bytes_max));
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    transport *room;
    ENetHost *plain;
} pair;

static pair start_pair(size_t channels, enet_uint32 mtu)
{
    error_info error;
    pair both = {transport_enet_listen(address_ipv4(LOOPBACK, 0), 64, &error),
                 enet_host_create(NULL, 1, channels, 0, 0)};
    check(both.room && both.plain, "no socket");
    both.plain->mtu = both.plain->peers->mtu = mtu;
    ENetAddress address = {ENET_HOST_TO_NET_32(LOOPBACK), both.room->local.port};
    enet_host_connect(both.plain, &address, channels, 42);
    return both;
}

static void end_pair(pair both)
{
    enet_host_destroy(both.plain);
    transport_destroy(both.room);
}

static transport_event next_at_room(pair both)
{
    transport_event event;
    for (int tries = 0; !both.room->calls->poll(both.room, uv_hrtime(), &event); tries++) {
        check(tries < TRIES, "nothing came");
        both.room->calls->flush(both.room);
        ENetEvent ignored;
        enet_host_service(both.plain, &ignored, 1);
    }
    return event;
}

TEST(plain_enet_reads_state_packets_past_a_wrap_of_their_numbers)
{
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    transport_event joined = next_at_room(both);
    assert_true(joined.kind == TRANSPORT_CONNECTED && joined.code == 42);
    uint8_t bytes[TRANSPORT_STATE_BYTES_MAX] = {0};
    for (uint32_t sent = 0, received = 0; sent < 66000;) {
        for (uint32_t end = sent + 40; sent < end; sent++) {
            store_u32(bytes, sent);
            both.room->calls->send(both.room, joined.peer, CHANNEL_STATE, bytes,
                                   4 + sent % (sizeof bytes - 3));
        }
        both.room->calls->flush(both.room);
        for (ENetEvent event; received < sent; received++) {
            check(enet_host_service(both.plain, &event, TRIES) > 0 && event.packet, "lost");
            assert_int_equal(event.channelID, CHANNEL_STATE);
            assert_int_equal(event.packet->dataLength,
                             4 + load_u32(event.packet->data) % (sizeof bytes - 3));
            enet_packet_destroy(event.packet);
        }
        transport_event none;
        assert_false(both.room->calls->poll(both.room, uv_hrtime(), &none));
    }
    end_pair(both);
}

/* Returns how many datagrams the room sent. */
static uint64_t send_in_one_tick(pair both, peer_id peer, const channel *channels, uint32_t count)
{
    both.room->calls->flush(both.room);
    uint64_t before = both.room->traffic.datagrams_sent;
    for (uint32_t i = 0; i < count; i++)
        both.room->calls->send(both.room, peer, channels[i], (const uint8_t *)"hello", 5);
    both.room->calls->flush(both.room);
    uint64_t sent = both.room->traffic.datagrams_sent - before;
    for (uint32_t i = 0; i < count; i++) {
        ENetEvent event;
        while (enet_host_service(both.plain, &event, TRIES) > 0 && !event.packet)
            continue;
        check(event.packet, "lost");
        enet_packet_destroy(event.packet);
    }
    return sent;
}

TEST(a_state_packet_shares_the_datagram_of_a_control_message_but_not_of_a_transfer)
{
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    peer_id peer = next_at_room(both).peer;
    assert_int_equal(send_in_one_tick(both, peer, (channel[]){CHANNEL_CONTROL, CHANNEL_STATE}, 2),
                     1);
    assert_int_equal(send_in_one_tick(both, peer, (channel[]){CHANNEL_BULK, CHANNEL_STATE}, 2), 2);
    end_pair(both);
}

static void send_state_from_plain(pair both, uint32_t number, size_t size)
{
    uint8_t bytes[DIRECT_INBOX_PACKET_BYTES + 8] = {0};
    store_u32(bytes, number);
    /* On a busy machine it would take a slow answer for congestion, and drop packets. */
    both.plain->peers->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    enet_peer_send(both.plain->peers, CHANNEL_STATE,
                   enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED));
    enet_host_flush(both.plain);
}

/* Small ones go round ENet and large ones through it, and each must keep count for the other. */
TEST(the_room_gets_each_state_packet_once_past_a_wrap_of_their_numbers)
{
    enum { BURST = 100, SIZES = DIRECT_INBOX_PACKET_BYTES + 5 };
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    next_at_room(both);
    for (uint32_t first = 0; first < 67000; first += BURST) {
        for (uint32_t number = first; number < first + BURST; number++) {
            send_state_from_plain(both, number, 4 + number % SIZES);
            if (number % 7 == 0) {
                both.plain->peers->outgoingUnsequencedGroup--;
                send_state_from_plain(both, number, 4 + (number + number % 2 * SIZES / 2) % SIZES);
            }
        }
        bool seen[BURST] = {0};
        for (uint32_t count = 0; count < BURST; count++) {
            transport_event event = next_at_room(both);
            assert_true(event.kind == TRANSPORT_PACKET && event.channel == CHANNEL_STATE);
            uint32_t number = load_u32(event.data);
            check(number - first < BURST && !seen[number - first], "%u came again", number);
            assert_int_equal(event.size, 4 + number % SIZES);
            seen[number - first] = true;
        }
    }
    end_pair(both);
}

TEST(no_state_packet_follows_the_end_of_its_connection)
{
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    peer_id peer = next_at_room(both).peer;
    for (uint32_t number = 0; number < 10; number++)
        send_state_from_plain(both, number, 4);
    transport_event event = next_at_room(both);
    assert_int_equal(event.kind, TRANSPORT_PACKET);
    both.room->calls->drop(both.room, peer, 0);
    assert_false(both.room->calls->poll(both.room, uv_hrtime(), &event));
    end_pair(both);
}

TEST(a_client_at_a_new_address_is_told_at_once_and_its_old_connection_is_untouched)
{
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    peer_id peer = next_at_room(both).peer;
    net_address before = both.room->calls->stats(both.room, peer).address;
    ENetSocket old_socket = both.plain->socket;
    both.plain->socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    enet_socket_set_option(both.plain->socket, ENET_SOCKOPT_NONBLOCK, 1);
    for (uint32_t number = 0; number < 20; number++)
        send_state_from_plain(both, number, 4);

    /* The room's clock stands still, so that no timeout can do the work. */
    uint64_t now_ns = uv_hrtime(), sent_before = both.room->traffic.datagrams_sent;
    ENetEvent event;
    for (int tries = 0; enet_host_service(both.plain, &event, 1) <= 0; tries++) {
        check(tries < 2000, "it was not told");
        assert_false(both.room->calls->poll(both.room, now_ns, &(transport_event){0}));
        both.room->calls->flush(both.room);
    }
    assert_true(event.type == ENET_EVENT_TYPE_DISCONNECT && event.data == 0);
    check(both.room->traffic.datagrams_sent - sent_before < 10, "each datagram was answered");
    assert_int_equal(both.room->calls->stats(both.room, peer).address.port, before.port);
    enet_socket_destroy(old_socket);
    end_pair(both);
}

static net_address dial_and_hang_up(transport *client, transport *room)
{
    client->calls->connect(client, (net_address){0}, 42);
    transport_event event = {.kind = TRANSPORT_ENDED};
    for (int tries = 0;
         !room->calls->poll(room, uv_hrtime(), &event) || event.kind != TRANSPORT_CONNECTED;
         tries++) {
        check(tries < TRIES, "nothing came");
        room->calls->flush(room);
        client->calls->poll(client, uv_hrtime(), &(transport_event){0});
        client->calls->flush(client);
        uv_sleep(1);
    }
    net_address from = room->calls->stats(room, event.peer).address;
    client->calls->drop(client, 0, 0);
    return from;
}

TEST(a_new_connection_cannot_get_what_was_sent_to_the_last)
{
    error_info error;
    transport *room = transport_enet_listen(address_ipv4(LOOPBACK, 0), 4, &error);
    transport *client = dialer_create(
        &(invite){.host = "127.0.0.1", .port = room->local.port, .has_port = true}, DIAL_ENET);
    net_address first = dial_and_hang_up(client, room);
    uint64_t sent = client->traffic.bytes_sent;
    assert_int_not_equal(dial_and_hang_up(client, room).port, first.port);
    assert_true(client->traffic.bytes_sent > sent);
    transport_destroy(client);
    transport_destroy(room);
}

TEST(stray_datagrams_are_passed_over)
{
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    next_at_room(both);
    static uint8_t junk[5000];
    memset(junk, 0x55, sizeof junk);
    for (size_t size = 1; size < sizeof junk; size += 250) {
        enet_socket_send(both.plain->socket, &both.plain->peers->address,
                         &(ENetBuffer){.data = junk, .dataLength = size}, 1);
    }
    enet_peer_send(both.plain->peers, CHANNEL_BULK,
                   enet_packet_create("tea", 3, ENET_PACKET_FLAG_RELIABLE));
    transport_event event = next_at_room(both);
    assert_true(event.kind == TRANSPORT_PACKET && event.channel == CHANNEL_BULK && event.size == 3);
    end_pair(both);
}

TEST(too_few_channels_or_too_small_an_mtu_is_refused)
{
    pair narrow = start_pair(1, ENET_HOST_DEFAULT_MTU), small = start_pair(CHANNEL_COUNT, 576);
    assert_int_equal(next_at_room(narrow).kind, TRANSPORT_ENDED);
    assert_int_equal(next_at_room(small).kind, TRANSPORT_ENDED);
    end_pair(narrow);
    end_pair(small);
}

TEST(an_unknown_version_of_enet_carries_state_packets_itself)
{
    enet_is_unknown = true;
    pair both = start_pair(CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    assert_null(direct_state_create(both.plain));
    enet_is_unknown = false;
    peer_id peer = next_at_room(both).peer;
    send_state_from_plain(both, 7, 4);
    assert_int_equal(load_u32(next_at_room(both).data), 7);

    static const uint8_t largest[TRANSPORT_STATE_BYTES_MAX];
    both.room->calls->send(both.room, peer, CHANNEL_STATE, largest, sizeof largest);
    both.room->calls->flush(both.room);
    ENetEvent event;
    check(enet_host_service(both.plain, &event, TRIES) > 0 && event.packet, "lost");
    assert_int_equal(event.packet->dataLength, sizeof largest);
    assert_true(event.packet->flags & ENET_PACKET_FLAG_UNSEQUENCED);
    enet_packet_destroy(event.packet);
    end_pair(both);
}

TEST(a_capped_receive_buffer_is_noticed)
{
    error_info error;
    buffer_bytes_max = 212992;
    transport *room = transport_enet_listen(address_ipv4(LOOPBACK, 0), 1, &error);
    buffer_bytes_max = INT_MAX;
    check(room, "%s", error.message);
    /* Linux grants twice what it is asked for, and Windows just that. */
    assert_in_range(transport_enet_clients_buffered(room), 128, 256);
    transport_destroy(room);
}

TEST(a_port_in_use_is_named)
{
    error_info error;
    transport *first = transport_enet_listen(address_ipv4(LOOPBACK, 0), 1, &error);
    check(first && first->local.port != 0, "%s", error.message);
    assert_null(transport_enet_listen(first->local, 1, &error));
    check_contains(error.message, "already in use");
    transport_destroy(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_enet_reads_state_packets_past_a_wrap_of_their_numbers),
        cmocka_unit_test(
            a_state_packet_shares_the_datagram_of_a_control_message_but_not_of_a_transfer),
        cmocka_unit_test(the_room_gets_each_state_packet_once_past_a_wrap_of_their_numbers),
        cmocka_unit_test(no_state_packet_follows_the_end_of_its_connection),
        cmocka_unit_test(
            a_client_at_a_new_address_is_told_at_once_and_its_old_connection_is_untouched),
        cmocka_unit_test(a_new_connection_cannot_get_what_was_sent_to_the_last),
        cmocka_unit_test(stray_datagrams_are_passed_over),
        cmocka_unit_test(too_few_channels_or_too_small_an_mtu_is_refused),
        cmocka_unit_test(an_unknown_version_of_enet_carries_state_packets_itself),
        cmocka_unit_test(a_capped_receive_buffer_is_noticed),
        cmocka_unit_test(a_port_in_use_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
