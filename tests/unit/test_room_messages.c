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

static void check_client_messages(uint32_t version, const char *const *pinned, size_t count)
{
    const protocol_codec *codec = protocol_codec_for(version);
    for (client_message_kind kind = 0; kind < SAYS_KIND_COUNT; kind++) {
        uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX] = {0};
        client_message message = sample_client_message(kind), read;
        size_t size = codec->client_message_write(&message, bytes);
        if (kind >= count) {
            assert_int_equal(size, 0);
            assert_false(
                codec->client_message_read(bytes, client_message_write(&message, bytes), &read));
            continue;
        }
        check_bytes(bytes, size, pinned[kind]);
        assert_true(codec->client_message_read(bytes, size, &read));
        check_bytes(bytes, codec->client_message_write(&read, bytes), pinned[kind]);
        assert_false(codec->client_message_read(bytes, size - 1, &read));
        assert_false(codec->client_message_read(bytes, size + 1, &read));
    }
}

TEST(client_messages_are_pinned)
{
    static const char *const version_1[] = {"007d6f5e4d3c2b1a0918987b5e0ac0dd05d001", "0102010000",
                                            "0202d0d200", "0302ee02", "04070000000102466600"};
    static const char *const version_2[SAYS_KIND_COUNT] = {
        "007d6f5e4d3c2b1a0918987b5e0ac0dd05d069448c0c",
        "0102010000",
        "0202d0d200",
        "0302ee02",
        "040700000001024666fe01",
        "051d01",
        "060102000000000000000000000000000000000000000000000000000000000000",
        ("071d0700000003000000000000000000000000000000000000000000000000000000000000000400"
         "000000000000000000000000000000000000000000000000000000000000")};
    check_client_messages(1, version_1, COUNT_OF(version_1));
    check_client_messages(2, version_2, COUNT_OF(version_2));
}

TEST(the_longest_client_messages_fit)
{
    uint8_t bytes[CLIENT_MESSAGE_BYTES_MAX];
    client_message hello = {SAYS_HELLO}, request = {SAYS_REQUEST};
    memset(hello.hello.name, 'n', NAME_BYTES - 1);
    memset(hello.hello.password, 0xff, SECRET_BYTES - 1);
    memset(hello.hello.admin_token, 1, SECRET_BYTES - 1);
    memset(request.request.text, 't', CHAT_BYTES - 1);
    memset(hello.hello.seat_code, '1', SEAT_CODE_BYTES - 1);
    memset(request.request.seat_holder, 'n', NAME_BYTES - 1);
    request.request.kind = REQUEST_GIVE_SEAT;
    client_message configure = {SAYS_REQUEST,
                                .request = {.kind = REQUEST_CONFIGURE, .settings.tables = 1}};
    memset(configure.request.settings.name, 'n', NAME_BYTES - 1);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        memset(configure.request.settings.rules.prize_labels[tier], 'p', PRIZE_LABEL_BYTES - 1);
    assert_int_not_equal(client_message_write(&configure, bytes), 0);
    assert_int_not_equal(client_message_write(&hello, bytes), 0);
    assert_int_not_equal(client_message_write(&request, bytes), 0);
}

static void check_room_message(uint32_t version, room_message_kind kind, const char *pinned)
{
    const protocol_codec *codec = protocol_codec_for(version);
    byte_buffer packet = {0}, again = {0};
    sample_room_message(version, kind, &packet);
    check_bytes(packet.data, packet.size, pinned);

    room_message read;
    room_message_storage storage;
    size_t at = 0;
    assert_false(codec->room_message_next(packet.data, packet.size - 1, &at, &read, &storage));
    assert_true(codec->room_message_next(packet.data, packet.size, &at, &read, &storage));
    assert_int_equal(at, packet.size);
    assert_true(codec->room_message_append(&again, &read));
    check_bytes(again.data, again.size, pinned);
    bytes_free(&packet);
    bytes_free(&again);
}

/* A kind that protocol 2 does not list is as it was. */
TEST(room_messages_are_pinned)
{
    static const char *const version_1[] = {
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
    static const char *const version_2[TELLS_KIND_COUNT] = {
        [TELLS_ROSTER] =
            ("48000203182000000000000000000000000000000000000000000000000000000000000020b8aad3"
             "744c0000000000000000000000000000000000000000000000000000000000000000"),
        [TELLS_MEMBER] =
            ("360006010200000000000000000000000000000000000000000000000000000000000082abba0100"
             "6909000000f80300000000000000dc01"),
        [TELLS_ANSWER] =
            ("2d00070700000005bcad0100006c4900000000000000000000000000000000000000000000000000"
             "00000000000000"),
        [TELLS_INFO] =
            "25000884a6b737b70e0000000000000000000000000000000000902640a3a383d37979097b0100",
        [TELLS_LAYOUT] =
            ("2e000900cdcc4c3d9a99193e0000003e0000403f00002041010000000000803f0000803f00000040"
             "0000803e0000003e"),
        [TELLS_SUMMARY] = "16000a580200001d2b1f14f0030600020000004070550700",
        [TELLS_CHALLENGE] =
            ("69000b1d8f1500000000000000000000000000000000000000000000000000000000000000d0c700"
             "000000000000000000000000000000000000000000000000000000000000400ce001000000000000"
             "000000000000000000000000000000000000000000000000000100"),
        [TELLS_PROOF] =
            ("89000c1d8f1500000000000000000000000000000000000000000000000000000000000000d0c700"
             "000000000000000000000000000000000000000000000000000000000000400ce001000000000000"
             "00000000000000000000000000000000000000000000000000014400000000000000000000000000"
             "00000000000000000000000000000000000000"),
        [TELLS_HEALTH] = "05000d25002d0d"};
    for (room_message_kind kind = 0; kind <= TELLS_ANSWER; kind++)
        check_room_message(1, kind, version_1[kind]);
    for (room_message_kind kind = 0; kind < TELLS_KIND_COUNT; kind++)
        check_room_message(2, kind, version_2[kind] ? version_2[kind] : version_1[kind]);
}

TEST(an_old_client_gets_health_as_a_notice_and_nothing_else_that_is_new)
{
    byte_buffer packet = {0};
    for (room_message_kind kind = TELLS_ANSWER + 1; kind < TELLS_KIND_COUNT; kind++)
        sample_room_message(1, kind, &packet);
    room_message read;
    size_t at = 0;
    assert_true(room_message_next(packet.data, packet.size, &at, &read, NULL));
    assert_int_equal(at, packet.size);
    assert_true(read.kind == TELLS_EVENT && read.event.kind == EVENT_NOTICE);
    assert_string_equal(read.event.text, "hi");
    bytes_free(&packet);
}

TEST(the_largest_final_fits_in_one_message)
{
    game_state *games = memory_zeroed(2, sizeof *games);
    *games = (game_state){.final = true, .seat_count = SEATS_MAX, .turn = SEATS_MAX - 1};
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        games->seats[seat] = (game_seat){.throws = UINT16_MAX,
                                         .champion_order = UINT16_MAX,
                                         .champion_faces = {1, 2, 3, 4, 5, 6},
                                         .from_table = (uint8_t)seat,
                                         .final_score = INT32_MAX};
        memset(games->seats[seat].player.name, 'n', NAME_BYTES - 1);
    }
    room_message_storage storage;
    game_update_make(&storage.game, NULL, games, 0);
    room_message message = {TELLS_GAME, .game = &storage.game};
    byte_buffer packet = {0};
    assert_true(room_message_append(&packet, &message));
    assert_in_range(packet.size, 1, LINK_MESSAGE_BYTES_MAX);
    size_t at = 0;
    assert_true(room_message_next(packet.data, packet.size, &at, &message, &storage));
    assert_true(game_update_apply(message.game, &games[1]));
    assert_int_equal(games[1].turn, SEATS_MAX - 1);
    assert_int_equal(games[1].seats[SEATS_MAX - 1].from_table, SEATS_MAX - 1);
    bytes_free(&packet);
    free(games);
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
         "0c02f070a200"),
        ("01005a02000001f9430dafd8a30000007f0000008002f004e1955108c0ff0380ff13463e43010c80"
         "3d8e8851020190780b7070a200"),
        ("02005c0200000101420dafd8a30000007f0000008002f004e1955108c0ff0380ff13463e836c8f23"
         "62d012446c601080871305")};
    for (uint32_t i = 0; i < COUNT_OF(pinned); i++) {
        snapshot_head_function *head = protocol_codec_for(1 + i / 2)->snapshot_head_serialize;
        snapshot packet, read;
        sample_snapshot(&packet, 1 + i % 2);
        w = wire_writer(bytes, sizeof bytes);
        assert_true(snapshot_serialize(&w, &packet, head));
        check_bytes(bytes, wire_size(&w), pinned[i]);

        w = wire_reader(bytes, wire_size(&w));
        assert_true(snapshot_serialize(&w, &read, head));
        w = wire_writer(bytes, sizeof bytes);
        assert_true(snapshot_serialize(&w, &read, head));
        check_bytes(bytes, wire_size(&w), pinned[i]);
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
        cmocka_unit_test(an_old_client_gets_health_as_a_notice_and_nothing_else_that_is_new),
        cmocka_unit_test(the_largest_final_fits_in_one_message),
        cmocka_unit_test(a_message_from_a_later_release_is_skipped),
        cmocka_unit_test(inputs_and_snapshots_are_pinned),
        cmocka_unit_test(a_pose_is_told_against_where_it_was_heading),
        cmocka_unit_test(a_change_to_one_seat_of_a_full_table_is_small),
        cmocka_unit_test(a_die_keeps_its_face_and_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
