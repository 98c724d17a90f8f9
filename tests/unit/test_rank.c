#include "tests/support/test.h"

#include "server/bobing/rank.h"
#include "server/bobing/rules.h"

static uint32_t strength(const char *roll, const game_rules *rules)
{
    uint8_t faces[DICE_COUNT];
    for (int die = 0; die < DICE_COUNT; die++)
        faces[die] = (uint8_t)(roll[die] - '0');
    return rank_champion_strength(faces, rules);
}

TEST(all_rolls_fall_into_the_known_counts)
{
    const uint32_t xiamen[] = {15, 1, 1, 4, 30, 150, 360, 720, 2500, 1875, 9300, 17400, 14300};
    const uint32_t simple[] = {15, 1, 0, 1, 30, 24, 360, 720, 2500, 1200, 9375, 18030, 14400};
    uint32_t counts[RANK_COUNT];
    rank_count_rolls(RANKS_XIAMEN, counts);
    assert_memory_equal(counts, xiamen, sizeof counts);
    rank_count_rolls(RANKS_SIMPLE, counts);
    assert_memory_equal(counts, simple, sizeof counts);
}

TEST(the_tables_differ_on_835_rolls)
{
    int differing = 0;
    for (int roll = 0; roll < 46656; roll++) {
        uint8_t faces[DICE_COUNT];
        for (int die = 0, rest = roll; die < DICE_COUNT; die++, rest /= 6)
            faces[die] = (uint8_t)(rest % 6 + 1);
        differing += rank_of(faces, RANKS_XIAMEN) != rank_of(faces, RANKS_SIMPLE);
    }
    assert_int_equal(differing, 835);
    assert_int_equal(rank_of((uint8_t[]){1, 4, 4, 1, 4, 4}, RANKS_XIAMEN), RANK_GOLD_FLOWER);
    assert_int_equal(rank_of((uint8_t[]){2, 4, 4, 2, 4, 4}, RANKS_SIMPLE), RANK_GOLD_FLOWER);
}

TEST(champions_are_ordered)
{
    game_rules rules = rules_default();
    const char *rising[] = {"444333", "444412", "444423", "444466", "666661", "111112", "222226",
                            "444441", "444446", "222222", "666666", "111111", "444444", "444411"};
    for (size_t i = 1; i < sizeof rising / sizeof *rising; i++)
        check(strength(rising[i - 1], &rules) < strength(rising[i], &rules), "%s", rising[i]);
    assert_int_equal(strength("444426", &rules), strength("444435", &rules));
    assert_int_equal(strength("222226", &rules), strength("555556", &rules));
    rules.five_alike_by_face = true;
    assert_true(strength("666661", &rules) > strength("555556", &rules));
    assert_true(strength("666662", &rules) > strength("666661", &rules));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_rolls_fall_into_the_known_counts),
        cmocka_unit_test(the_tables_differ_on_835_rolls),
        cmocka_unit_test(champions_are_ordered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
