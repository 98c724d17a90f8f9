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

/* Goes until past `goal_x`, on the ground and at the full speed along x once it has got going. */
static inline void cross_at_speed(walker *w, v3 from, v3 move, uint8_t buttons, float goal_x)
{
    float speed =
        move.x * (buttons & BUTTON_RUN ? w->config.run_speed_mps : w->config.walk_speed_mps);
    walker_put(w, from);
    while ((goal_x - w->feet.x) * move.x > 0) {
        walker_step(w, move.x, move.z, buttons);
        expect(w, w->grounded && (w->ticks < 30 || w->moved.x * TICK_HZ / speed > 0.85f));
    }
}

static inline void go_up_and_down(walker *w, float length, float height, float z, v3 move,
                                  uint8_t buttons)
{
    float margin = w->config.radius_m + 0.2f;
    cross_at_speed(w, (v3){-margin, 0, z}, move, buttons, length + margin);
    expect(w, about(w->feet.y, height, 0.001f));
    cross_at_speed(w, (v3){length + margin, height, z}, (v3){-move.x, 0, move.z}, buttons, -margin);
    expect(w, about(w->feet.y, 0, 0.001f));
}

static inline void take_stairs_every_way(const placement *where, character_config config,
                                         float rise, float run, bool risers)
{
    course c = {0};
    course_floor(&c);
    course_stairs(&c, rise, run, 6, 30, risers);
    course_wall(&c, -20, 30, 20, 30, 30);
    walker w = walker_on(&c, where, config);
    float beside_wall = 30 - config.radius_m - 0.01f;
    for (int buttons = 0; buttons <= BUTTON_RUN; buttons++) {
        for (int degrees = 0; degrees <= 80; degrees += 20)
            go_up_and_down(&w, 5 * run, 6 * rise, -20, bearing((float)degrees), buttons);
        go_up_and_down(&w, 5 * run, 6 * rise, beside_wall, bearing(0), buttons);
        go_up_and_down(&w, 5 * run, 6 * rise, beside_wall, bearing(20), buttons);
    }
    go_up_and_down(&w, 5 * run, 6 * rise, 0, (v3){0.05f, 0, 0}, 0);
    walker_free(&w);
}
