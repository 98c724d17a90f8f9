#include "server/sim/table_floor.h"

#include "common/base/memory.h"
#include "common/character/character.h"
#include "common/math/trig.h"

enum { RINGS = 16, DIRECTIONS = 16 };

#define SPAWN_GAP_M 0.1f

typedef struct {
    float aisle_widths; /* the gap all round the table, in capsules; with 0 it may touch a wall */
    float unevenness_m;
    bool in_sight;           /* of the spawn */
    float nearest_m, step_m; /* from the spawn to the table's edge, and on to the next ring */
    uint32_t directions;
} standard;

/* A good place if there is one, and else any that blocks nobody. */
static const standard standards[] = {
    {2.0f, 0.05f, true, 1.8f, 0.5f, 16},      /* a clearing */
    {2.0f, 0.05f, true, 1.8f, 0.8f, 16},      /* one further off */
    {1.15f, 0.15f, true, 1.8f, 0.8f, 32},     /* among furniture */
    {0, 0.15f, true, 0.6f, 0.25f, 32},        /* by a wall */
    {0, 0.3f, true, 0.6f, 0.25f, 32},         /* on a slope */
    {0, 0.15f, true, SPAWN_GAP_M, 0.05f, 64}, /* in a small room, right by the spawn */
    {1.15f, 0.3f, false, 1.8f, 0.8f, 32},     /* round a corner */
};

typedef struct {
    collide_scene scene;
    const level *source;
    const character_config *body;
    float table_radius_m;
} search;

static bool floor_near(const search *s, v3 point, float tolerance_m, v3 *floor)
{
    collide_hit hit;
    point.y += tolerance_m;
    if (!collide_ray(&s->scene, point, (v3){0, -2 * tolerance_m, 0}, &hit))
        return false;
    *floor = hit.point;
    return true;
}

static bool floor_is_even(const search *s, v3 centre, float radius_m, float tolerance_m)
{
    v3 floor;
    for (int i = 0; i < DIRECTIONS; i++) {
        v3 way = heading_direction((uint16_t)(i * HEADING_STEPS / DIRECTIONS));
        v3 point = v3_add_scaled(centre, way, i % 2 ? radius_m : s->table_radius_m);
        if (!floor_near(s, point, tolerance_m, &floor))
            return false;
    }
    return true;
}

/* Four long boxes, turned 45 degrees apart, cover an octagon round the circle. */
static bool air_is_clear(const search *s, v3 centre, float radius_m, float tolerance_m)
{
    v3 half = {radius_m, s->body->height_m / 2, radius_m * 0.4143f};
    centre.y += tolerance_m + half.y;
    for (int i = 0; i < 4; i++) {
        sin_cos half_turn = trig_turns((float)i / 16);
        if (collide_box_overlaps(&s->scene, centre, (quat){0, half_turn.sin, 0, half_turn.cos},
                                 half))
            return false;
    }
    return true;
}

static bool covers_a_spawn(const search *s, v3 centre, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        v3 gap = v3_sub(s->source->spawns[i].feet, centre);
        if (abs_f(gap.y) < 3 &&
            v3_length((v3){gap.x, 0, gap.z}) < s->table_radius_m + s->body->radius_m + SPAWN_GAP_M)
            return true;
    }
    return false;
}

static bool blocked(const search *s, v3 from, v3 motion)
{
    collide_hit hit;
    return collide_ray(&s->scene, v3_add(from, (v3){0, 1, 0}), motion, &hit);
}

/* Someone who starts against the table is moved straight out: toward a wall, never an edge. */
static bool spawn_can_give_way(const search *s, v3 centre)
{
    v3 gap = v3_sub(s->source->spawns[0].feet, centre), feet;
    v3 out = v3_unit_or((v3){gap.x, 0, gap.z}, (v3){0});
    v3 beside = v3_add_scaled(centre, out, s->table_radius_m + s->body->radius_m + SPAWN_GAP_M);
    return character_find_footing(s->body, &s->scene, beside, s->body->radius_m, &feet) &&
           blocked(s, feet, v3_scale(out, 4 * s->table_radius_m));
}

/* A table that can be passed along one unbroken arc cuts no way in two, as it would a corridor. */
static bool has_one_open_side(const search *s, v3 centre)
{
    bool open[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        v3 out = v3_scale(heading_direction((uint16_t)(i * HEADING_STEPS / DIRECTIONS)),
                          s->table_radius_m + 2.3f * s->body->radius_m);
        v3 floor;
        open[i] = !blocked(s, centre, out) &&
                  floor_near(s, v3_add(centre, out), 2 * s->body->step_height_m, &floor);
    }
    int count = 0, arcs = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        count += open[i];
        arcs += open[i] && !open[(i + 1) % DIRECTIONS];
    }
    return arcs <= 1 && count >= DIRECTIONS / 3;
}

static bool suits(const search *s, const standard *wanted, v3 near, v3 *floor)
{
    float radius_m = s->table_radius_m + wanted->aisle_widths * 2 * s->body->radius_m;
    bool snug = wanted->aisle_widths == 0;
    v3 spawn = s->source->spawns[0].feet;
    return floor_near(s, near, 1.5f, floor) &&
           (!covers_a_spawn(s, *floor, snug ? 1 : s->source->spawn_count) ||
            (wanted->nearest_m <= SPAWN_GAP_M && spawn_can_give_way(s, *floor))) &&
           !(wanted->in_sight && blocked(s, spawn, v3_sub(*floor, spawn))) &&
           floor_is_even(s, *floor, radius_m, wanted->unevenness_m) &&
           air_is_clear(s, *floor, radius_m, wanted->unevenness_m) &&
           (!snug || has_one_open_side(s, *floor));
}

/* Nearest first. Within a ring it starts 45 degrees off the spawn's facing: in view, but not in
 * the way of someone who walks straight ahead. */
static bool find_floor(const search *s, const standard *wanted, v3 *floor)
{
    const level_spawn *spawn = &s->source->spawns[0];
    for (int ring = 0; ring < RINGS; ring++) {
        float distance_m = s->table_radius_m + wanted->nearest_m + wanted->step_m * (float)ring;
        for (uint32_t i = 0; i < wanted->directions; i++) {
            uint32_t turn = HEADING_STEPS / 8 + i * (HEADING_STEPS / wanted->directions);
            v3 way = heading_direction((uint16_t)(spawn->facing + turn));
            if (suits(s, wanted, v3_add_scaled(spawn->feet, way, distance_m), floor))
                return true;
        }
    }
    return false;
}

static search search_for(const loaded_level *loaded, const character_config *body,
                         const table_prop *table)
{
    return (search){.scene = {.level = loaded->solid},
                    .source = &loaded->contents,
                    .body = body,
                    .table_radius_m = table->radius_m};
}

bool table_floor_near_spawn(const loaded_level *loaded, const character_config *body,
                            const table_prop *table, v3 *floor)
{
    const search s = search_for(loaded, body, table);
    for (size_t i = 0; i < COUNT_OF(standards) && s.source->spawn_count > 0; i++)
        if (find_floor(&s, &standards[i], floor))
            return true;
    return false;
}

bool table_floor_is_clear(const loaded_level *loaded, const character_config *body,
                          const table_prop *table, float aisle_widths, v3 floor)
{
    const search s = search_for(loaded, body, table);
    const standard wanted = {aisle_widths, 0.15f, .nearest_m = INFINITY};
    return suits(&s, &wanted, floor, &floor);
}
