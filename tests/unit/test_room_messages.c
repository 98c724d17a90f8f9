/* The room's messages, bit for bit. Changing a pinned byte means a new PROTOCOL_VERSION. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "proto/secure/link.h"
#include "tests/support/dice_rig.h"
#include "tests/support/sample_messages.h"
#include "tests/support/test.h"

static void check_bytes(const uint8_t *bytes, size_t size, const char *expected)
{
    char hex[1024];
    assert_in_range(size, 1, sizeof hex / 2 - 1);
    bytes_to_hex(hex, bytes, size);
    assert_string_equal(hex, expected);
}

TEST(client_messages_are_pinned)
{
    static const char *const pinned[SAYS_KIND_COUNT] = {"007d6f5e4d3c2b1a0918987b5e0ac0dd05d001",
                                                        "0102010000", "0202d0d200", "0302ee02",
                                                        "04070000000102466600"};
    for (client_message_kind kind = 0; kind < SAYS_KIND_COUNT; kind++) {
        uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX] = {0};
        client_message message = sample_client_message(kind), read;
        size_t size = client_message_write(&message, bytes);
        check_bytes(bytes, size, pinned[kind]);
        assert_true(client_message_read(bytes, size, &read));
        check_bytes(bytes, client_message_write(&read, bytes), pinned[kind]);
        assert_false(client_message_read(bytes, size - 1, &read));
        assert_false(client_message_read(bytes, size + 1, &read));
    }
}

TEST(the_longest_client_messages_fit)
{
    uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX];
    client_message hello = {SAYS_HELLO}, request = {SAYS_REQUEST};
    memset(hello.hello.name, 'n', NAME_BYTES - 1);
    memset(hello.hello.password, 0xff, SECRET_BYTES - 1);
    memset(hello.hello.admin_token, 1, SECRET_BYTES - 1);
    memset(request.request.text, 't', CHAT_BYTES - 1);
    assert_int_not_equal(client_message_write(&hello, bytes), 0);
    assert_int_not_equal(client_message_write(&request, bytes), 0);
}

TEST(room_messages_are_pinned)
{
    static const char *const pinned[TELLS_KIND_COUNT] = {
        "1100005802000003004010a1e9edcd4d705507",
        ("93000101000000ab000000000000000000000000000000000000000000000000000000000000000000000000"
         "0000000000000000000000000000000000000000000000000000000c000000cdcc4c3d000040400601000000"
         "0000803f0000803f000000400000803e0000003e0a000000003333b33e6666e63f6666e63e00004842000080"
         "400000e0400000a0413333d34001000000"),
        "26000203182000000000000000000000000000000000000000000000000000000000000020b8aa03",
        ("6100035802000082807f03022400000000000000000000000000000000000000000000000004000000000000"
         "000000000000000000000000000000000000000000000000000002420000080000000000000c10ffff210000"
         "0000000000000000000000"),
        "0e00045802000002030082ab3a016869",
        "02000501",
        ("350006010200000000000000000000000000000000000000000000000000000000000082abba010069090000"
         "00f803000000000000000c"),
        "0900070700000005bcad01"};
    for (room_message_kind kind = 0; kind < TELLS_KIND_COUNT; kind++) {
        byte_buffer packet = {0}, again = {0};
        sample_room_message(kind, &packet);
        check_bytes(packet.data, packet.size, pinned[kind]);

        room_message read;
        game_update game;
        size_t at = 0;
        assert_false(room_message_next(packet.data, packet.size - 1, &at, &read, &game));
        assert_true(room_message_next(packet.data, packet.size, &at, &read, &game));
        assert_int_equal(at, packet.size);
        assert_true(room_message_append(&again, &read));
        check_bytes(again.data, again.size, pinned[kind]);
        bytes_free(&packet);
        bytes_free(&again);
    }
}

TEST(a_message_from_a_later_release_is_skipped)
{
    const uint8_t packet[] = {3, 0, 200, 1, 2, 2, 0, TELLS_LOCK, 1};
    room_message read;
    size_t at = 0;
    assert_true(room_message_next(packet, sizeof packet, &at, &read, NULL));
    assert_int_equal(read.kind, TELLS_KIND_COUNT);
    assert_true(room_message_next(packet, sizeof packet, &at, &read, NULL));
    assert_true(read.kind == TELLS_LOCK && read.locked);
}

TEST(inputs_and_snapshots_are_pinned)
{
    uint8_t bytes[LINK_STATE_BYTES_MAX];
    input_packet inputs = sample_input_packet();
    wire w = wire_writer(bytes, sizeof bytes);
    assert_true(input_packet_serialize(&w, &inputs));
    check_bytes(bytes, wire_size(&w), "0150c30900fd000000170142133101000081c87c2c24223f5c00f416");

    static const char *const pinned[] = {
        ("01005a02000001f9430dafd8a30000007f000000809e20bc320a01f87f00f07fc2c867288001b0c711314a20"
         "00126f010e4e14"),
        ("02005c0200000101420dafd8a30000007f000000809e20bc320a01f87f00f07fc2c86790ed71440c5a82880d"
         "0c02f070a200")};
    for (uint16_t sequence = 1; sequence <= 2; sequence++) {
        snapshot packet, read;
        sample_snapshot(&packet, sequence);
        w = wire_writer(bytes, sizeof bytes);
        assert_true(snapshot_serialize(&w, &packet));
        check_bytes(bytes, wire_size(&w), pinned[sequence - 1]);

        w = wire_reader(bytes, wire_size(&w));
        assert_true(snapshot_serialize(&w, &read));
        w = wire_writer(bytes, sizeof bytes);
        assert_true(snapshot_serialize(&w, &read));
        check_bytes(bytes, wire_size(&w), pinned[sequence - 1]);
    }
}

TEST(a_pose_is_told_against_where_it_was_heading)
{
    packed_pose before = pose_pack(&(player_pose){{1, 0, -1}, {4, 9, -1}, 65500, 3, 17});
    const packed_pose expected = {{128, 0, -128}, {32, 0, -8}, 0, 7};
    assert_memory_equal(&before, &expected, sizeof before);

    /* The division drops its remainder toward zero. */
    packed_pose after = pose_delta_apply(&before, 10, &(pose_delta){.velocity = {-2}, .feet = {1}});
    const packed_pose moved = {{128 + 82 + 1, 0, -128 - 21}, {30, 0, -8}, 0, 7};
    assert_memory_equal(&after, &moved, sizeof after);
}

TEST(a_change_to_one_seat_of_a_full_table_is_small)
{
    game_state *games = memory_zeroed(3, sizeof *games), *known = games + 1, *lacking = games + 2;
    games->seat_count = TABLE_SEATS_MAX;
    for (int seat = 0; seat < TABLE_SEATS_MAX; seat++)
        memset(games->seats[seat].player.name, 'a' + seat % 26, NAME_BYTES - 1);
    game_update update;
    byte_buffer packet = {0};
    game_update_make(&update, NULL, games, 0);
    assert_true(room_message_append(&packet, &(room_message){TELLS_GAME, .game = &update}));
    assert_true(game_update_apply(&update, known));

    games->seats[40].throws++;
    games->turn = 41;
    bytes_truncate(&packet, 0);
    game_update_make(&update, known, games, 0);
    assert_true(room_message_append(&packet, &(room_message){TELLS_GAME, .game = &update}));
    assert_in_range(packet.size, 1, 200);
    assert_false(game_update_apply(&update, lacking));
    assert_true(game_update_apply(&update, known));
    assert_memory_equal(known, games, sizeof *games);
    bytes_free(&packet);
    free(games);
}

TEST(a_die_keeps_its_face_and_its_place)
{
    random_state random = random_from_seed(1);
    for (int i = 0; i < 20000; i++) {
        float parts[7], size_m = i % 2 ? 0.016f : 0.2f, upright, ignored;
        for (size_t j = 0; j < COUNT_OF(parts); j++)
            parts[j] = random_between(&random, -1, 1);
        die_pose die = {{parts[0], parts[1], parts[2]},
                        quat_unit((quat){parts[3], parts[4], parts[5], parts[6]})};
        packed_die packed = die_pack(&die, size_m);
        die_pose drawn = die_unpack(&packed, size_m);
        check_near(v3_distance(die.position, drawn.position), 0, size_m / 256);
        v3 up = {0, 1, 0};
        check_near(v3_distance(quat_rotate(die.rotation, up), quat_rotate(drawn.rotation, up)), 0,
                   0.003);
        uint8_t face = rig_drawn_face(die.rotation, &upright);
        assert_true(upright < 0.75f || rig_drawn_face(drawn.rotation, &ignored) == face);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(client_messages_are_pinned),
        cmocka_unit_test(the_longest_client_messages_fit),
        cmocka_unit_test(room_messages_are_pinned),
        cmocka_unit_test(a_message_from_a_later_release_is_skipped),
        cmocka_unit_test(inputs_and_snapshots_are_pinned),
        cmocka_unit_test(a_pose_is_told_against_where_it_was_heading),
        cmocka_unit_test(a_change_to_one_seat_of_a_full_table_is_small),
        cmocka_unit_test(a_die_keeps_its_face_and_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
