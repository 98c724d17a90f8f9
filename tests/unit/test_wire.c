#include "tests/support/test.h"

#include <math.h>

#include "common/math/random.h"
#include "common/model/event.h"

typedef struct {
    uint32_t bits, ranged, unsigned_code;
    int32_t signed_code;
    bool flag;
    uint8_t bytes[7];
} sample;

static bool sample_serialize(wire *w, sample *s, uint32_t width)
{
    wire_bits(w, &s->bits, width);
    wire_uint(w, &s->ranged, 10, 20);
    wire_varuint(w, &s->unsigned_code, width % 9);
    wire_bool(w, &s->flag);
    wire_varint(w, &s->signed_code, width % 5);
    wire_bytes(w, s->bytes, sizeof s->bytes);
    return wire_finish(w);
}

TEST(values_survive_and_every_cut_is_noticed)
{
    random_state random = random_from_seed(5);
    for (int round = 0; round < 20000; round++) {
        uint32_t width = random_below(&random, 33);
        sample sent = {0}, got = {0};
        sent.bits = (uint32_t)((uint64_t)random_next(&random) >> (32 - width));
        sent.ranged = 10 + random_below(&random, 11);
        sent.unsigned_code = round == 0 ? UINT32_MAX : random_next(&random) >> round % 32;
        sent.signed_code = round == 0 ? INT32_MIN : (int32_t)random_next(&random) >> round % 31;
        sent.bytes[round % 7] = (uint8_t)round;
        uint8_t buffer[64];
        wire out = wire_writer(buffer, sizeof buffer);
        assert_true(sample_serialize(&out, &sent, width));

        wire in = wire_reader(buffer, wire_size(&out));
        assert_true(sample_serialize(&in, &got, width));
        assert_memory_equal(&sent, &got, sizeof sent);
        in = wire_reader(buffer, wire_size(&out) - 1);
        assert_false(sample_serialize(&in, &got, width));
        out = wire_writer(buffer, wire_size(&out) - 1);
        assert_false(sample_serialize(&out, &sent, width));
    }
}

TEST(ranges_are_checked_both_ways)
{
    uint8_t buffer[16] = {0xff};
    uint32_t value = 0;
    wire in = wire_reader(buffer, 1);
    wire_uint(&in, &value, 10, 20);
    assert_false(wire_ok(&in));
    assert_int_equal(value, 10);

    wire out = wire_writer(buffer, sizeof buffer);
    wire_uint(&out, &(uint32_t){9}, 10, 20);
    assert_false(wire_ok(&out));
    out = wire_writer(buffer, sizeof buffer);
    wire_float(&out, &(float){NAN}, 1);
    assert_false(wire_ok(&out));
}

TEST(text_with_control_codes_is_refused)
{
    char text[256];
    wire in = wire_reader((const uint8_t *)"\x02z\x1b", 3);
    wire_text(&in, text, sizeof text);
    assert_false(wire_ok(&in));
    assert_string_equal(text, "");
}

TEST(the_largest_game_and_event_fit_their_limits)
{
    game_state game = {.seat_count = TABLE_SEATS_MAX, .rolling = true, .throw.outcome = THROW_VOID};
    game.revision = game.number = game.round = game.throws = game.throw.game = UINT32_MAX;
    memset(game.throw.player.name, 'n', NAME_BYTES - 1);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        memset(game.rules.prize_labels[tier], 'p', PRIZE_LABEL_BYTES - 1);
    for (int seat = 0; seat < TABLE_SEATS_MAX; seat++)
        game.seats[seat] = (game_seat){.player = game.throw.player,
                                       .throws = UINT32_MAX,
                                       .champion_order = UINT32_MAX,
                                       .champion_faces = {4, 4, 4, 4, 4, 4}};
    uint8_t buffer[GAME_STATE_BYTES_MAX];
    wire out = wire_writer(buffer, GAME_STATE_BYTES_MAX);
    assert_true(game_state_serialize(&out, &game));

    room_event chat = {.kind = EVENT_CHAT};
    memset(chat.name, 'n', NAME_BYTES - 1);
    memset(chat.text, 't', CHAT_BYTES - 1);
    out = wire_writer(buffer, EVENT_BYTES_MAX);
    assert_true(room_event_serialize(&out, &chat));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_survive_and_every_cut_is_noticed),
        cmocka_unit_test(ranges_are_checked_both_ways),
        cmocka_unit_test(text_with_control_codes_is_refused),
        cmocka_unit_test(the_largest_game_and_event_fit_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
