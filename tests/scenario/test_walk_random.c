/* Random walkers on random geometry, and on the public levels when those are present.
 * MOONROOM_WALK_STEPS sets the steps taken in each test and on each level. */
#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/math/simd.h"
#include "tests/support/walk_test.h"

#include <stdio.h>
#include <unistd.h>

enum { WALK_TICKS = 500 };

static long steps_wanted(long usual)
{
    const char *text = getenv("MOONROOM_WALK_STEPS");
    return text ? strtol(text, NULL, 10) : usual;
}

static v3 random_point(random_state *random, v3 reach)
{
    v3 point;
    point.x = random_between(random, -reach.x, reach.x);
    point.y = random_between(random, -reach.y, reach.y);
    point.z = random_between(random, -reach.z, reach.z);
    return point;
}

static void add_terrain(course *c, random_state *random, int cells, float half_width,
                        float roughness)
{
    float *heights = memory_zeroed((size_t)(cells + 1) * (size_t)(cells + 1), sizeof *heights);
    float cell = 2 * half_width / (float)cells;
    for (int i = 0; i < (cells + 1) * (cells + 1); i++)
        heights[i] = random_between(random, 0, roughness * cell);
    for (int x = 0; x < cells; x++) {
        for (int z = 0; z < cells; z++) {
            const float *h = &heights[x * (cells + 1) + z];
            float x0 = cell * (float)x - half_width, z0 = cell * (float)z - half_width;
            course_quad(c, (v3){x0, h[0], z0}, (v3){x0, h[1], z0 + cell},
                        (v3){x0 + cell, h[cells + 2], z0 + cell},
                        (v3){x0 + cell, h[cells + 1], z0});
        }
    }
    free(heights);
}

static course random_yard(random_state *random)
{
    course c = {0};
    course_box(&c, (v3){-8, 0, -8}, (v3){8, 12, 8});
    int cells = 8 << random_below(random, 3);
    add_terrain(&c, random, cells, 8, random_between(random, 0, 1.5f));
    course_stairs(&c, 0.25f, 0.3f, 10, 1, random_below(random, 2));
    for (uint32_t i = random_below(random, 25); i > 0; i--) {
        v3 corner = random_point(random, (v3){8, 2, 8});
        course_box(&c, corner,
                   v3_add(corner, v3_add(random_point(random, (v3){1, 1, 1}), (v3){1, 1, 1})));
    }
    for (uint32_t i = random_below(random, 120); i > 0; i--) {
        v3 centre = random_point(random, (v3){8, 3, 8}), corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = v3_add(centre, random_point(random, (v3){1.5f, 1.5f, 1.5f}));
        course_triangle(&c, corners[0], corners[1], corners[2]);
    }
    return c;
}

static v3 above_the_yard(random_state *random)
{
    return v3_add(random_point(random, (v3){6, 2, 6}), (v3){0, 5, 0});
}

static character_config random_config(random_state *random)
{
    character_config config = random_below(random, 4) == 0 ? ARCADE : NATURAL;
    if (random_below(random, 2) == 0)
        return config;
    config.radius_m = random_between(random, 0.05f, 1);
    config.height_m = config.radius_m * fmaxf(random_between(random, 1, 6), 2);
    config.step_height_m = random_between(random, 0, 1);
    config.max_slope_degrees = random_between(random, 5, 89);
    config.run_speed_mps = random_between(random, 1, 30);
    config.gravity_mps2 = random_between(random, 5, 60);
    return config;
}

typedef struct {
    v3 move;
    uint8_t buttons;
} whim;

static void change_mind(whim *mind, random_state *random)
{
    mind->buttons &= BUTTON_RUN;
    if (random_below(random, 30) == 0) {
        mind->move = random_point(random, (v3){1.3f, 0, 1.3f});
        mind->buttons = (uint8_t)random_below(random, 2);
    }
    if (random_below(random, 50) == 0)
        mind->buttons |= BUTTON_JUMP;
}

typedef struct {
    long steps, hanging;
    double deepest_m, travelled_m;
} record;

static void wander(walker *w, random_state *random, v3 from, record *total)
{
    whim mind = {0};
    walker_put(w, from);
    for (int hanging = 0; w->ticks < WALK_TICKS; total->steps++) {
        change_mind(&mind, random);
        walker_step(w, mind.move.x, mind.move.z, mind.buttons);
        hanging = !w->grounded && v3_length(w->moved) < 1e-5f ? hanging + 1 : 0;
        expect(w, character_state_valid(&w->state) && hanging < 30);
        total->travelled_m += walker_speed(w) * TICK_S;
    }
    total->deepest_m = fmax(total->deepest_m, w->deepest_m);
}

static void report(const char *name, const record *total)
{
    printf("%s: %ld steps, %.0f m, at most %.2f mm inside a triangle\n", name, total->steps,
           total->travelled_m, total->deepest_m * 1000);
    check(total->travelled_m > 0.02 * (double)total->steps, "the walkers hardly moved");
}

TEST(random_walkers_stay_out_of_random_geometry)
{
    record total = {0};
    for (uint64_t seed = 0; total.steps < steps_wanted(100000); seed++) {
        random_state random = random_from_seed(seed);
        course c = random_yard(&random);
        placement where = PLACEMENTS[seed % PLACEMENT_COUNT];
        char name[32];
        snprintf(name, sizeof name, "seed %d", (int)seed);
        where.name = name;
        walker w = walker_on(&c, &where, random_config(&random));
        for (int i = 0; i < 4; i++)
            wander(&w, &random, above_the_yard(&random), &total);
        walker_free(&w);
    }
    report("random yards", &total);
}

/* No face of these fields is steeper than 45 degrees, so nothing in them is an obstacle. */
TEST(rough_ground_never_snags)
{
    for (uint64_t seed = 0; seed < 72; seed++) {
        random_state random = random_from_seed(seed);
        course c = {0};
        add_terrain(&c, &random, 10 << seed / PLACEMENT_COUNT % 4, 9, 0.7f);
        walker w = walker_on(&c, &PLACEMENTS[seed % PLACEMENT_COUNT], NATURAL);
        w.config.step_height_m = seed < 24 ? 0.45f : seed < 48 ? 0.1f : 0;
        for (int buttons = 0; buttons <= BUTTONS_ALL; buttons++) {
            v3 move = bearing(random_between(&random, 0, 360));
            walker_put(&w, v3_add_scaled((v3){0, 2, 0}, move, -8));
            walker_go(&w, 0, 0, 0, 30);
            walker_go(&w, move.x, move.z, buttons & BUTTON_RUN, 12);
            for (int i = 0; i < 120; i++) {
                walker_step(&w, move.x, move.z, buttons);
                expect(&w, about(walker_speed(&w), buttons & BUTTON_RUN ? 7 : 4, 0.01f));
                expect(&w, w.grounded || buttons & BUTTON_JUMP);
            }
        }
        walker_free(&w);
    }
}

/* The twin has a cold cache and another width on every tick. */
static void walk_with_a_twin(walker *w, random_state *random, v3 from, int ticks)
{
    character_cache *cold = character_cache_create();
    uint32_t usual = simd_width();
    whim mind = {{1, 0, 0.3f}};
    for (walker_put(w, from); w->ticks < ticks;) {
        character_state twin = w->state;
        change_mind(&mind, random);
        walker_step(w, mind.move.x, mind.move.z, mind.buttons);
        character_cache_clear(cold);
        simd_select(w->ticks % 2 ? 1 : 4);
        character_step(&w->config, &w->scene, cold, &twin,
                       placement_input(w->where, mind.move.x, mind.move.z, mind.buttons));
        simd_select(usual);
        assert_memory_equal(&twin, &w->state, sizeof twin);
    }
    character_cache_destroy(cold);
}

TEST(neither_the_cache_nor_the_width_changes_a_bit)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        random_state random = random_from_seed(seed);
        course c = random_yard(&random), furniture = random_yard(&random);
        walker w = walker_on(&c, &PLACEMENTS[seed % PLACEMENT_COUNT], random_config(&random));
        octree *prop = course_octree(&furniture);
        collide_prop placed = course_prop(prop, placement_point(w.where, (v3){0.3f, -0.7f, 0.1f}));
        w.scene.props = &placed;
        w.scene.prop_count = 1;
        walk_with_a_twin(&w, &random, (v3){-3, 5, 3}, WALK_TICKS);
        octree_destroy(prop);
        course_free(&furniture);
        walker_free(&w);
    }
}

TEST(a_mesh_too_dense_for_the_cache_is_walked_exactly)
{
    random_state random = random_from_seed(1);
    course c = {0};
    course_floor(&c);
    add_terrain(&c, &random, 200, 1.2f, 1);
    walker w = walker_on(&c, &PLACEMENTS[1], NATURAL);
    walk_with_a_twin(&w, &random, (v3){-1.5f, 0, -0.4f}, 40);
    expect(&w, w.feet.x > 0 && w.highest_y > 0.005f);
    walker_free(&w);
}

static v3 random_footing(const walker *w, random_state *random)
{
    bounds extent = octree_bounds(w->scene.level);
    v3 middle = v3_lerp(extent.min, extent.max, 0.5f), feet;
    while (!character_find_footing(&w->config, &w->scene,
                                   v3_add(middle, random_point(random, v3_sub(extent.max, middle))),
                                   10, &feet))
        continue;
    return feet;
}

static void on_the_public_levels(void test(walker *w, random_state *random))
{
    static const char *const names[] = {
        "collision-world/collision-world.glb", "recast-dungeon/dungeon.obj",
        "recast-nav-test/nav_test.obj", "truck-town/town_model.gltf"};
    setenv("PATH", BIN_DIR, 1); /* for the importer */

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/../shared/levels/real/%s", SOURCE_DIR, names[i]);
        if (access(path, R_OK) != 0 || access(BIN_DIR "/moonroom-import", X_OK) != 0)
            skip();
        error_info error;
        loaded_level *real = level_source_load(path, 1, LEVEL_SIMULATED, &error);
        check(real, "%s", error.message);
        walker w = {&(placement){names[i]}, NATURAL, {real->solid}, character_cache_create()};
        random_state random = random_from_seed(i);
        test(&w, &random);
        character_cache_destroy(w.cache);
        loaded_level_release(real);
    }
}

static void wander_everywhere(walker *w, random_state *random)
{
    record total = {0};
    while (total.steps < steps_wanted(20000))
        wander(w, random, random_footing(w, random), &total);
    report(w->where->name, &total);
}

TEST(random_walkers_stay_out_of_the_public_levels)
{
    on_the_public_levels(wander_everywhere);
}

/* Without the checks in double precision, which cost far more than the steps. */
static void hurry(const walker *w, character_state *state, character_input input, int ticks)
{
    for (int i = 0; i < ticks; i++)
        character_step(&w->config, &w->scene, w->cache, state, input);
}

/* On foot, or out of a steep pit by a jump. */
static bool can_get_away(const walker *w)
{
    for (int i = 0; i < 32; i++) {
        character_state state = w->state;
        character_input input = {.heading = (uint16_t)(i * HEADING_STEPS / 16),
                                 .throttle = THROTTLE_FULL,
                                 .buttons = i < 16 ? 0 : BUTTON_JUMP};
        hurry(w, &state, input, 20);
        if (v3_distance(state.feet, w->state.feet) > 0.05f)
            return true;
    }
    return false;
}

/* Whether 10 cm of clear floor lies within 65 degrees of `heading`. */
static bool floor_is_open(const walker *w, uint16_t heading)
{
    for (int turn = -6; turn <= 6; turn++) {
        v3 way = heading_direction((uint16_t)(heading + 2000 * turn)), feet;
        bool open = true;
        for (int i = 1; i <= 5 && open; i++)
            open = character_find_footing(&w->config, &w->scene,
                                          v3_add_scaled(w->state.feet, way, 0.02f * (float)i),
                                          0.025f * (float)i, &feet) &&
                   reference_capsule_depth(w->scene.level, feet, w->config.radius_m,
                                           w->config.height_m) < 1e-4;
        if (open)
            return true;
    }
    return false;
}

typedef enum { STILL, TRAVELLING, SHAKING } progress;

static progress watch(walker *w, v3 move, uint8_t buttons)
{
    v3 net = {0};
    float path_m = 0, longest_m = 0;
    for (int i = 0; i < 12; i++) {
        walker_step(w, move.x, move.z, buttons);
        net = v3_add(net, w->moved);
        path_m += v3_length(w->moved);
        longest_m = fmaxf(longest_m, v3_length(w->moved));
    }
    if (longest_m < 1e-4f)
        return STILL;
    return w->air_ticks > 0 || v3_length(net) > path_m / 4 ? TRAVELLING : SHAKING;
}

typedef struct {
    long pushes, stops, snags;
} push_tally;

/* A walker who stays on the ground either gets somewhere or keeps still. */
static void hold_a_push(walker *w, random_state *random, v3 from, push_tally *tally)
{
    v3 move = bearing(random_between(random, 0, 360));
    move = v3_scale(move, fminf(random_between(random, 0.05f, 4), 1));
    uint8_t buttons = (uint8_t)random_below(random, 2);
    w->config = random_below(random, 4) == 0 ? ARCADE : NATURAL;
    walker_put(w, from);
    character_input input = placement_input(w->where, move.x, move.z, buttons);
    hurry(w, &w->state, input, 300);

    progress seen = watch(w, move, buttons);
    if (seen == SHAKING) /* or only just arriving */
        seen = watch(w, move, buttons);
    bool stopped = seen == STILL;
    expect(w, seen != SHAKING);
    expect(w, !stopped || can_get_away(w));
    tally->pushes++;
    tally->stops += stopped;
    tally->snags += stopped && floor_is_open(w, input.heading);
}

/* Nearly head on to an uneven steep face, a few stop who could have edged along it. */
static void report_pushes(const char *name, const push_tally *tally)
{
    printf("%s: %ld pushes, %ld came to rest, %ld of those beside open floor\n", name,
           tally->pushes, tally->stops, tally->snags);
    check(tally->snags <= tally->pushes / 2000, "too many snags");
}

TEST(a_held_push_into_clutter_neither_shakes_nor_traps)
{
    push_tally tally = {0};
    for (uint64_t seed = 0; tally.pushes < steps_wanted(100000) / 50; seed++) {
        random_state random = random_from_seed(seed);
        course c = random_yard(&random);
        walker w = walker_on(&c, &PLACEMENTS[seed % PLACEMENT_COUNT], NATURAL);
        for (int i = 0; i < 40; i++)
            hold_a_push(&w, &random, above_the_yard(&random), &tally);
        walker_free(&w);
    }
    report_pushes("random yards", &tally);
    check(tally.stops > tally.pushes / 4, "few pushes met a corner");
}

static void push_everywhere(walker *w, random_state *random)
{
    push_tally tally = {0};
    while (tally.pushes < steps_wanted(50000) / 50)
        hold_a_push(w, random, random_footing(w, random), &tally);
    report_pushes(w->where->name, &tally);
}

TEST(a_held_push_on_the_public_levels_neither_shakes_nor_traps)
{
    on_the_public_levels(push_everywhere);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walkers_stay_out_of_random_geometry),
        cmocka_unit_test(rough_ground_never_snags),
        cmocka_unit_test(neither_the_cache_nor_the_width_changes_a_bit),
        cmocka_unit_test(a_mesh_too_dense_for_the_cache_is_walked_exactly),
        cmocka_unit_test(random_walkers_stay_out_of_the_public_levels),
        cmocka_unit_test(a_held_push_into_clutter_neither_shakes_nor_traps),
        cmocka_unit_test(a_held_push_on_the_public_levels_neither_shakes_nor_traps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
