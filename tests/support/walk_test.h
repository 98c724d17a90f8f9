/* For tests that walk a course. WALK_TEST(name) runs its body once for each placement. */
#pragma once

#include "tests/support/course.h"
#include "tests/support/test.h"

#define NATURAL character_config_preset(CHARACTER_NATURAL)
#define ARCADE character_config_preset(CHARACTER_ARCADE)

#define WALK_TEST(name)                            \
    static void name##_in(const placement *where); \
    TEST(name)                                     \
    {                                              \
        for (int i = 0; i < PLACEMENT_COUNT; i++)  \
            name##_in(&PLACEMENTS[i]);             \
    }                                              \
    static void name##_in(const placement *where)

/* Also checks that the walker has never been inside a triangle or through one. */
#define expect(w, condition)                                                                    \
    check((condition) && (w)->deepest_m < 0.002 && !(w)->crossed,                               \
          "%s: %s, at tick %d: feet %.4f %.4f %.4f, speed %.3f, highest %.3f, %d ticks in the " \
          "air, %.4f deep%s",                                                                   \
          (w)->where->name, #condition, (w)->ticks, (w)->feet.x, (w)->feet.y, (w)->feet.z,      \
          walker_speed(w), (w)->highest_y, (w)->air_ticks, (w)->deepest_m,                      \
          (w)->crossed ? ", crossed" : "")

static inline bool about(float value, float expected, float tolerance)
{
    return fabsf(value - expected) <= tolerance;
}

static inline v3 bearing(float degrees)
{
    return (v3){cosf(degrees * PI_F / 180), 0, sinf(degrees * PI_F / 180)};
}
