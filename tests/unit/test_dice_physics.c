/* One or two dice against what mechanics says they must do, at each size. */
#include "common/base/memory.h"
#include "common/dice/hand.h"
#include "common/math/trig.h"
#include "tests/support/dice_rig.h"
#include "tests/support/test.h"

#define GRAVITY 9.82

static const float sizes[] = {0.016f, 0.05f, 0.2f};

static dice_config config_of(float size, float friction, float restitution)
{
    return (dice_config){size, 0.1f, friction, restitution, (float)GRAVITY};
}

static quat turn_about(v3 axis, float degrees)
{
    sin_cos half = trig_degrees(degrees / 2);
    v3 part = v3_scale(v3_unit_or(axis, (v3){0}), half.sin);
    return (quat){part.x, part.y, part.z, half.cos};
}

static dice_rig on_plane(dice_config config, quat tilt)
{
    rig_mesh mesh = {0};
    rig_add_quad(&mesh, quat_rotate(tilt, (v3){-9, 0, -9}), quat_rotate(tilt, (v3){9, 0, -9}),
                 quat_rotate(tilt, (v3){9, 0, 9}), quat_rotate(tilt, (v3){-9, 0, 9}));
    return rig_with_ground(config, mesh);
}

static void release_at(dice_rig *rig, v3 position, quat rotation, v3 velocity)
{
    rig_release(rig, &(die_release){{position, rotation}, velocity}, 1);
}

TEST(free_flight_is_a_parabola_with_steady_spin)
{
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        dice_rig rig = rig_with_ground(config_of(sizes[s], 0.3f, 0.5f), (rig_mesh){0});
        rig_release(&rig, &(die_release){{{0}, QUAT_IDENTITY}, {1, 2, 0}, {0, 0, 7}}, 1);
        for (int tick = 1; tick <= TICK_HZ; tick++) {
            rig_step(&rig);
            double t = (double)tick / TICK_HZ;
            die_pose pose = rig_pose(&rig, 0);
            check_near(pose.position.x, t, 1e-4);
            check_near(pose.position.y, 2 * t - GRAVITY * t * t / 2, 2e-4);
            check_near(pose.rotation.z, sin(7 * t / 2), 1e-4);
        }
        rig_close(&rig);
    }
}

/* How high the die's underside gets after its first bounce. */
static double rebound_height(dice_rig *rig)
{
    while (rig_step(rig) && rig->report.impact_count == 0)
        continue;
    double speed = rig_velocity(rig, 0).y;
    return rig_pose(rig, 0).position.y - rig->config.size_m / 2 + speed * speed / (2 * GRAVITY);
}

TEST(a_bounce_keeps_the_square_of_the_restitution)
{
    static const float restitutions[] = {0.3f, 0.55f, 0.9f}, drops[] = {0.1f, 0.37f, 1.5f};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        for (size_t i = 0; i < 9; i++) {
            float restitution = restitutions[i / 3], drop = drops[i % 3];
            dice_rig rig = on_plane(config_of(sizes[s], 0.3f, restitution), QUAT_IDENTITY);
            release_at(&rig, (v3){0, sizes[s] / 2 + drop, 0}, QUAT_IDENTITY, (v3){0});
            check_near(rebound_height(&rig) / (drop * restitution * restitution), 1, 0.03);
            rig_close(&rig);
        }
    }
}

TEST(a_drop_of_a_millimetre_keeps_its_face_and_sleeps)
{
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        dice_config config = dice_config_default();
        config.size_m = sizes[s];
        dice_rig rig = on_plane(config, QUAT_IDENTITY);
        release_at(&rig, (v3){0, sizes[s] / 2 + 0.001f, 0}, turn_about((v3){0, 0, 1}, 90), (v3){0});
        rig_finish(&rig);
        assert_in_range(rig.state.ticks, 1, TICK_HZ);
        assert_int_equal(rig.report.faces[0], 3);
        check_near(rig_pose(&rig, 0).position.y / sizes[s], 0.5, 0.005);
        rig_close(&rig);
    }
}

/* The speed gained in the second half of a second. */
static double slide_on_slope(float size, float friction, float degrees)
{
    quat tilt = turn_about((v3){0.6f, 0, 0.8f}, degrees);
    dice_rig rig = on_plane(config_of(size, friction, 0.5f), tilt);
    v3 start = quat_rotate(tilt, (v3){0, size / 2, 0});
    release_at(&rig, start, tilt, (v3){0});
    double halfway = 0;
    while (rig_step(&rig) && rig.state.ticks < TICK_HZ)
        if (rig.state.ticks == TICK_HZ / 2)
            halfway = v3_length(rig_velocity(&rig, 0));
    double gain = v3_length(rig_velocity(&rig, 0)) - halfway;
    check_near(v3_distance(rig_pose(&rig, 0).position, start), gain, gain / 8 + size / 200);
    rig_close(&rig);
    return gain;
}

TEST(sliding_starts_at_the_angle_of_friction)
{
    static const float frictions[] = {0.1f, 0.4f, 0.7f};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        for (size_t i = 0; i < COUNT_OF(frictions); i++) {
            float limit = atanf(frictions[i]) * 180 / PI_F;
            check_near(slide_on_slope(sizes[s], frictions[i], limit - 1), 0, 1e-4);

            double slope = (limit + 1) * M_PI / 180;
            double expected = GRAVITY * (sin(slope) - frictions[i] * cos(slope)) / 2;
            check_near(slide_on_slope(sizes[s], frictions[i], limit + 1) / expected, 1, 0.01);
        }
    }
}

TEST(equal_dice_meeting_head_on_share_their_momentum)
{
    dice_rig rig = rig_with_ground(config_of(0.016f, 0.3f, 0.6f), (rig_mesh){0});
    const die_release dice[] = {{{{-0.1f, 0, 0}, QUAT_IDENTITY}, {5, 0, 0}},
                                {{{0, 0, 0}, QUAT_IDENTITY}}};
    rig_release(&rig, dice, 2);
    while (rig_step(&rig) && rig.report.impact_count == 0)
        continue;
    assert_true(rig.report.impacts[0].against_die);
    check_near(rig_velocity(&rig, 0).x, 5 * (1 - 0.6) / 2, 0.03);
    check_near(rig_velocity(&rig, 1).x, 5 * (1 + 0.6) / 2, 0.03);
    rig_close(&rig);
}

static double total_energy(const dice_rig *rig)
{
    double energy = 0;
    for (int i = 0; i < DICE_COUNT; i++) {
        const die_body *die = &rig->state.bodies.dice[i];
        energy += v3_dot(die->velocity, die->velocity) / 2 +
                  v3_dot(die->spin, die->spin) / 2 / DIE_INVERSE_INERTIA + die->position.y;
    }
    return energy;
}

/* The allowance lifts a die by 1% of an edge: one at rest may be eased out of overlap. */
TEST(energy_never_grows)
{
    const dice_config configs[] = {dice_config_default(), config_of(0.016f, 1, 0.9f),
                                   config_of(0.2f, 0.1f, 0.7f), config_of(0.05f, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        dice_rig rig = rig_with_table(configs[i]);
        for (uint64_t seed = 0; seed < 25; seed++) {
            rig_throw(&rig, seed, STRENGTH_FULL / 2);
            double least = total_energy(&rig);
            while (rig_step(&rig) && !rig.report.tapped) {
                double energy = total_energy(&rig);
                check(energy < least + 0.02, "config %zu, seed %d: %g to %g", i, (int)seed, least,
                      energy);
                least = fmin(least, energy);
            }
        }
        rig_close(&rig);
    }
}

/* Tiles that share no vertex, in rows that are out of step, with cracks between them. */
static rig_mesh tiled_floor(float tile, float crack)
{
    rig_mesh mesh = {0};
    for (int row = -12; row < 12; row++) {
        for (int column = -12; column < 120; column++) {
            float x = ((float)column + 0.37f * (float)(row % 3)) * tile, z = (float)row * tile;
            float side = tile - crack;
            rig_add_quad(&mesh, (v3){x, 0, z}, (v3){x + side, 0, z}, (v3){x + side, 0, z + side},
                         (v3){x, 0, z + side});
        }
    }
    return mesh;
}

TEST(a_die_slides_over_seams_without_a_bump)
{
    static const float tiles[] = {0.2f, 0.9f, 3};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(tiles); i++) {
        float size = sizes[i / COUNT_OF(tiles)], tile = size * tiles[i % COUNT_OF(tiles)];
        dice_rig rig = rig_with_ground(config_of(size, 0.1f, 0.7f), tiled_floor(tile, size / 100));
        double speed = sqrt(2 * 0.1 * GRAVITY * 20 * size);
        release_at(&rig, (v3){0, size / 2, 0}, turn_about((v3){0, 1, 0}, 17),
                   (v3){(float)speed, 0, 0});
        while (rig_step(&rig)) {
            assert_int_equal(rig.report.impact_count, 0);
            check_near(rig_pose(&rig, 0).position.y / size, 0.5, 0.005);
        }
        check_near(rig_pose(&rig, 0).position.x / size, 20, 0.4);
        rig_close(&rig);
    }
}

TEST(a_die_rests_on_what_is_narrower_than_itself)
{
    const float size = 0.05f;
    const rig_ring pedestal[] = {{0, 0}, {size / 4, 0}, {size / 3, -size}};
    const rig_ring pipe[] = {{size / 3, 0}, {size / 3, -size}};
    for (int open = 0; open < 2; open++) {
        rig_mesh mesh = {0};
        rig_add_turned(&mesh, open ? pipe : pedestal, open ? 2 : 3, 12);
        dice_rig rig = rig_with_ground(config_of(size, 0.5f, 0.1f), mesh);
        release_at(&rig, (v3){0, size, 0}, QUAT_IDENTITY, (v3){0});
        rig_finish(&rig);
        assert_in_range(rig.state.ticks, 1, TICK_HZ / 2);
        check_near(rig_pose(&rig, 0).position.y / size, 0.5, 0.015);
        rig_close(&rig);
    }
}

TEST(no_wall_is_too_thin_for_a_fast_die)
{
    random_state random = random_from_seed(1);
    for (int sheets = 1; sheets <= 2; sheets++) {
        rig_mesh mesh = {0};
        for (int i = 0; i < sheets; i++) {
            float r = 0.07f + 0.003f * (float)i, y = 0.003f * (float)i;
            rig_add_turned(&mesh, (rig_ring[]){{0, -y}, {r, -y}, {r, 0.1f + y}, {0, 0.1f + y}}, 4,
                           16);
        }
        dice_rig rig = rig_with_ground(config_of(0.016f, 0.3f, 0.7f), mesh);
        for (int trial = 0; trial < 100; trial++) {
            die_release dice[DICE_COUNT];
            for (int i = 0; i < DICE_COUNT; i++) {
                sin_cos place = trig_turns((float)i / DICE_COUNT);
                quat rotation = hand_random_rotation(&random);
                quat aim = hand_random_rotation(&random);
                dice[i] = (die_release){{{place.cos * 0.04f, 0.05f, place.sin * 0.04f}, rotation},
                                        quat_rotate(aim, (v3){trial % 4 ? 5 : 15, 0, 0}),
                                        quat_rotate(aim, (v3){0, 60, 0})};
            }
            rig_release(&rig, dice, DICE_COUNT);
            while (rig_step(&rig) && rig.state.ticks < TICK_HZ / 2)
                for (uint32_t i = 0; i < DICE_COUNT; i++)
                    check(!rig_crosses(&rig, (v3){0, 0.05f, 0}, rig_pose(&rig, i).position),
                          "trial %d: a die left the drum", trial);
        }
        rig_close(&rig);
    }
}

TEST(a_sleeping_die_falls_when_its_support_is_knocked_away)
{
    const float size = 0.05f;
    dice_rig rig = on_plane(config_of(size, 0.02f, 0.5f), QUAT_IDENTITY);
    const die_release dice[] = {{{{0, size * 0.5f, 0}, QUAT_IDENTITY}},
                                {{{0, size * 1.5f, 0}, QUAT_IDENTITY}},
                                {{{-1.5f, size * 0.5f, 0}, turn_about((v3){0, 1, 0}, 2)}, {1.3f}}};
    rig_release(&rig, dice, 3);
    while (rig.state.ticks < TICK_HZ)
        rig_step(&rig);
    assert_true(rig_velocity(&rig, 1).y == 0);
    check_near(rig_pose(&rig, 1).position.y / size, 1.5, 0.01);
    rig_finish(&rig);
    check_near(rig_pose(&rig, 1).position.y / size, 0.5, 0.01);
    rig_close(&rig);
}

TEST(a_teetering_die_is_waited_for)
{
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        dice_rig rig = on_plane(config_of(sizes[s], 0.6f, 0.3f), QUAT_IDENTITY);
        release_at(&rig, (v3){0, sizes[s] * 0.70711f, 0}, turn_about((v3){0, 0, 1}, 45.3f),
                   (v3){0});
        rig_finish(&rig);
        float upright;
        assert_int_equal(rig_drawn_face(rig_pose(&rig, 0).rotation, &upright), 3);
        check_near(upright, 1, 1e-4);
        rig_close(&rig);
    }
}

/* Tilts a rotation by `degrees` in a random direction. */
static quat leaning(quat upright, float degrees, random_state *random)
{
    sin_cos way = trig_turns(random_unit(random));
    return quat_mul(turn_about((v3){way.cos, 0, way.sin}, degrees), upright);
}

TEST(the_face_read_is_the_face_drawn)
{
    const quat face_up[] = {QUAT_IDENTITY,
                            turn_about((v3){1, 0, 0}, -90),
                            turn_about((v3){0, 0, 1}, 90),
                            turn_about((v3){0, 0, 1}, -90),
                            turn_about((v3){1, 0, 0}, 90),
                            turn_about((v3){1, 0, 0}, 180)};
    random_state random = random_from_seed(2);
    for (int i = 0; i < 24 * 11; i++) {
        int face = i % 6, quarters = i / 6 % 4, degrees = i / 24;
        quat flat = quat_mul(turn_about((v3){0, 1, 0}, 90 * (float)quarters), face_up[face]);
        die_body die = {.rotation = leaning(flat, (float)degrees, &random)};
        float upright;
        assert_int_equal(die_top_face(&die), face + 1);
        assert_int_equal(rig_drawn_face(die.rotation, &upright), face + 1);
    }
}

TEST(leaning_and_stacked_dice_are_cocked)
{
    random_state random = random_from_seed(3);
    dice_bodies bodies = {0};
    for (int i = 0; i < DICE_COUNT; i++)
        bodies.dice[i] = (die_body){{2 * (float)i, 0, 0}, leaning(QUAT_IDENTITY, 14.9f, &random)};
    assert_int_equal(dice_cocked(&bodies), 0);
    bodies.dice[1].rotation = leaning(QUAT_IDENTITY, 15.01f, &random);
    bodies.dice[4] = (die_body){{0.9f, 2, 0.5f}, QUAT_IDENTITY};
    assert_int_equal(dice_cocked(&bodies), 1 << 1 | 1 << 4);
}

/* For uniform rotations the angle has the distribution (a - sin a) / pi, and any axis's image is
 * uniform in height. */
TEST(starting_rotations_are_uniform)
{
    enum { BINS = 10, DRAWS = 100000 };
    random_state random = random_from_seed(4);
    int counts[2 * BINS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        quat q = hand_random_rotation(&random);
        double angle = 2 * acos(fmin(fabs((double)q.w), 1));
        double height = quat_rotate(q, (v3){1, 0, 0}).y;
        counts[MIN((int)((angle - sin(angle)) / M_PI * BINS), BINS - 1)]++;
        counts[BINS + MIN((int)((height + 1) / 2 * BINS), BINS - 1)]++;
    }
    for (int bin = 0; bin < 2 * BINS; bin++)
        check_near(counts[bin], (double)DRAWS / BINS, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_flight_is_a_parabola_with_steady_spin),
        cmocka_unit_test(a_bounce_keeps_the_square_of_the_restitution),
        cmocka_unit_test(a_drop_of_a_millimetre_keeps_its_face_and_sleeps),
        cmocka_unit_test(sliding_starts_at_the_angle_of_friction),
        cmocka_unit_test(equal_dice_meeting_head_on_share_their_momentum),
        cmocka_unit_test(energy_never_grows),
        cmocka_unit_test(a_die_slides_over_seams_without_a_bump),
        cmocka_unit_test(a_die_rests_on_what_is_narrower_than_itself),
        cmocka_unit_test(no_wall_is_too_thin_for_a_fast_die),
        cmocka_unit_test(a_sleeping_die_falls_when_its_support_is_knocked_away),
        cmocka_unit_test(a_teetering_die_is_waited_for),
        cmocka_unit_test(the_face_read_is_the_face_drawn),
        cmocka_unit_test(leaning_and_stacked_dice_are_cocked),
        cmocka_unit_test(starting_rotations_are_uniform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
