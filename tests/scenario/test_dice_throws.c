/* Whole throws, into our bowl and awkward ones. MOONROOM_LONG_TESTS=1 makes ten times as many. */
#include "common/base/memory.h"
#include "common/dice/hand.h"
#include "common/math/simd.h"
#include "server/bobing/rank.h"
#include "tests/support/dice_rig.h"
#include "tests/support/test.h"

typedef struct {
    uint32_t throws, outcomes[THROW_OUTCOME_COUNT];
    uint32_t within_1_s, within_3_5_s, within_8_s;
    uint32_t faces[6], ranks[RANK_COUNT];
} tally;

static uint32_t scaled(uint32_t throws)
{
    return getenv("MOONROOM_LONG_TESTS") ? 10 * throws : throws;
}

static dice_config sized(float size)
{
    dice_config config = dice_config_default();
    config.size_m = size;
    return config;
}

static void check_scored_poses(const dice_rig *rig, uint32_t seed)
{
    float size = rig->config.size_m;
    check(!rig_sunk(rig, 0.03f), "seed %u: a die lies inside the bowl's wall", seed);
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_pose pose = rig_pose(rig, i);
        float upright;
        assert_int_equal(rig->report.faces[i], rig_drawn_face(pose.rotation, &upright));
        check(upright > cos(M_PI / 12), "seed %u: a leaning die was scored", seed);
        check(rig_crosses(rig, pose.position, v3_sub(pose.position, (v3){0, size, 0})),
              "seed %u: a die that is not on the bowl was scored", seed);
        check(hypotf(pose.position.x, pose.position.z) < rig->site.radius_m &&
                  pose.position.y > -rig->site.depth_m,
              "seed %u: a die outside was scored", seed);
        for (uint32_t k = 0; k < i; k++)
            check(v3_distance(pose.position, rig_pose(rig, k).position) > 0.98f * size,
                  "seed %u: two dice overlap", seed);
    }
}

/* A die's path within a tick is not straight, so a crossing counts only below the rim. */
static void finish_without_tunnelling(dice_rig *rig, uint32_t seed)
{
    float below = -rig->config.size_m;
    for (bool rolling = true; rolling;) {
        dice_poses before, after;
        dice_view(&rig->state, &before);
        rolling = rig_step(rig);
        dice_view(&rig->state, &after);
        for (int i = 0; i < DICE_COUNT; i++) {
            v3 from = before.dice[i].position, to = after.dice[i].position;
            check(max_f(from.y, to.y) > below || !rig_crosses(rig, from, to),
                  "seed %u: a die went through the bowl", seed);
        }
    }
}

static tally throw_many(dice_rig *rig, uint32_t count, uint32_t strength)
{
    tally sum = {.throws = count};
    for (uint32_t seed = 0; seed < count; seed++) {
        rig_throw(rig, (uint64_t)strength << 32 | seed, strength);
        if (seed < 20 + count / 10)
            finish_without_tunnelling(rig, seed);
        sum.outcomes[rig_finish(rig)]++;
        assert_true(dice_state_valid(&rig->state));
        sum.within_1_s += rig->state.ticks <= TICK_HZ;
        sum.within_3_5_s += rig->state.ticks <= 7 * TICK_HZ / 2;
        sum.within_8_s += rig->state.ticks <= 8 * TICK_HZ;
        if (rig->report.outcome != THROW_SCORED)
            continue;
        check_scored_poses(rig, seed);
        sum.ranks[rank_of(rig->report.faces, RANKS_XIAMEN)]++;
        for (int i = 0; i < DICE_COUNT; i++)
            sum.faces[rig->report.faces[i] - 1]++;
    }
    return sum;
}

static tally throw_and_close(dice_rig rig, uint32_t count, uint32_t strength)
{
    tally sum = throw_many(&rig, count, strength);
    rig_close(&rig);
    return sum;
}

static void check_fair(const tally *sum)
{
    double scored = sum->outcomes[THROW_SCORED], chi_square = 0;
    for (int face = 0; face < 6; face++)
        chi_square += (sum->faces[face] - scored) * (sum->faces[face] - scored) / scored;
    check(chi_square < 20.5, "chi-square is %g", chi_square);

    uint32_t rolls[RANK_COUNT];
    rank_count_rolls(RANKS_XIAMEN, rolls);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        double expected = scored * rolls[rank] / 46656;
        check_near(sum->ranks[rank], expected, 4 * sqrt(expected) + 1);
    }
}

TEST(the_default_throw_scores_in_good_time)
{
    tally sum = throw_and_close(rig_with_table(dice_config_default()), scaled(1000), 500);
    assert_true(sum.outcomes[THROW_SCORED] >= 0.97 * sum.throws);
    assert_true(sum.within_1_s < sum.throws / 2 && sum.within_3_5_s > sum.throws / 2);
    assert_true(sum.within_8_s >= 0.999 * sum.throws);
    check_fair(&sum);
}

TEST(the_weakest_and_the_strongest_throws_are_fair)
{
    tally weakest = throw_and_close(rig_with_table(dice_config_default()), scaled(1000), 0);
    assert_int_equal(weakest.outcomes[THROW_OUT], 0);
    check_fair(&weakest);
    tally strongest = throw_and_close(rig_with_table(dice_config_default()), scaled(1000), 1000);
    assert_in_range(strongest.outcomes[THROW_OUT], strongest.throws / 100, strongest.throws / 5);
    check_fair(&strongest);
}

TEST(every_size_and_a_lively_die_score)
{
    const dice_config configs[] = {sized(0.016f), sized(0.2f), {0.2f, 0.1f, 0.1f, 0.7f, 9.82f}};
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        tally sum = throw_and_close(rig_with_table(configs[i]), scaled(150), 500);
        assert_int_equal(sum.outcomes[THROW_TIMEOUT], 0);
        assert_true(sum.outcomes[THROW_SCORED] >= 0.9 * sum.throws);
    }
}

/* Rings are in die edges. */
typedef struct {
    const char *name;
    uint32_t segments, ring_count;
    rig_ring rings[12];
    double scored_share_min;
} bowl_shape;

static const bowl_shape shapes[] = {
    {"steep cup", 20, 6, {{0, 0}, {2.6f, 0}, {2.8f, 5}, {3, 5}, {2.8f, -0.2f}, {0, -0.2f}}, 0.5},
    {"square tray", 4, 3, {{0, 0}, {7, 0}, {7, 2.5f}}, 0.8},
    {"shallow dish", 24, 4, {{0, 0}, {4, 0}, {6, 0.3f}, {8, 1.2f}}, 0.8},
    {"raised middle", 24, 6, {{0, 0.4f}, {1, 0.36f}, {2, 0.22f}, {3, 0}, {4.5f, 0}, {6, 3}}, 0.8},
    {"bellied pot", 24, 6, {{0, 0}, {5, 0}, {7, 2}, {6, 4}, {4, 5}, {4.5f, 5.3f}}, 0},
    {"lip and saucer",
     24,
     10,
     {{0, 0}, {3, 0}, {5, 1}, {6, 3}, {8, 3}, {6, 2.6f}, {3, -0.3f}, {3, -1}, {12, -1}, {13, 0}},
     0.8},
    {"funnel", 8, 2, {{0, 0}, {5, 5}}, 0},
};

static rig_mesh mesh_of(const bowl_shape *shape, float size, v3 place)
{
    rig_ring rings[COUNT_OF(shape->rings)];
    for (uint32_t i = 0; i < shape->ring_count; i++)
        rings[i] = (rig_ring){shape->rings[i].radius * size, shape->rings[i].height * size};
    rig_mesh mesh = {0};
    rig_add_turned(&mesh, rings, shape->ring_count, shape->segments);
    rig_move(&mesh, place);
    return mesh;
}

TEST(any_concave_mesh_is_a_bowl_anywhere)
{
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        const bowl_shape *shape = &shapes[i / 2];
        float size = i % 2 ? 0.016f : 0.2f;
        rig_mesh mesh = mesh_of(shape, size, i % 2 ? (v3){4000, 900, -4000} : (v3){0});
        tally sum = throw_and_close(rig_with_bowl(sized(size), mesh), scaled(30), 500);
        check(sum.outcomes[THROW_SCORED] >= shape->scored_share_min * sum.throws &&
                  sum.outcomes[THROW_TIMEOUT] == 0 && sum.outcomes[THROW_OUT] <= sum.throws / 5,
              "%s, size %g: %u scored, %u out, %u timed out", shape->name, size,
              sum.outcomes[THROW_SCORED], sum.outcomes[THROW_OUT], sum.outcomes[THROW_TIMEOUT]);
    }
}

TEST(a_bowl_4_km_away_gives_the_same_bits)
{
    /* Its corners are on a grid that floats hold exactly out there. */
    rig_mesh near = mesh_of(&shapes[5], 0.016f, (v3){4000, 4000, 4000});
    rig_mesh far = mesh_of(&shapes[5], 0.016f, (v3){4000, 4000, 4000});
    rig_move(&near, (v3){-4000, -4000, -4000});
    dice_rig rigs[] = {rig_with_bowl(sized(0.016f), near), rig_with_bowl(sized(0.016f), far)};
    for (uint64_t seed = 0; seed < 10; seed++) {
        for (int i = 0; i < 2; i++) {
            rig_throw(&rigs[i], seed, 500);
            rig_finish(&rigs[i]);
        }
        assert_memory_equal(&rigs[0].state, &rigs[1].state, sizeof(dice_state));
    }
    rig_close(&rigs[0]);
    rig_close(&rigs[1]);
}

TEST(a_bowl_too_dense_to_cache_still_works)
{
    rig_mesh mesh = {0};
    rig_add_bowl(&mesh, 0.16f, 0.3f, 0.18f, 350, 200);
    tally sum = throw_and_close(rig_with_bowl(dice_config_default(), mesh), scaled(2), 500);
    assert_int_equal(sum.outcomes[THROW_SCORED], sum.throws);
}

TEST(cached_and_uncached_triangles_give_the_same_contacts)
{
    table_prop *table = table_create(0.05f, BOWL_TABLE);
    dice_static_mesh *meshes[] = {static_mesh_create(10000), static_mesh_create(8)};
    for (int i = 0; i < 2; i++)
        static_mesh_set(meshes[i], table->for_dice, NULL, (v3){0}, 0.025f,
                        bounds_grow((bounds){0}, 20));
    random_state random = random_from_seed(5);
    uint32_t touching = 0;
    for (int trial = 0; trial < 3000; trial++) {
        die_body die = {.rotation = hand_random_rotation(&random)};
        die.position = quat_rotate(die.rotation, (v3){random_between(&random, 5, 14), 0, 0});
        die.rotation = hand_random_rotation(&random);
        manifold found[2] = {{die_frame_of(&die), 0.3f}, {die_frame_of(&die), 0.3f}};
        static_mesh_touch(meshes[0], &found[0], 1);
        static_mesh_touch(meshes[1], &found[1], 1);
        assert_memory_equal(&found[0], &found[1], sizeof *found);
        touching += found[0].count > 0;
    }
    assert_true(touching > 300);
    static_mesh_destroy(meshes[0]);
    static_mesh_destroy(meshes[1]);
    table_destroy(table);
}

TEST(a_cold_solver_at_any_width_takes_the_same_step)
{
    static const uint32_t widths[] = {1, 4, 8};
    uint32_t widest = simd_width();
    dice_rig rig = rig_with_bowl(sized(0.05f), mesh_of(&shapes[3], 0.05f, (v3){3, 1, 2}));
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig_throw(&rig, seed, 200 * (uint32_t)seed);
        while (dice_rolling(&rig.state)) {
            dice_state copy = rig.state;
            dice_report report;
            simd_select(widths[copy.ticks % COUNT_OF(widths)]);
            dice_solver *cold = dice_solver_create(&rig.config);
            dice_solver_set_bowl(cold, &rig.site, rig.solid, NULL);
            dice_step(cold, &copy, &report);
            dice_solver_destroy(cold);
            simd_select(widest);
            rig_step(&rig);
            assert_memory_equal(&copy, &rig.state, sizeof copy);
            assert_memory_equal(report.impacts, rig.report.impacts, sizeof report.impacts);
        }
    }
    rig_close(&rig);
}

/* Five dice lie in the bowl, and the first is let go at `place`, in edges from the rim's middle. */
static throw_outcome with_one_die_at(dice_rig *rig, v3 place)
{
    float size = rig->config.size_m;
    die_release dice[DICE_COUNT] = {{{v3_scale(place, size), QUAT_IDENTITY}}};
    for (int i = 1; i < DICE_COUNT; i++)
        dice[i].pose = (die_pose){{(float)(i - 3) * size * 1.1f, size / 2 - rig->site.depth_m, 0},
                                  QUAT_IDENTITY};
    rig_release(rig, dice, DICE_COUNT);
    throw_outcome outcome = rig_finish(rig);
    assert_in_range(rig->state.ticks, 1, 3 * TICK_HZ);
    return outcome;
}

TEST(a_die_anywhere_but_in_the_bowl_is_promptly_out)
{
    dice_rig table = rig_with_table(dice_config_default());
    assert_int_equal(with_one_die_at(&table, (v3){0, -3, 1.5f}), THROW_SCORED);
    assert_int_equal(with_one_die_at(&table, (v3){0, -2, 0}), THROW_COCKED);
    assert_int_equal(with_one_die_at(&table, (v3){0, -3.6f, 6.3f}), THROW_OUT); /* under the wall */
    assert_int_equal(with_one_die_at(&table, (v3){0, 0, 15}), THROW_OUT);
    assert_int_equal(with_one_die_at(&table, (v3){0, 0, 30}), THROW_OUT); /* nothing below */
    rig_close(&table);

    dice_rig lipped = rig_with_bowl(sized(0.05f), mesh_of(&shapes[5], 0.05f, (v3){0}));
    assert_int_equal(with_one_die_at(&lipped, (v3){0, 0.6f, 7}), THROW_OUT);  /* on the lip */
    assert_int_equal(with_one_die_at(&lipped, (v3){0, -3.4f, 6}), THROW_OUT); /* in the saucer */
    rig_close(&lipped);
}

TEST(harder_throws_are_louder_and_taps_are_reported)
{
    dice_rig rig = rig_with_table((dice_config){0.05f, 0.1f, 0.6f, 0.3f, 9.82f});
    uint32_t loudest[2] = {0}, all_taps = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        uint32_t taps = 0;
        rig_throw(&rig, seed, seed % 2 * STRENGTH_FULL);
        while (rig_step(&rig)) {
            taps += rig.report.tapped;
            for (uint32_t i = 0; i < rig.report.impact_count; i++)
                loudest[seed % 2] = MAX(loudest[seed % 2], rig.report.impacts[i].strength);
        }
        assert_int_equal(rig.report.taps, taps);
        assert_true(rig.report.outcome != THROW_COCKED || taps == DICE_TAPS_MAX);
        all_taps += taps;
    }
    assert_true(all_taps > 0 && loudest[0] > 50 && loudest[0] < loudest[1] && loudest[1] > 200);
    rig_close(&rig);
}

/* Whatever passes for valid must step to its end, as a state from a damaged file would. */
TEST(a_damaged_state_is_refused_or_harmless)
{
    assert_true(dice_state_valid(&(dice_state){0}));
    dice_rig rig = rig_with_table(dice_config_default());
    random_state random = random_from_seed(6);
    uint32_t refused = 0;
    for (uint32_t trial = 0; trial < scaled(300); trial++) {
        rig_throw(&rig, trial, 500);
        for (int tick = 0; tick < 20; tick++)
            rig_step(&rig);
        for (int i = 0; i < 3; i++) {
            uint32_t at = random_below(&random, sizeof rig.state / 2);
            ((uint8_t *)&rig.state)[at] = (uint8_t)random_next(&random);
        }
        if (dice_state_valid(&rig.state))
            rig_finish(&rig);
        else
            refused++;
    }
    assert_in_range(refused, 1, scaled(300) - 1);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_throw_scores_in_good_time),
        cmocka_unit_test(the_weakest_and_the_strongest_throws_are_fair),
        cmocka_unit_test(every_size_and_a_lively_die_score),
        cmocka_unit_test(any_concave_mesh_is_a_bowl_anywhere),
        cmocka_unit_test(a_bowl_4_km_away_gives_the_same_bits),
        cmocka_unit_test(a_bowl_too_dense_to_cache_still_works),
        cmocka_unit_test(cached_and_uncached_triangles_give_the_same_contacts),
        cmocka_unit_test(a_cold_solver_at_any_width_takes_the_same_step),
        cmocka_unit_test(a_die_anywhere_but_in_the_bowl_is_promptly_out),
        cmocka_unit_test(harder_throws_are_louder_and_taps_are_reported),
        cmocka_unit_test(a_damaged_state_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
