#include "tests/support/test.h"

#include "common/witness/game_code.h"
#include "common/witness/witness.h"
#include "tests/support/banquet_rig.h"

#include <sodium.h>

static throw_proof sample_proof(void)
{
    throw_proof proof = {{{2, 7, 1, {{9}}, 500}, .room_share = {{3}}, .witness_count = 3}};
    for (uint8_t i = 0; i < 3; i++) {
        proof.shares[i] = (witness_share){{i, 1}};
        proof.challenge.witnesses[i] =
            (witness_entry){10 + i, i != 1, witness_commit(&proof.shares[i])};
        proof.revealed[i] = i == 2;
    }
    return proof;
}

TEST(the_seed_is_the_keyed_hash_of_the_coded_proof)
{
    throw_proof proof = sample_proof();
    throw_origin origin;
    assert_true(throw_proof_origin(&proof, &origin));
    assert_true(origin.witness_count == 1 && origin.witnesses[0] == 12);
    assert_true(origin.passed_over_count == 1 && origin.witnesses[1] == 10);
    char hex[2 * THROW_SEED_BYTES + 1];
    assert_string_equal(sodium_bin2hex(hex, sizeof hex, origin.seed, THROW_SEED_BYTES),
                        "20c10408e3eb1f1c9bc7718546510311d09a404c442cbd13e7d94dd00c2f4310");
}

TEST(every_bit_of_a_proof_changes_the_seed_or_is_refused)
{
    throw_proof proof = sample_proof();
    throw_origin honest, changed;
    throw_proof_origin(&proof, &honest);
    uint8_t bytes[THROW_PROOF_BYTES_MAX];
    wire out = wire_writer(bytes, sizeof bytes);
    assert_true(throw_proof_serialize(&out, &proof));
    uint32_t accepted = 0;
    for (size_t bit = 0; bit < out.bit; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        wire in = wire_reader(bytes, wire_size(&out));
        throw_proof other = {0};
        if (throw_proof_serialize(&in, &other) && throw_proof_origin(&other, &changed)) {
            assert_memory_not_equal(changed.seed, honest.seed, THROW_SEED_BYTES);
            accepted++;
        }
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    /* Neither the revealed share nor its commitment can change alone. */
    assert_in_range(accepted, 1, out.bit - 2 * 8 * SHARE_BYTES);
}

TEST(the_largest_proof_fits_its_stated_size)
{
    throw_proof proof = {
        {{.serial = INT32_MAX, .game = INT32_MAX}, .witness_count = WITNESSES_MAX}};
    for (int i = 0; i < WITNESSES_MAX; i++)
        proof.revealed[i] = proof.challenge.witnesses[i].committed = true;
    uint8_t bytes[THROW_PROOF_BYTES_MAX];
    wire out = wire_writer(bytes, sizeof bytes);
    assert_true(throw_proof_serialize(&out, &proof));
}

TEST(witnesses_follow_the_thrower_and_leave_out_guests_and_the_throwing_device)
{
    static game_state game = {.seat_count = 24};
    roster_entry roster[24];
    for (uint16_t i = 0; i < 24; i++) {
        game.seats[i] = (game_seat){banquet_person(i), i == 22 ? SLOT_NONE : i};
        roster[i] = (roster_entry){true, banquet_person(i), .guest = i == 20 || i == 0,
                                   .owner = banquet_person(23).key};
    }
    uint16_t slots[WITNESSES_MAX];
    assert_int_equal(witness_slots(&game, roster, 24, &roster[20].player.key, slots),
                     WITNESSES_MAX);
    assert_true(slots[0] == 21 && slots[1] == 1 && slots[WITNESSES_MAX - 1] == 15);
    game.seat_count = 2;
    assert_int_equal(witness_slots(&game, roster, 24, &roster[1].player.key, slots), 0);
}

TEST(a_games_code_depends_on_who_threw_what_and_in_which_order)
{
    const throw_result a = {banquet_person(1), 1, THROW_SCORED, {1, 2, 3, 4, 5, 6}, RANK_STRAIGHT};
    throw_result b = a;
    b.player = banquet_person(2);
    game_code one = {0}, other = {0};
    game_code_add(&one, &a);
    game_code_add(&one, &b);
    game_code_add(&other, &b);
    game_code_add(&other, &a);
    char text[GAME_CODE_TEXT_BYTES], other_text[GAME_CODE_TEXT_BYTES];
    game_code_format(&one, text);
    game_code_format(&other, other_text);
    assert_string_equal(text, "5909-5349-0509");
    assert_string_not_equal(text, other_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seed_is_the_keyed_hash_of_the_coded_proof),
        cmocka_unit_test(every_bit_of_a_proof_changes_the_seed_or_is_refused),
        cmocka_unit_test(the_largest_proof_fits_its_stated_size),
        cmocka_unit_test(witnesses_follow_the_thrower_and_leave_out_guests_and_the_throwing_device),
        cmocka_unit_test(a_games_code_depends_on_who_threw_what_and_in_which_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
