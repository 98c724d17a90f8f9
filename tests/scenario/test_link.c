#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "proto/secure/link_seal.h"
#include "tests/support/link_rig.h"
#include "tests/support/test.h"

#include <sodium.h>

static const fake_line perfect = {0};
static const fake_line awful = {.delay_ms = 75, .jitter_ms = 60, .loss = 0.1f, .duplication = 0.2f};

static void send_number(link_hub *hub, peer_id peer, channel on, uint64_t number)
{
    link_send(hub, peer, on, &number, sizeof number);
}

TEST(messages_arrive_once_on_a_bad_network)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        link_rig *rig = link_rig_create(seed, 4);
        rig_client *client = link_rig_join(rig, awful);
        const rig_connection *at_room = &rig->peers[link_rig_peer_of(rig, client)];
        check(player_key_equal(&client->seen.key, &rig->keys.public_key), "the room's key");
        for (uint32_t i = 1; i <= 400; i++) {
            for (channel on = 0; on < CHANNEL_COUNT; on++)
                send_number(client->link, client->peer, on, i);
            link_rig_run(rig, 1);
        }
        link_rig_run(rig, 600);
        uint32_t states = at_room->messages[CHANNEL_STATE];
        check(at_room->open && at_room->messages[CHANNEL_CONTROL] == 400 &&
                  at_room->messages[CHANNEL_BULK] == 400 &&
                  !at_room->out_of_order[CHANNEL_CONTROL] && !at_room->out_of_order[CHANNEL_BULK] &&
                  at_room->out_of_order[CHANNEL_STATE] && states > 320 && states < 400,
              "seed %d: %u state messages", (int)seed, states);
        link_rig_destroy(rig);
    }
}

static bool unwraps(link_seal *seal, channel on, const uint8_t *frame)
{
    uint8_t copy[1 + LINK_SEAL_BYTES];
    uint32_t lane;
    memcpy(copy, frame, sizeof copy);
    return link_seal_unwrap(seal, on, copy, sizeof copy, &lane);
}

TEST(the_replay_window_holds_across_counter_wraps)
{
    link_seal sender = {0}, receiver = {0};
    uint8_t frames[66][1 + LINK_SEAL_BYTES], ancient[1 + LINK_SEAL_BYTES];
    link_seal_wrap(&sender, CHANNEL_STATE, (const uint8_t *)"x", 1, ancient);
    for (uint32_t round = 0; round < 1100; round++) {
        for (size_t i = 0; i < COUNT_OF(frames); i++)
            link_seal_wrap(&sender, CHANNEL_STATE, (const uint8_t *)"x", 1, frames[i]);
        assert_true(unwraps(&receiver, CHANNEL_STATE, frames[65]));
        assert_false(unwraps(&receiver, CHANNEL_STATE, frames[65]));
        assert_true(unwraps(&receiver, CHANNEL_STATE, frames[2]));
        assert_false(unwraps(&receiver, CHANNEL_STATE, frames[2]));
        assert_false(unwraps(&receiver, CHANNEL_STATE, frames[1]));
        assert_false(unwraps(&receiver, CHANNEL_STATE, ancient));
    }
}

TEST(a_frame_fits_only_its_own_bits_channel_and_place)
{
    link_seal sender = {0}, receiver = {0};
    uint8_t first[1 + LINK_SEAL_BYTES], second[sizeof first];
    link_seal_wrap(&sender, CHANNEL_CONTROL, (const uint8_t *)"a", 1, first);
    link_seal_wrap(&sender, CHANNEL_CONTROL, (const uint8_t *)"b", 1, second);
    for (size_t bit = 0; bit < 8 * sizeof first; bit++) {
        first[bit / 8] ^= 1 << bit % 8;
        assert_false(unwraps(&receiver, CHANNEL_CONTROL, first));
        first[bit / 8] ^= 1 << bit % 8;
    }
    assert_false(unwraps(&receiver, CHANNEL_BULK, first));
    assert_false(unwraps(&receiver, CHANNEL_STATE, first));
    assert_false(unwraps(&receiver, CHANNEL_CONTROL, second));
    assert_true(unwraps(&receiver, CHANNEL_CONTROL, first));
    assert_true(unwraps(&receiver, CHANNEL_CONTROL, second));
}

static void keep_bytes(void *context, transport *from, channel on, uint8_t *data, size_t size)
{
    (void)from, (void)on;
    bytes_append(context, data, size);
}

TEST(nothing_private_crosses_in_the_clear)
{
    link_rig *rig = link_rig_create(1, 4);
    byte_buffer heard = {0};
    fake_network_tap(rig->network, keep_bytes, &heard);
    rig_client *client = link_rig_join(rig, perfect);
    link_send(client->link, client->peer, CHANNEL_CONTROL, "mooncake", 8);
    assert_int_equal(heard.size, 32 + 96 + 64 + 8 + LINK_SEAL_BYTES);
    assert_null(memmem(heard.data, heard.size, "mooncake", 8));
    assert_null(memmem(heard.data, heard.size, &client->keys.public_key, 8));
    assert_null(memmem(heard.data, heard.size, &rig->keys.public_key, 8));
    link_rig_destroy(rig);
    bytes_free(&heard);
}

TEST(an_unexpected_room_never_learns_who_called)
{
    link_rig *rig = link_rig_create(1, 4);
    byte_buffer heard = {0};
    fake_network_tap(rig->network, keep_bytes, &heard);
    rig_client *client = link_rig_add(rig, 0x0a000002, perfect);
    link_rig_connect(rig, client, &(player_key){{1}});
    link_rig_run(rig, 60);
    assert_int_equal(client->seen.reason, CLOSE_WRONG_KEY);
    assert_true(player_key_equal(&client->seen.key, &rig->keys.public_key));
    assert_int_equal(heard.size, NOISE_FIRST_BYTES + NOISE_SECOND_BYTES);
    link_rig_destroy(rig);
    bytes_free(&heard);
}

static void spoil_nth(void *context, transport *from, channel on, uint8_t *data, size_t size)
{
    (void)from, (void)on;
    if ((*(int *)context)-- == 0)
        data[size / 2] ^= 1;
}

TEST(a_spoiled_handshake_opens_nothing)
{
    for (int message = 0; message < 3; message++) {
        link_rig *rig = link_rig_create(1, 4);
        int countdown = message;
        fake_network_tap(rig->network, spoil_nth, &countdown);
        rig_client *client = link_rig_add(rig, 0x0a000002, perfect);
        link_rig_connect(rig, client, NULL);
        link_rig_run(rig, 60);
        assert_int_equal(client->seen.reason, CLOSE_PROTOCOL);
        assert_int_equal(link_count(rig->link).handshakes, 0);
        link_rig_destroy(rig);
    }
}

TEST(a_reason_arrives_after_the_last_message)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        link_rig *rig = link_rig_create(seed, 4);
        rig_client *client = link_rig_join(rig, awful);
        peer_id peer = link_rig_peer_of(rig, client);
        send_number(rig->link, peer, CHANNEL_CONTROL, 7);
        link_close(rig->link, peer, CLOSE_KICKED, "再见\033!");
        assert_true(link_closing(rig->link));
        link_rig_run(rig, 240);
        check(client->seen.reason == CLOSE_KICKED && strcmp(client->seen.text, "再见!") == 0 &&
                  client->seen.last_number[CHANNEL_CONTROL] == 7 && !link_closing(rig->link),
              "seed %d: %s", (int)seed, client->seen.text);
        link_rig_destroy(rig);
    }
}

TEST(silence_is_reported_at_both_ends)
{
    link_rig *rig = link_rig_create(1, 4);
    rig_client *client = link_rig_join(rig, perfect);
    fake_network_move(client->transport, address_ipv4(0x0a000909, 0));
    link_rig_run(rig, 9 * 60);
    assert_true(client->seen.closed && rig->peers[0].closed);
    assert_int_equal(client->seen.reason, CLOSE_LOST);

    fake_network_set_line(client->transport, (fake_line){.cut = true});
    link_rig_connect(rig, client, NULL);
    link_rig_run(rig, 5 * 60);
    assert_int_equal(client->seen.reason, CLOSE_UNREACHABLE);
    link_rig_destroy(rig);
}

/* Connects with `code`, says nothing, and returns the code that ends it. */
static uint32_t code_for_a_mute_caller(link_rig *rig, uint32_t code, uint32_t ticks)
{
    transport *caller = fake_network_join(rig->network, address_ipv4(0x0a000002, 0), 1);
    caller->calls->connect(caller, RIG_ROOM_ADDRESS, code);
    transport_event event = {0};
    for (; ticks > 0 && event.kind != TRANSPORT_ENDED; ticks--) {
        link_rig_run(rig, 1);
        while (caller->calls->poll(caller, 0, &event) && event.kind != TRANSPORT_ENDED)
            continue;
    }
    transport_destroy(caller);
    assert_int_equal(event.kind, TRANSPORT_ENDED);
    return event.code;
}

TEST(another_version_and_a_slow_handshake_are_turned_away)
{
    link_rig *rig = link_rig_create(1, 4);
    assert_int_equal(code_for_a_mute_caller(rig, 0x4d52ffff, 10),
                     PROTOCOL_VERSION << 16 | CLOSE_VERSION);
    assert_int_equal(code_for_a_mute_caller(rig, 0x4d520000 | PROTOCOL_VERSION, 11 * 60),
                     PROTOCOL_VERSION << 16 | CLOSE_SLOW_HANDSHAKE);
    link_rig_destroy(rig);
}

TEST(both_ends_speak_the_newest_protocol_that_they_share)
{
    for (uint32_t room = 1; room <= PROTOCOL_VERSION; room++) {
        for (uint32_t caller = 1; caller <= PROTOCOL_VERSION; caller++) {
            link_rig *rig = link_rig_create_with(1, 4, (link_config){.version = room});
            rig_client *client = link_rig_add(rig, 0x0a000002, awful);
            link_destroy(client->link);
            client->link =
                link_create(&(link_config){client->transport, client->keys, .version = caller});
            link_rig_connect(rig, client, &rig->keys.public_key);
            link_rig_run(rig, 600);
            assert_false(client->seen.closed);
            assert_int_equal(client->seen.version, MIN(room, caller));
            assert_int_equal(rig->peers[link_rig_peer_of(rig, client)].version, MIN(room, caller));
            link_rig_destroy(rig);
        }
    }
}

static uint32_t count_closed(const link_rig *rig, close_reason reason)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->client_count; i++)
        count += rig->clients[i].seen.closed && rig->clients[i].seen.reason == reason;
    return count;
}

static link_rig *crowd_from(uint32_t host, uint32_t capacity, uint32_t count, uint32_t ticks_apart,
                            uint32_t per_address)
{
    link_rig *rig =
        link_rig_create_with(1, capacity, (link_config){.peers_per_address = per_address});
    for (uint32_t i = 0; i < count; i++) {
        link_rig_connect(rig, link_rig_add(rig, host, perfect), NULL);
        link_rig_run(rig, ticks_apart);
    }
    for (uint32_t tick = 0; tick < 60; tick++) {
        uint64_t before = link_count(rig->link).handshakes;
        link_rig_run(rig, 1);
        assert_in_range(link_count(rig->link).handshakes - before, 0, 6);
    }
    return rig;
}

TEST(crowds_are_limited_except_from_loopback)
{
    link_rig *rig = crowd_from(0x7f000001, RIG_PEERS, 100, 0, 64);
    assert_int_equal(link_count(rig->link).handshakes, 100);
    link_rig_destroy(rig);

    rig = crowd_from(0x0a000002, RIG_PEERS, 100, 0, 0);
    assert_int_equal(count_closed(rig, CLOSE_CROWDED_ADDRESS), 100 - RIG_PEERS / 2);
    link_rig_destroy(rig);

    rig = crowd_from(0x0a000002, RIG_PEERS, 70, 1, 64);
    assert_int_equal(count_closed(rig, CLOSE_CROWDED_ADDRESS), 70 - 64);
    link_rig_destroy(rig);

    rig = crowd_from(0x7f000001, 10 + LINK_SPARE_PEERS, 50, 1, 0);
    assert_int_equal(count_closed(rig, CLOSE_FULL), 50 - 34);
    check_contains(rig->clients[49].seen.text, "full");
    link_rig_destroy(rig);
}

TEST(a_whole_venue_may_share_one_address)
{
    link_rig *rig = crowd_from(0x0a000002, RIG_PEERS, 100, 1, 0);
    assert_int_equal(link_count(rig->link).handshakes, 100);
    link_rig_destroy(rig);
}

TEST(a_flood_costs_only_its_sender)
{
    for (channel on = 0; on < CHANNEL_COUNT; on++) {
        link_rig *rig = link_rig_create(1, 4);
        rig_client *noisy = link_rig_join(rig, perfect), *calm = link_rig_join(rig, perfect);
        for (uint32_t tick = 1; tick <= 120; tick++) {
            for (uint32_t i = 0; i < 100; i++)
                send_number(noisy->link, noisy->peer, on, i);
            send_number(calm->link, calm->peer, CHANNEL_STATE, tick);
            link_rig_run(rig, 1);
            assert_int_equal(rig->peers[1].last_number[CHANNEL_STATE], tick);
        }
        assert_int_equal(noisy->seen.reason, CLOSE_FLOOD);
        assert_int_equal(rig->peers[0].reason, CLOSE_FLOOD);
        assert_in_range(rig->peers[0].messages[on], 100, 1100);
        link_rig_destroy(rig);
    }
}

TEST(oversized_requests_and_stalled_readers_are_dropped)
{
    static const uint8_t large[LINK_MESSAGE_BYTES_MAX];
    link_rig *rig = link_rig_create(1, 4);
    rig_client *wordy = link_rig_join(rig, perfect), *stalled = link_rig_join(rig, perfect);
    link_send(wordy->link, wordy->peer, CHANNEL_CONTROL, large, LINK_REQUEST_BYTES_MAX);
    link_send(wordy->link, wordy->peer, CHANNEL_CONTROL, large, LINK_REQUEST_BYTES_MAX + 1);
    stalled->frozen = true;
    for (uint32_t i = 0; i < 100; i++)
        link_send(rig->link, 1, CHANNEL_CONTROL, large, sizeof large);
    link_rig_run(rig, 20);
    assert_int_equal(rig->peers[0].messages[CHANNEL_CONTROL], 1);
    assert_int_equal(wordy->seen.reason, CLOSE_PROTOCOL);
    assert_int_equal(rig->peers[1].reason, CLOSE_STALLED);
    link_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_arrive_once_on_a_bad_network),
        cmocka_unit_test(the_replay_window_holds_across_counter_wraps),
        cmocka_unit_test(both_ends_speak_the_newest_protocol_that_they_share),
        cmocka_unit_test(a_frame_fits_only_its_own_bits_channel_and_place),
        cmocka_unit_test(nothing_private_crosses_in_the_clear),
        cmocka_unit_test(an_unexpected_room_never_learns_who_called),
        cmocka_unit_test(a_spoiled_handshake_opens_nothing),
        cmocka_unit_test(a_reason_arrives_after_the_last_message),
        cmocka_unit_test(silence_is_reported_at_both_ends),
        cmocka_unit_test(another_version_and_a_slow_handshake_are_turned_away),
        cmocka_unit_test(crowds_are_limited_except_from_loopback),
        cmocka_unit_test(a_whole_venue_may_share_one_address),
        cmocka_unit_test(a_flood_costs_only_its_sender),
        cmocka_unit_test(oversized_requests_and_stalled_readers_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
