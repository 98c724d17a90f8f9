/* Players among players. */
#include "common/base/memory.h"
#include "server/sim/crowd.h"
#include "tests/support/walk_test.h"

enum { PARTY_MAX = 1000 };

typedef struct {
    const placement *where;
    octree *level;
    crowd *movers;
    uint32_t count;
    uint16_t slots[PARTY_MAX];
    character_state states[PARTY_MAX];
    character_input inputs[PARTY_MAX];
    float closest_m; /* between the first two */
} party;

static party *party_on(course *c, const placement *where, character_config config)
{
    party *p = memory_zeroed(1, sizeof *p);
    p->where = where;
    p->level = placement_octree(where, c);
    p->movers = crowd_create(&config, PARTY_MAX);
    p->closest_m = INFINITY;
    course_free(c);
    return p;
}

static void party_free(party *p)
{
    octree_destroy(p->level);
    crowd_destroy(p->movers);
    free(p);
}

static void join(party *p, v3 feet, float x, float z)
{
    p->slots[p->count] = (uint16_t)p->count;
    p->states[p->count] = character_at(placement_point(p->where, feet), 0);
    p->inputs[p->count++] = placement_input(p->where, x, z, 0);
}

static v3 feet_of(const party *p, uint32_t slot)
{
    return placement_back(p->where, character_feet(&p->states[slot]));
}

/* Nobody is ever in a wall, lifted, or hurried beyond a gentle push. */
static void play(party *p, int ticks)
{
    static v3 before[PARTY_MAX];
    for (int tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < p->count; i++)
            before[i] = feet_of(p, i);
        crowd_step(p->movers, &(collide_scene){p->level}, p->slots, p->count, p->states, p->inputs);
        for (uint32_t i = 0; i < p->count; i++) {
            v3 feet = feet_of(p, i);
            float speed = v3_distance(feet, before[i]) * TICK_HZ,
                  most = p->inputs[i].throttle > 0 ? 4.05f : 1.55f;
            check(speed < most && fabsf(feet.y) < 0.001f, "%s: player %u at %g m/s, %g up",
                  p->where->name, i, speed, feet.y);
            check(reference_capsule_depth(p->level, character_feet(&p->states[i]), 0.35f, 1.8f) <
                      0.002,
                  "%s: player %u is in a wall", p->where->name, i);
        }
        p->closest_m = fminf(p->closest_m, v3_distance(feet_of(p, 0), feet_of(p, 1)));
    }
}

static float closest_pair(const party *p)
{
    float closest = INFINITY;
    for (uint32_t i = 0; i < p->count; i++)
        for (uint32_t k = 0; k < i; k++)
            closest = fminf(closest, v3_distance(p->states[i].feet, p->states[k].feet));
    return closest;
}

static course with_a_wall(void)
{
    course c = {0};
    course_floor(&c);
    course_wall(&c, -50, 0.4f, 50, 0.4f, 3);
    return c;
}

WALK_TEST(a_walker_gently_pushes_a_stander)
{
    course c = with_a_wall();
    party *p = party_on(&c, where, NATURAL);
    join(p, (v3){-2, 0, -5}, 1, 0);
    join(p, (v3){0, 0, -5}, 0, 0);
    play(p, 60);
    check(p->closest_m > 0.665f && feet_of(p, 1).x > 0.3f && feet_of(p, 0).x < feet_of(p, 1).x,
          "%s: closest %g, pushed to %g", where->name, p->closest_m, feet_of(p, 1).x);
    party_free(p);
}

WALK_TEST(two_who_meet_head_on_block_and_then_go_round)
{
    course c = with_a_wall();
    party *p = party_on(&c, where, NATURAL);
    join(p, (v3){-2, 0, -5}, 1, 0);
    join(p, (v3){2, 0, -5}, -1, 0);
    play(p, 45);
    check_near(feet_of(p, 1).x - feet_of(p, 0).x, 0.68, 0.02);
    play(p, 100);
    check(p->closest_m > 0.665f && feet_of(p, 0).x > 2, "%s: closest %g", where->name,
          p->closest_m);
    party_free(p);
}

WALK_TEST(nobody_is_pushed_through_a_wall)
{
    course c = with_a_wall();
    party *p = party_on(&c, where, NATURAL);
    join(p, (v3){0}, 0, 0);
    for (int i = 1; i < 6; i++)
        join(p, (v3){0, 0, -(float)i}, 0, 1);
    play(p, 600);
    check(feet_of(p, 0).z < 0.051f && p->closest_m > 0.65f, "%s: closest %g", where->name,
          p->closest_m);
    party_free(p);
}

WALK_TEST(nobody_holds_a_corridor_for_good)
{
    for (int resists = 0; resists < 2; resists++) {
        course c = with_a_wall();
        course_wall(&c, -50, -0.4f, 2, -0.4f, 3);
        party *p = party_on(&c, where, NATURAL);
        join(p, (v3){-2, 0, 0}, 1, 0);
        join(p, (v3){0}, -(float)resists, 0);
        play(p, 420);
        check(feet_of(p, 0).x > 2, "%s: held at %g", where->name, feet_of(p, 0).x);
        party_free(p);
    }
}

WALK_TEST(someone_pressed_into_a_corner_gets_out)
{
    for (int pressers = 1; pressers <= 9; pressers += 2) {
        course c = with_a_wall();
        course_wall(&c, 0.4f, -50, 0.4f, 50, 3);
        party *p = party_on(&c, where, NATURAL);
        join(p, (v3){0}, 0, 0);
        for (int i = 0; i < pressers; i++) {
            v3 toward = bearing(45 + 25 * (float)((i + 1) % 3 - 1));
            join(p, v3_scale(toward, -2 - 0.8f * (float)i), toward.x, toward.z);
        }
        play(p, 150);
        p->inputs[0] = placement_input(where, -0.707f, -0.707f, 0);
        play(p, 420);
        check(v3_length(feet_of(p, 0)) > 4, "%s: held by %d", where->name, pressers);
        party_free(p);
    }
}

WALK_TEST(eight_on_one_spawn_separate_and_come_to_rest)
{
    course c = with_a_wall();
    party *p = party_on(&c, where, NATURAL);
    for (int i = 0; i < 8; i++)
        join(p, (v3){0}, 0, 0);
    play(p, 120);
    check_near(closest_pair(p), 0.7, 0.005);
    character_state rest[8];
    memcpy(rest, p->states, sizeof rest);
    play(p, 10);
    assert_memory_equal(rest, p->states, sizeof rest);
    party_free(p);
}

TEST(a_heap_of_hundreds_spreads_out)
{
    course c = with_a_wall();
    party *p = party_on(&c, &PLACEMENTS[0], NATURAL);
    for (int i = 0; i < 300; i++)
        join(p, (v3){0}, 0, 0);
    play(p, 900);
    check(closest_pair(p) > 0.6f, "two are %g apart", closest_pair(p));
    party_free(p);
}

TEST(players_pass_through_each_other_when_told_to)
{
    course c = with_a_wall();
    character_config config = NATURAL;
    config.collide_players = false;
    party *p = party_on(&c, &PLACEMENTS[0], config);
    join(p, (v3){-2, 0, 0}, 1, 0);
    join(p, (v3){0}, 0, 0);
    play(p, 60);
    assert_true(p->closest_m < 0.05f && feet_of(p, 0).x > 1.7f && feet_of(p, 1).x == 0);
    party_free(p);
}

TEST(someone_alone_moves_as_their_client_predicts)
{
    course c = with_a_wall();
    character_config config = NATURAL;
    party *p = party_on(&c, &PLACEMENTS[1], config);
    join(p, (v3){0, 0, -1}, 0.8f, 0.6f);
    join(p, (v3){-5, 0, -1}, 0, 0);
    character_state alone = p->states[0];
    character_cache *cache = character_cache_create();
    for (int tick = 0; tick < 100; tick++)
        character_step(&config, &(collide_scene){p->level}, cache, &alone, p->inputs[0]);
    play(p, 100);
    assert_memory_equal(&alone, &p->states[0], sizeof alone);
    character_cache_destroy(cache);
    party_free(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_gently_pushes_a_stander),
        cmocka_unit_test(two_who_meet_head_on_block_and_then_go_round),
        cmocka_unit_test(nobody_is_pushed_through_a_wall),
        cmocka_unit_test(nobody_holds_a_corridor_for_good),
        cmocka_unit_test(someone_pressed_into_a_corner_gets_out),
        cmocka_unit_test(eight_on_one_spawn_separate_and_come_to_rest),
        cmocka_unit_test(a_heap_of_hundreds_spreads_out),
        cmocka_unit_test(players_pass_through_each_other_when_told_to),
        cmocka_unit_test(someone_alone_moves_as_their_client_predicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
