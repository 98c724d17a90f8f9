#include "server/cli/dice_tally.h"
#include "tests/support/test.h"

/* Every ordered roll once, each passed through `load`, which may be NULL. */
static dice_tally tally_every_roll(void (*load)(uint8_t *faces, uint32_t roll))
{
    dice_tally tally = {0};
    for (uint32_t roll = 0; roll < ORDERED_ROLLS; roll++) {
        uint8_t faces[DICE_COUNT];
        for (uint32_t die = 0, rest = roll; die < DICE_COUNT; die++, rest /= FACE_COUNT)
            faces[die] = (uint8_t)(1 + rest % FACE_COUNT);
        if (load)
            load(faces, roll);
        dice_tally_add(&tally, faces, RANKS_XIAMEN);
    }
    return tally;
}

TEST(perfect_dice_score_nothing)
{
    dice_tally tally = tally_every_roll(NULL);
    const chi_square tests[] = {dice_tally_test_faces(&tally), dice_tally_test_each_die(&tally),
                                dice_tally_test_pairs(&tally),
                                dice_tally_test_ranks(&tally, RANKS_XIAMEN)};
    /* The three kinds of six alike expect six between them, and share a cell. */
    const uint32_t freedom[] = {5, 30, 375, 10};
    for (int i = 0; i < 4; i++) {
        check_near(tests[i].value, 0, 1e-9);
        assert_int_equal(tests[i].freedom, freedom[i]);
    }
    assert_int_equal(dice_tally_test_ranks(&(dice_tally){0}, RANKS_XIAMEN).freedom, 0);
}

static void favour_fours(uint8_t *faces, uint32_t roll)
{
    faces[2] = roll % 7 == 0 ? 4 : faces[2];
}

static void copy_a_neighbour(uint8_t *faces, uint32_t roll)
{
    faces[5] = roll % 7 == 0 ? faces[0] : faces[5];
}

TEST(each_test_finds_its_own_kind_of_bias)
{
    dice_tally loaded = tally_every_roll(favour_fours);
    assert_true(chi_square_p(dice_tally_test_faces(&loaded)) < 1e-9);
    assert_true(chi_square_p(dice_tally_test_each_die(&loaded)) < 1e-9);
    assert_true(chi_square_p(dice_tally_test_ranks(&loaded, RANKS_XIAMEN)) < 1e-9);
    assert_true(chi_square_p(dice_tally_test_pairs(&loaded)) > 0.5);

    dice_tally linked = tally_every_roll(copy_a_neighbour);
    assert_true(chi_square_p(dice_tally_test_each_die(&linked)) > 0.5);
    assert_true(chi_square_p(dice_tally_test_pairs(&linked)) < 1e-9);
}

TEST(probabilities_match_the_published_tables)
{
    check_near(chi_square_p((chi_square){3.841, 1}), 0.05, 1e-4);
    check_near(chi_square_p((chi_square){20.515, 5}), 0.001, 1e-6);
    check_near(chi_square_p((chi_square){43.773, 30}), 0.05, 1e-5);
    check_near(chi_square_p((chi_square){77.929, 100}), 0.95, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perfect_dice_score_nothing),
        cmocka_unit_test(each_test_finds_its_own_kind_of_bias),
        cmocka_unit_test(probabilities_match_the_published_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
