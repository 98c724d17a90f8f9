#include "tests/support/test.h"

#include "common/math/quat.h"
#include "common/math/random.h"
#include "common/math/trig.h"

TEST(trigonometry_agrees_with_libm)
{
    for (int step = -70000; step < 70000; step += 7) {
        double turns = step / 65536.0;
        sin_cos angle = trig_turns((float)turns);
        check_near(angle.sin, sin(turns * 2 * M_PI), 2e-7);
        check_near(angle.cos, cos(turns * 2 * M_PI), 2e-7);
        check_near(remainder(trig_atan2_turns(angle.sin, angle.cos) - turns, 1), 0, 1e-7);
    }
}

TEST(every_heading_survives_its_direction)
{
    for (uint32_t heading = 0; heading < HEADING_STEPS; heading++) {
        v3 way = heading_direction((uint16_t)heading);
        assert_int_equal(heading_toward(way.x, way.z), heading);
    }
    v3 east = heading_direction(HEADING_STEPS / 4);
    assert_true(east.x == 1 && east.z == 0);
}

TEST(conversions_saturate)
{
    assert_int_equal(floor_to_int(-0.25f), -1);
    assert_int_equal(round_to_int(2.5f), 3);
    assert_int_equal(floor_to_int(1e30f), 1 << 30);
    assert_int_equal(floor_to_int(NAN), -(1 << 30));
}

TEST(rotations_compose_right_to_left)
{
    float half = sqrtf(0.5f);
    quat about_y = {0, half, 0, half}, about_x = {half, 0, 0, half};
    v3 turned = quat_rotate(quat_mul(about_y, about_x), (v3){0, 1, 0});
    check_near(v3_distance(turned, (v3){1, 0, 0}), 0, 1e-6);
}

TEST(the_generator_follows_its_definition_and_is_even)
{
    random_state state = {{1, 2, 3, 4}};
    assert_int_equal(random_next(&state), 11520);
    assert_int_equal(random_next(&state), 0);
    assert_int_equal(random_next(&state), 5927040);

    state = random_from_seed(1);
    double counts[6] = {0}, chi_square = 0;
    for (int i = 0; i < 60000; i++)
        counts[random_below(&state, 6)]++;
    for (int face = 0; face < 6; face++)
        chi_square += (counts[face] - 10000) * (counts[face] - 10000) / 10000;
    assert_true(chi_square < 20.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(every_heading_survives_its_direction),
        cmocka_unit_test(conversions_saturate),
        cmocka_unit_test(rotations_compose_right_to_left),
        cmocka_unit_test(the_generator_follows_its_definition_and_is_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
